"""Everything that a figure is built from: a fit, a playhead and a viewport."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linviz.figures import numerals
from linviz.figures.sections import Cell
from linviz.figures.theme import Colour, Theme, load_theme
from linviz.figures.viewport import Grid, Viewport
from linviz.models.classifier import Classifier
from linviz.models.data import REST, Array
from linviz.models.model import Fit
from linviz.models.multiclass import Committee
from linviz.scene.fitting import Outcome, Tally
from linviz.scene.scene import Scene
from linviz.scene.view import View

SHARP, QUICK = 3.0, 13.0  # pixels between samples, at rest and in motion
SWING = 0.6  # the part of an update's animation that passes before the boundary moves


@dataclass(frozen=True, eq=False)
class Snapshot:
    outcome: Outcome
    view: View
    viewport: Viewport
    theme: Theme = field(default_factory=load_theme)
    phase: float | None = None  # 0 to 1 through the step on show; None unless it was stepped to
    in_motion: bool = False

    @property
    def scene(self) -> Scene:
        return self.outcome.scene

    @property
    def fit(self) -> Fit:
        return self.outcome.fit

    @property
    def has_answer(self) -> bool:
        return self.fit.classifier is not None and not self.view.concealed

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

    @cached_property
    def classifier(self) -> Classifier:
        after = self.outcome.classifier(self.step)
        assert after is not None
        if self.swing == 1:
            return after
        before = self.fit.at(self.step - 1).inner
        return replace(after, inner=before + self.swing * (after.inner - before))

    @cached_property
    def tally(self) -> Tally:
        return self.outcome.training_tally(self.classifier)

    @cached_property
    def test_tally(self) -> Tally:
        return self.outcome.test_tally(self.classifier)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.viewport, QUICK if self.in_motion else SHARP)

    @cached_property
    def members(self) -> list[tuple[Fit, int]]:
        """The fits behind a vote with their own steps; or just this fit."""
        committee = self.fit.details
        if not isinstance(committee, Committee):
            return [(self.fit, self.step)]
        return list(zip(committee.fits, committee.progress(self.step).tolist(), strict=True))

    @property
    def focus(self) -> tuple[Fit, int]:
        """The member that took the step on show."""
        in_turn = len(self.members) > 1 and self.step > 0
        return self.members[self.fit.details.turns[self.step - 1] if in_turn else 0]

    @property
    def contest(self) -> str:
        """The two classes of that member."""
        return "{} against {}".format(*map(self.name, self.focus[0].data.classes))

    @property
    def probe(self) -> Array | None:
        """(1, 2)."""
        return None if self.view.probe is None else np.array([self.view.probe])

    def shows(self, layer: str, default: bool = True) -> bool:
        return self.view.layers.get(layer, default)

    # Classes, by the scene's numbering.

    def colour(self, label: int) -> Colour:
        return self.theme.muted if label == REST else self.theme.classes[self.style(label)]

    def style(self, label: int) -> int:
        return 0 if label == REST else self.scene.classes[label].style

    def name(self, label: int) -> str:
        return "the rest" if label == REST else self.scene.classes[label].name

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
