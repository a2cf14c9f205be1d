"""A showing to a room. It works on a copy, so that the prepared deck stays as it is."""

from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

from linviz.scene.deck import Deck
from linviz.scene.deck_copy import DeckCopy
from linviz.scene.editor import Editor, Tool
from linviz.ui.state.appearance import Appearance

PASSING_LOOKS = ("explained", "captioned")  # of the appearance: changed for one showing only


class Seating(Enum):
    """What the lecturer has in front of them."""

    SHARED = auto()  # the one screen that the room sees
    CONSOLE = auto()
    MIRROR = auto()  # a second screen with the room's picture alone


class Showing(QObject):
    changed = Signal()
    ended = Signal()

    def __init__(self, parent: QObject, editor: Editor, appearance: Appearance) -> None:
        super().__init__(parent)
        self._editor, self._appearance = editor, appearance
        self.presenting = False
        self.blanked = False  # the screen is black
        self.tuning = False  # the side panel is out
        self.console_has_settings = True  # the same, where the room has its own screen
        self.pointing = False  # with the large pointer
        self.rehearsing = self.swapped = self.mirrored = False  # what was asked of the screens
        self.seating = Seating.SHARED  # and what came of it
        self.copy: DeckCopy | None = None  # on show, or else that of the last showing
        self._before: tuple[Tool, int, dict[str, bool]] = (Tool.POINT, 0, {})

    @property
    def prepared(self) -> Deck:
        """The deck that Save writes."""
        return self.copy.prepared if self.copy and self.presenting else self._editor.deck

    @property
    def is_apart(self) -> bool:
        """Whether the room has a screen to itself."""
        return self.seating != Seating.SHARED

    @property
    def has_side_panel(self) -> bool:
        return self.console_has_settings if self.seating == Seating.CONSOLE else self.tuning

    def show_side_panel(self, is_out: bool) -> None:
        if self.seating == Seating.CONSOLE:
            self.set(console_has_settings=is_out)
        else:
            self.set(tuning=is_out)

    @property
    def can_go_back(self) -> bool:
        """Whether the last showing is over, and its deck still open."""
        return bool(self.copy and self.copy.prepared is self._editor.deck)

    def start(self, rehearsing: bool = False, resuming: bool = False) -> None:
        editor = self._editor
        editor.finish()
        if not (resuming and self.copy):
            self.copy, self.rehearsing = DeckCopy(editor.deck), rehearsing
        looks = {name: getattr(self._appearance, name) for name in PASSING_LOOKS}
        self._before, self.presenting = (editor.tool, editor.label, looks), True
        editor.open(self.copy.deck)
        editor.choose(tool=Tool.POINT)  # no toolbar is there to explain why a drag does not move
        self.changed.emit()

    def stop(self) -> None:
        if not (self.presenting and self.copy):
            return
        editor, (tool, label, looks) = self._editor, self._before
        editor.finish()
        self.presenting = self.blanked = self.tuning = self.pointing = False
        editor.open(self.copy.prepared)
        editor.choose(tool=tool, label=min(label, len(editor.scene.classes) - 1))
        self.changed.emit()
        self._appearance.set(**looks)
        self.ended.emit()

    def set(self, **changes: object) -> None:
        vars(self).update(changes)
        self.changed.emit()

    def blank(self, blanked: bool) -> None:
        self.set(blanked=blanked)
