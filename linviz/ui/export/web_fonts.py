"""The letters of a Korean web page, as fonts that it carries inside itself."""

import base64
import io
from pathlib import Path

from fontTools.subset import Options, Subsetter, load_font, save_font

from linviz.jobs import checkpoint
from linviz.resources import RESOURCES
from linviz.ui.paint.typefaces import HANGUL, SYMBOLS, font_file

FACES = (("Words", HANGUL, 400), ("Words", HANGUL, 600), ("Signs", SYMBOLS, 400))
NOTICES = [0, 13, 14]  # of a font's names: its copyright and its licence
SCRIPTED = "0123456789/"  # the page's count of steps


def korean_style(page: str) -> str:
    letters = set(page + SCRIPTED)
    faces = (
        f"@font-face {{ font-family: {name}; font-weight: {weight}; src: url(data:font/woff;"
        f"base64,{_subset(font_file(family, weight > 400), letters)}); }}\n"
        for name, family, weight in FACES
    )
    return "".join(faces) + (RESOURCES / "handout" / "korean.css").read_text(encoding="utf-8")


def _subset(file: Path, letters: set[str]) -> str:
    checkpoint()
    options = Options(flavor="woff", name_IDs=NOTICES, layout_features=["kern"])
    options.drop_tables += ["FFTM", "MATH"]
    stream = io.BytesIO()
    with load_font(file, options) as font:
        subsetter = Subsetter(options)
        subsetter.populate(unicodes=map(ord, letters))
        subsetter.subset(font)
        save_font(font, stream, options)
    return base64.b64encode(stream.getvalue()).decode()
