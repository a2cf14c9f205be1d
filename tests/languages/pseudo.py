"""A pseudo-language: English a third longer, with an accent on every letter.

So a word in plain letters was never marked, and text that fits will fit in most real languages.
"""

import pickle
import re
import shutil
import string
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pytest
from babel.messages import Catalog, pofile

from linviz import text
from translating import update

CODE = "eo"  # Babel needs a real code, and Esperanto's plurals are those of English
LONGER = 0.35

_ACCENTED = dict(
    zip(string.ascii_letters, "áþçďéƒğĥíĵķĺɱñóƥɋřšţúʋŵẋýžÁÞÇĎÉƑĞĤÍĴĶĹṀÑÓƤɊŘŠŢÚƲŴẊÝŽ", strict=True)
)
_KEPT = re.compile(
    r"""( \{\{ | \}\} | \{[^{}]*\}            # a placeholder
        | \$\$.*?\$\$ | \$[^$]+\$             # a formula
        | \\[A-Za-z]+(?:\{[^{}]*\})*          # a command that a sentence mentions
        | `[^`]*` | (?<!\w)--[a-z-]+          # what is typed
        | (?<![\w.])\*?\.[a-z]{2,}\b          # a file's suffix
        | </?[a-z]+> | &[a-z]+; | %\w | %\(\w+\)\w )""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[A-Za-z]{2,}")  # one letter is a symbol

_FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$]+\$|\\begin\{(\w+\*?)\}.*?\\end\{\1\}", re.DOTALL)
_NOT_WORDS = re.compile(
    r"`[^`]*`|(?<!\w)--[a-z-]+|\\[A-Za-z]+(?:\{[^{}]*\})*|\w*\.[a-z]{2,}\b|\w+_\w+|\blesson:[\w-]+"
)
_NAMES = "linviz PRML LaTeX Python Markdown CSV TSV JSON ARFF HTML PNG SVG PDF GIF UTF MB GB"
_KEYS = "Ctrl Cmd Shift Alt Meta Esc Tab Enter Return Space Del Backspace Home End PgUp PgDown"
_ARROWS = "Left Right Up Down"
_SYMBOLS = "ln log exp max min argmax det diag tr sin cos sgn inf nan"
ALLOWED = frozenset(f"{_NAMES} {_KEYS} {_ARROWS} {_SYMBOLS}".split())


def pseudo(english: str) -> str:
    parts = _KEPT.split(english)
    parts[::2] = [_WORD.sub(_lengthened, part) for part in parts[::2]]
    parts[1::2] = [text.in_formula(p, pseudo) if p[0] == "$" else p for p in parts[1::2]]
    return "".join(parts)


def _lengthened(found: re.Match[str]) -> str:
    word = found[0]
    extra = round((len(word) + 1) * LONGER)  # with the space that follows it
    return "".join(_ACCENTED[letter] for letter in word + word[-extra:].lower())


def unmarked(shown: str, allowed: Iterable[str] = ()) -> list[str]:
    """The English words in it. `allowed` is text that is never translated, such as a user's."""
    for own in sorted(allowed, key=len, reverse=True):
        shown = re.sub(rf"(?<![A-Za-z]){re.escape(own)}(?![A-Za-z])", " ", shown)
    shown = _FORMULA.sub(lambda found: " ".join(re.findall(r"\\text\{([^{}]*)", found[0])), shown)
    shown = re.sub(r"\\text\{([^{}]*)\}", r" \1 ", shown)
    return [word for word in _WORD.findall(_NOT_WORDS.sub(" ", shown)) if word not in ALLOWED]


@cache
def templates() -> dict[str, Catalog]:
    """Extracted by a new process, as this one's tests make declarations of their own."""
    code = (
        "import pickle, sys; from translating.update import templates; "
        "pickle.dump(templates(), sys.stdout.buffer)"
    )
    root = Path(update.__file__).parents[1]
    return pickle.loads(subprocess.check_output([sys.executable, "-c", code], cwd=root))


def build(folder: Path) -> Path:
    """A copy of the locale folder, with the pseudo-language added as a lecturer would add one."""
    shutil.copytree(text.LOCALES, folder, dirs_exist_ok=True)
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    for domain, template in templates().items():
        catalogue = Catalog(CODE, fuzzy=False)
        for message in filter(lambda message: message.id, template):
            forms = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
            catalogue.add(message.id, forms)
        with (folder / CODE / "LC_MESSAGES" / f"{domain}.po").open("wb") as stream:
            pofile.write_po(stream, catalogue, width=0)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(text, "LOCALES", folder)
            assert update.update(CODE, domain, template) == 0
    return folder
