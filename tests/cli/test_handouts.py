"""The web page in a real browser, and the PDFs as another program reads them."""

import base64
import io
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from linviz.cli import outputs
from linviz.figures.theme import channels, load_theme
from tests.cli.browser import LAPTOP, PHONE, Browser
from tests.files.helpers import files_in
from tests.lessons import DERIVATION, deck_text, fisher_by_numpy, lesson, stored_scene

NASTY = '</select></title><img src="http://localhost/x" onerror="alert(1)"> $name &amp; "q"'
RUN = {"model": "perceptron", "points": [[2, 1, 0], [0, 3, 0], [-1, -1, 1], [1, -2, 1], [1, 0, 1]]}
DECK = (
    stored_scene(try_this="Drag a point."),
    stored_scene(DERIVATION, title="Derivation"),
    stored_scene([], **RUN, title="Run", caption="Three updates."),
    stored_scene([{"say": "Wait.", "view": {"step": 0}}, {"say": "Go.", "play": True}], **RUN),
    stored_scene(["- one\n- **two** $\\val{nope}$ " + "long" * 40], title="Words", points=[]),
)
INK = [{"places": [[0, 4], [5, 4]]}, {"line": 1, "newest": True, "places": [[0, 1], [12, 1]]}]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")


@pytest.fixture(scope="module")
def browser():
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def export(linviz, qapp):
    def run(name, *scenes, options=""):
        Path("in.linviz").write_bytes(deck_text(*scenes))
        linviz(f"export handout in.linviz {options} -o", name)
        return Path(name)

    return run


def place(browser):
    return browser.run("return location.hash")[1:]


