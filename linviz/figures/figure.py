"""One slide at one instant: its points, and a fit for each pane."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

import numpy as np

from linviz.caching import cached
from linviz.figures.board.lines import links_of
from linviz.figures.explanation import enlarged_charts
from linviz.figures.motion import CHART, Motion, Tilt, tilts_of
from linviz.figures.names import pane_name
from linviz.figures.plot import overlay_plot, pane_plot
from linviz.figures.points import ink_shapes, point_shapes
from linviz.figures.sentence import sentence
from linviz.figures.shapes import Key, Plot, Shape
from linviz.figures.snapshot import Links, Snapshot, StudyResults
from linviz.figures.surface.charts import tilted_chart
from linviz.figures.theme import Theme, dimmed, load_theme
from linviz.figures.viewport import Viewport
from linviz.jobs import tracked
from linviz.models.data import Array, Ints
from linviz.scene.fitting import Fitting, Outcome, fit_pane
from linviz.scene.ink import Stroke
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.studies import STUDIES
from linviz.scene.view import View
from linviz.text import message, tr

# Charts that are a lesson's subject. A layout is made before any fit, so it knows only their keys.
NEEDING_HEIGHT = ("descent", "posterior", "losses")


@dataclass(frozen=True, eq=False)
class Figure:
    """In the window, an outcome can be that of an earlier scene while the next is on its way."""

    scene: Scene
    view: View
    outcomes: tuple[Outcome, ...]
    pinned: tuple[Outcome, ...] = ()  # one for each of the scene's ghosts
    theme: Theme = field(default_factory=load_theme)
    phase: float | None = None  # as in Snapshot
    in_motion: bool = False
    selected: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    points_at_rest: Array | None = None  # as in Editor
    links: Links = field(default_factory=Links)
    motion: Motion | None = None  # from the last beat; the view is on its way too
    ink: tuple[Stroke, ...] = ()
    study: StudyResults = STUDIES.results

    @staticmethod
    def of(slide: Slide, fit: Fitting = fit_pane) -> "Figure":
        """With everything fitted, however long that takes."""
        scene, n_panes = slide.scene, len(slide.scene.panes)
        problems = [(scene, pane) for pane in range(n_panes)]
        problems += [(ghost.scene, 0) for ghost in scene.ghosts]
        outcomes = tuple(fit(*problem) for problem in tracked(problems))
        panes, pins = outcomes[:n_panes], outcomes[n_panes:]
        return Figure(scene, slide.view, panes, pins, links=links_of(slide), ink=slide.ink)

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

    def step_text(self, step: int | None = None) -> str:
        text = (
            message("Update {step:,} of {steps:,}")
            if self.longest.model.animates_updates
            else message("Step {step:,} of {steps:,}")
        )
        return tr(text, step=self.step if step is None else step, steps=self.steps)

    @property
    def is_moving(self) -> bool:
        return self.in_motion or self.motion is not None or self.phase not in (None, 1)

    @cached
    def shown_scene(self) -> Scene:
        """With the points where they have got to."""
        return self.motion.scene_towards(self.scene) if self.motion else self.scene

    @property
    def n_plots(self) -> int:
        return 1 if self.view.overlay else len(self.outcomes)

    @cached
    def tilts(self) -> dict[int, Tilt]:
        """By pane. Panes that are overlaid share the plot of the chosen one."""
        tilts = tilts_of(self.view)
        tilts = self.motion.tilts_towards(tilts) if self.motion else tilts
        panes = [self.pane] if self.view.overlay else range(self.n_plots)
        return {pane: tilts[pane] for pane in (*panes, CHART) if pane in tilts}

    def snapshot(self, pane: int, width: float = 800, height: float = 600) -> Snapshot:
        view = self.view if self.phase is None else replace(self.view, step=self.step)
        viewport = Viewport.of(view, width, height)
        motion = self.motion if self.phase is None else None  # a step has an animation of its own
        sliding = motion and motion.guess_towards(self.outcomes[pane])
        return Snapshot(
            sliding or self.outcomes[pane],
            view,
            viewport,
            self.theme,
            self.phase,
            self.is_moving,
            self.links,
            None if sliding else motion,
            self.tilts.get(pane),
            self.study,
            tuple(zip(self.pinned, (ghost.step for ghost in self.scene.ghosts), strict=True)),
        )

    @cached
    def focus(self) -> Snapshot:
        """For words and numbers, which give a step's result while its animation catches up."""
        phase = None if self.phase is None else 1.0
        snapshot = replace(self.snapshot(self.pane), outcome=self.outcomes[self.pane])
        return replace(snapshot, phase=phase, in_motion=self.in_motion, motion=None)

    def plots(self, width: float, height: float) -> list[Plot]:
        return [
            plot.with_points(
                self.points(index, Viewport(plot.limits, width, height), bool(plot.linked))
            )
            for index, plot in enumerate(self.plots_without_points(width, height))
        ]

    def plots_without_points(
        self, width: float, height: float, last: Sequence[Plot] = ()
    ) -> list[Plot]:
        """All that depends on the fits, which can be slow. `last` are those of a moment ago."""
        snapshots = [self.snapshot(pane, width, height) for pane in range(len(self.outcomes))]
        if self.is_moving and len(last) == self.n_plots and any(plot.linked for plot in last):
            had = (replace(self.links, symbols=plot.symbols) for plot in cycle(last))
            snapshots = [replace(s, links=links) for s, links in zip(snapshots, had, strict=False)]
        if self.n_plots < len(snapshots):
            plots = [overlay_plot(snapshots)]
        else:
            plots = [pane_plot(snapshot) for snapshot in snapshots]
        ink = ink_shapes([each.places for each in self.ink if each.line is None], self.theme)
        return [replace(plot, shapes=[*plot.shapes, *ink]) for plot in plots] if ink else plots

    def points(self, plot: int, viewport: Viewport, is_dimmed: bool = False) -> list[Shape]:
        """Quick at any size, and always those of the scene as it is now."""
        if (pane := self.pane if self.view.overlay else plot) in self.tilts:
            return []
        outcome, scene = self.outcomes[pane], self.shown_scene
        left_out: frozenset[int] = frozenset()
        if outcome.fit.classifier is not None and outcome.scene.classes == scene.classes:
            left_out = frozenset(range(len(scene.classes))) - set(outcome.fit.data.classes)
        theme = dimmed(self.theme) if is_dimmed else self.theme
        at_rest = None if self.motion else self.points_at_rest
        return point_shapes(scene, viewport, theme, left_out, self.selected, at_rest)

    def enlarged(self, width: float = 400, height: float = 400) -> list[Plot]:
        """The linked plots that stand beside the main one. The size is that of one alone."""
        snapshot = replace(self.focus, in_motion=self.is_moving) if self.motion else self.focus
        plots = [replace(c.plot(), title=c.title) for c in enlarged_charts(snapshot)]
        if tilt := self.tilts.get(CHART):
            return [tilted_chart(snapshot, plot, tilt.share, width, height) for plot in plots]
        return plots

    @property
    def chart_share(self) -> float:
        """Of the height beside a board, for the linked plots under the main one."""
        if any(self.view.surfaces):
            return 0.33
        return 0.54 if self.view.enlarged in NEEDING_HEIGHT else 0.42

    @property
    def class_keys(self) -> list[Key]:
        classes = self.scene.classes
        return [Key(c.name, self.theme.classes[c.style], c.style) for c in classes]

    def sentence(self) -> str:
        text = sentence(self.focus)
        if len(self.outcomes) > 1 and self.focus.has_answer:
            return tr("{model}. {sentence}", model=pane_name(self.scene, self.pane), sentence=text)
        return text
