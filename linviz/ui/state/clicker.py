"""What a clicker's two buttons do: reveal, then step, then move on; and the same in reverse."""

from linviz.ui.state.session import Session

LONG_RUN, IN_FULL = 30, 10  # a long run shows its first few steps, then every power of two


def stops(steps: int) -> list[int]:
    """The steps that the clicker visits."""
    if steps <= LONG_RUN:
        return list(range(steps + 1))
    doublings = (2**power for power in range(IN_FULL.bit_length(), (steps - 1).bit_length()))
    return [*range(IN_FULL + 1), *doublings, steps]


class Clicker:
    def __init__(self, session: Session) -> None:
        self.session, self.playback = session, session.playback

    def next(self) -> None:
        session, figure = self.session, self.session.figure
        if session.showing.blanked:
            session.showing.blank(False)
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
            session.editor.deck.index != left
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
        if session.showing.blanked:
            session.showing.blank(False)
        elif session.editor.view.concealed:
            self.turn(-1)
        elif figure.step > 0 and (about_steps or len(session.editor.deck) == 1):
            self.playback.go_to(max(s for s in stops(figure.steps) if s < figure.step))
        elif saved.concealed:
            session.editor.look_at(concealed=True)
        else:
            self.turn(-1)

    def turn(self, by: int) -> None:
        deck = self.session.editor.deck
        if 0 <= deck.index + by < len(deck):
            self.session.editor.show_slide(deck.index + by)
        else:
            self.playback.pause()
            if len(deck) > 1:
                self.session.notices.tell(
                    "This is the last scene." if by > 0 else "This is the first scene."
                )
