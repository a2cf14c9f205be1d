"""Presenter mode, and the look of the whole window."""

from collections.abc import Iterator
from functools import partial

from linviz.ui.commands.registry import Command
from linviz.ui.state.appearance import SIZES
from linviz.ui.state.session import NOTHING, Session
from linviz.ui.state.storage import prefer


def look_commands(session: Session) -> Iterator[Command]:
    def keep(key: str, value: object) -> None:
        prefer(key, value)
        session.restyle(**{key: value})

    def resize(by: int) -> None:
        index = SIZES.index(session.look.size) + by
        keep("size", SIZES[min(max(index, 0), len(SIZES) - 1)])

    def escape() -> None:
        if session.look.blanked:
            session.restyle(blanked=False)
        elif len(session.selected):
            session.select(NOTHING)
        elif session.look.presenting:
            session.present(False)

    yield from (
        Command(
            "present", "Present", "Fill the screen and hide the editing panels, or go back",
            lambda: session.present(not session.look.presenting),
            "F5 Shift+F5", "present",
        ),
        Command("escape", "Stop presenting", "Stop presenting", escape, "Esc", "remove"),
        Command(
            "blank", "Blank the screen", "Show a black screen, or the scene again",
            lambda: session.restyle(blanked=not session.look.blanked), "B .",
            enabled=lambda: session.look.presenting,
        ),
        Command(
            "explain", "Explanation", "Show the explanation beside the plot",
            lambda: session.restyle(explained=not session.look.explained), "E",
            checked=lambda: session.look.explained,
        ),
        Command(
            "caption", "Title and caption", "Show the scene's words above the plot",
            lambda: session.restyle(captioned=not session.look.captioned), "C",
            checked=lambda: session.look.captioned,
        ),
        Command(
            "tune", "Models and settings", "Bring out the side panel, or put it away",
            lambda: session.restyle(tuning=not session.look.tuning), "T",
            checked=lambda: session.look.tuning, enabled=lambda: session.look.presenting,
        ),
        Command(
            "dark", "Dark theme", "Draw light on dark",
            lambda: keep("dark", not session.look.dark), "D",
            checked=lambda: session.look.dark,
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
