"""The built-in lessons: one-scene files `NN-id.linviz`, where NN gives the order.

`course.toml` shares them out among the lectures and the extras, and says how long each takes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from linviz.errors import refusal
from linviz.files.lesson_words import reworded
from linviz.files.scenes import SUFFIX, parse_deck
from linviz.files.wording import quoted
from linviz.resources import RESOURCES
from linviz.scene.slide import Slide
from linviz.text import COURSE, ENGLISH, language, translated

FOLDER = RESOURCES / "lessons"
PREFIX = "lesson:"
ALL = "all"
INDEX = FOLDER / "course.toml"
# Each one's number. Their commands are declared at launch, which does not read the index.
LECTURES = {f"lecture-{number}": number for number in (1, 2, 3)}


@dataclass(frozen=True)
class Part:
    """A lecture, or the extras."""

    title: str
    minutes: Mapping[str, int]  # of each of its lessons, in their order

    @property
    def total(self) -> int:
        return sum(self.minutes.values())


def course() -> dict[str, Part]:
    """The lectures and then the extras, by the names that `lesson_deck` takes."""
    import tomllib  # imported late, so that it does not slow the launch

    ids, index = lesson_ids(), tomllib.loads(INDEX.read_text(encoding="utf-8"))
    return {
        name: Part(
            _translated(part["title"]), {n: part["minutes"][n] for n in ids if n in part["minutes"]}
        )
        for name, part in index.items()
    }


def lesson_ids() -> list[str]:
    return list(paths())


def load_lesson(lesson_id: str) -> Slide:
    """In the user's language."""
    return _lesson(lesson_id, language())


@cache
def _lesson(lesson_id: str, code: str) -> Slide:
    if lesson_id not in paths():
        raise refusal(
            "There is no lesson {name}; see `linviz list lessons`.", name=quoted(lesson_id)
        )
    content = paths()[lesson_id].read_bytes()
    return parse_deck(content if code == ENGLISH else reworded(content, _translated)).slides[0]


def _translated(words: str) -> str:
    return translated(words, COURSE)


def lesson_deck(name: str) -> list[Slide]:
    """One lesson, a part of the course, or all of them, in order."""
    if name == ALL:
        return [load_lesson(lesson_id) for lesson_id in lesson_ids()]
    part = course().get(name)
    return [load_lesson(lesson_id) for lesson_id in (part.minutes if part else [name])]


def paths() -> dict[str, Path]:
    return {path.stem[3:]: path for path in sorted(FOLDER.glob(f"[0-9][0-9]-*{SUFFIX}"))}
