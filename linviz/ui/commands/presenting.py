"""Presenter mode, and the look of the whole window."""

from collections.abc import Iterator
from functools import partial

from linviz.scene.editor import NOTHING
from linviz.ui.commands.editing import select_points
from linviz.ui.commands.registry import Command
from linviz.ui.state.appearance import SIZES
from linviz.ui.state.session import Session
from linviz.ui.state.storage import prefer


def presenting_commands(session: Session) -> Iterator[Command]:
    def keep(key: str, value: object) -> None:
        prefer(key, value)
        session.appearance.set(**{key: value})

    def resize(by: int) -> None:
        index = SIZES.index(session.appearance.size) + by
        keep("size", SIZES[min(max(index, 0), len(SIZES) - 1)])

    def explain() -> None:
        appearance = session.appearance
        if session.has_board:
            appearance.set(in_full=True, explained=True)
        elif session.editor.slide.beats:
            appearance.set(in_full=False)
        else:
            appearance.set(explained=not appearance.explained)

    def escape() -> None:
        if session.showing.blanked:
            session.showing.blank(False)
        elif session.fitter.jobs:
            session.notices.clear()
            session.fitter.stop()
        elif len(session.editor.selected):
            select_points(session, NOTHING)
        elif session.showing.presenting:
            session.showing.present(False)

    yield from (
        Command(
            "present", "Present", "Fill the screen and hide the editing panels, or go back",
            lambda: session.showing.present(not session.showing.presenting),
            "F5 Shift+F5", "present",
        ),
        Command("escape", "Stop", "Stop a slow fit, or stop presenting", escape, "Esc", "remove"),
        Command(
            "blank", "Blank the screen", "Show a black screen, or the scene again",
            lambda: session.showing.blank(not session.showing.blanked), "B .",
            enabled=lambda: session.showing.presenting,
        ),
        Command(
            "explain", "Explanation", "Show the explanation beside the plot", explain, "E",
            checked=lambda: session.appearance.explained and not session.has_board,
        ),
        Command(
            "caption", "Title and caption", "Show the scene's words above the plot",
            lambda: session.appearance.set(captioned=not session.appearance.captioned), "C",
            checked=lambda: session.appearance.captioned,
        ),
        Command(
            "tune", "Models and settings", "Bring out the side panel, or put it away",
            lambda: session.showing.tune(not session.showing.tuning), "T",
            checked=lambda: session.showing.tuning, enabled=lambda: session.showing.presenting,
        ),
        Command(
            "dark", "Dark theme", "Draw light on dark",
            lambda: keep("dark", not session.appearance.dark), "D",
            checked=lambda: session.appearance.dark,
        ),
        Command(
            "larger", "Larger text and marks", "Enlarge text, markers and lines together",
            partial(resize, 1), "Ctrl++ Ctrl+=", "larger",
        ),
        Command(
            "smaller", "Smaller text and marks", "Shrink text, markers and lines together",
            partial(resize, -1), "Ctrl+-", "smaller",
        ),
    )  # fmt: skip
