"""Sentences for users. Each is written whole, with named placeholders, so it can be translated.

The language is English until `speak` changes it. docs/languages.md says how messages are found.
"""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

from linviz.resources import RESOURCES

if TYPE_CHECKING:
    from gettext import GNUTranslations

IS_MAC = sys.platform == "darwin"
CTRL = "Cmd" if IS_MAC else "Ctrl"  # the key that Qt calls Ctrl, as a sentence names it
ENGLISH, LOCALES = "en", RESOURCES / "locale"
PROGRAM, COURSE = "linviz", "course"  # the two catalogues of a language
DECLARED: set[str] = set()  # the messages of every declaration so far, for the catalogue

C = TypeVar("C", bound=type)
_IN_FORMULA = re.compile(r"(\\text\{\s*)([^{}]*?[A-Za-z]{2}[^{}]*?)(\s*\})")

_language = ENGLISH
_catalogues: dict[str, "GNUTranslations"] = {}
_is_held_to_english = ContextVar("is_held_to_english", default=False)


def language_codes() -> list[str]:
    catalogues = LOCALES.glob(f"*/LC_MESSAGES/{PROGRAM}.mo")
    return [ENGLISH, *sorted(path.parts[-3] for path in catalogues)]


def languages() -> dict[str, str]:
    """Each one's code, and its name for itself. This reads every catalogue."""
    codes = language_codes()[1:]
    # Translate this as the name of your own language, in that language.
    name = message("English")
    return {ENGLISH: name} | {code: _catalogue(code, PROGRAM).gettext(name) for code in codes}


def language() -> str:
    return ENGLISH if _is_held_to_english.get() else _language


def speak(code: str) -> None:
    """From now on, on every thread."""
    global _language, _catalogues
    domains = () if code == ENGLISH else (PROGRAM, COURSE)
    _language, _catalogues = code, {domain: _catalogue(code, domain) for domain in domains}


@contextmanager
def in_english() -> Iterator[None]:
    """For a program that uses linviz, whatever a window of it speaks meanwhile."""
    earlier = _is_held_to_english.set(True)
    try:
        yield
    finally:
        _is_held_to_english.reset(earlier)


def _catalogue(code: str, domain: str) -> "GNUTranslations":
    import gettext

    return gettext.translation(domain, LOCALES, [code])


def translated(text: str, domain: str = PROGRAM) -> str:
    return _catalogues[domain].gettext(text) if text and language() != ENGLISH else text


def tr(sentence: str, /, **values: object) -> str:
    return translated(sentence).format(**values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form that suits the count, which both may name as `{count}`."""
    if language() == ENGLISH:
        return (one if count == 1 else many).format(count=count, **values)
    return _catalogues[PROGRAM].ngettext(one, many, int(count)).format(count=count, **values)


def message(sentence: str) -> str:
    """Marks a sentence for the catalogue, where it is kept to be given to `tr` later."""
    return sentence


def in_formula(latex: str, change: Callable[[str], str] = translated) -> str:
    r"""With only the words of each \text changed."""
    return _IN_FORMULA.sub(lambda part: part[1] + change(part[2]) + part[3], latex)


def translating(*fields: str, formula: str = "") -> Callable[[C], C]:
    """These fields of a dataclass are written in English, and read in the user's language.

    So a declaration needs no marks. A field holds a message, or a mapping to messages.
    """

    def decorate(kind: C) -> C:
        for name in filter(None, [*fields, formula]):
            setattr(kind, name, _Field(name, is_formula=name == formula))
        return kind

    return decorate


class _Read(str):
    """A field as it was read. A copy of the declaration goes back to the English."""

    english: str


class _Field:
    def __init__(self, name: str, is_formula: bool) -> None:
        self._name, self._is_formula = name, is_formula

    def __set__(self, declaration: Any, value: Any) -> None:
        vars(declaration)[self._name] = self._each(value, self._declared)

    def __get__(self, declaration: Any, kind: type) -> Any:
        if declaration is None:
            return self
        value = vars(declaration)[self._name]
        return value if language() == ENGLISH else self._each(value, self._read)

    @staticmethod
    def _each(value: Any, change: Callable[[str], str]) -> Any:
        if isinstance(value, Mapping):
            return {key: change(text) for key, text in value.items()}
        return change(value)

    def _declared(self, text: str) -> str:
        text = getattr(text, "english", text)
        found = [part[1] for part in _IN_FORMULA.findall(text)] if self._is_formula else [text]
        DECLARED.update(found)
        return text

    def _read(self, english: str) -> str:
        text = _Read(in_formula(english) if self._is_formula else translated(english))
        text.english = english
        return text
