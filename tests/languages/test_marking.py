"""Outside the window, what a class reads is in its language, and what a program reads is not."""

import ast
import json
import re
from collections import defaultdict
from dataclasses import fields, is_dataclass, replace
from functools import cache
from html.parser import HTMLParser
from itertools import cycle

import pytest

from linviz import text
from linviz.cli import main
from linviz.errors import InputError
from linviz.figures.board.changes import beat_in_words
from linviz.figures.explanation import explanation
from linviz.figures.figure import Figure
from linviz.figures.names import pane_name
from linviz.figures.plot import available_layers
from linviz.figures.quantities import quantities_of
from linviz.figures.sections import Chart, Typeset
from linviz.figures.sentence import readout, sentence
from linviz.figures.shading import shading_options
from linviz.files import lessons
from linviz.files.homework import HomeworkOptions, invented_exercises, scene_exercises, write_pack
from linviz.files.homework.options import USUAL_POINTS
from linviz.files.markdown_notes import MarkdownNotes
from linviz.files.projection import projection_notes
from linviz.files.run_table import run_csv
from linviz.files.scenes import deck_bytes, parse_deck
from linviz.files.sources import TableOptions, open_source
from linviz.models import MODELS
from linviz.models.model import Fit, Status
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from linviz.scene.view import SURFACES
from linviz.ui.export.web_page import web_page
from tests.figures.looking import main_plot, snapshot_of, viewed, with_every_layer
from tests.files.helpers import TABLES
from tests.languages.pseudo import CODE, pseudo, templates, unmarked
from tests.models.samples import AWKWARD, blobs, gaussian_truth, scene_of, short_runs, variants
from translating import update

pytestmark = pytest.mark.usefixtures("pseudo_language")

# The fields of shapes and sections that hold something to be read.
WORDS = {"text", "label", "hint", "title", "axes", "caption", "low", "high"}
PARTS = {"shapes", "handles", "legend", "header", "rows", "parts", "relief"}
SENTENCE = re.compile(r"[A-Z{].* [a-z]{2,} .*[.?]")
NOT_FOR_A_CLASS = (  # in generated code, or for the log
    "A column of posteriors for each class.",
    "The class of each point, or None if undecided.",
    "The separability test failed.",
    "The truth is not fitted, so it is never exported.",
)


def words_in(shown):
    if isinstance(shown, str):
        yield shown
    elif isinstance(shown, list | tuple):
        for each in shown:
            yield from words_in(each)
    elif is_dataclass(shown):
        for name in (field.name for field in fields(shown)):
            if name == "latex":
                yield f"${shown.latex}$" * bool(shown.latex)
            elif name in WORDS | PARTS:
                yield from words_in(getattr(shown, name))


def assert_marked(shown, allowed=()):
    found = {each: words for each in set(words_in(shown)) if (words := unmarked(each, allowed))}
    assert not found


def all_that_is_shown(snapshot, charts_seen):
    """Each chart is drawn once: they are slow, and their words seldom change."""
    shown = [sentence(snapshot), readout(snapshot, snapshot.viewport.centre)]
    shown += [snapshot.fit.sentence, snapshot.fit.notes, main_plot(snapshot)]
    shown += shading_options(snapshot.outcome).values()
    shown += available_layers(snapshot)
    for part in explanation(snapshot):
        shown.append(part.title)
        if not isinstance(part, Chart):
            shown += part.blocks()
        elif (kind := (part.key, snapshot.fit.data.n_classes)) not in charts_seen:
            charts_seen.add(kind)
            shown += [part.plot(), sentence(viewed(snapshot, enlarged=part.key))]
    return shown


def has_words_of_its_own(settings):
    is_much_the_same = settings.keys() & {"bumps", "width", "centres", "degree", "multiclass"}
    return not is_much_the_same and settings.get("features") in (None, "rbf", "polynomial")


