"""The deck as a file: new, open, save and recent files."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from linviz.errors import InputError
from linviz.files.atomic import file_version, write_atomically
from linviz.files.scenes import SUFFIX, deck_bytes, read_deck
from linviz.files.sources import is_table
from linviz.jobs import Cancelled
from linviz.scene.deck import Deck
from linviz.scene.edits import choose_model
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.text import message, tr
from linviz.ui.commands.registry import Command, Commands, Keys
from linviz.ui.commands.tables import Tables
from linviz.ui.dialogs import asking
from linviz.ui.dialogs.progress import with_progress
from linviz.ui.state.session import Session
from linviz.ui.state.storage import recent_files, remember_file
from linviz.ui.widgets.escaping import button_text, tooltip


def write_deck(window: QWidget, path: Path, slides: list[Slide], index: int = 0) -> None:
    doing = tr("Saving {name}…", name=path.name)
    with_progress(window, doing, lambda: write_atomically(path, deck_bytes(slides, index)))
    remember_file(path)


class Documents:
    def __init__(
        self, window: QWidget, session: Session, commands: Commands, tables: Tables
    ) -> None:
        self.window, self.session, self.commands, self.tables = window, session, commands, tables
        self._is_saving = False

    def declared(self) -> Iterator[Command]:
        yield from (
            Command(
                "new", tr("New"), tr("Start a deck with an empty plot"), self.new, Keys.New,
                enabled=lambda: not self.session.showing.presenting,
            ),
            Command("open", tr("Open…"), tr("Open a deck or a table"), self.ask_open, Keys.Open),
            Command("save", tr("Save"), tr("Save the deck"), self.save, Keys.Save),
            Command(
                "save-as", tr("Save as…"), tr("Save the deck under another name"),
                partial(self.save, rename=True), "Ctrl+Shift+S",
            ),
            Command("quit", tr("Quit"), tr("Close the window"), self.window.close, "Ctrl+Q Ctrl+W"),
        )  # fmt: skip

    def new(self) -> None:
        model = self.session.editor.scene.panes[self.session.editor.view.pane].model
        self.replace(Deck([Slide(choose_model(Scene.empty(), 0, model))]))

    def ask_open(self) -> None:
        if path := asking.file_to_open(self.window):
            self.open(path)

    def open(self, path: Path) -> None:
        if is_table(str(path)):
            self.tables.open(path)
        else:
            deck = self._read(path)  # first, so that a bad file prompts for nothing
            if not self.may_discard():
                return
            # The answer may have saved over it.
            is_current = deck.file_version == file_version(path)
            self.session.editor.open(deck if is_current else self._read(path))
        remember_file(path)

    def replace(self, deck: Deck) -> bool:
        if allowed := self.may_discard():
            self.session.editor.open(deck)
        return allowed

    def _read(self, path: Path) -> Deck:
        version = file_version(path)  # before reading, so that a write meanwhile counts as newer
        doing = tr("Reading {name}…", name=path.name)
        deck = with_progress(self.window, doing, partial(read_deck, path))
        deck.file_version = version
        return deck

    def save(self, rename: bool = False) -> bool:
        editor, tell = self.session.editor, self.session.notices.tell
        if self._is_saving:  # the key was pressed again
            return False
        editor.finish()
        deck = self.session.showing.prepared
        path = deck.path
        if rename or path is None:
            formats = {SUFFIX: tr("linviz deck")}
            path = asking.file_to_save(self.window, tr("Save the deck"), self.stem, formats)
        elif file_version(path) not in (deck.file_version, None):
            changed = message("Not saved: {name} was changed by another window or program.")
            old = message("Not saved: {name} may have been changed since this work was set aside.")
            problem = changed if deck.file_version else old
            tell(tr(problem, name=path.name), warning=True, offer="save-as")
            return False
        if path is None:
            return False
        contents = deck.contents
        self._is_saving = True
        try:
            write_deck(self.window, path, list(contents.values()), deck.index)
        finally:
            self._is_saving = False
        deck.file_version = file_version(path)
        deck.mark_saved(path, contents)
        self.session.edited.emit()
        text = message(
            "Saved {name} as prepared. Changes made while presenting can be kept on leaving."
        )
        text = text if self.session.showing.presenting else message("Saved {name}.")
        tell(tr(text, name=path.name))
        return True

    def _save_all(self) -> bool:
        """An edit may slip in while a large deck is being written."""
        return self.save() and not self.session.editor.deck.modified

    @property
    def stem(self) -> str:
        path = self.session.showing.prepared.path
        return path.stem if path else tr("untitled")

    def may_discard(self) -> bool:
        self.session.showing.stop()
        self.session.editor.finish()
        if not self.session.editor.deck.modified:
            return True
        wants_it = asking.whether_to_save(self.window, self.stem)
        try:
            return wants_it is not None and (not wants_it or self._save_all())
        except InputError as error:
            self.session.notices.tell(error.in_window, warning=True)
        except Cancelled:
            self.session.notices.tell(tr("The deck was not saved."), warning=True)
        return False

    def recent_menu(self) -> QMenu:
        menu = QMenu(tr("Open recent"), self.window, toolTipsVisible=True)
        menu.setObjectName("recent")

        def fill() -> None:
            menu.clear()
            for path in recent_files():
                opening = partial(self.commands.attempt, self.open, path)
                menu.addAction(button_text(path.name), opening).setToolTip(tooltip(str(path)))
            if menu.isEmpty():
                menu.addAction(tr("None yet")).setEnabled(False)

        menu.aboutToShow.connect(fill)
        return menu
