"""Ways of looking at a scene, which change no fit."""

from collections.abc import Iterator
from functools import partial

from linviz.text import tr
from linviz.ui.canvas.canvas import Canvas
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session

ZOOM = 0.8


def view_commands(session: Session, canvas: Canvas) -> Iterator[Command]:
    editor = session.editor

    def fit() -> None:
        framed = editor.view.framing(editor.scene.points)
        editor.look_at(limits=framed.limits, equal_aspect=framed.equal_aspect)

    def toggle_aspect() -> None:
        view = editor.view
        limits = view.framing(editor.scene.points).limits if view.equal_aspect else view.limits
        editor.look_at(equal_aspect=not view.equal_aspect, limits=limits)

    def snap() -> None:
        on = not editor.view.snap
        editor.look_at(snap=on, layers={**editor.view.layers, "grid": on})

    yield from (
        # Translate as zooming the view; no model is fitted.
        Command("fit", tr("Fit to the data"), tr("Zoom to show every point"), fit, "F", "fit"),
        Command("zoom-in", tr("Zoom in"), tr("Zoom in"), partial(canvas.zoom, ZOOM), "+ ="),
        Command("zoom-out", tr("Zoom out"), tr("Zoom out"), partial(canvas.zoom, 1 / ZOOM), "-"),
        Command(
            "equal-aspect", tr("Equal aspect"),
            tr("Use one scale on both axes, so that angles are true"), toggle_aspect,
            checked=lambda: editor.view.equal_aspect,
        ),
        Command(
            "snap", tr("Snap to whole numbers"),
            tr("Place points on the grid, for blackboard work"), snap, "N",
            checked=lambda: editor.view.snap,
        ),
        Command(
            # Translate "the class" in the tip as the students.
            "conceal", tr("Hide the answer"), tr("Hide the boundary, so that the class can guess"),
            lambda: editor.look_at(concealed=not editor.view.concealed), "H", "conceal",
            checked=lambda: editor.view.concealed,
        ),
        Command(
            "remove-probe", tr("Remove the probe"), tr("Take the probe off the plot"),
            lambda: editor.look_at(probe=None), "Shift+Q",
            enabled=lambda: editor.view.probe is not None,
        ),
    )  # fmt: skip