def test_the_pseudo_language_is_longer_and_shows_what_was_not_marked():
    english = r"Drag {name} to $\link{w}{\text{the line}}$, or save a .csv with --step."
    said = pseudo(english)
    assert "{name}" in said and r"$\link{w}{\text{" in said and ".csv" in said and "--step" in said
    assert unmarked(said.replace("{name}", "x₁")) == []
    assert unmarked(r"Ctrl+Z in PRML: $\max_k \text{old}$ Iris", ["Iris"]) == ["in", "old"]
    sentences = [each.id for each in templates()[text.PROGRAM] if not each.pluralizable]
    assert 1.25 < sum(len(pseudo(each)) for each in sentences) / sum(map(len, sentences)) < 1.45


@cache
def nodes_of(path):
    nodes = ast.walk(ast.parse(path.read_bytes()))
    return [node for node in nodes if isinstance(node, ast.Call | ast.Constant | ast.Expr)]


def test_every_sentence_in_the_source_is_in_the_template():
    """For those that no test below comes upon, such as the rarer refusals."""
    known = set(NOT_FOR_A_CLASS)
    for message in templates()[text.PROGRAM]:
        known.update(message.id if message.pluralizable else [message.id])
    for path in update.SOURCE.rglob("*.py"):
        if path.relative_to(update.SOURCE).parts[0] not in ("ui", "cli", "api.py"):
            docstrings = {node.value for node in nodes_of(path) if isinstance(node, ast.Expr)}
            literals = (n for n in nodes_of(path) if isinstance(n, ast.Constant))
            said = {str(node.value) for node in literals if node not in docstrings}
            assert not set(filter(SENTENCE.fullmatch, said)) - known, path


def test_the_template_has_just_the_literals_that_are_marked():
    """Babel loses one inside an f-string, and glues together the two of a conditional."""
    extracted = defaultdict(set)
    for message in templates()[text.PROGRAM]:
        for place, _ in message.locations:
            extracted[place].add(message.id[0] if message.pluralizable else message.id)
    for path in update.SOURCE.rglob("*.py"):
        marked = set()
        for node in nodes_of(path):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in update.MARKS:
                first, place = node.args[0], f"{path}:{node.lineno}"
                assert not isinstance(first, ast.JoinedStr | ast.BinOp), place
                if node.func.id not in ("tr", "refusal"):
                    literals = node.args[: 2 if node.func.id == "plural" else 1]
                    assert all(isinstance(each, ast.Constant) for each in literals), place
                if isinstance(first, ast.Constant):
                    marked.add(first.value)
        assert marked == extracted[path.relative_to(update.SOURCE).as_posix()], path


@pytest.mark.parametrize("model", MODELS)
def test_a_model_with_each_of_its_settings(model):
    shown, charts_seen = [], set()
    steps = cycle([None, 1, 0, None, 2])
    cases = [(2, each) for each in variants(model, 2) if has_words_of_its_own(each)]
    plain = {"multiclass", *short_runs(model)}
    cases += [(3, each) for each in variants(model, 3) if each.keys() <= plain]
    for turn, (n_classes, settings) in enumerate(cases):
        scene = scene_of(model, blobs(n_classes, size=6), **settings | short_runs(model, 4))
        snapshot = snapshot_of(scene, (90, 60), step=next(steps), probe=(1, 1), in_motion=True)
        shadings = list(shading_options(snapshot.outcome))
        snapshot = with_every_layer(viewed(snapshot, shading=shadings[turn % len(shadings)]))
        shown += all_that_is_shown(replace(snapshot, study=lambda study, _: []), charts_seen)
    assert_marked(shown)


@pytest.mark.parametrize("model", MODELS)
def test_a_model_on_degenerate_data(model):
    shown = []
    for sample in AWKWARD.values():
        snapshot = snapshot_of(scene_of(model, sample, **short_runs(model, 4)), (90, 60))
        shown += [sentence(snapshot), snapshot.fit.sentence, snapshot.fit.notes]
    assert_marked(shown)


