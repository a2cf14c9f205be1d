"""Colours, and the marker that goes with each class."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from linviz.models.data import Array
from linviz.resources import RESOURCES

Colour = str  # "#rrggbb", or "#aarrggbb"
DIMMED = 0.65  # how much of its colour is left


@dataclass(frozen=True)
class Theme:
    paper: Colour
    panel: Colour
    ink: Colour
    muted: Colour
    faint: Colour
    accent: Colour
    pen: Colour
    highlight: Colour
    note: Colour
    warning: Colour
    classes: tuple[Colour, ...]

    def tint(self, colour: Colour, strength: float) -> Colour:
        """Opaque, from the paper at 0 to the colour at 1."""
        return mix(self.paper, colour, strength)

    def deep(self, colour: Colour, share: float = 0.3) -> Colour:
        """For a line that has to show against its own class's shading."""
        return mix(colour, self.ink, share)


@cache
def dimmed(theme: Theme) -> Theme:
    """For all that is not the subject just now."""
    names = ("ink", "muted", "faint", "accent")
    return replace(
        theme,
        classes=tuple(theme.tint(colour, DIMMED) for colour in theme.classes),
        **{name: theme.tint(getattr(theme, name), DIMMED) for name in names},
    )


@cache
def load_theme(name: str = "light") -> Theme:
    themes = msgspec.json.decode((RESOURCES / "themes.json").read_bytes(), type=dict[str, Theme])
    return themes[name]


def channels(colour: Colour) -> Array:
    return np.array(list(bytes.fromhex(colour[-6:])), dtype=float)


def packed(colours: Array) -> NDArray[np.uint32]:
    """(…, 3) channels → (…) pixels of a raster."""
    return (colours.round() @ [1 << 16, 1 << 8, 1] + (255 << 24)).astype(np.uint32)


@lru_cache(maxsize=4096)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    mixed = channels(start) + share * (channels(end) - channels(start))
    return "#" + bytes(mixed.round().astype(np.uint8)).hex()


def translucent(colour: Colour, opacity: float) -> Colour:
    return f"#{round(255 * opacity):02x}{colour[-6:]}"


def _star(corners: int, turn: float, outer: float, inner: float | None = None) -> Array:
    radii = np.tile([outer] if inner is None else [outer, inner], corners)
    angles = np.radians(turn) + np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return radii[:, None] * np.column_stack([np.cos(angles), -np.sin(angles)])


def _turned(outline: Array, degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return outline @ [[cos, sin], [-sin, cos]]


_ARM = np.array([[1.2, -0.45], [1.2, 0.45], [0.45, 0.45]])
_PLUS = np.vstack([_turned(_ARM, 90 * quarter) for quarter in range(4)])
_HOURGLASS = np.array([[-1, -1], [1, -1], [0.35, 0], [1, 1], [-1, 1], [-0.35, 0]])

# Outlines in screen directions, about as heavy as the unit circle, which is the first.
MARKERS: tuple[Array | None, ...] = (
    None,
    _star(3, 90, 1.35),
    _star(4, 45, 1.28),
    _star(4, 0, 1.28),
    _star(3, 270, 1.35),
    _PLUS,
    _star(5, 90, 1.45, 0.68),
    _turned(_PLUS, 45),
    _star(5, 90, 1.15),
    _star(3, 180, 1.35),
    _star(3, 0, 1.35),
    _HOURGLASS,
    _star(4, 0, 1.5, 0.62),
    _turned(_HOURGLASS, 90),
    _star(6, 90, 1.3, 0.8),
    _star(4, 45, 1.3) * [1.3, 0.65],
)
