"""The index that shares the lessons out among the lectures."""

import tomllib

import pytest

from linviz.errors import InputError
from linviz.files import lessons
from linviz.files.lessons import ALL, INDEX, LECTURES, course, lesson_ids, load_lesson
from linviz.files.sources import open_source


def test_every_lesson_is_in_one_part_of_the_course_and_has_a_time():
    index = tomllib.loads(INDEX.read_text(encoding="utf-8"))
    assert list(index) == [*LECTURES, "extras"] and not {ALL, *index} & {*lesson_ids()}
    timed = [pair for part in index.values() for pair in part["minutes"].items()]
    assert sorted(name for name, _ in timed) == sorted(lesson_ids())
    assert all(isinstance(minutes, int) and minutes > 0 for _, minutes in timed)
    assert all(part.title and part.minutes for part in course().values())


def test_a_lecture_opens_as_a_deck_in_the_order_of_the_files(tmp_path, monkeypatch):
    first, *_, last = lesson_ids()
    index = f'[lecture-1]\ntitle = "Ends"\n[lecture-1.minutes]\n{last} = 4\n{first} = 10\n'
    monkeypatch.setattr(lessons, "INDEX", tmp_path / "course.toml")
    lessons.INDEX.write_text(index)
    assert (course()["lecture-1"].title, course()["lecture-1"].total) == ("Ends", 14)
    opened = open_source("lesson:lecture-1")
    assert opened.slides == [load_lesson(first), load_lesson(last)] and opened.path is None
    assert len(open_source("lesson:all").slides) == len(lesson_ids())
    with pytest.raises(InputError, match='no lesson "lecture-4"'):
        open_source("lesson:lecture-4")
