"""The typefaces that come with linviz, so that its text needs none of the system's."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase

from linviz.resources import RESOURCES

FAMILY, HANGUL, SYMBOLS = "Inter", "Pretendard", "DejaVu Sans"
FOLDER = RESOURCES / "fonts"
_HANGUL = re.compile("[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3]")


def has_hangul(text: str) -> bool:
    return _HANGUL.search(text) is not None


def font_file(family: str, strong: bool = False) -> Path:
    if family != SYMBOLS:
        return FOLDER / f"{family}-{'SemiBold' if strong else 'Regular'}.otf"
    package = find_spec("ziafont")  # not imported, which is slow
    assert package and package.origin
    return Path(package.origin).parent / "fonts" / "DejaVuSans.ttf"


def font_files() -> list[Path]:
    """With any that a translator has added."""
    return [*sorted(FOLDER.glob("*.[ot]tf")), font_file(SYMBOLS)]


@cache
def load_fonts() -> None:
    numbers = [QFontDatabase.addApplicationFont(str(file)) for file in font_files()]
    added = {name for n in numbers for name in QFontDatabase.applicationFontFamilies(n)}
    others = sorted(name for name in added if not name.startswith((FAMILY, HANGUL, SYMBOLS)))
    QFont.insertSubstitutions(FAMILY, [HANGUL, SYMBOLS, *others])  # tried before the system's
