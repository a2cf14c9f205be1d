"""Opening the built-in lessons: one, a lecture, or all."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from linviz.files.lessons import LECTURES, lesson_deck, lesson_ids
from linviz.scene.deck import Deck
from linviz.text import message, tr
from linviz.ui.commands.documents import Documents
from linviz.ui.commands.registry import Command, Commands
from linviz.ui.commands.scenes import insert_slide
from linviz.ui.dialogs.gallery import Gallery
from linviz.ui.state.session import Session


class Course:
    def __init__(
        self, window: QWidget, session: Session, commands: Commands, documents: Documents
    ) -> None:
        self._window, self._session = window, session
        self._commands, self._documents = commands, documents
        self._gallery: Gallery | None = None

    def declared(self) -> Iterator[Command]:
        def is_editing() -> bool:  # replacing the deck may need a prompt
            return not self._session.showing.presenting

        yield Command(
            "lessons", tr("Lessons"), tr("Choose a ready-made lesson or lecture"), self._browse,
            "Ctrl+L", "lessons",
        )  # fmt: skip
        yield Command(
            "start-course", tr("Start the course"), tr("Open the first lecture on PRML chapter 4"),
            partial(self.open, next(iter(LECTURES))), enabled=is_editing,
        )  # fmt: skip
        for name, number in LECTURES.items():
            yield Command(
                name, tr("Open lecture {number}", number=number),
                tr("Open this lecture of the course as a deck"), partial(self.open, name),
                enabled=is_editing,
            )  # fmt: skip

    def open(self, name: str) -> None:
        """One lesson joins the user's own deck, so that nothing has to be discarded for it."""
        slides, deck = lesson_deck(name), self._session.editor.deck
        is_one = name in lesson_ids()
        if is_one and (deck.modified or deck.path):
            insert_slide(self._session, slides[0])
        elif self._documents.replace(Deck(slides)) and not is_one:
            text = message(
                "Press {next} to go on and {back} to go back. {present} presents it full screen."
            )
            key = self._commands.key
            self._session.notices.tell(
                tr(text, next=key("next"), back=key("previous"), present=key("present"))
            )

    def _browse(self) -> None:
        if self._session.showing.presenting:  # the overview has the lessons too, and is no dialog
            self._commands["jump"].trigger()
            return
        if self._gallery is None:
            self._gallery = Gallery(self._window)
            self._gallery.chosen.connect(lambda name: self._commands.attempt(self.open, name))
        self._gallery.open()
