from dataclasses import replace

from linviz.scene import deck
from linviz.scene.deck import History
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.view import View


def edit(history, title, **changes):
    history.record(history.now, vars(changes["view"]) if "view" in changes else ())
    history.now = replace(history.now, title=title, **changes)


def undo(history):
    if history.steps.last_done:
        history.travel(backwards=True)


def redo(history):
    if history.steps.last_undone:
        history.travel(backwards=False)


def titles(history, move, times):
    return [move(history) or history.now.title for _ in range(times)]


def test_undo_and_redo_retrace_the_edits_and_stop_at_the_ends():
    history = History(Slide(Scene.empty(), title="start"))
    edit(history, "a")
    edit(history, "b")
    assert titles(history, undo, 3) == ["a", "start", "start"]
    assert not history.steps.last_done and history.steps.last_undone
    assert titles(history, redo, 3) == ["a", "b", "b"]
    assert history.saved.title == "start"


def test_an_edit_after_undo_drops_what_was_undone():
    history = History(Slide(Scene.empty()))
    edit(history, "a")
    undo(history)
    edit(history, "b")
    assert not history.steps.last_undone


def test_undo_moves_the_view_only_if_the_edit_did():
    history = History(Slide(Scene.empty()))
    edit(history, "loaded", view=View(step=1))
    edit(history, "edited")
    history.now = replace(history.now, view=View(step=2))
    undo(history)
    assert history.now.view.step == 2
    undo(history)
    assert history.now.view == View()
    redo(history)
    assert history.now.view.step == 2


def test_the_oldest_steps_go_when_memory_runs_short(monkeypatch):
    monkeypatch.setattr(deck, "UNDO_BYTES", 2 * 4096)
    history = History(Slide(Scene.empty()))
    for title in "abcd":
        edit(history, title)
    assert titles(history, undo, 3) == ["c", "b", "b"]
