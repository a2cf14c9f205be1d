"""The whole course by clicker, on a small projector and a large one."""

import time
from dataclasses import replace

import pytest

from linviz.figures.board.lines import TRY_THIS, worked_line
from linviz.figures.board.values import COMING, HIDDEN, MISSING
from linviz.files.lessons import course, lesson_deck
from linviz.text import speak
from linviz.ui.paint import figure_layout
from linviz.ui.paint.board import BoardLayout
from linviz.ui.paint.prose import INLINE, Term, Word
from linviz.ui.paint.set_lines import set_line
from linviz.ui.panels.board import BLEED
from tests.ui.lecturer import one_frame, settle

SMALL, LARGE = (1024, 768), (1920, 1080)


def room_at(you, size):
    """The board's width, height and size of text, and the plot's width before it is enlarged."""
    you.window.setGeometry(0, 0, *size)
    settle()
    assert you.window.size().toTuple() == size
    assert you.canvas.width() * you.canvas.height() > size[0] * size[1] / 2
    board, scale = you.find("board"), you.session.appearance.scale
    return (board.width() - BLEED, board.laid.height, board.laid.size), you.canvas.width() / scale


def check_board(laid, width, slide):
    fresh = [each for each in laid.entries if each.line.line.number in (slide.number, TRY_THIS)]
    assert fresh[0].is_newest and len(fresh) == 1 + (slide.number == len(slide.beats))
    seen = laid.seen(laid.scroll)
    for entry in laid.entries:
        assert entry not in fresh or seen.contains(entry.rect)
        assert not entry.line.faults
        for x, _, item in entry.prose.items:
            inked = replace(item, text=item.text.rstrip()) if isinstance(item, Word) else item
            assert 0 <= entry.corner.x() + x <= width + BLEED - inked.extent[0]
            assert item.size >= 0.85 * laid.size * (INLINE if isinstance(item, Term) else 1)


def check_values(you, lines):
    """The mean over many samples comes in a moment, so it is waited for."""
    for each in lines:
        for mention, value in each.line.values.items():
            if value == COMING:
                wait_for_value(you, mention.name, each.line.number)
            else:
                assert value != MISSING and (value != HIDDEN or you.snapshot.view.concealed)


def wait_for_value(you, name, beat):
    deadline = time.monotonic() + 30
    you.session.studies._pause.setInterval(1)  # it is there to let the room see each sample come
    with one_frame(you.window):
        while you.value(name, beat) == COMING:
            assert time.monotonic() < deadline
            time.sleep(0.002)
    assert you.value(name, beat) != MISSING


@pytest.mark.parametrize(
    ("part", "code"), [*((part, "en") for part in course()), ("lecture-1", "ko")]
)
def test_every_beat_is_whole_and_has_its_values(launch, monkeypatch, part, code):
    def whole(text, *how, elided=figure_layout.elided):
        assert elided(text, *how) == text
        return text

    speak(code)
    lessons = lesson_deck(part)
    you = launch(*lessons)
    you.press("F5")
    (large, wide), (small, narrow) = room_at(you, LARGE), room_at(you, SMALL)
    assert wide > narrow  # so a title over a plot that fits on the small screen fits on both
    monkeypatch.setattr(figure_layout, "elided", whole)
    you.arrive()
    for lesson in lessons:
        for number, beat in enumerate(lesson.beats, start=1):
            print(lesson.title, number)  # shown if it fails
            slide, lines = you.session.editor.slide, you.window.centre.lines.worked.lines
            assert (slide.title, slide.number) == (lesson.title, number) and not you.sentence
            assert you.find("heading").height() < 0.07 * SMALL[1], "its title takes two lines"
            check_board(you.find("board").laid, small[0], slide)
            check_board(BoardLayout(lines, number, *large), large[0], slide)
            check_values(you, lines)
            assert not set_line(worked_line(number, beat.notes, you.snapshot)).faults
            with one_frame(you.window):
                you.press("PgDown")
                you.arrive()
            settle()