@pytest.mark.parametrize(
    ("model", "settings"),
    [("logistic", {"penalty": 0}), ("perceptron", {"pocket": True, "rate": 2, "max_updates": 3})],
)
def test_the_truth_held_out_points_and_a_pinned_boundary(model, settings):
    scene = edits.pin_ghost(scene_of("fisher", blobs(size=8), truth=gaussian_truth(2)), 0, None)
    scene = edits.choose_model(scene, 0, model)
    scene = edits.change_settings(scene, 0, settings | {"holdout": 0.25})
    snapshot = replace(snapshot_of(scene, (90, 60), in_motion=True), study=lambda study, _: [])
    shown = [all_that_is_shown(with_every_layer(snapshot), set()), sentence(snapshot)]
    shown += [sentence(viewed(snapshot, **v)) for v in ({"concealed": True}, {"step": 1})]
    assert_marked(shown)


def test_declarations_and_statuses():
    data = fit_pane(starter_slide().scene).fit.data
    shown = [Fit(data, None, status).sentence for status in Status]
    shown += edits.add_class(starter_slide().scene).class_names
    for model in MODELS.values():
        formula = model.formula
        shown += [model.title, model.two_class_title, text.tr(model.approach)]
        shown += [formula.title, formula.remark, Typeset(formula.latex)]
        for setting in model.settings:
            shown += [setting.label, setting.help, *getattr(setting, "options", {}).values()]
        for quantity in quantities_of(model).values():
            shown += [quantity.meaning, Typeset(quantity.symbol)]
    assert_marked(shown)


@pytest.mark.parametrize(
    ("model", "settings"), [("gaussian", {}), ("least-squares", {"multiclass": "one-vs-one"})]
)
def test_surfaces_and_compared_panes(model, settings):
    scene = scene_of(model, blobs(3, size=6), **settings)
    slide = Slide.showing(edits.copy_pane(scene, 0))
    for kind in SURFACES:
        figure = Figure.of(replace(slide, view=slide.view.with_surface(0, kind)))
        assert_marked([figure.plots(90, 60), figure.sentence(), pane_name(slide.scene, 1)])


def test_a_ridge_is_noticed_in_any_language():
    def without_a_value():
        snapshot = snapshot_of(scene_of("least-squares", AWKWARD["collinear"]))
        known = quantities_of(snapshot.outcome.model)
        return {name for name, quantity in known.items() if quantity.value(snapshot) is None}

    with text.in_english():
        in_english = without_a_value()
    assert without_a_value() == in_english


def test_a_deck_keeps_a_projections_notes_for_any_language(tmp_path):
    path = tmp_path / "flat.csv"
    path.write_text("a,b,c,class\n1,2,3,A\n2,4,6,A\n3,6,9,B\n4,8,12,B\n")
    content = deck_bytes(open_source(str(path), TableOptions(project="pca")).slides)
    scene = parse_deck(content).slides[0].scene
    assert_marked([projection_notes(scene), scene.axes])
    with text.in_english():
        assert "fewer than two directions" in projection_notes(scene)[0]


FILES = {
    "empty.csv": b"",
    "narrow.csv": b"1,2\n3,4\n",
    "words.csv": b"u,v,k\nx,y,A\nz,w,B\n",
    "gaps.csv": b"u,v,k\n1,2,A\n,3,A\n2,x,B\n4,5,\n3,1,B\n5,5,B\n1,1,A\n1e999,1,A\n",
    "all-gaps.csv": b"u,v,k\n1,,A\n,2,B\n",
    "ragged.csv": b"u,v,k\n1,2,A\n1,2,3,4,5\n2,1,B\n",
    "wide.csv": b"1,2,3,4,A\n2,5,1,1,B\n7,2,2,0,A\n",
    "binary.csv": bytes(range(256)) * 4,
    "array.npy": b"\x93NUMPY",
    "broken.xlsx": b"PK\x03\x04",
    "no-data.arff": b"@relation r\n@attribute u real\n",
    "empty.linviz": b"",
    "text.linviz": b"?",
    "other.linviz": b'{"format": "x", "version": 1}',
    "newer.linviz": b'{"format": "linviz-scenes", "version": 99}',
    "no-scenes.linviz": b'{"format": "linviz-scenes", "version": 2, "scenes": []}',
}


