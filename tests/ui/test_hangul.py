"""Korean, and linviz's own symbols, from the bundled typefaces alone."""

import base64
import io
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PySide6.QtGui import QTextLayout

from linviz.figures.labels import label_boxes
from linviz.figures.shapes import Label
from linviz.figures.viewport import Viewport
from linviz.resources import RESOURCES
from linviz.scene import edits
from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from linviz.ui.application import application
from linviz.ui.export.render import page_bytes
from linviz.ui.export.web_page import web_page
from linviz.ui.paint.page import Page
from linviz.ui.paint.text import font, text_width
from linviz.ui.paint.typesetting import typeset
from tests.fonts import missing_characters

WORDS = "두 클래스의 평균(mean)을 잇는 직선 위에 w로 사영하면 클래스들이 서로 겹칩니다."
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def fonts(qapp):
    application()


def laid_out(text, width=1000, strong=False):
    layout = QTextLayout(text, font(14, strong))
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


def korean_slide():
    scene = edits.rename_class(starter_slide().scene, 0, "고양이")
    return Slide(scene, title="결정 경계 <&>", caption=r"$\text{사전 확률} = p$은 wᵀx와 다릅니다.")


def test_every_character_that_linviz_writes_is_in_a_bundled_font():
    files = [*(RESOURCES.parent / "linviz").rglob("*.py"), *(RESOURCES / "lessons").iterdir()]
    assert not missing_characters("".join(file.read_text(encoding="utf-8") for file in files))
    assert missing_characters("한글 뷁 ㅎ ᵀ∇\nไ") == {"ไ"}


@pytest.mark.parametrize("strong", [False, True])
def test_the_bundled_fonts_come_before_the_systems(strong):
    for letter, family in {"w": "Inter", "한": "Pretendard", "ᵀ": "DejaVu Sans"}.items():
        layout = laid_out(letter, strong=strong)
        (run,) = layout.glyphRuns()
        assert run.rawFont().familyName().startswith(family) and all(run.glyphIndexes())


def test_hangul_is_typeset_in_a_formula():
    drawn = [typeset(latex)[0] for latex in (r"\text{한}", r"\text{글}", r"\textbf{한}")]
    assert len({piece.svg for piece in drawn}) == 3  # and so they are not boxes
    assert 0.7 < drawn[0].width < 0.9 and 0.6 < drawn[0].above < 0.9
    assert typeset(r"\text{한글}")[0].width == pytest.approx(2 * drawn[0].width, abs=0.01)
    assert typeset(r"x_{\text{한}}")[0].width < typeset(r"x\text{한}")[0].width


def test_qt_breaks_lines_between_words():
    """Paragraphs, labels, tooltips and lists all leave it to Qt."""
    for width in range(90, 300, 7):
        layout = laid_out(WORDS, width)
        starts = [layout.lineAt(n).textStart() for n in range(1, layout.lineCount())]
        assert starts and all(WORDS[start - 1] == " " for start in starts)


def test_a_korean_labels_width_is_allowed_for():
    name = Label(np.zeros(2), "퍼셉트론", "#000000", size=15)
    _, ((half, _),) = label_boxes(Viewport((-1, 1, -1, 1), 400, 400), [name])
    assert 2 * (half - 4) == pytest.approx(text_width(name.text, 15), rel=0.1)


def test_a_korean_svg_needs_no_font_and_an_english_one_keeps_its_text():
    def drawing(slide):
        return fromstring(page_bytes(Page.of(slide), ".svg", (400, 300)))

    korean = drawing(korean_slide())
    assert "고양이" in "".join(korean.itertext())
    for group in korean.iter(f"{SVG}g"):
        for index, text in enumerate(group):
            if text.tag == f"{SVG}text":
                assert text.get("opacity") == "0" and group[index - 1].tag == f"{SVG}path"
    assert not any(text.get("opacity") for text in drawing(starter_slide()).iter(f"{SVG}text"))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_korean_pdf_can_be_searched():
    pdf = page_bytes(Page.of(replace(korean_slide(), caption=WORDS), True), ".pdf", (800, 500))
    command = ["pdftotext", "-enc", "UTF-8", "-", "-"]
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    assert {*WORDS.split(), "고양이", "경계"} <= set(text.split())


def test_only_a_korean_web_page_carries_fonts_and_they_have_its_letters():
    page = web_page([korean_slide()], "강의").decode()
    fonts = [
        TTFont(io.BytesIO(base64.b64decode(f))) for f in re.findall(r"woff;base64,([^)]+)", page)
    ]
    letters = {chr(code) for each in fonts for code in each.getBestCmap()}
    assert set("강의 결정 경계은 wᵀx") <= letters and "뷁" not in letters
    assert "font-src data:" in page and "keep-all" in page and "</span>은</span>" in page
    assert "font-face" not in web_page([starter_slide()], "lecture").decode()
