"""Which characters the typefaces that come with linviz can show."""

import unicodedata
from functools import cache

from fontTools.ttLib import TTFont

from linviz.ui.paint.typefaces import font_files

UNSEEN = ("Cc", "Cf", "Zl", "Zp")  # the categories of line ends, joiners and the like


@cache
def _characters() -> set[str]:
    found: set[str] = set()
    for file in font_files():
        with TTFont(file, lazy=True) as font:
            # Numbers for names, which would otherwise be read from all the outlines.
            font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
            found |= set(map(chr, font.getBestCmap()))
    return found


def missing_characters(text: str) -> set[str]:
    """Those that would be boxes on a machine with no fonts."""
    letters = {letter for letter in set(text) if unicodedata.category(letter) not in UNSEEN}
    return letters - _characters()
