"""A slide: a scene, how it is looked at, its words, and its beats."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from linviz.scene import edits, projecting
from linviz.scene.changes import Changes, MadeChanges, Setup
from linviz.scene.ink import Stroke
from linviz.scene.scene import Scene
from linviz.scene.view import View

WORDS = ("title", "caption", "section", "try_this")  # a slide's fields of text


@dataclass(frozen=True)
class Beat:
    """One press of the clicker."""

    say: str = ""  # Markdown, for the board
    notes: str = ""  # for the lecturer alone
    changes: Changes = field(default_factory=Changes)
    clears: bool = False  # the board, before its own line is written
    plays: bool = False  # the run, to its end

    def made(self, setup: Setup) -> Setup:
        scene, view = self.changes.made(setup)
        return Setup(scene, replace(view, step=None, concealed=False) if self.plays else view)


@dataclass(frozen=True, eq=False)
class Slide:
    """The scene and the view are those on show: after some of the beats, and any edits since."""

    scene: Scene
    view: View = field(default_factory=View)
    title: str = ""
    caption: str = ""  # Markdown
    section: str = ""  # of PRML
    try_this: str = ""
    ink: tuple[Stroke, ...] = ()
    beats: tuple[Beat, ...] = ()
    played: tuple[MadeChanges, ...] = ()  # one for each beat up to the one on show
    arrival: Setup | None = None  # as it was on coming to that beat
    # `played` and `arrival` for the last beat that was left with unrecorded edits, for coming back.
    unfinished: tuple[tuple[MadeChanges, ...], Setup] | None = None

    @staticmethod
    def showing(scene: Scene) -> "Slide":
        return Slide(scene, View().framing(scene.points))

    @property
    def heading(self) -> str:
        # The book numbers sections and equations alike, so a section's number always has a §.
        section = re.sub(r"(^|, )(?=\d)", r"\1§", self.section)
        return " · ".join(filter(None, [self.title, section and f"PRML {section}"]))

    @property
    def setup(self) -> Setup:
        return Setup(self.scene, self.view)

    @property
    def number(self) -> int:
        """Of the beat on show, from 1. It is 0 before the first, which is how a slide is saved."""
        return len(self.played)

    @property
    def beat(self) -> Beat | None:
        return self.beats[self.number - 1] if self.played else None

    @property
    def is_text(self) -> bool:
        """Whether it is a page of text, which has no plot."""
        has_points = len(self.scene.points) or any(beat.changes.moves for beat in self.beats)
        return bool(self.beats) and not has_points

    @property
    def is_blank(self) -> bool:
        """Whether it has no words at all."""
        return not (self.beats or any(getattr(self, name) for name in WORDS))

    def at(self, number: int) -> "Slide":
        """At that beat, or the nearest. Only beats' changes are made and taken back, not edits."""
        number = min(max(number, 0), len(self.beats))
        if number == self.number:
            return self
        setup, played, beats = self.setup, list(self.played), list(self.beats)
        while len(played) > number:
            beat = beats[len(played) - 1]
            # An edit to the points that a beat places has nowhere to last but in that beat.
            moves = beat.changes.moves
            if moves:
                moves = moves.as_in(projecting.on_axes_of(setup.scene, played[-1].after.scene))
            if moves is not beat.changes.moves:
                beats[len(played) - 1] = replace(beat, changes=replace(beat.changes, moves=moves))
            setup = played.pop().taken_back(setup)
        for beat in beats[len(played) : number]:
            before, setup = setup, beat.made(setup)
            played.append(MadeChanges.between(before, setup))
        slide = replace(self, **setup._asdict(), beats=tuple(beats), played=tuple(played))
        unfinished = self.unfinished
        if self.arrival and self.arrival.scene is not self.scene:
            unfinished = self.played, self.arrival
        if number == 0:
            return replace(slide, arrival=None, unfinished=None)
        if unfinished and len(unfinished[0]) == number:
            return replace(slide, played=unfinished[0], arrival=unfinished[1], unfinished=None)
        return replace(slide, arrival=setup, unfinished=unfinished)

    def model_at(self, number: int) -> str:
        """The id of the first pane's model at that beat, without going there."""
        model = (self.played[0].before if self.played else self).scene.panes[0].model
        for changes in (beat.changes for beat in self.beats[:number]):
            model = changes.model or (changes.panes[0].model if changes.panes else model)
        return model

    def at_end(self) -> "Slide":
        return self.at(len(self.beats))

    def revealed(self) -> "Slide":
        """For print. A run that waits at its start is a hidden answer too, so it is finished."""
        if self.beats:
            return self.at_end()
        return replace(self, view=replace(self.view, concealed=False, step=self.view.step or None))

    def with_scene(self, scene: Scene) -> "Slide":
        """After an edit, with the beats kept true of it."""
        if not self.beats:
            return replace(self, scene=scene)
        slide = replace(self, scene=self._with_free_ids(scene))
        old, new = self.scene.classes, scene.classes
        if [each.style for each in old] == [each.style for each in new]:
            return slide
        bare, arrival = self.scene.without_points(), self.arrival
        return replace(
            slide,
            beats=tuple(replace(b, changes=b.changes.renumbered(bare, new)) for b in self.beats),
            unfinished=None,
            played=tuple(made.renumbered(old, new) for made in self.played),
            arrival=arrival and Setup(edits.with_classes(arrival.scene, new), arrival.view),
        )

    def _with_free_ids(self, scene: Scene) -> Scene:
        """A new point must not be taken for one that a beat adds or removes."""
        count = len(self.scene.ids)
        if len(scene.ids) <= count or not np.array_equal(scene.points[:count], self.scene.points):
            return scene
        moves = [beat.changes.moves for beat in self.beats]
        taken = max(ids.max(initial=-1) for each in moves for ids in (each.ids, each.removed))
        shift = max(taken + 1 - scene.ids[count], 0)
        return replace(scene, ids=np.append(scene.ids[:count], scene.ids[count:] + shift))