def test_notes_and_refusals_about_files(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    asked = [TableOptions(), TableOptions(x="?"), TableOptions(project="fisher")]
    asked += [TableOptions(classes=["?"]), TableOptions(encoding="?"), TableOptions("1", "1")]
    for path in [*tmp_path.iterdir(), *TABLES.iterdir()]:
        shown = []
        for options in asked[: 1 if path.suffix == ".linviz" else None]:
            try:
                opened = open_source(str(path), options)
                shown += [opened.notes, opened.window_notes]
            except InputError as error:
                shown += [str(error), error.in_window]
        # What a file itself says is quoted, or else is a value for a flag.
        shown = [re.sub(r'"[^"]*"|--classes \S+', "", each) for each in words_in(shown)]
        assert_marked(shown, [str(path), "NumPy", "LIBSVM"])


def test_every_lesson():
    shown = [part.title for part in lessons.course().values()]
    for slide in lessons.lesson_deck(lessons.ALL):
        shown += [slide.title, slide.caption, slide.try_this]
        for number, beat in enumerate(slide.beats, start=1):
            slide = slide.at(number)
            shown += [beat.say, beat.notes, beat_in_words(slide)]
            shown += [slide.scene.class_names, slide.scene.axes]
    assert_marked(shown)


class _Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.shown = []
        self.feed(re.sub(r"<(style|script)>.*?</\1>", "", page, flags=re.DOTALL))

    def handle_starttag(self, tag, attributes):
        self.shown += [value for name, value in attributes if name in ("alt", "title")]

    def handle_data(self, data):
        self.shown.append(data)


def test_hand_outs(qapp, tmp_path):
    slides = [lessons.load_lesson("classification").at(2), starter_slide()]
    MarkdownNotes(lambda figure: b"", lambda maths, line: "", True).write(tmp_path / "1.md", slides)
    markdown = (tmp_path / "1.md").read_text(encoding="utf-8")
    assert_marked(re.sub(r"\]\(\S+\)|&#?\w+;", "", markdown))
    page = web_page(slides, "1", with_notes=True).decode()
    assert f'<html lang="{CODE}">' in page
    assert_marked(_Page(page).shown)


def test_homework_and_its_keys(tmp_path):
    exercises = [invented_exercises(HomeworkOptions(1, model=model))[0] for model in USUAL_POINTS]
    scenes = [scene_of(model, blobs(3, size=4), **short_runs(model)) for model in MODELS]
    scenes += [scene_of(model, blobs(size=12)) for model in USUAL_POINTS]
    scenes += [scene_of("svm", blobs(size=4), features="rbf"), scene_of("svm", AWKWARD["none"])]
    more, shown = scene_exercises([Slide.showing(scene) for scene in scenes])

    def typeset(slides):
        for slide in slides:
            shown.extend([slide.title, slide.scene.class_names, *(b.say for b in slide.beats)])
        return b""

    write_pack(tmp_path, [*exercises, *more], typeset)
    assert_marked(shown, ["exercise"])


@pytest.mark.parametrize("model", ["perceptron", "logistic", "gaussian"])
def test_what_a_program_reads_is_as_in_english(model, tmp_path, capsys):
    path = tmp_path / "points.csv"
    path.write_text("u,v,k\n0,0,A\n1,1,A\n2,2,B\n3,3,B\n5,5,C\n6,6,C\n,1,C\n")
    settings = [] if model == "gaussian" else ["--set", "multiclass=one-vs-rest"]
    records = []
    for code in (text.ENGLISH, CODE):
        assert main(["fit", str(path), "--model", model, *settings, "--language", code]) == 0
        records.append(json.loads(capsys.readouterr().out))
    english, other = records
    assert english.pop("notes") != other.pop("notes") and english == other


def test_a_run_table_is_as_in_english():
    outcome = fit_pane(scene_of("perceptron", blobs(3), multiclass="one-vs-rest", max_updates=3))
    with text.in_english():
        in_english = run_csv(outcome)
    assert run_csv(outcome) == in_english
