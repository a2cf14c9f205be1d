"""Leaving the script to answer a question, by a jump or by an edit, and coming back."""

from dataclasses import dataclass

from linviz.scene.deck import History
from linviz.scene.slide import Slide
from linviz.ui.state.session import Session


@dataclass(frozen=True)
class Detour:
    origin: History
    beat: int
    target: History
    is_borrowed: bool  # the target is a lesson that joined the deck for it


class Detours:
    def __init__(self, session: Session) -> None:
        self._session, self._editor = session, session.editor
        self._made: list[Detour] = []

    @property
    def last(self) -> Detour | None:
        """Of those in the deck on show."""
        own = (each for each in reversed(self._made) if each.origin in self._editor.deck.histories)
        return next(own, None)

    @property
    def is_in_lesson(self) -> bool:
        return bool(self.last and self.last.is_borrowed and self._is_at_target)

    @property
    def _is_at_target(self) -> bool:
        return bool(self.last and self.last.target is self._editor.deck.history)

    @property
    def has_strayed(self) -> bool:
        """Whether coming back would take back what the room has seen done to a prepared scene."""
        history = self._editor.deck.history
        if self._is_at_target or self._editor.dragging or not self._session.showing.presenting:
            return False
        return not (history.saved.is_blank or history.is_as_saved())

    def jump(self, target: History | Slide) -> None:
        """A lesson goes at the end of the deck, where it is not in the clicker's way."""
        editor, origin, beat = self._editor, self._editor.deck.history, self._editor.slide.number
        if target is origin:
            return
        self._session.playback.leave_beat()
        if isinstance(target, Slide):
            editor.rearrange(lambda deck: deck.insert(target, len(deck)), adding=target)
        else:
            editor.show_slide(editor.deck.histories.index(target))
        detour = Detour(origin, beat, editor.deck.history, isinstance(target, Slide))
        self._made = [*self._made[-50:], detour]
        self._session.edited.emit()

    def come_back(self) -> None:
        """A borrowed lesson goes again, unless something was made in it."""
        editor, deck, detour = self._editor, self._editor.deck, self.last
        if self._session.appearance.in_full:
            self._session.appearance.set(in_full=False)
        if self.has_strayed:
            self._session.playback.abandon()
            prepared = deck.history.reset().at(editor.slide.number)
            editor.revise(prepared, viewed=vars(editor.view))
            return
        if detour is None:
            return
        self._made.remove(detour)
        self._session.playback.leave_beat()
        editor.show_slide(deck.histories.index(detour.origin), detour.beat)
        lesson = detour.target
        if detour.is_borrowed and lesson in deck.histories and not lesson.has_work(has_file=True):
            editor.rearrange(lambda deck: deck.drop(lesson))
