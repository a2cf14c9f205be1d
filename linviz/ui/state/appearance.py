"""How everything is being shown, whatever the scene."""

from dataclasses import dataclass

from linviz.figures.theme import Theme, load_theme
from linviz.ui.state.storage import preferences

SIZES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


@dataclass(frozen=True)
class Appearance:
    dark: bool = False
    presenting: bool = False
    size: float = 1.0  # of text, markers and lines together, as the user chose it
    boost: float = 1.0  # on top of that, for presenting on a large screen
    largest: float = SIZES[-1]  # the scale that the window has room for
    explained: bool = True
    captioned: bool = True
    tuning: bool = False  # the side panel is out while presenting
    blanked: bool = False

    @staticmethod
    def preferred() -> "Appearance":
        stored = preferences()
        size = next((size for size in SIZES if str(size) == str(stored.value("size"))), 1.0)
        return Appearance(dark=bool(stored.value("dark", False, bool)), size=size)

    @property
    def scale(self) -> float:
        return min(self.size * self.boost, self.largest)

    @property
    def theme(self) -> Theme:
        return load_theme("dark" if self.dark else "light")
