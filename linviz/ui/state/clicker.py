"""What a clicker's two buttons do: reveal, then step, then move on; and the same in reverse."""

from linviz.scene.deck import Deck
from linviz.ui.state.playback import Playback
from linviz.ui.state.session import Session

LONG_RUN, IN_FULL = 30, 10  # a long run shows its first few steps, then every power of two


def stops(steps: int) -> list[int]:
    """The steps that the clicker visits."""
    if steps <= LONG_RUN:
        return list(range(steps + 1))
    doublings = (2**power for power in range(IN_FULL.bit_length(), (steps - 1).bit_length()))
    return [*range(IN_FULL + 1), *doublings, steps]


class Clicker:
    def __init__(self, session: Session, playback: Playback) -> None:
        self.session, self.playback = session, playback

    def next(self) -> None:
        session, figure = self.session, self.session.figure
        if session.look.blanked:
            session.restyle(blanked=False)
        elif session.view.concealed:
            session.look_at(concealed=False)
        elif figure.step == figure.steps:
            self._arrive()
        elif (stop := min(s for s in stops(figure.steps) if s > figure.step)) == figure.step + 1:
            self.playback.forward()
        else:
            self.playback.go_to(stop)

    def _arrive(self) -> None:
        """A run whose updates are the point begins at its start, however it was saved."""
        session, left = self.session, self.session.deck.index
        self.turn(1)
        if (
            session.deck.index != left
            and session.view.step is None
            and not session.view.concealed
            and session.figure.longest.model.animates_updates
        ):
            self.playback.go_to(0)

    def previous(self) -> None:
        session, figure = self.session, self.session.figure
        saved = session.deck.history.saved.view
        # A scene that only shows a finished fit is not rewound through its solver's steps.
        about_steps = (
            figure.longest.model.animates_updates
            or saved.step is not None
            or session.view.step is not None
            or session.phase is not None
        )
        if session.look.blanked:
            session.restyle(blanked=False)
        elif session.view.concealed:
            self.turn(-1)
        elif figure.step > 0 and (about_steps or len(session.deck) == 1):
            self.playback.go_to(max(s for s in stops(figure.steps) if s < figure.step))
        elif saved.concealed:
            session.look_at(concealed=True)
        else:
            self.turn(-1)

    def turn(self, by: int) -> None:
        deck = self.session.deck
        if 0 <= deck.index + by < len(deck):
            self.show(deck.index + by)
        else:
            self.playback.pause()
            if len(deck) > 1:
                self.session.tell(f"This is the {'last' if by > 0 else 'first'} scene.")

    def show(self, index: int) -> None:
        def move(deck: Deck) -> None:
            deck.index = index

        self.session.rearrange(move)
