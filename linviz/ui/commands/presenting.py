"""Giving the deck to a room, and the look of the whole window."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QGuiApplication

from linviz.scene.editor import NOTHING, Tool
from linviz.text import tr
from linviz.ui.commands.editing import select_points
from linviz.ui.commands.registry import Command
from linviz.ui.state.appearance import SIZES
from linviz.ui.state.session import Session
from linviz.ui.state.storage import prefer


def presenting_commands(session: Session) -> Iterator[Command]:
    showing, editor = session.showing, session.editor

    def escape() -> None:
        if session.fitter.jobs:
            session.notices.clear()
            session.fitter.stop()
        elif len(editor.selected):
            select_points(session, NOTHING)
        elif editor.tool == Tool.PEN:
            editor.choose(tool=Tool.POINT)
        else:
            showing.stop()

    def blank() -> None:
        session.playback.pause()
        editor.finish()
        showing.blank(True)

    def turn(name: str) -> None:
        showing.set(**{name: not getattr(showing, name)})

    def has_two_screens() -> bool:
        return len(QGuiApplication.screens()) > 1

    def wipe() -> None:
        editor.revise(replace(editor.slide, ink=()))

    yield from (
        Command(
            # Translate as a verb: to give the lecture, full screen.
            "present", tr("Present"),
            tr("Show a copy of the deck full screen, or go back to editing"),
            lambda: showing.stop() if showing.presenting else showing.start(), "F5 Shift+F5",
            "present",
        ),
        Command(
            "rehearse", tr("Rehearse with the console"),
            tr("See on one screen what two would give you"),
            partial(showing.start, rehearsing=True), "Ctrl+F5",
            enabled=lambda: not showing.presenting,
        ),
        Command(
            "escape", tr("Stop"), tr("Stop a slow fit, or stop presenting"), escape, "Esc",
            "remove",
        ),
        Command(
            "blank", tr("Blank the screen"), tr("Show a black screen, until any key"), blank, "B .",
            "blank", enabled=lambda: showing.presenting,
        ),
        Command(
            "tune", tr("Models and settings"), tr("Bring out the side panel, or put it away"),
            lambda: showing.show_side_panel(not showing.has_side_panel), "T",
            checked=lambda: showing.has_side_panel, enabled=lambda: showing.presenting,
        ),
        Command(
            "swap-screens", tr("Swap the screens"), tr("Give the room the other screen"),
            partial(turn, "swapped"), "F7", "swap",
            checked=lambda: showing.swapped, enabled=has_two_screens,
        ),
        Command(
            "mirror-screens", tr("Mirror the screens"),
            tr("Show the room's picture on both screens"), partial(turn, "mirrored"), "F8",
            "compare", checked=lambda: showing.mirrored, enabled=has_two_screens,
        ),
        Command(
            "pen", tr("Pen"), tr("Draw over the plot and the board"),
            lambda: editor.choose(tool=Tool.POINT if editor.tool == Tool.PEN else Tool.PEN),
            "I", "pen", checked=lambda: editor.tool == Tool.PEN,
        ),
        Command(
            "wipe", tr("Wipe the ink"), tr("Remove all that was drawn on this scene"), wipe, "W",
            "erase", enabled=lambda: bool(editor.slide.ink),
        ),
        Command(
            "pointer", tr("Large pointer"), tr("Show the back row where the mouse is"),
            partial(turn, "pointing"), "L", "record", checked=lambda: showing.pointing,
        ),
    )  # fmt: skip


def appearance_commands(session: Session) -> Iterator[Command]:
    appearance = session.appearance

    def keep(key: str, value: object) -> None:
        prefer(key, value)
        appearance.set(**{key: value})

    def resize(by: int) -> None:
        index = SIZES.index(appearance.size) + by
        keep("size", SIZES[min(max(index, 0), len(SIZES) - 1)])

    def explain() -> None:
        if session.has_board:
            appearance.set(in_full=True, explained=True)
        elif session.editor.slide.beats:
            appearance.set(in_full=False)
        else:
            appearance.set(explained=not appearance.explained)

    yield from (
        Command(
            "explain", tr("Explanation"), tr("Show the explanation beside the plot"), explain, "E",
            checked=lambda: appearance.explained and not session.has_board,
        ),
        Command(
            "caption", tr("Title and caption"), tr("Show the scene's words above the plot"),
            lambda: appearance.set(captioned=not appearance.captioned), "C",
            checked=lambda: appearance.captioned,
        ),
        Command(
            "dark", tr("Dark theme"), tr("Draw light on dark"),
            lambda: keep("dark", not appearance.dark), "D", checked=lambda: appearance.dark,
        ),
        Command(
            "larger", tr("Larger text and marks"), tr("Enlarge text, markers and lines together"),
            partial(resize, 1), "Ctrl++ Ctrl+=", "larger",
        ),
        Command(
            "smaller", tr("Smaller text and marks"), tr("Shrink text, markers and lines together"),
            partial(resize, -1), "Ctrl+-", "smaller",
        ),
    )  # fmt: skip
