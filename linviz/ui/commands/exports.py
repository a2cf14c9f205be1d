"""Taking things out: pictures, animations, tables, weights and homework."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from linviz.figures.theme import load_theme
from linviz.files import homework, weights
from linviz.files.atomic import write_atomically
from linviz.files.run_table import run_csv, run_latex
from linviz.files.tables import points_csv
from linviz.models.settings import Choice, Number, Setting, Toggle, Values
from linviz.scene.deck import Slide
from linviz.ui import render
from linviz.ui.commands.registry import Command
from linviz.ui.dialogs import asking
from linviz.ui.dialogs.options import ask_options
from linviz.ui.dialogs.progress import progress
from linviz.ui.paint.page import Page
from linviz.ui.state.playback import Playback
from linviz.ui.state.session import NOTHING, Session

FIGURES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF page"}
EXPLANATION = Toggle("explanation", "Explanation", False, "Include the caption and the explanation")
PAPER = Choice("paper", "Paper", "light", "The background", {"light": "white", "dark": "dark"})
WEIGHTS = {".json": "JSON", ".csv": "CSV", ".npz": "numpy arrays", ".py": "Standalone numpy script"}
_USUAL = homework.HomeworkOptions()
HOMEWORK = (
    Number(
        "count",
        "Exercises",
        _USUAL.count,
        "How many different exercises",
        homework.COUNTS,
        whole=True,
    ),
    Number(
        "points",
        "Points in each",
        _USUAL.points,
        "How many points an exercise has",
        homework.POINTS,
        whole=True,
    ),
    Number(
        "fewest",
        "Fewest updates",
        _USUAL.updates[0],
        "The shortest run allowed",
        homework.UPDATES,
        whole=True,
    ),
    Number(
        "most",
        "Most updates",
        _USUAL.updates[1],
        "The longest run allowed",
        homework.UPDATES,
        whole=True,
    ),
    Number(
        "seed",
        "First seed",
        _USUAL.seed,
        "Another seed gives other exercises",
        homework.SEEDS,
        whole=True,
    ),
)


def _sides(size: render.Size) -> Iterator[Setting]:
    for side, pixels in zip(("width", "height"), size, strict=True):
        yield Number(
            side, side.title(), pixels, "In pixels", (render.SHORTEST, render.LONGEST), whole=True
        )


class Exports:
    def __init__(self, window: QWidget, session: Session, playback: Playback) -> None:
        self.window, self.session, self.playback = window, session, playback
        self._chosen: dict[str, Values] = {}  # each export remembers its options

    def declared(self) -> Iterator[Command]:
        def has_steps() -> bool:
            return self.session.figure.steps > 0

        def has_weights() -> bool:
            return self.session.figure.focus.fit.classifier is not None

        yield from (
            Command(
                "export-figure",
                "Save the figure…",
                "Save the plot as PNG, SVG or PDF",
                self.figure,
                "Ctrl+E",
            ),
            Command(
                "copy", "Copy the figure", "Put the plot on the clipboard", self.copy, "Ctrl+C"
            ),
            Command("export-deck", "Deck as PDF…", "Save a page for each scene", self.deck),
            Command(
                "export-gif",
                "Run as GIF…",
                "Save the run as an animation",
                self.gif,
                enabled=has_steps,
            ),
            Command(
                "export-frames",
                "Run as frames…",
                "Save a picture of each step",
                self.frames,
                enabled=has_steps,
            ),
            Command(
                "export-run",
                "Run as table…",
                "Save the working of each step, as CSV or LaTeX",
                self.run,
                enabled=lambda: self.session.figure.focus.fit.steps > 0,
            ),
            Command("export-points", "Points…", "Save the points as CSV", self.points),
            Command(
                "export-weights",
                "Weights…",
                "Save the weights on show, as JSON, CSV or .npz",
                lambda: self.weights(WEIGHTS),
                enabled=has_weights,
            ),
            Command(
                "export-script",
                "Numpy script…",
                "Save a short script that predicts as this fit does",
                lambda: self.weights({".py": WEIGHTS[".py"]}),
                enabled=has_weights,
            ),
            Command(
                "export-homework",
                "Homework pack…",
                "Make exercises to work by hand, with keys",
                self.homework,
            ),
        )

    def figure(self) -> None:
        options = self._ask("Figure", [*_sides(render.DEFAULT_SIZE), EXPLANATION, PAPER])
        if options and (path := self._path("figure", FIGURES)):
            self._write(path, render.page_bytes(self._page(options), path.suffix, _size(options)))

    def copy(self) -> None:
        """With the options of the last figure exported."""
        options = self._chosen.get("Figure", {})
        size = _size(options) if options else render.DEFAULT_SIZE
        QApplication.clipboard().setImage(render.image(self._page(options), size))
        self.session.tell("The figure is on the clipboard.")

    def deck(self) -> None:
        options = self._ask("Deck as PDF", [*_sides(render.DEFAULT_SIZE), EXPLANATION])
        if options and (path := self._path("deck", {".pdf": "PDF"})):
            with progress(self.window, "Drawing the scenes") as report:
                content = render.deck_pdf(
                    self.session.deck.slides, _size(options), options["explanation"], report
                )
            self._write(path, content)

    def gif(self) -> None:
        options = self._ask("Run as GIF", [*_sides(render.GIF_SIZE), EXPLANATION])
        if options and (path := self._path("run", {".gif": "Animated GIF"})):
            with progress(self.window, "Drawing the run") as report:
                content = render.gif_bytes(
                    self._whole_run, _size(options), options["explanation"], report
                )
            self._write(path, content)

    def frames(self) -> None:
        options = self._ask("Run as frames", [*_sides(render.DEFAULT_SIZE), EXPLANATION])
        if options and (folder := asking.folder_to_fill(self.window, "frames")):
            with progress(self.window, "Drawing the run") as report:
                render.write_frames(
                    folder, self._whole_run, _size(options), options["explanation"], report
                )
            self.session.tell(f"The frames are in {folder}.")

    def run(self) -> None:
        if path := self._path("run", {".csv": "CSV", ".tex": "LaTeX"}):
            write = run_latex if path.suffix.lower() == ".tex" else run_csv
            self._write(path, write(self.session.figure.focus.outcome))

    def points(self) -> None:
        if path := self._path("points", {".csv": "CSV"}):
            scene = self.session.scene
            self._write(path, points_csv(scene.points, scene.labels, scene.class_names, scene.axes))

    def weights(self, formats: Mapping[str, str]) -> None:
        if path := self._path("weights", formats):
            record = weights.weights_record(
                self.session.figure.focus.outcome, self.session.view.step
            )
            self._write(path, weights.weights_bytes(record, path.suffix))
            if (figure := self.session.figure).step < figure.steps:
                when = figure.step_text.lower()
                self.session.tell(f"Exported {path.name}, with the weights at {when}.")

    def homework(self) -> None:
        if not (given := self._ask("Homework pack", HOMEWORK)):
            return
        updates = given["fewest"], given["most"]
        options = homework.HomeworkOptions(given["count"], updates, given["points"], given["seed"])
        if folder := asking.folder_to_fill(self.window, "homework"):
            with progress(self.window, "Making the exercises") as report:
                homework.write_homework(folder, options, render.homework_page, report)
            self.session.tell(f"The exercises and their keys are in {folder}.")

    @property
    def _whole_run(self) -> Slide:
        return replace(self.session.slide, view=replace(self.session.view, step=None))

    def _page(self, options: Values) -> Page:
        self.playback.pause()
        theme = load_theme(options.get("paper", PAPER.default))
        figure = replace(self.session.figure, theme=theme, selected=NOTHING, in_motion=False)
        explained = options.get("explanation", False)
        return Page(figure, explained, self.session.slide if explained else None)

    def _ask(self, title: str, settings: Sequence[Setting]) -> Values | None:
        self.playback.pause()
        if options := ask_options(self.window, title, settings, self._chosen.get(title, {})):
            self._chosen[title] = options
        return options

    def _path(self, what: str, formats: Mapping[str, str]) -> Path | None:
        self.playback.pause()
        deck = self.session.deck
        stem = f"{deck.path.stem}-{what}" if deck.path else what
        return asking.file_to_save(self.window, f"Export the {what}", stem, formats)

    def _write(self, path: Path, content: bytes) -> None:
        write_atomically(path, content)
        self.session.tell(f"Exported {path.name}.")


def _size(options: Values) -> render.Size:
    return options["width"], options["height"]
