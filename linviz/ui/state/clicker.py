"""What a clicker's two buttons do: a beat at a time, then the next scene; and the same in reverse.

A scene without beats has its own: revealing a hidden answer, then each step of its run.
"""

from linviz.figures.passages import stops
from linviz.scene.limits import MAX_BEATS
from linviz.text import tr
from linviz.ui.state.detours import Detours
from linviz.ui.state.session import Session


class Clicker:
    def __init__(self, session: Session, detours: Detours) -> None:
        self.session, self.playback, self._detours = session, session.playback, detours

    def next(self) -> None:
        session, figure = self.session, self.session.figure
        if session.editor.slide.beats:
            self._take_beat(1)
        elif session.editor.view.concealed:
            session.editor.look_at(concealed=False)
        elif figure.step == figure.steps:
            self._arrive()
        elif (stop := min(s for s in stops(figure.steps) if s > figure.step)) == figure.step + 1:
            self.playback.forward()
        else:
            self.playback.go_to(stop)

    def _arrive(self) -> None:
        """A run whose updates are the point begins at its start, however it was saved."""
        session, left = self.session, self.session.editor.deck.index
        self.turn(1)
        if (
            session.editor.deck.index > left
            and not session.editor.slide.beats
            and session.editor.view.step is None
            and not session.editor.view.concealed
            and session.figure.longest.model.animates_updates
        ):
            self.playback.go_to(0)
            if not session.fitter.is_current:  # its run is still on the way
                session.editor.look_at(step=0)

    def previous(self) -> None:
        session, figure = self.session, self.session.figure
        saved = session.editor.deck.history.saved.view
        # A scene that only shows a finished fit is not rewound through its solver's steps.
        about_steps = (
            figure.longest.model.animates_updates
            or saved.step is not None
            or session.editor.view.step is not None
            or session.playback.phase is not None
        )
        if session.editor.slide.beats:
            self._take_beat(-1)
        elif session.editor.view.concealed:
            self._go_back()
        elif figure.step > 0 and (about_steps or len(session.editor.deck) == 1):
            self.playback.go_to(max(s for s in stops(figure.steps) if s < figure.step))
        elif saved.concealed:
            session.editor.look_at(concealed=True)
        else:
            self._go_back()

    def right(self) -> None:
        """At a desk, the arrow keys stay in the scene: they take its beats, or else its steps."""
        slide = self.session.editor.slide
        if slide.number < len(slide.beats) or self.session.showing.presenting:
            self.next()
        else:
            self.playback.forward()

    def left(self) -> None:
        slide = self.session.editor.slide
        has_stepped = slide.arrival and slide.arrival.view.step != slide.view.step
        is_beat = slide.number > 1 and (self.playback.playing or not has_stepped)
        if is_beat or self.session.showing.presenting:
            self.previous()
        elif has_stepped or not slide.beats:
            self.playback.back()

    def _take_beat(self, by: int) -> None:
        slide = self.session.editor.slide
        if 1 <= slide.number + by <= len(slide.beats):
            self.session.show_beat(slide.number + by)
        elif by > 0:
            self._arrive()
        else:
            self._go_back()

    def _go_back(self) -> None:
        self.turn(-1, beat=MAX_BEATS)

    def turn(self, by: int, beat: int = 1) -> None:
        deck = self.session.editor.deck
        if self._detours.is_in_lesson:  # either end of it leads back to the lecture
            self._detours.come_back()
        elif 0 <= deck.index + by < len(deck):
            self.playback.leave_beat()
            self.session.editor.show_slide(deck.index + by, beat)
        else:
            self.playback.pause()
            if len(deck) > 1:
                self.session.notices.tell(
                    tr("This is the last scene.") if by > 0 else tr("This is the first scene.")
                )
