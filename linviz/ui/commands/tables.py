"""Bringing a table in: from a file, the clipboard, or the data sets that come with linviz."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from linviz.errors import InputError, refusal
from linviz.files.bundled import BUNDLED, open_bundled
from linviz.files.measurements import find_measurements
from linviz.files.projection import projection_notes
from linviz.files.reading import naming
from linviz.files.sources import Opened, from_table
from linviz.files.tables import Table, choose_columns, parse_table, read_table
from linviz.scene import edits
from linviz.scene.changes import Setup
from linviz.scene.measurements import COLUMNS
from linviz.scene.projecting import have_same_table, method_of
from linviz.scene.scene import Scene
from linviz.scene.slide import WORDS
from linviz.text import message, plural, tr
from linviz.ui.commands.registry import Command, Keys
from linviz.ui.dialogs.columns import ENCODINGS, ColumnsDialog
from linviz.ui.dialogs.progress import with_progress
from linviz.ui.state.session import Session

PROJECTING = {
    "fisher": (
        message("Project by Fisher"),
        message("Reduce all the measurements to the two axes that best separate the classes (LDA)"),
    ),
    "pca": (
        message("Project by PCA"),
        message("Reduce all the measurements to their two principal components, of most variance"),
    ),
    COLUMNS: (
        message("Two plain columns"),
        message("Plot two of the measurements as they are, with no projection"),
    ),
}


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
    if session.showing.presenting and session.has_board:  # which is about other points
        session.appearance.set(in_full=True, explained=False)


class Tables:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self._last: Opened | None = None  # kept, so that its columns can be chosen again

    def follow(self, earlier: "Tables") -> None:
        self._last = earlier._last

    def declared(self) -> Iterator[Command]:
        for key, bundled in BUNDLED.items():
            yield Command(
                f"bundled-{key}", bundled.title, bundled.credit, partial(self._bundled, key)
            )
        yield Command(
            "bundled-iris-fisher", tr("Iris, all four measurements"),
            tr("Project all four of the iris flowers' measurements on Fisher's two axes"),
            partial(self._bundled, "iris", "fisher"),
        )  # fmt: skip
        for method, (text, tip) in PROJECTING.items():
            yield Command(
                f"project-{method}", tr(text), tr(tip), partial(self.project, method),
                checked=partial(self._is_projected, method), enabled=self._can_project,
            )  # fmt: skip
        yield Command(
            "paste",
            tr("Paste a table"),
            tr("Use cells copied from a spreadsheet"),
            self.paste,
            Keys.Paste,
        )
        yield Command(
            "columns", tr("Choose columns…"),
            tr("Choose the axes, the label and the classes of the table"), self.choose_columns,
            enabled=lambda: self._last is not None,
        )  # fmt: skip

    def open(self, path: Path) -> None:
        self._read(partial(read_table, path), path.name)

    def paste(self) -> None:
        if not (text := QApplication.clipboard().text()) or text.isspace():
            raise refusal("The clipboard holds no text; copy three or more columns of a table.")
        self._read(partial(parse_table, text), tr("The clipboard"))

    def choose_columns(self) -> None:
        if self._last:
            opened, scene = self._last, self.session.editor.scene
            if opened.slides and have_same_table(scene, opened.slides[0].scene):  # on other axes?
                opened = replace(opened, slides=[replace(opened.slides[0], scene=scene)])
            dialog = ColumnsDialog(self.window, opened, self.session.appearance.theme)
            dialog.chosen.connect(self._show)
            dialog.open()

    def project(self, method: str) -> None:
        session, editor = self.session, self.session.editor
        editor.finish()
        if editor.scene.measurements is None:
            if method != COLUMNS:
                self._project_table(method)
            return
        scene = with_progress(
            self.window, tr("Projecting…"), partial(edits.project, editor.scene, method)
        )
        if scene is not editor.scene:
            view = editor.view.on_new_axes(scene.points)
            session.playback.abandon()
            session.transition.begin(session.figure, Setup(scene, view))
            editor.edit(
                lambda _: scene, limits=view.limits, equal_aspect=view.equal_aspect, probe=None
            )
        if editor.scene is scene and (notes := projection_notes(scene)):
            session.notices.tell(" ".join(notes))

    def _is_projected(self, method: str) -> bool:
        return self._can_project() and method_of(self.session.editor.scene) == method

    def _can_project(self) -> bool:
        """A scene without measurements can still get them, while it is the last table's own."""
        scene, last = self.session.editor.scene, self._last
        if scene.measurements or not (last and last.slides):
            return scene.measurements is not None
        read = last.slides[0].scene
        return scene.points is read.points and scene.labels is read.labels

    def _project_table(self, method: str) -> None:
        assert self._last and self._last.table and self._last.columns
        table, columns, scene = self._last.table, self._last.columns, self._last.slides[0].scene
        # A table with one class was given an empty second one, which is left out.
        classes = scene.class_names[: scene.labels.max() + 1]

        def read() -> Opened:
            return from_table(table, find_measurements(table, columns, None), classes, method)

        try:
            opened = with_progress(self.window, tr("Projecting…"), read)
        except InputError as error:
            self.session.notices.tell(error.in_window, warning=True, offer="columns")
            return
        renamed = replace(opened.slides[0].scene, classes=self.session.editor.scene.classes)
        self._show(replace(opened, slides=[replace(opened.slides[0], scene=renamed)]))

    def announce(self, opened: Opened, more: Sequence[str] = ()) -> None:
        assert opened.table
        self._last, scene, notes = opened, opened.slides[0].scene, list(opened.window_notes)
        notes += projection_notes(scene)
        if opened.table.code_page:
            encoding = tr(ENCODINGS[opened.table.code_page])
            notes.append(tr("The text was taken to be {encoding}.", encoding=encoding))
        count = len(scene.points)
        if scene.n_present == 1:
            summary = plural("{count} point in one class.", "{count:,} points in one class.", count)
        else:
            summary = plural(
                "{count} point in {classes} classes.",
                "{count:,} points in {classes} classes.",
                count,
                classes=scene.n_present,
            )
        offer = "columns" if notes or len(opened.table.names) > 3 else ""
        self.session.notices.tell(" ".join([summary, *notes, *more]), offer=offer)

    def _bundled(self, key: str, project: str = COLUMNS) -> None:
        opened = open_bundled(key, project)
        if project != COLUMNS:  # the command's name has said which columns it takes
            opened = replace(opened, notes=())
        self._show(opened, more=[BUNDLED[key].credit])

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
