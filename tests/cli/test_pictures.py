import re
from dataclasses import replace
from pathlib import Path
from unittest.mock import create_autospec

import pytest
from PIL import Image

from linviz.scene.starter import HINT
from linviz.ui import launch
from tests.lessons import released

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def open_window(monkeypatch):
    monkeypatch.setattr(launch, "open_window", create_autospec(launch.open_window))
    return launch.open_window


def pages(name):
    return len(re.findall(rb"/Type /Page\b", Path(name).read_bytes()))


def test_the_window_opens_on_the_ready_scene(linviz, open_window):
    linviz("--model fisher --set direction=means")
    (source,) = open_window.call_args.args
    assert source.slides[0].scene.settings(0)["direction"] == "means"
    assert (source.notes, source.path) == ((HINT,), None)


def test_the_window_gets_the_whole_deck_with_the_chosen_scene_changed(linviz, open_window):
    linviz("deck.linviz --scene 2 --model probit")
    (source,) = open_window.call_args.args
    assert [slide.scene.model(0).id for slide in source.slides] == ["gaussian", "probit"]
    assert (source.shown, source.path) == (1, Path("deck.linviz"))


def test_the_window_gets_a_table_with_its_notes(linviz, open_window):
    linviz("board.csv")
    (source,) = open_window.call_args.args
    assert (source.path, len(source.table.lines)) == (None, 6)
    assert "Left out 1 row" in source.notes[0]


def test_render_draws_the_saved_step_unless_given_another(linviz):
    for name, step in [("saved", ""), ("one", "--step 1"), ("zero", "--step 0")]:
        linviz(f"render deck.linviz --scene 2 --size 320x240 {step} -o {name}.png")
    saved, one, zero = (Path(f"{name}.png").read_bytes() for name in ("saved", "one", "zero"))
    assert saved == one != zero
    with Image.open("saved.png") as picture:
        assert picture.size == (320, 240)


def test_render_reports_notes_and_adds_the_explanation_on_request(linviz):
    linviz("render board.csv -o plain.svg")
    assert (linviz.out, linviz.err[:14]) == ("", "note: Left out")
    linviz("render board.csv --explanation -o full.SVG")
    assert Path("full.SVG").stat().st_size > Path("plain.svg").stat().st_size
    assert "0x0" in linviz.refusal("render board.csv --size 0x0 -o plot.png")


def test_a_deck_gives_a_page_for_each_scene(linviz):
    linviz("render deck.linviz --size 400x300 -o all.pdf")
    linviz("render deck.linviz --size 400x300 --scene 1 -o one.pdf")
    assert (pages("all.pdf"), pages("one.pdf")) == (2, 1)


def test_an_animation_runs_to_the_end_whatever_step_was_saved(linviz):
    options = "deck.linviz --scene 2 --size 240x180"
    linviz(f"export frames {options} -o all")
    linviz(f"export frames {options} --step 1 -o some")
    assert [len(list(Path(name).iterdir())) for name in ("all", "some")] == [4, 2]
    linviz(f"render {options} -o all.gif")
    linviz(f"render {options} --step 1 -o some.gif")
    with Image.open("all.gif") as whole, Image.open("some.gif") as part:
        assert whole.n_frames > part.n_frames > 1


def test_a_decks_pdf_finishes_a_run_that_waits_at_its_start(monkeypatch):
    from linviz.ui.export import render
    from linviz.ui.paint.page import Page

    render.headless()
    waiting, steps = released("perceptron"), []
    midway = replace(waiting, view=replace(waiting.view, step=2))
    monkeypatch.setattr(Page, "paint", lambda page, *_: steps.append(page.figure.step))
    render.deck_pdf([waiting, midway])
    assert waiting.view.step == 0 and steps == [5, 2]


def test_a_bare_picture_comes_with_a_note_when_w_does_not_look_perpendicular(linviz):
    Path("units.csv").write_text(
        "u,v,class\n700,44000,A\n800,12000,A\n500,65000,A\n1500,38000,B\n1900,18000,B\n1000,52000,B\n"
    )
    linviz("render units.csv --model fisher -o bare.png")
    assert "standardise the points" in linviz.err
    for arguments in ("units.csv --explanation", "board.csv"):
        linviz(f"render {arguments} --model fisher -o other.png")
        assert "standardise" not in linviz.err


def test_each_surface_is_another_picture_and_one_that_the_fit_lacks_is_refused(linviz):
    pictures = set()
    for surface in ("", "--surface posterior", "--surface density", "--surface scores"):
        linviz(f"render deck.linviz --size 320x240 {surface} -o a.png")
        pictures.add(Path("a.png").read_bytes())
    assert len(pictures) == 4
    refusal = linviz.refusal("render deck.linviz --scene 2 --surface posterior -o a.png")
    assert "no posterior surface; it has scores" in refusal
