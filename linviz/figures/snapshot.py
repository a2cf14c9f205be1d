"""Everything that a figure is built from: a fit, a playhead and a viewport."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from linviz.caching import cached
from linviz.figures import numerals
from linviz.figures.motion import Motion, Tilt
from linviz.figures.sections import Cell
from linviz.figures.shapes import Symbol
from linviz.figures.theme import Colour, Theme, load_theme
from linviz.figures.viewport import Grid, Viewport
from linviz.models.classifier import Classifier
from linviz.models.data import REST, Array, Ints
from linviz.models.linear import LinearClassifier
from linviz.models.model import Fit
from linviz.models.multiclass import CommitteeFit
from linviz.models.truth import ROUGH
from linviz.scene.fitting import Outcome, Tally
from linviz.scene.scene import Scene
from linviz.scene.studies import STUDIES, Study
from linviz.scene.view import View
from linviz.text import tr

SHARP, QUICK = 3.0, 13.0  # pixels between samples, at rest and in motion
FEW = 2000  # points
SWING = 0.6  # the part of an update's animation that passes before the boundary moves

F = TypeVar("F", bound=Fit)
T = TypeVar("T")
# Given whether something is moving. The window does not wait, and so may have only the first few.
StudyResults = Callable[[Study[Any], bool], list[Any]]


@dataclass(frozen=True)
class Links:
    """What the words beside the plot ask of it."""

    names: tuple[str, ...] = ()  # of the quantities whose shapes stand out
    pointed: str | None = None  # the quantity under the pointer
    is_sparse: bool = False  # true in a scene with beats: only layers that were switched on show
    is_off_script: bool = False  # the words are about another model, so the plot names its own
    symbols: Mapping[str, Symbol] = field(default_factory=dict)  # as they stood before this move


@dataclass(frozen=True, eq=False)
class Snapshot:
    outcome: Outcome
    view: View
    viewport: Viewport
    theme: Theme = field(default_factory=load_theme)
    phase: float | None = None  # 0 to 1 through the step on show; None unless it was stepped to
    in_motion: bool = False
    links: Links = field(default_factory=Links)
    motion: Motion | None = None
    tilt: Tilt | None = None
    study: StudyResults = STUDIES.results
    pins: tuple[tuple[Outcome, int | None], ...] = ()  # each pinned boundary's fit, and its step

    @property
    def scene(self) -> Scene:
        return self.outcome.scene

    @property
    def fit(self) -> Fit:
        return self.outcome.fit

    def fit_as(self, kind: type[F]) -> F:
        """For a model's own pictures, which know what kind of fit it makes."""
        assert isinstance(self.fit, kind)
        return self.fit

    @property
    def has_answer(self) -> bool:
        return self.fit.classifier is not None and not self.view.concealed

    @property
    def is_overlaid(self) -> bool:
        return self.view.overlay and len(self.scene.panes) > 1

    @property
    def step(self) -> int:
        return self.outcome.clamped(self.view.step)

    @property
    def is_stepping(self) -> bool:
        """Whether one step is the subject, rather than the finished run."""
        if self.view.step is None:
            return self.fit.steps > 0 and self.phase is not None
        return self.fit.steps > 0 and self.view.step <= self.fit.steps

    @property
    def swing(self) -> float:
        """How far the boundary has moved from the last step's place to this one's."""
        if self.phase is None or not self.is_stepping or self.step == 0:
            return 1.0
        begin = SWING if self.outcome.model.animates_updates else 0.0
        return ease((self.phase - begin) / (1 - begin))

    @cached
    def classifier(self) -> Classifier:
        after = self.outcome.classifier(self.step)
        assert after is not None
        if self.swing == 1:
            return (
                self.motion.classifier_towards(self.outcome.pane, after) if self.motion else after
            )
        return after.on_the_way_from(self.fit.at(self.step - 1), self.swing)

    @property
    def linear(self) -> LinearClassifier:
        """The classifier, for pictures that are only drawn of one with weights."""
        assert isinstance(self.classifier, LinearClassifier)
        return self.classifier

    @cached
    def tally(self) -> Tally:
        return self.outcome.training_tally(self.classifier)

    @cached
    def test_tally(self) -> Tally:
        return self.outcome.test_tally(self.classifier)

    @cached
    def true_error(self) -> float:
        """Of a scene that knows its truth."""
        error = self.outcome.true_error(self.classifier, ROUGH if self.in_motion else None)
        assert error is not None
        return error

    def results(self, study: Study[T]) -> list[T]:
        return self.study(study, self.in_motion)

    def wrong_rows(self, most: int) -> Ints:
        """The training points that are mistakes. The search stops once it has more than `most`."""
        if len(self.fit.data) <= FEW:  # so the count, which titles need too, is made only once
            return self.tally.wrong_rows
        return self.outcome.wrong_rows(self.classifier, self.fit.data.rows, most)

    @cached
    def grid(self) -> Grid:
        return Grid(self.viewport, QUICK if self.in_motion else SHARP)

    @property
    def is_vote(self) -> bool:
        return isinstance(self.fit, CommitteeFit)

    @cached
    def member(self) -> tuple[Fit, int]:
        """Of a vote, the two-class fit that took the step on show, with its own step.

        Of any other fit, that fit and the step.
        """
        if not isinstance(self.fit, CommitteeFit):
            return self.fit, self.step
        index = self.fit.turn(self.step) if self.step else 0
        return self.fit.member(index), int(self.fit.progress(self.step)[index])

    def member_as(self, kind: type[F]) -> tuple[F, int]:
        fit, step = self.member
        assert isinstance(fit, kind)
        return fit, step

    @property
    def contest(self) -> str:
        """The two classes of that member."""
        first, second = map(self.name, self.member[0].data.classes)
        return tr("{first} against {second}", first=first, second=second)

    @property
    def probe(self) -> Array | None:
        """(1, 2)."""
        return None if self.view.probe is None else np.array([self.view.probe])

    @property
    def probes(self) -> Array:
        """(1, 2), or (0, 2) without one."""
        return np.reshape(self.view.probe or (), (-1, 2))

    def shows(self, layer: str, default: bool = True) -> bool:
        is_sparse = self.links.is_sparse and not self.links.is_off_script
        return self.view.layers.get(layer, default and not is_sparse)

    # Classes, by the scene's numbering.

    def colour(self, label: int) -> Colour:
        return self.theme.muted if label == REST else self.theme.classes[self.style(label)]

    def style(self, label: int) -> int:
        return 0 if label == REST else self.scene.classes[label].style

    def name(self, label: int) -> str:
        return tr("the rest") if label == REST else self.scene.classes[label].name

    def cell(self, label: int, named: bool = True) -> Cell:
        return Cell(self.name(label) if named else "", self.colour(label), self.style(label))

    @property
    def colours(self) -> list[Colour]:
        """Of the classes in the fit."""
        return [self.colour(label) for label in self.fit.data.classes]

    def position(self, point: Array) -> str:
        return numerals.position(point, self.viewport.span)


def ease(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)
