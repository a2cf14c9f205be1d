"""What an item must know of where it is shown."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from linviz.caching import cached
from linviz.figures.theme import Theme
from linviz.models.data import Array
from linviz.scene.view import Limits
from linviz.ui.paint.shapes import BLEED, Frame


@dataclass(frozen=True)
class Screen:
    area: tuple[float, float, float, float]  # left, top, width and height, before scaling
    limits: Limits
    scale: float  # of text and marks, as the user chose it
    density: float  # real pixels for each of Qt's
    theme: Theme
    in_motion: bool

    @cached
    def frame(self) -> Frame:
        return Frame(QRectF(*self.area), self.limits)

    @cached
    def data_rect(self) -> QRectF:
        left, right, bottom, top = self.limits
        return QRectF(left, bottom, right - left, top - bottom)

    def reaches(self, points: Array) -> bool:
        """Whether they all lie in or about the plot."""
        centre, half = self._reach
        return bool((np.abs(points - centre) <= half).all())

    @cached
    def _reach(self) -> tuple[Array, Array]:
        frame = self.frame
        centre = frame.to_data(frame.corner + frame.size / 2)
        return centre, (frame.size / 2 + BLEED) / np.abs(frame.zoom)

    @property
    def ratio(self) -> float:
        return self.scale * self.density

    def has_pixels_of(self, other: "Screen") -> bool:
        return (self.area, self.limits, self.ratio) == (other.area, other.limits, other.ratio)
