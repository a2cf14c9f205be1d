"""Bringing a table in: from a file, the clipboard, or the data sets that come with linviz."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from linviz.errors import InputError
from linviz.files.bundled import BUNDLED, open_bundled
from linviz.files.reading import naming
from linviz.files.sources import Opened, from_table
from linviz.files.tables import Table, choose_columns, parse_table, read_table
from linviz.scene import edits
from linviz.scene.scene import Scene
from linviz.scene.slide import WORDS
from linviz.text import plural, tr
from linviz.ui.commands.registry import Command, Keys
from linviz.ui.dialogs.columns import ENCODINGS, ColumnsDialog
from linviz.ui.dialogs.progress import with_progress
from linviz.ui.state.session import Session


def show_data(session: Session, scene: Scene) -> None:
    """A scene with other points, framed afresh, as one step to undo."""
    view = session.editor.view.framing(scene.points)
    session.playback.abandon()
    slide, saved = session.editor.slide.with_scene(scene), session.editor.deck.history.saved
    if slide.section:  # a lesson's words are about its own points, but the user's own stay
        stale = (name for name in WORDS if getattr(slide, name) == getattr(saved, name))
        slide = replace(slide, **dict.fromkeys(stale, ""))  # type: ignore[arg-type]
    view = replace(view, probe=None, step=None)
    session.editor.revise(replace(slide, view=view), ("limits", "equal_aspect", "probe", "step"))


class Tables:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self._last: Opened | None = None  # kept, so that its columns can be chosen again

    def declared(self) -> Iterator[Command]:
        for key, bundled in BUNDLED.items():
            yield Command(
                f"bundled-{key}", bundled.title, bundled.credit, partial(self._bundled, key)
            )
        yield Command(
            "paste", "Paste a table", "Use cells copied from a spreadsheet", self.paste, Keys.Paste
        )
        yield Command(
            "columns", "Choose columns…", "Choose the axes, the label and the classes of the table",
            self.choose_columns, enabled=lambda: self._last is not None,
        )  # fmt: skip

    def open(self, path: Path) -> None:
        self._read(partial(read_table, path), path.name)

    def paste(self) -> None:
        if not (text := QApplication.clipboard().text()) or text.isspace():
            raise InputError("The clipboard holds no text; copy three or more columns of a table.")
        self._read(partial(parse_table, text), "The clipboard")

    def choose_columns(self) -> None:
        if self._last:
            dialog = ColumnsDialog(self.window, self._last, self.session.appearance.theme)
            dialog.chosen.connect(self._show)
            dialog.open()

    def announce(self, opened: Opened, more: Sequence[str] = ()) -> None:
        assert opened.table
        self._last, scene, notes = opened, opened.slides[0].scene, list(opened.window_notes)
        if opened.table.code_page:
            encoding = ENCODINGS[opened.table.code_page]
            notes.append(tr("The text was taken to be {encoding}.", encoding=encoding))
        if scene.n_present == 1:
            forms = "{count} point in one class.", "{count:,} points in one class."
        else:
            forms = "{count} point in {classes} classes.", "{count:,} points in {classes} classes."
        summary = plural(*forms, len(scene.points), classes=scene.n_present)
        offer = "columns" if notes or len(opened.table.names) > 3 else ""
        self.session.notices.tell(" ".join([summary, *notes, *more]), offer=offer)

    def _bundled(self, key: str) -> None:
        self._show(open_bundled(key), more=[BUNDLED[key].credit])

    def _read(self, read: Callable[[], Table], name: str) -> None:
        doing = tr("Reading {name}…", name=name)
        with naming(name):
            table = with_progress(self.window, doing, read)
        opened = Opened([], table=table)
        try:
            columns = with_progress(self.window, doing, partial(choose_columns, table))
            opened = replace(opened, columns=columns)
            self._show(with_progress(self.window, doing, partial(from_table, table, columns)))
        except InputError as error:
            can_choose = len(table.names) >= 3
            if can_choose:
                self._last = opened
            self.session.notices.tell(f"{name}: {error.in_window}", True, "columns" * can_choose)

    def _show(self, opened: Opened, more: Sequence[str] = ()) -> None:
        scene = edits.replace_data(self.session.editor.scene, opened.slides[0].scene)
        show_data(self.session, scene)
        if self.session.editor.scene is scene:  # or the deck had no room, and that has been said
            self.announce(opened, more)
