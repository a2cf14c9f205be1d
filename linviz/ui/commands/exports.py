"""Taking things out: pictures, animations, tables, weights and homework."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from linviz.figures.figure import Figure
from linviz.figures.theme import load_theme
from linviz.files import weights
from linviz.files.atomic import write_atomically
from linviz.files.run_table import run_csv, run_latex
from linviz.files.tables import points_csv
from linviz.jobs import Cancelled, wait_for
from linviz.models.settings import Choice, Number, Setting, Toggle, Values, when
from linviz.scene.editor import NOTHING
from linviz.scene.slide import Slide
from linviz.scene.studies import STUDIES
from linviz.text import message, tr
from linviz.ui.commands.registry import Command
from linviz.ui.dialogs import asking
from linviz.ui.dialogs.options import ask_options
from linviz.ui.dialogs.progress import with_progress
from linviz.ui.export import render
from linviz.ui.paint.page import Page
from linviz.ui.state.session import Session

FIGURES = {
    ".png": message("PNG picture"),
    ".svg": message("SVG drawing"),
    ".pdf": message("PDF page"),
}
EXPLANATION = Toggle(
    "explanation", "Explanation", False, "Include the caption, and the explanation or board"
)
HANDOUTS = {  # the suffix and the name of each kind
    "page": (".html", message("Web page")),
    "study": (".pdf", message("A4 study notes")),
    "slides": (".pdf", message("16:9 slides")),
    "markdown": (".md", message("Markdown")),
}
KIND = Choice(
    "kind", "Format", "page", "A web page suits phones, and slides have a PDF page for each beat",
    {key: name for key, (_, name) in HANDOUTS.items()},
)  # fmt: skip
NOTES = Toggle(
    "notes", "Your own notes", False, "Include the notes of each beat",
    applies=when("kind", "page", "study", "markdown"),
)  # fmt: skip
EXPORTED = message("Exported {name}.")
PAPER = Choice("paper", "Paper", "light", "The background", {"light": "white", "dark": "dark"})
WEIGHTS = {
    ".json": "JSON",
    ".csv": "CSV",
    ".npz": message("numpy arrays"),
    ".py": message("Standalone numpy script"),
}


def _sides(size: render.Size) -> Iterator[Setting]:
    names, limits = (message("Width"), message("Height")), (render.SHORTEST, render.LONGEST)
    for key, name, pixels in zip(("width", "height"), names, size, strict=True):
        yield Number(key, name, pixels, message("In pixels"), limits, whole=True)


class Exports:
    """Each takes the finished fits from the window, then works on another thread."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session
        self._chosen: dict[str, Values] = {}  # each export remembers its options

    def declared(self) -> Iterator[Command]:
        session = self.session

        def once_fitted(has_it: Callable[[Figure], object]) -> Callable[[], bool]:
            return lambda: not session.fitter.is_current or bool(has_it(session.figure))

        has_steps = once_fitted(lambda figure: figure.steps)
        yield from (
            Command(
                "export-figure", tr("Save the figure…"), tr("Save the plot as PNG, SVG or PDF"),
                self.figure, "Ctrl+E",
            ),
            Command(
                "copy", tr("Copy the figure"), tr("Put the plot on the clipboard"), self.copy,
                "Ctrl+C",
            ),
            Command(
                "export-handout", tr("Hand-out…"),
                tr("Save the deck as a web page, or as a PDF of study notes or slides"),
                self.handout,
            ),
            Command(
                "export-gif", tr("Run as GIF…"), tr("Save the run as an animation"), self.gif,
                enabled=has_steps,
            ),
            Command(
                "export-frames", tr("Run as frames…"), tr("Save a picture of each step"),
                self.frames, enabled=has_steps,
            ),
            Command(
                "export-run", tr("Run as table…"),
                tr("Save the working of each step, as CSV or LaTeX"), self.run,
                enabled=once_fitted(lambda figure: figure.focus.fit.steps),
            ),
            Command("export-points", tr("Points…"), tr("Save the points as CSV"), self.points),
            Command(
                "export-weights", tr("Weights…"),
                tr("Save the weights on show, as JSON, CSV, .npz or a numpy script"), self.weights,
                enabled=once_fitted(lambda figure: figure.focus.fit.classifier),
            ),
            Command(
                "export-homework", tr("Homework pack…"), tr("Make exercises and their worked keys"),
                self.homework,
            ),
        )  # fmt: skip

    def figure(self) -> None:
        options = self._ask(tr("Figure"), [*_sides(render.DEFAULT_SIZE), EXPLANATION, PAPER])
        if options and (path := self._path(tr("Export the figure"), "figure", FIGURES)):
            self._write(
                path, partial(render.page_bytes, self._page(options), path.suffix, _size(options))
            )

    def copy(self) -> None:
        """With the options of the last figure exported."""
        options = self._chosen.get(tr("Figure"), {})
        size = _size(options) if options else render.DEFAULT_SIZE
        drawing = partial(render.image, self._page(options), size)
        QApplication.clipboard().setImage(
            with_progress(self.window, tr("Drawing the figure…"), drawing)
        )
        self.session.notices.tell(tr("The figure is on the clipboard."))

    def handout(self) -> None:
        from linviz.ui.export.handouts import write_handout  # late, not to slow the launch

        if not (options := self._ask(tr("Hand-out"), [KIND, NOTES])):
            return
        as_slides, (suffix, kind) = options["kind"] == "slides", HANDOUTS[options["kind"]]
        name = "slides" if as_slides else "notes"
        if path := self._path(tr("Export the hand-out"), name, {suffix: kind}):
            self._finished()
            slides = [slide.at_end() for slide in self.session.editor.deck.slides]
            fit = self.session.fitter.cache.fit
            writing = partial(write_handout, path, slides, options["notes"], fit, as_slides)
            told = message("Exported {name}, with its pictures.") if suffix == ".md" else EXPORTED
            self._export(path, writing, told)

    def gif(self) -> None:
        options = self._ask(tr("Run as GIF"), [*_sides(render.GIF_SIZE), EXPLANATION])
        if options and (
            path := self._path(tr("Export the run"), "run", {".gif": message("Animated GIF")})
        ):
            self._write(path, partial(render.gif_bytes, self._whole_run(options), _size(options)))

    def frames(self) -> None:
        options = self._ask(tr("Run as frames"), [*_sides(render.DEFAULT_SIZE), EXPLANATION])
        title = tr("Choose where to put the frames folder")
        if options and (folder := asking.folder_to_fill(self.window, title, "frames")):
            writing = partial(render.write_frames, folder, self._whole_run(options), _size(options))
            with_progress(self.window, tr("Drawing the run…"), writing)
            self.session.notices.tell(tr("The frames are in {folder}.", folder=folder))

    def run(self) -> None:
        if path := self._path(tr("Export the run"), "run", {".csv": "CSV", ".tex": "LaTeX"}):
            write = run_latex if path.suffix.lower() == ".tex" else run_csv
            self._write(path, partial(write, self._finished().focus.outcome))

    def points(self) -> None:
        if path := self._path(tr("Export the points"), "points", {".csv": "CSV"}):
            scene = self.session.editor.scene
            self._write(
                path, partial(points_csv, scene.points, scene.labels, scene.class_names, scene.axes)
            )

    def weights(self) -> None:
        if path := self._path(tr("Export the weights"), "weights", WEIGHTS):
            focus = self._finished().focus
            record = partial(weights.weights_record, focus.outcome, focus.view.step)
            self._write(path, lambda: weights.weights_bytes(record(), path.suffix))
            if (step := focus.step) < (steps := focus.fit.steps):
                text = message("Exported {name}, with the weights at step {step:,} of {steps:,}.")
                self.session.notices.tell(tr(text, name=path.name, step=step, steps=steps))

    def homework(self) -> None:
        # These are imported late, so that they do not slow the launch.
        from linviz.files import homework
        from linviz.files.homework import form
        from linviz.ui.export.study_notes import worksheets

        source = form.SCENE if self.session.editor.slide.beats else form.INVENTED
        if not (given := self._ask(tr("Homework pack"), form.FORM, source=source)):
            return
        notes: list[str] = []
        if given["source"] == form.INVENTED:
            inventing = partial(homework.invented_exercises, form.options_of(given))
            exercises = with_progress(self.window, tr("Making the exercises…"), inventing)
        else:
            making = partial(homework.scene_exercises, self._slides(given["source"] == form.DECK))
            exercises, notes = with_progress(self.window, tr("Making the exercises…"), making)
        title = tr("Choose where to put the homework folder")
        if folder := asking.folder_to_fill(self.window, title, "homework"):
            writing = partial(homework.write_pack, folder, exercises, worksheets)
            with_progress(self.window, tr("Typesetting the exercises…"), writing)
            text = tr("The exercises and their keys are in {folder}.", folder=folder)
            self.session.notices.tell(" ".join([text, *notes]))

    def _slides(self, whole_deck: bool) -> list[Slide]:
        """Each scene at its last beat; or the one on show as it is, with the chosen pane alone."""
        editor = self.session.editor
        editor.finish()
        if whole_deck:
            return [slide.at_end() for slide in editor.deck.slides]
        scene = replace(editor.scene, panes=(editor.scene.panes[editor.view.pane],))
        return [Slide(scene, editor.view, editor.slide.title)]

    def _finished(self) -> Figure:
        """Waits for the fits, taking up again any that was stopped."""
        session = self.session
        session.playback.pause()
        session.transition.finish()
        session.point_at(None)
        session.editor.finish()
        session.fitter.resume()
        while jobs := session.fitter.jobs:
            with_progress(self.window, tr("Finishing the fit…"), partial(wait_for, jobs))
            session.fitter.collect()
        if not session.fitter.is_current:  # Esc came before the dialog did
            raise Cancelled
        return session.figure

    def _page(self, options: Values) -> Page:
        theme = load_theme(options.get("paper", PAPER.default))
        figure = replace(self._finished(), theme=theme, selected=NOTHING, study=STUDIES.results)
        slide, fit = self.session.editor.slide, self.session.fitter.cache.fit
        return Page.of(slide, options.get("explanation", False), figure, fit)

    def _whole_run(self, options: Values) -> Page:
        page = self._page(options)
        view = replace(page.figure.view, step=None)
        return replace(page, figure=replace(page.figure, view=view, phase=None))

    def _ask(self, title: str, settings: Sequence[Setting], **at_first: str) -> Values | None:
        self.session.playback.pause()
        if options := ask_options(self.window, title, settings, self._chosen.get(title, at_first)):
            self._chosen[title] = options
        return options

    def _path(self, title: str, name: str, formats: Mapping[str, str]) -> Path | None:
        self.session.playback.pause()
        deck = self.session.showing.prepared
        stem = f"{deck.path.stem}-{name}" if deck.path else name
        kinds = {suffix: tr(kind) for suffix, kind in formats.items()}
        return asking.file_to_save(self.window, title, stem, kinds)

    def _write(self, path: Path, content: Callable[[], bytes]) -> None:
        self._export(path, lambda: write_atomically(path, content()), EXPORTED)

    def _export(self, path: Path, writing: Callable[[], None], told: str) -> None:
        with_progress(self.window, tr("Exporting {name}…", name=path.name), writing)
        self.session.notices.tell(tr(told, name=path.name))


def _size(options: Values) -> render.Size:
    return options["width"], options["height"]
