"""How well some typed words fit a thing's name and description."""

import re
import unicodedata
from functools import lru_cache

WHOLE_NAME, OPENING = 2.0, 0.5  # on top of what the words score


def match(typed: str, name: str, rest: str = "") -> float:
    """0 unless every word is there: best at the start of a word of the name, worst in the rest."""
    if not (typed := _plain(typed)):
        return 1.0
    name, rest = _plain(name), _plain(rest)
    places = ((3.0, " ", f" {name}"), (1.5, " ", f" {rest}"), (1.2, "", name), (1.0, "", rest))
    scores = [
        next((score for score, before, text in places if before + word in text), 0.0)
        or _loosely(word, name, rest)
        for word in typed.split()
    ]
    if not all(scores):
        return 0.0
    return (
        sum(scores) / len(scores) + WHOLE_NAME * (name == typed) + OPENING * name.startswith(typed)
    )


def _loosely(word: str, name: str, rest: str) -> float:
    """Korean terms are written with or without spaces, and a syllable may be half typed."""
    if word.isascii():
        return 0.0
    word, name, rest = map(_letters, (word, name, rest))
    return 2.5 if name.startswith(word) else 1.1 if word in name else 0.9 * (word in rest)


@lru_cache(maxsize=2048)
def _letters(text: str) -> str:
    return unicodedata.normalize("NFD", text).replace(" ", "")


@lru_cache(maxsize=2048)  # each letter that is typed asks about every name again
def _plain(text: str) -> str:
    """x₁ can be typed as x1, and a hyphen as a space."""
    return re.sub(
        r"[\s\-–:,()]+", " ", unicodedata.normalize("NFKC", text.replace("…", "")).casefold()
    ).strip()
