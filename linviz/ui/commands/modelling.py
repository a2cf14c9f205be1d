"""Choosing models, and comparing them."""

from collections.abc import Iterator
from functools import partial

from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.limits import MAX_PANES
from linviz.text import tr
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session


def show_model(session: Session, model_id: str) -> None:
    """A model opens on its finished run."""
    editor, pane = session.editor, session.editor.view.pane
    if editor.scene.panes[pane].model != model_id:
        editor.edit(lambda scene: edits.choose_model(scene, pane, model_id), step=None)


def add_beside(session: Session, model_id: str) -> None:
    panes = len(session.editor.scene.panes)
    session.editor.edit(lambda scene: edits.add_pane(scene, model_id))
    if len(session.editor.scene.panes) > panes:
        flat = session.editor.view.with_surface(panes, None)  # whatever pane was there before
        session.editor.look_at(pane=panes, surfaces=flat.surfaces)


def remove_pane(session: Session, number: int, **view: int) -> None:
    surfaces = session.editor.view.surfaces
    kept = surfaces[:number] + surfaces[number + 1 :]
    session.editor.edit(lambda scene: edits.remove_pane(scene, number), surfaces=kept, **view)


def model_commands(session: Session) -> Iterator[Command]:
    editor = session.editor

    def turn(by: int) -> None:
        ids = list(MODELS)
        shown = ids.index(editor.scene.model(editor.view.pane).id)
        show_model(session, ids[(shown + by) % len(ids)])

    def pin() -> None:
        if session.figure.focus.has_answer:
            editor.edit(lambda scene: edits.pin_ghost(scene, editor.view.pane, editor.view.step))
            if not session.notices.current:
                session.notices.tell(
                    tr("The boundary is pinned; it stays, dashed, when you change something.")
                )

    def can_pin() -> bool:
        return session.figure.focus.has_answer and session.fitter.is_current

    def comparing() -> bool:
        return len(editor.scene.panes) > 1

    for model in MODELS.values():
        yield Command(
            f"beside-{model.id}", tr("Add {model}", model=model.title),
            tr("Fit this model too, beside the one on show"),
            partial(add_beside, session, model.id),
            enabled=lambda: len(editor.scene.panes) < MAX_PANES,
        )  # fmt: skip
    yield from (
        Command(
            "refit", tr("Fit again"), tr("Take up the fit that was stopped"), session.fitter.resume,
            enabled=lambda: session.fitter.is_stopped,
        ),
        Command("next-model", tr("Next model"), tr("Show the next model"), partial(turn, 1), "M"),
        Command(
            "previous-model", tr("Previous model"), tr("Go back a model"), partial(turn, -1),
            "Shift+M",
        ),
        Command(
            "overlay", tr("Overlay the boundaries"), tr("Draw the compared models on one plot"),
            lambda: editor.look_at(overlay=not editor.view.overlay), "O",
            checked=lambda: editor.view.overlay, enabled=comparing,
        ),
        Command(
            "remove-pane", tr("Remove this model"),
            tr("Take the chosen model out of the comparison"),
            lambda: remove_pane(session, editor.view.pane), icon="remove", enabled=comparing,
        ),
        Command(
            "pin", tr("Pin the boundary"),
            tr("Keep a ghost of the boundary, to compare with later"), pin, "G", enabled=can_pin,
        ),
        Command(
            "unpin", tr("Clear pinned boundaries"), tr("Remove the ghosts"),
            lambda: editor.edit(edits.clear_ghosts), "Shift+G",
            enabled=lambda: bool(editor.scene.ghosts),
        ),
    )  # fmt: skip
