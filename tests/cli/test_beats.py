import re
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image

from linviz.models import MODELS
from tests.files.helpers import files_in
from tests.lessons import DERIVATION, deck_text, fisher_by_numpy, lesson, stored_scene


@pytest.fixture(autouse=True)
def _beats(linviz, qapp):  # or drawing would make an application of its own, for every later test
    Path("beats.linviz").write_bytes(deck_text(stored_scene()))


def handout(linviz, *scenes, options="", version=2):
    Path("in.linviz").write_bytes(deck_text(*scenes, version=version))
    linviz(f"export handout in.linviz {options} -o", "my notes.md")
    return Path("my notes.md").read_text(encoding="utf-8")


def test_fit_takes_the_last_beat_or_the_one_asked_for(linviz):
    assert linviz.fit("beats.linviz")["model"] == "logistic"
    for number, direction in ((1, "means"), (2, "fisher")):
        (weights,) = linviz.fit(f"beats.linviz --beat {number}")["weights"]
        assert weights[1:] == pytest.approx(fisher_by_numpy(lesson().scene, direction)["w"])
    assert linviz.fit("beats.linviz --beat 1 --model gaussian")["model"] == "gaussian"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("fit beats.linviz --beat 4", "no beat 4: scene 1 has 3 beats"),
        ("fit beats.linviz --beat 0", "no beat 0"),
        ("fit board.csv --beat 1", "scene 1 has none"),
        ("export handout beats.linviz -o notes.txt", "must end in .html, .pdf or .md"),
        ("export handout deck.linviz --model fisher -o notes.md", "pick it with --scene"),
        ("list quantities --model nope", "nope"),
    ],
)
def test_what_cannot_be_done_is_named(linviz, command, reason):
    assert reason in linviz.refusal(command)


@pytest.mark.parametrize(
    ("beat", "reason"),
    [
        ({"model": "nope"}, "Beat 1: There is no model"),
        ({"set": {"nope": 1}}, "No model has a setting"),
        ({"set": {"direction": "up"}}, "direction must be one of"),
        ({"view": {"zoom": 2}}, "unknown field `zoom`"),
        ({"view": {"limits": [0, 0, 0, 0]}}, "cannot be drawn"),
        ({"points": [[0, 0, 5]]}, "A point has class 5"),
        ({"say": "x" * 5001}, "at most 5,000 characters"),
        ({"remove": [0] * 300_000}, "more points than the limit"),
        ({"shout": "x"}, "unknown field `shout`"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_beat_is_refused_with_the_reason(linviz, beat, reason):
    Path("bad.linviz").write_bytes(deck_text(stored_scene([beat])))
    assert reason in linviz.refusal("fit bad.linviz")


@pytest.mark.parametrize("count", [201, 300_000])
def test_too_many_beats_are_refused(linviz, count):
    Path("bad.linviz").write_bytes(deck_text(stored_scene([{}] * count)))
    assert "200" in linviz.refusal("fit bad.linviz")


@pytest.mark.parametrize("model", MODELS)
def test_quantities_are_listed_name_first(linviz, model):
    names = [line.split()[0] for line in linviz(f"list quantities --model {model}").splitlines()]
    assert {"N", "accuracy", "w", "w0"} <= set(names) and len(set(names)) == len(names)
    assert model != "fisher" or {"m1", "m2", "S_W", "S_B", "J"} <= set(names)


def test_a_picture_with_its_explanation_has_the_board_so_far(linviz):
    def inked_rows(options):
        linviz(f"render beats.linviz --explanation --size 800x500 {options} -o out.png")
        board = np.asarray(Image.open("out.png").convert("L"))[:440, 500:]
        return np.flatnonzero((board < 128).any(axis=1)).max()

    assert (
        inked_rows("--beat 1") < inked_rows("--beat 2") < inked_rows("") == inked_rows("--beat 3")
    )
    for suffix in ("svg", "pdf"):
        linviz(f"render beats.linviz --explanation -o out.{suffix}")
    assert "Logistic" in Path("out.svg").read_text(encoding="utf-8")


def test_a_hand_out_has_each_beats_own_numbers_and_its_picture(linviz):
    text = handout(linviz, stored_scene(), stored_scene(DERIVATION))
    means, best = (fisher_by_numpy(lesson().scene, way) for way in ("means", "fisher"))
    assert f"$J = {{{means['J']:.2f}}}$" in text
    assert r"\begin{{bmatrix}} {:.2f} \\ {:.2f} \end{{bmatrix}}".format(*best["w"]) in text
    assert r"\tag{4.26}" in text and r"\begin{aligned}" in text
    assert not re.search(r"\\val|\\link|Ask who", text)
    pictures = re.findall(r"!\[[^\]]+\]\((\S+)\)", text)
    assert len(pictures) == 3 + 2  # the derivation's picture changes only at its last beat
    assert {Image.open(unquote(name)).format for name in pictures} == {"PNG"}
    assert "> Ask who can do better." in handout(linviz, stored_scene(), options="--notes")


def test_a_users_text_stays_text_in_a_hand_out(linviz):
    nasty = "<img src=x> [a](b) ![c](d) # `e` $5 or $6 &lt; a_b_c"
    said = stored_scene([nasty + r" $\val{nope}$ $a<b$"], title=nasty, points=[])
    for text, count in (
        (handout(linviz, said), 2),
        (handout(linviz, stored_scene([], caption=nasty + " *f*", points=[]), version=1), 1),
    ):
        tokens = MarkdownIt().use(dollarmath_plugin).parse(text)
        parts = [part for token in tokens for part in token.children or ()]
        assert {part.type for part in parts} <= {"text", "math_inline"}
        words = "".join(part.content for part in parts).replace("; a_b", " a_b")
        assert words.count("<img src=x> [a](b) ![c](d) # `e` $5 or $6") == count


def test_a_hand_out_that_cannot_be_written_leaves_nothing(linviz):
    Path("notes.md").mkdir()
    before = files_in(Path())
    assert "Cannot write" in linviz.refusal("export handout beats.linviz -o notes.md")
    assert files_in(Path()) == before
