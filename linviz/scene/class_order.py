"""How imported labels are spelled, and the order of their classes."""

import math
import re
import unicodedata
from collections.abc import Iterable

_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_LONG_WHOLE_NUMBER = re.compile(r"(?:\+|(-))?0*([1-9]\d{15,})(?:\.0*)?", re.ASCII)
_OPPOSITES = {
    "false": "true", "f": "t", "no": "yes", "n": "y", "negative": "positive", "neg": "pos",
    "fail": "pass", "failed": "passed", "absent": "present", "off": "on", "아니오": "예",
    "아니요": "예", "거짓": "참", "불합격": "합격",
}  # fmt: skip


def canonical_label(text: str) -> str:
    """One spelling for each label: `1.000000` and `+1` are both `1`."""
    text = unicodedata.normalize("NFC", text.strip())  # macOS can store Hangul decomposed
    value = _value(text)
    if value is None:
        return text
    if digits := _LONG_WHOLE_NUMBER.fullmatch(text):  # a float would merge neighbours
        return (digits[1] or "") + digits[2]
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)


def order_classes(names: Iterable[str]) -> list[str]:
    """The distinct names: numbers by value, then text alphabetically.

    With labels {0, 1} or {−1, +1}, class 1 comes first, as in the book.
    """
    ordered = sorted(set(names), key=_sort_key)
    if len(ordered) == 2 and [_value(name) for name in ordered] in ([0, 1], [-1, 1]):
        ordered.reverse()
    return ordered


def denies(first: str, second: str) -> bool:
    """Whether the first name is the "no" of the second: `False` and `True`, `not spam`, `spam`."""
    no, yes = (re.split(r"[ _-]+", name.casefold()) for name in (first, second))
    if no[0] in ("no", "non", "not") and no[1:] == yes:
        return True
    return no != yes and [_OPPOSITES.get(word, word) for word in no] == yes


def _value(name: str) -> float | None:
    return float(name) if _NUMBER.fullmatch(name) and math.isfinite(float(name)) else None


def _sort_key(name: str) -> tuple[float, str, str]:
    value = _value(name)
    # Decomposing files an accented letter beside its plain one.
    letters = unicodedata.normalize("NFD", name.casefold())
    return (math.inf if value is None else value, letters, name)
