"""Coordinates as they are typed and shown, and putting a point exactly there."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from linviz.errors import refusal
from linviz.models.data import Array
from linviz.scene import edits
from linviz.scene.limits import MAX_COORDINATE
from linviz.text import tr
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session

# What a book, or an input method, gives for these signs.
SIGNS = str.maketrans("−–－，；（）．", "---,;().")


def typed_number(value: float) -> str:
    return f"{value + 0.0:.6g}".replace("-", "−")


def parse_coordinates(text: str, count: int) -> Array:
    """Beside a semicolon, or in a lone number, a comma is a decimal point."""
    text = text.translate(SIGNS)
    if count == 1 or ";" in text:
        text = re.sub(r"(?<=\d),(?=\d)(?!\d{3}\b)", ".", text)  # but 1,000 could mean either
    try:
        numbers = np.array([float(word) for word in re.findall(r"[^\s,;()\[\]]+", text)])
    except ValueError:
        numbers = np.zeros(0)
    if len(numbers) != count or np.isnan(numbers).any():
        if count == 1:
            raise refusal("Type one number, such as −1.5.")
        raise refusal("Type two numbers, such as 1, −2.5.")
    if np.abs(numbers).max() > MAX_COORDINATE:
        raise refusal("A coordinate can be at most {most:g} in size.", most=MAX_COORDINATE)
    return numbers


def put_point(session: Session, row: int | None, place: Array) -> None:
    """Without a row, it adds a point of the chosen class."""
    editor, places = session.editor, place[None, :]
    if row is None:
        editor.edit(lambda scene: edits.add_points(scene, places, editor.label))
    else:
        editor.edit(lambda scene: edits.move_points(scene, np.array([row]), places))


def point_commands(
    session: Session,
    open_field: Callable[[], None],
    has_table: Callable[[], bool],
    show_table: Callable[[bool], None],
) -> Iterator[Command]:
    yield from (
        Command(
            "type-point", tr("Type a point's coordinates"),
            tr("Put the selected point, or a new one, at an exact place. Enter does this too"),
            open_field, "Shift+P",
            enabled=lambda: not (session.has_board and session.editor.slide.is_text),
        ),
        Command(
            "table-of-points", tr("Table of the points"),
            tr("List the points, to read, change or copy"), lambda: show_table(not has_table()),
            "Ctrl+T", checked=has_table,
        ),
    )  # fmt: skip