def pages_of(path):
    command = ["pdftotext", "-raw", "-enc", "UTF-8", path, "-"]
    text = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def size_of(path):
    """In points."""
    return tuple(
        map(float, re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", path.read_bytes()).groups())
    )


def pen_rows(picture):
    """The rows in which the pen drew a long stroke, as shares of the height."""
    pixels = np.asarray(picture.convert("RGB"), dtype=int)
    is_pen = np.abs(pixels - np.array(channels(load_theme().pen))[:3]).max(axis=2) < 50
    return np.flatnonzero(is_pen.mean(axis=1) > 0.1) / len(pixels)


def test_each_click_of_a_double_click_is_a_step(export, browser):
    browser.open(export("notes.html", *DECK), LAPTOP)
    ActionChains(browser.driver, duration=0).double_click(browser.find(".said p")).perform()
    assert place(browser) == "1.3" and browser.run("return getSelection().isCollapsed")


def test_a_student_steps_through_the_web_page(export, browser):
    path = export("notes.html", *DECK)
    browser.open(path, PHONE)
    first = browser.find("#stage img").get_attribute("src")
    assert "Project on the line" in browser.find("main").text
    assert "Logistic" not in browser.find("main").text
    for touch, expected in [
        ([0.8], "1.2"),
        ([0.8, 0.5, 0.3], "1.3"),
        ([0.3, 0.6], "1.2"),
        ([0.1], "1.1"),
    ]:
        browser.touch(*touch)
        WebDriverWait(browser.driver, 5, 0.02).until(lambda _, at=expected: place(browser) == at)
        assert (browser.find("#stage img").get_attribute("src") == first) == (expected == "1.1")
    criterion = fisher_by_numpy(lesson().scene, "means")["J"]
    assert browser.find(".maths").get_attribute("aria-label") == f"J = {criterion:.2f}"
    assert "6 points: Fisher" in browser.find("#stage img").get_attribute("alt")

    Select(browser.find("select")).select_by_visible_text("Run")
    pictures = set()
    for step in range(4):
        assert place(browser) == f"3.{step + 1}"
        words = browser.find("main").text
        assert words.startswith("Three updates.") and words.count("Mistakes:") == min(step, 1)
        pictures.add(browser.find("#stage img").get_attribute("src"))
        browser.press(Keys.ARROW_RIGHT)
    assert len(pictures) == 4 and browser.find("#count").text == "1/4"  # a beat plays the same run
    browser.press(Keys.END, Keys.PAGE_UP)
    assert place(browser) == "4.4" and browser.find("main").text == "Wait.\nGo."
    assert browser.requests() == [path.absolute().as_uri()] and not browser.complaints()

    for size in (PHONE, LAPTOP):
        browser.open(path, size)
        faults = browser.run("""
            const faults = [], board = document.querySelector("main");
            for (let n = document.querySelectorAll(".step").length; n > 0; n--) {
              const words = document.querySelector("section.now .step.now").getBoundingClientRect();
              const room = board.getBoundingClientRect();
              const picture = document.querySelector("#stage img");
              const isWhole = board.scrollWidth <= board.clientWidth && room.right <= innerWidth
                && words.top >= room.top - 1 && words.top < room.bottom && room.height > 200
                && parseFloat(getComputedStyle(board).fontSize) >= 16;
              if (!isWhole || (picture && !picture.alt)) faults.push(location.hash);
              document.getElementById("next").click();
            }
            return faults;
        """)
        assert not faults and place(browser) == "5.1"
    browser.open(path, scripts=False)
    assert re.search("Project on.*Try this: Drag.*Go.*two", browser.find("main").text, re.DOTALL)
    assert "Ask who" not in path.read_text(encoding="utf-8")


def test_a_users_text_stays_text_in_the_web_page(export, browser):
    classes = [{"name": NASTY, "style": 0}, {"name": "B", "style": 1}]
    beat = {"say": NASTY + r" $\text{<script>}$ $$x \tag{<b>&}$$ $<i \nope$", "notes": NASTY}
    scene = stored_scene([beat], title=NASTY, try_this=NASTY, classes=classes)
    path = export("a&b.html", scene, options="--notes")
    browser.open(path)
    assert browser.driver.title == "a&b" and browser.find("#stage h2").text == NASTY
    assert browser.find("main").text.count('<img src="http://localhost/x"') == 3
    assert browser.find("svg text").get_attribute("textContent") == "(<b>&)"
    assert browser.run('return document.querySelectorAll("img, script, b, i").length') == 3
    assert browser.requests() == [path.absolute().as_uri()] and not browser.complaints()


def test_the_web_page_has_the_ink_of_the_plot_and_of_the_board(export):
    page = export("notes.html", stored_scene(["Underline this"], ink=INK)).read_text("utf-8")
    plot, line = (
        Image.open(io.BytesIO(base64.b64decode(data)))
        for data in re.findall(r"data:image/webp;base64,([^\"]+)", page)
    )
    assert 0 < pen_rows(plot).mean() < 0.3 and 0.6 < pen_rows(line).mean() < 0.9
    assert 'alt="Underline this"' in page


@needs_poppler
def test_study_notes_are_a4_with_the_whole_board_and_only_the_pictures_that_it_needs(export):
    beats = [
        "Asked first.",
        {"say": "Wiped.", "clear": True, "notes": "Mine."},
        r"$\link{w}{w}$",
        "a",
    ]
    long = stored_scene([" ".join(f"w{n}" for n in range(900))] * 2, title=NASTY)
    path = export("notes.pdf", stored_scene(beats, axes=["across", "up"], try_this="Drag."), long)
    pages = pages_of(path)
    assert size_of(path) == pytest.approx((595, 842), abs=1) and len(pages) >= 3
    assert re.search("Fisher's direction.*Asked first. Wiped.*Try this: Drag.", pages[0])
    assert pages[0].count("across") == 2 and "Mine." not in pages[0] and NASTY in " ".join(pages)
    assert sorted(map(int, re.findall(r"\bw(\d+)", " ".join(pages)))) == sorted([*range(900)] * 2)
    assert all("x₁" in page for page in pages[1:])  # the picture goes with the words
    assert "Mine." in pages_of(export("notes.pdf", stored_scene(beats), options="--notes"))[0]


@needs_poppler
def test_slides_have_a_wide_page_for_each_beat_or_press(export):
    path = export("slides.pdf", DECK[0], *DECK[2:4], options="--slides")
    pages = pages_of(path)
    assert size_of(path) == (960, 540) and len(pages) == 3 + 4 + 2
    assert ["Logistic regression finds" in page for page in pages[:3]] == [False, False, True]
    assert "Start: w = 0" in pages[3] and "Converged" in pages[6]


@needs_poppler
@pytest.mark.parametrize("options", ["", "--slides"])
def test_a_pdf_has_the_ink(export, options):
    path = export("notes.pdf", stored_scene(["Underline this"], ink=INK), options=options)
    subprocess.run(["pdftoppm", "-r", "96", "-png", "-singlefile", path, "page"], check=True)
    page = Image.open("page.png")
    cut = round(page.width * (0.6 if options else 0.44))
    for side in ((0, cut), (cut, page.width)):
        assert len(pen_rows(page.crop((side[0], 0, side[1], page.height))))


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-o a.docx", ".html, .pdf or .md"), ("--slides -o a.html", "needs a .pdf"),
     ("--slides --notes -o a.pdf", "for the room")],
)  # fmt: skip
def test_a_refused_hand_out_writes_nothing(linviz, options, cause):
    before = files_in(Path())
    assert cause in linviz.refusal(f"export handout deck.linviz {options}")
    assert files_in(Path()) == before


def test_a_long_export_reports_its_progress(export, linviz, monkeypatch):
    monkeypatch.setattr(outputs, "PATIENCE", 0.001)
    export("notes.html", DECK[0])
    shares = list(map(int, re.findall(r"^Exporting… (\d+)%$", linviz.err, re.MULTILINE)))
    assert len(shares) > 1 and shares == sorted(set(shares))
