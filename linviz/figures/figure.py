"""One slide at one instant, with all its panes fitted."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linviz.figures import caption
from linviz.figures.explanation import enlarged_chart
from linviz.figures.plot import main_plot, overlay_plot, pane_name
from linviz.figures.sections import Chart
from linviz.figures.shapes import Key, Plot
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Theme, load_theme
from linviz.figures.viewport import Viewport
from linviz.models.data import Ints
from linviz.scene.deck import Slide
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.view import View


@dataclass(frozen=True, eq=False)
class Figure:
    outcomes: tuple[Outcome, ...]
    view: View
    theme: Theme = field(default_factory=load_theme)
    phase: float | None = None  # as in Snapshot
    in_motion: bool = False
    selected: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.int64))

    @staticmethod
    def of(slide: Slide) -> "Figure":
        panes = range(len(slide.scene.panes))
        return Figure(tuple(fit_pane(slide.scene, pane) for pane in panes), slide.view)

    @property
    def scene(self) -> Scene:
        return self.outcomes[0].scene

    @property
    def pane(self) -> int:
        return self.view.pane

    @property
    def longest(self) -> Outcome:
        """Compared models share one playhead, and the shorter runs wait at their ends."""
        return max(self.outcomes, key=lambda outcome: outcome.fit.steps)

    @property
    def steps(self) -> int:
        return self.longest.fit.steps

    @property
    def step(self) -> int:
        return self.longest.clamped(self.view.step)

    @property
    def step_text(self) -> str:
        return f"{self.longest.model.step_name} {self.step:,} of {self.steps:,}"

    @property
    def n_plots(self) -> int:
        return 1 if self.view.overlay else len(self.outcomes)

    def snapshot(self, pane: int, width: float = 800, height: float = 600) -> Snapshot:
        view = self.view if self.phase is None else replace(self.view, step=self.step)
        viewport = Viewport.of(view, width, height)
        outcome, moving = self.outcomes[pane], self.in_motion or self.phase not in (None, 1)
        return Snapshot(outcome, view, viewport, self.theme, self.phase, moving, self.selected)

    @cached_property
    def focus(self) -> Snapshot:
        """For words and numbers, which give a step's result while its animation catches up."""
        phase = None if self.phase is None else 1.0
        return replace(self.snapshot(self.pane), phase=phase, in_motion=self.in_motion)

    def plots(self, width: float, height: float) -> list[Plot]:
        snapshots = [self.snapshot(pane, width, height) for pane in range(len(self.outcomes))]
        if self.n_plots < len(snapshots):
            return [overlay_plot(snapshots)]
        return [main_plot(snapshot) for snapshot in snapshots]

    @cached_property
    def enlarged(self) -> Chart | None:
        return enlarged_chart(self.focus)

    @property
    def class_keys(self) -> list[Key]:
        classes = self.scene.classes
        return [Key(c.name, self.theme.classes[c.style], c.style) for c in classes]

    @property
    def sentence(self) -> str:
        text = caption.sentence(self.focus)
        if len(self.outcomes) > 1 and self.focus.has_answer:
            return f"{pane_name(self.scene, self.pane)}. {text}"
        return text
