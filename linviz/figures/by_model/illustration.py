"""What a model shows beyond its boundary. Every part is optional."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from linviz.figures.points import MOST_RINGS
from linviz.figures.sections import Block, Chart, Section
from linviz.figures.shapes import Handle, Shape
from linviz.figures.snapshot import Snapshot
from linviz.models.data import Array, Ints
from linviz.models.model import Formula
from linviz.models.settings import Values
from linviz.text import tr, translating

Drawn = Iterable[Shape | Handle]
Sections = Iterable[Section | Chart]


@translating("label")
@dataclass(frozen=True)
class Layer:
    """Something on the main plot that can be switched on and off."""

    key: str
    label: str
    draw: Callable[[Snapshot], Drawn] = lambda snapshot: ()  # some are drawn with the plot itself
    default: bool = True
    applies: Callable[[Snapshot], bool] = lambda snapshot: True
    beneath: bool = False  # its markers go under the points
    is_guess: bool = False  # stays on show while the answer is hidden


def _count_steps(snapshot: Snapshot) -> str:
    return tr("Step {step} of {steps}.", step=snapshot.step, steps=snapshot.fit.steps)


@dataclass(frozen=True)
class Illustration:
    layers: tuple[Layer, ...] = ()
    # The first goes above the weights.
    sections: Callable[[Snapshot], Sections] = lambda snapshot: ()
    formula: Callable[[Snapshot], Formula | None] = lambda snapshot: None  # in place of the model's
    summary: Callable[[Snapshot], str] = lambda snapshot: ""  # opens the sentence about a good fit
    remark: Callable[[Snapshot], str] = lambda snapshot: ""  # closes the one about any finished fit
    step_caption: Callable[[Snapshot], str] = _count_steps
    probe: Callable[[Snapshot], Iterable[Block]] = lambda snapshot: ()
    # The settings that change when a point is clicked, if any do.
    click: Callable[[Snapshot, int], Values | None] = lambda snapshot, row: None
    # The rows of the points to ring. It may stop once it has too many to ring.
    mistakes: Callable[[Snapshot], Ints] = lambda snapshot: snapshot.wrong_rows(MOST_RINGS)
    # The layer that draws w, or its axis, at right angles to the boundary.
    normal_layer: str | None = None
    # What the score of each class's points is fitted to, if anything: (K,).
    targets: Callable[[Snapshot], Array | None] = lambda snapshot: None
    # Which of the losses in losses.py it minimises, if any.
    own_loss: Callable[[Snapshot], str | None] = lambda snapshot: None
    iso_levels: tuple[float, ...] = (0.9,)
