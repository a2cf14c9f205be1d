"""What can be had from the last showing, until the next one begins."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from linviz.errors import refusal
from linviz.files.scenes import SUFFIX, check_room
from linviz.scene.deck import History
from linviz.text import plural, tr
from linviz.ui.commands.documents import write_deck
from linviz.ui.commands.registry import Command, Commands
from linviz.ui.dialogs import asking
from linviz.ui.panels.scenes import scene_name
from linviz.ui.state.session import Session
from linviz.ui.widgets.escaping import button_text


class Afterwards:
    def __init__(self, window: QWidget, session: Session, commands: Commands) -> None:
        self._window, self._session, self._commands = window, session, commands
        self.is_offered = False  # in a banner, which goes once it has been answered
        session.showing.ended.connect(self._offer)

    @property
    def changed(self) -> list[History]:
        showing = self._session.showing
        return showing.copy.changed if showing.copy and showing.can_go_back else []

    def declared(self) -> Iterator[Command]:
        showing = self._session.showing
        yield from (
            Command(
                "resume", tr("Resume the last showing"),
                tr("Go on where it was left, with its changes"),
                partial(showing.start, resuming=True), enabled=lambda: showing.can_go_back,
            ),
            Command(
                "save-showing", tr("Save the showing as a deck…"),
                tr("Save what the class made, ink included, in a file of its own"), self._save,
                enabled=lambda: showing.copy is not None,
            ),
        )  # fmt: skip

    def keep_menu(self) -> QMenu:
        menu = QMenu(tr("Keep the showing's changes"), self._window)
        menu.setObjectName("keep-menu")

        def add(text: str, chosen: Sequence[History]) -> None:
            menu.addAction(button_text(text), partial(self._commands.attempt, self._keep, chosen))

        def fill() -> None:
            menu.clear()
            changed, copy = self.changed, self._session.showing.copy
            if len(changed) > 1:
                add(tr("In every scene"), changed)
            for history in changed:
                assert copy
                add(scene_name(copy.deck.histories.index(history), history.now)[:60], [history])
            if not changed:
                # Translate as "no scene was changed".
                menu.addAction(tr("There are none")).setEnabled(False)

        menu.aboutToShow.connect(fill)
        return menu

    def dismiss(self) -> None:
        self.is_offered = False
        self._session.showing.changed.emit()

    def _offer(self) -> None:
        copy = self._session.showing.copy
        self.is_offered = True
        if copy and (scratch := copy.scratch):  # which would otherwise seem to vanish
            self._commands.attempt(partial(self._keep, scratch))
        self._session.showing.changed.emit()

    def _keep(self, chosen: Sequence[History]) -> None:
        session, copy = self._session, self._session.showing.copy
        assert copy
        for history in chosen:
            check_room(copy.prepared.slides, copy.with_kept(history))
            session.editor.rearrange(lambda _: copy.keep(history))  # noqa: B023
        session.showing.changed.emit()
        text = plural(
            "What was changed while presenting is now part of {count} scene.",
            "What was changed while presenting is now part of {count:,} scenes.",
            len(chosen),
        )
        session.notices.tell(text, offer="undo" * (len(chosen) == 1))

    def _save(self) -> None:
        copy = self._session.showing.copy
        assert copy
        prepared, slides = copy.prepared.path, copy.deck.slides
        # Translate as a file's name, for the deck as it was after the lecture.
        stem = tr("{deck}-in-class", deck=prepared.stem) if prepared else tr("in-class")
        stem = str(prepared.with_name(stem)) if prepared else stem  # beside the deck
        path = asking.file_to_save(
            self._window, tr("Save the showing"), stem, {SUFFIX: tr("linviz deck")}
        )
        if path is None:
            return
        if prepared and path.resolve() == prepared.resolve():
            raise refusal("{name} is the prepared deck; choose another name.", name=path.name)
        write_deck(self._window, path, slides)
        self.dismiss()
        self._session.notices.tell(tr("Saved the showing as {name}.", name=path.name))
