"""What is drawn by hand over the plot and the board."""

from dataclasses import dataclass

from linviz.errors import refusal
from linviz.models.data import Array

MOST_STROKES, MOST_PLACES = 1000, 2000  # in a scene, and in one stroke


@dataclass(frozen=True, eq=False)
class Stroke:
    # (N, 2). On the plot these are data coordinates. On the board they are in text sizes from
    # the corner of a line, so that the ink scrolls with it.
    places: Array
    line: int | None = None  # which of the board's lines; None on the plot
    is_on_newest: bool = False  # the line was the newest then, which is set larger


def with_stroke(ink: tuple[Stroke, ...], stroke: Stroke) -> tuple[Stroke, ...]:
    if len(ink) == MOST_STROKES:
        raise refusal(
            "A scene holds at most {most:,} strokes of ink; wipe it first.", most=MOST_STROKES
        )
    places = stroke.places[:: -(-len(stroke.places) // MOST_PLACES)]
    return (*ink, Stroke(places, stroke.line, stroke.is_on_newest))
