"""A deck as one web page that needs nothing else, stepped through press by press.

Without scripts, as in a mail program's preview, it reads as one long page.
"""

import base64
import hashlib
import io
import math
import re
from collections.abc import Iterator, Sequence
from html import escape
from string import Template

from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from linviz.figures.board.lines import TRY_THIS, Line
from linviz.figures.board.markdown import Maths, Paragraph, Text, paragraphs
from linviz.figures.passages import SENTENCE, Passage, by_press, title_of
from linviz.jobs import tracked
from linviz.resources import RESOURCES
from linviz.scene.fitting import Fitting, fit_pane
from linviz.scene.slide import Slide
from linviz.text import ENGLISH, language, tr
from linviz.ui.paint.box import Box
from linviz.ui.paint.formula import extent
from linviz.ui.paint.inline_svg import Letters
from linviz.ui.paint.printed import inked_box, picture_box
from linviz.ui.paint.prose import INLINE, Prose, Term, displayed
from linviz.ui.paint.set_lines import SetLine, set_line
from linviz.ui.paint.text import colour
from linviz.ui.paint.typefaces import has_hangul

SIZE = 40  # of the text as it is laid out
COLUMN = 19.5  # the ems that a phone has across
PICTURE_WIDTH, QUALITY = 1300, 82  # sharp on a phone, with the course well under 25 MB
TEMPLATES = RESOURCES / "handout"
# A formula, and the Korean particle that must not start the next line.
_WITH_PARTICLE = re.compile(r'<span class="maths"(?:(?!</span>).)*</span>\)?[가-힣]+', re.DOTALL)


def web_page(
    slides: Sequence[Slide], name: str, with_notes: bool = False, fit: Fitting = fit_pane
) -> bytes:
    """Each slide goes up to its beat on show."""
    writer = _Writer(with_notes)
    titles = [escape(title_of(slide, number)) for number, slide in enumerate(slides, start=1)]
    scenes = [
        f"<section><h2>{title}</h2>\n{''.join(writer.steps(by_press(slide, fit)))}</section>\n"
        for title, slide in zip(titles, tracked(slides), strict=True)
    ]
    page, style, script = (
        (TEMPLATES / f"page.{suffix}").read_text(encoding="utf-8")
        for suffix in ("html", "css", "js")
    )
    words = {"back": tr("Back"), "next": tr("Next"), "contents": tr("Contents"), "name": name}
    # In English the page makes no claim, as the lecturer's own words may be in any language.
    lang = "" if language() == ENGLISH else f' lang="{language().replace("_", "-")}"'
    fonts = ""
    if has_hangul(text := "".join([page, *words.values(), *scenes])):
        from linviz.ui.export.web_fonts import korean_style  # slow to import

        style, fonts = style + korean_style(text), " font-src data:;"
    return (
        Template(page)
        .substitute(
            {key: escape(text) for key, text in words.items()},
            style=style,
            fonts=fonts,
            lang=lang,
            script=script,
            digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            options="".join(f"<option>{title}</option>" for title in titles),
            letters=writer.letters.definitions,
            scenes="".join(scenes),
        )
        .encode(errors="replace")
    )


class _Writer:
    def __init__(self, with_notes: bool) -> None:
        self.letters, self._with_notes = Letters(), with_notes

    def steps(self, passages: Iterator[Passage]) -> Iterator[str]:
        drawn = None
        for passage in passages:
            picture = ""
            if passage.has_picture and not (drawn and passage.looks_like(drawn)):
                box, drawn = picture_box(passage.figure), passage
                picture = _image(box, passage.description, 'class="picture"')
            words = "".join(self._line(passage, line) for line in passage.lines)
            if self._with_notes and passage.notes:
                words += f"<aside>{self._paragraphs(set_line(passage.notes))}</aside>"
            yield f'<div class="step">{picture}<div class="words">{words}</div></div>\n'

    def _line(self, passage: Passage, line: Line) -> str:
        typeset = set_line(line)
        if inked := inked_box(passage, line, SIZE):
            return _image(inked, typeset.spoken, f'style="width:{inked.width / SIZE:.1f}em"')
        kind = {TRY_THIS: "try", SENTENCE: "passing"}.get(line.number, "said")
        return f'<div class="{kind}">{self._paragraphs(typeset)}</div>'

    def _paragraphs(self, line: SetLine) -> str:
        return "".join(self._paragraph(each, line) for each in paragraphs(line.line.text))

    def _paragraph(self, paragraph: Paragraph, line: SetLine) -> str:
        runs = (_text(r) if isinstance(r, Text) else self._formula(r, line) for r in paragraph.runs)
        bullet = f'<span class="bullet">{paragraph.bullet}</span>' * bool(paragraph.bullet)
        indent = f' style="margin-left:{1.4 * min(paragraph.depth, 5):g}em"' * bool(paragraph.depth)
        words = _WITH_PARTICLE.sub(_kept_together, "".join(runs))
        return f"<p{indent}>{bullet}{words}</p>"

    def _formula(self, maths: Maths, line: SetLine) -> str:
        rows = line.formulas[maths]
        if isinstance(rows, str):
            return f"<code>{escape(maths.source)}</code>"
        named = f'role="img" aria-label="{escape(line.said(maths))}"'
        if maths.is_displayed:
            prose = displayed(rows, COLUMN * SIZE, SIZE)
            rect = QRectF(0, 0, prose.width, prose.height)
            return self.letters.svg(prose, line.line, rect, SIZE, f'class="shown" {named}')
        pieces = []  # each its own picture, so that a line can break between them
        for part in (part for row in rows for part in (*row.left, *row.right)):
            width, above, below = extent([part.piece], INLINE * SIZE)
            prose = Prose(width, items=[(0, 0, Term(part, INLINE * SIZE))])
            rect = QRectF(0, -above, max(width, 1), max(above + below, 1))
            lowered = f'style="vertical-align:{-below / SIZE:.3f}em"'
            pieces.append(self.letters.svg(prose, line.line, rect, SIZE, lowered))
        return f'<span class="maths" {named}>{"<wbr>".join(pieces)}</span>'


def _kept_together(found: re.Match[str]) -> str:
    """Only the formula's last piece, so that a line can still break between the others."""
    first, _, last = found[0].rpartition("<wbr>")
    if not first:
        return f'<span class="word">{last}</span>'
    return f'{first}</span><wbr><span class="word"><span aria-hidden="true">{last}</span>'


def _text(run: Text) -> str:
    text = escape(run.text).replace("\n", "<br>")
    text = f"<em>{text}</em>" if run.italic else text
    return f"<strong>{text}</strong>" if run.bold else text


def _image(box: Box, description: str, attributes: str) -> str:
    scale = PICTURE_WIDTH / max(box.width, box.height / 2)
    size = math.ceil(box.width * scale), math.ceil(box.height * scale)
    picture, stream = QImage(*size, QImage.Format.Format_RGB32), io.BytesIO()
    picture.fill(colour("#ffffff"))
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        box.paint(painter)
    pixels = Image.frombytes("RGB", size, picture.constBits(), "raw", "BGRX")
    pixels.save(stream, "WEBP", quality=QUALITY, method=2)
    source = f"data:image/webp;base64,{base64.b64encode(stream.getvalue()).decode()}"
    return f'<img {attributes} alt="{escape(description)}" src="{source}">'
