"""Tilting a plot into three dimensions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from linviz.errors import refusal
from linviz.figures.explanation import linked_charts
from linviz.figures.surface.panes import shown_surface, surface_options, turn_of
from linviz.scene import edits
from linviz.scene.limits import MAX_PANES
from linviz.scene.twins import twins
from linviz.scene.view import View
from linviz.text import message, tr
from linviz.ui.commands.modelling import remove_pane
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session

TITLES = {
    "posterior": (
        message("Posterior surface"),
        message("Show the sigmoid or the softmax over the plane, in 3D"),
    ),
    "density": (message("Density surface"), message("Show a generative model's bells, in 3D")),
    "scores": (message("Score surface"), message("Show y(x) as a plane through the floor, in 3D")),
}


def surface_commands(session: Session) -> Iterator[Command]:
    editor = session.editor

    def options() -> list[str]:
        return surface_options(session.figure.focus.outcome)

    def shown() -> str | None:
        kind = editor.view.surface(editor.view.pane)
        return kind and shown_surface(session.figure.focus.outcome, kind)

    def tilted(pane: int, kind: str | None) -> View:
        """The side is settled now, or a drag in another pane could swing the surface round."""
        view = editor.view.with_surface(pane, kind)
        if not kind or (view.turn and (any(editor.view.surfaces) or view.tilted_chart)):
            return view
        snapshot = replace(session.figure.focus, view=replace(view, turn=None))
        return replace(view, turn=turn_of(snapshot))

    def tilt(kind: str | None = None) -> None:
        is_shown = shown() is not None and kind in (None, shown())
        view = tilted(editor.view.pane, None if is_shown else kind or options()[0])
        session.glide_to(surfaces=view.surfaces, turn=view.turn)

    def has_twin() -> bool:
        return any(editor.view.pane in pair for pair in twins(editor.scene, editor.view))

    def beside() -> None:
        pane, count = editor.view.pane, len(editor.scene.panes)
        for flat, twin in twins(editor.scene, editor.view):
            if pane in (flat, twin):
                remove_pane(session, twin, pane=flat - (flat > twin))
                return
        editor.edit(lambda scene: edits.copy_pane(scene, pane))
        if len(editor.scene.panes) > count:
            editor.look_at(surfaces=editor.view.with_surface(count, None).surfaces)
            view = tilted(count, options()[0])
            session.glide_to(surfaces=view.surfaces, turn=view.turn, overlay=False)

    def tilt_error() -> None:
        charts = [key for key, each in linked_charts(session.figure.focus).items() if each.can_tilt]
        if not charts:
            raise refusal("Only a model that is trained step by step has an error surface.")
        is_shown = editor.view.tilted_chart and editor.view.enlarged == charts[0]
        editor.look_at(enlarged=charts[0], tilted_chart=is_shown)
        turn = editor.view.turn if is_shown or any(editor.view.surfaces) else None
        session.glide_to(tilted_chart=not is_shown, turn=turn)

    yield Command(
        "tilt", tr("Tilt into 3D"),
        tr("What does it look like over the plane? Show a surface, and drag to turn it"), tilt, "Z",
        checked=lambda: shown() is not None,
    )  # fmt: skip
    yield Command(
        "tilt-beside", tr("Surface beside the plot"),
        tr("Show this model in 3D too, following every change"), beside, "Shift+Z",
        checked=has_twin, enabled=lambda: len(editor.scene.panes) < MAX_PANES or has_twin(),
    )  # fmt: skip
    for kind, (title, tip) in TITLES.items():
        yield Command(
            f"surface-{kind}", tr(title), tr(tip), partial(tilt, kind),
            checked=lambda kind=kind: shown() == kind,  # type: ignore[misc]
            enabled=lambda kind=kind: kind in options(),  # type: ignore[misc]
        )  # fmt: skip
    yield Command(
        "surface-error", tr("Error surface"),
        tr("Show the error over the weights in 3D, with the run's path on it"), tilt_error,
        checked=lambda: editor.view.tilted_chart and editor.view.enlarged is not None,
    )  # fmt: skip
