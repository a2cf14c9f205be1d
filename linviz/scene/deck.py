"""A deck is a list of slides, and each slide has its own undo history."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from linviz.scene.changes import Changes, Setup
from linviz.scene.history import Steps
from linviz.scene.slide import WORDS, Beat, Slide

UNDO_BYTES = 256 * 2**20  # the oldest steps go once the kept scenes' points pass this
MOST_REARRANGEMENTS = 1000  # that can be undone
_LOOKED_AT = ("limits", "step", "pane")  # the parts of a view that change in any lecture

# A file's time of change and size, which tell whether someone else has written it since.
FileVersion = tuple[int, int]


# A slide, and the fields of the view that the edit set too, as loading data sets the limits.
Step = tuple[Slide, Collection[str]]


class History:
    """One slide as it is now, as it was saved, and the steps between."""

    def __init__(self, slide: Slide) -> None:
        self.now = self.saved = slide
        self.steps: Steps[Step] = Steps()
        self._last_asked: object = None
        self._has_work = False

    def record(self, before: Slide, viewed: Collection[str] = ()) -> None:
        """Make everything since `before` one step."""
        self.steps.record((before, viewed), UNDO_BYTES // (2 * before.scene.points.nbytes + 4096))

    def travel(self, backwards: bool) -> None:
        slide, viewed = self.steps.peek(backwards)
        self.steps.take(backwards, (self.now, viewed))
        if slide.beats == self.now.beats:  # or else it goes to the beat that was rewritten
            view = replace(self.now.view, **{name: getattr(slide.view, name) for name in viewed})
            slide = replace(slide.at(self.now.number), view=view)
        self.now = slide

    def reset(self) -> Slide:
        """The saved slide, with any words and beats that have been written since."""
        now, saved = self.now, self.saved.at(0)
        lost_words = now.section != saved.section  # other points take a lesson's words away
        words = {name: getattr(now, name) for name in WORDS}
        slide = replace(saved, **{k: text for k, text in words.items() if text or not lost_words})
        beats = now.at(0).with_scene(saved.scene).beats
        return replace(slide, beats=_with_saved_points(beats, saved.beats)).at(1)

    def has_work(self, has_file: bool) -> bool:
        """Whether closing should ask about this slide.

        Zooming, stepping and revealing an answer happen in any lecture, so they do not count.
        Other changes of view, such as hiding the answer, count once the deck has a file.
        """
        if (asked := (self.now, self.saved, has_file)) != self._last_asked:
            self._last_asked = asked
            self._has_work = _differs(self.now.at(0), self.saved.at(0), has_file)
        return self._has_work

    def is_as_saved(self) -> bool:
        """At the beat on show, where a change to what a beat has set counts too."""
        return not self.has_work(has_file=True) and _has_same_picture(self.now, self.saved)


@lru_cache(maxsize=1)  # several controls ask in turn
def _has_same_picture(now: Slide, saved: Slide) -> bool:
    then = saved.at(now.number)
    view = replace(
        now.view, **{name: getattr(then.view, name) for name in (*_LOOKED_AT, "concealed")}
    )
    return not Changes.between(then.setup, Setup(now.scene, view))


def _with_saved_points(beats: Sequence[Beat], saved: Sequence[Beat]) -> tuple[Beat, ...]:
    """A drag of a point that a beat placed is kept in that beat, so it is taken back there."""

    def touched(beat: Beat) -> frozenset[int]:
        return frozenset([*beat.changes.moves.ids.tolist(), *beat.changes.moves.removed.tolist()])

    originals, restored = [beat for beat in saved if beat.changes.moves], []
    for beat in beats:
        ids = touched(beat)
        alike = [each for each in originals if touched(each) == ids]
        if original := max(alike, key=lambda each: each.say == beat.say, default=None):
            originals.remove(original)
            beat = replace(beat, changes=replace(beat.changes, moves=original.changes.moves))
        restored.append(beat)
    return tuple(restored)


def _differs(now: Slide, saved: Slide, in_view: bool) -> bool:
    looked_at = {name: getattr(saved.view, name) for name in _LOOKED_AT}
    view = replace(now.view, **looked_at, concealed=now.view.concealed or saved.view.concealed)
    now = replace(now, view=view if in_view else saved.view)
    has_same_names = (now.scene.classes, now.scene.axes) == (saved.scene.classes, saved.scene.axes)
    if now.beats and has_same_names and not Changes.between(saved.setup, now.setup):
        # Going through the beats and back makes another scene, with the same in it.
        now = replace(now, scene=saved.scene)
    return vars(now) != vars(saved)


# The slides in order, the one on show, and the deleted ones with their places.
Arrangement = tuple[list[History], int, list[tuple[int, History]]]


class Deck:
    """The slides in order, which of them is on show, and the file that they came from."""

    def __init__(self, slides: Sequence[Slide], path: Path | None = None, index: int = 0) -> None:
        self.histories = [History(slide) for slide in slides]
        self.path, self.index = path, index
        self.file_version: FileVersion | None = None  # as it was read or last written, if known
        self.deleted: list[tuple[int, History]] = []  # each with its place, for `restore`
        self._saved_order = list(self.histories)
        self._rearrangements: Steps[Arrangement] = Steps()

    def __len__(self) -> int:
        return len(self.histories)

    @property
    def history(self) -> History:
        return self.histories[self.index]

    @property
    def slides(self) -> list[Slide]:
        return [history.now for history in self.histories]

    # Saving

    @property
    def modified(self) -> bool:
        has_file = self.path is not None
        return self.histories != self._saved_order or any(
            history.has_work(has_file) for history in self.histories
        )

    @property
    def contents(self) -> dict[History, Slide]:
        return {history: history.now for history in self.histories}

    def mark_saved(self, path: Path, written: dict[History, Slide] | None = None) -> None:
        """`written` is the `contents` when saving began, as editing can go on meanwhile."""
        written = written or self.contents
        self.path, self._saved_order = path, list(written)
        for history, slide in written.items():
            history.saved = slide

    def mark_unsaved(self) -> None:
        self._saved_order = []

    # Rearranging, each one step to undo

    def insert(self, slide: Slide, index: int | None = None) -> None:
        """After the one on show, unless a place is given."""
        self._record()
        self._place(self.index + 1 if index is None else index, History(slide))

    def drop(self, history: History) -> None:
        """One that is not on show, and not worth restoring."""
        self._record()
        shown = self.history
        self.histories.remove(history)
        self.index = self.histories.index(shown)

    def move(self, by: int) -> None:
        self._record()
        self._place(self.index + by, self.histories.pop(self.index))

    def delete(self) -> None:
        self._record()
        self.deleted.append((self.index, self.histories.pop(self.index)))
        self.index = min(self.index, len(self) - 1)

    def restore(self) -> None:
        self._record()
        index, history = self.deleted.pop()
        self._place(min(index, len(self)), history)

    def _place(self, index: int, history: History) -> None:
        self.histories.insert(index, history)
        self.index = index

    @property
    def _arrangement(self) -> Arrangement:
        return list(self.histories), self.index, list(self.deleted)

    def _record(self) -> None:
        self._rearrangements.record(self._arrangement, MOST_REARRANGEMENTS)

    # Undo takes back the last edit of the slide on show, or a rearrangement if that came after
    # every slide's edits. So it never takes away a slide that has work in it.

    def record(self, before: Slide, viewed: Collection[str] = ()) -> None:
        self.history.record(before, viewed)
        self._rearrangements.forget_undone()

    def can_travel(self, backwards: bool) -> bool:
        steps = self.history.steps
        return self._rearranges(backwards) or bool(
            steps.last_done if backwards else steps.last_undone
        )

    def travel(self, backwards: bool) -> None:
        """Undo, or redo."""
        if self._rearranges(backwards):
            arrangement = self._rearrangements.peek(backwards)
            self._rearrangements.take(backwards, self._arrangement)
            self.histories, self.index, self.deleted = arrangement
        elif self.can_travel(backwards):
            self.history.travel(backwards)

    def _rearranges(self, backwards: bool) -> bool:
        if backwards:
            edited = max(history.steps.last_done for history in self.histories)
            return self._rearrangements.last_done > edited
        return self._rearrangements.last_undone > self.history.steps.last_undone
