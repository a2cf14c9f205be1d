"""A little of the monkey. Its long run is tests/benchmarks/stress.py."""

from contextlib import contextmanager

import pytest

from linviz.files.scenes import deck_bytes
from tests.lessons import lesson
from tests.ui.lecturer import plug_in
from tests.ui.monkey import Monkey


@contextmanager
def let_loose(you, seed, folder):
    monkey = Monkey(you, seed, folder)
    try:
        yield monkey
    finally:
        print(*monkey.log, sep="\n")
        monkey.end_spell()
        monkey.you.leave()
        plug_in(False)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_rampage_breaks_nothing(launch, tmp_path, seed):
    with let_loose(launch(lesson()) if seed == 2 else launch(), seed, tmp_path) as monkey:
        for _ in range(30):
            monkey.step()


def test_no_kind_of_action_breaks_anything(launch, tmp_path):
    """Chance would take long to reach the rare ones, and to bring out what they work on."""
    you, taken = launch(lesson().at_end()), set()
    (tmp_path / "saved.linviz").write_bytes(deck_bytes([lesson()]))
    with let_loose(you, 3, tmp_path) as monkey:

        def do(names):
            for name in names.split():
                monkey.step(getattr(monkey, name))
                taken.add(monkey.log[-1][0])

        you.press("Ctrl+T")
        assert you.sees("point-table")
        do("edit_cell")
        you.press("Ctrl+T")
        you.search("threshold and roc")
        assert you.canvas.charts
        do("drag_on_chart slide choose type undo_everything")
        you.canvas.setFocus()
        you.press("F5")
        do("replug")
        plug_in(True)
        you.tap(you.snapshot.viewport.centre)
        do("hover drag beat wait")
        you.press("Esc")
        assert you.sees("keep-changes")
        do("keep write reopen tap zoom hold key hold button command search jump lesson")
        do("resize slow_spell tap hurry export close")
        assert taken >= {action.__name__ for action in monkey.actions}
