"""Choosing models, and comparing them."""

from collections.abc import Iterator
from functools import partial

from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.scene import MAX_PANES
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session


def show_model(session: Session, model_id: str) -> None:
    """A model opens on its finished run."""
    if session.scene.panes[session.pane].model != model_id:
        session.edit(lambda scene: edits.choose_model(scene, session.pane, model_id), step=None)


def add_beside(session: Session, model_id: str) -> None:
    panes = len(session.scene.panes)
    session.edit(lambda scene: edits.add_pane(scene, model_id))
    if len(session.scene.panes) > panes:
        session.look_at(pane=panes)


def model_commands(session: Session) -> Iterator[Command]:
    def turn(by: int) -> None:
        ids = list(MODELS)
        show_model(
            session, ids[(ids.index(session.scene.panes[session.pane].model) + by) % len(ids)]
        )

    def pin() -> None:
        if session.figure.focus.has_answer:
            session.edit(lambda scene: edits.pin_ghost(scene, session.pane, session.view.step))
            if not session.notice:
                session.tell("The boundary is pinned; it stays, dashed, when you change something.")

    def comparing() -> bool:
        return len(session.scene.panes) > 1

    for model in MODELS.values():
        yield Command(
            f"beside-{model.id}", f"Add {model.title}", "Fit this model to the same points too",
            partial(add_beside, session, model.id),
            enabled=lambda: len(session.scene.panes) < MAX_PANES,
        )  # fmt: skip
    yield from (
        Command("next-model", "Next model", "Show the next model", partial(turn, 1), "M"),
        Command(
            "previous-model", "Previous model", "Go back a model", partial(turn, -1), "Shift+M"
        ),
        Command(
            "overlay", "Overlay the boundaries", "Draw the compared models on one plot",
            lambda: session.look_at(overlay=not session.view.overlay), "O",
            checked=lambda: session.view.overlay, enabled=comparing,
        ),
        Command(
            "remove-pane", "Remove this model", "Take the chosen model out of the comparison",
            lambda: session.edit(lambda scene: edits.remove_pane(scene, session.pane)),
            icon="remove", enabled=comparing,
        ),
        Command(
            "pin", "Pin the boundary", "Keep a ghost of the boundary, to compare with later", pin,
            "G", enabled=lambda: session.figure.focus.has_answer,
        ),
        Command(
            "unpin", "Clear pinned boundaries", "Remove the ghosts",
            lambda: session.edit(edits.clear_ghosts), "Shift+G",
            enabled=lambda: bool(session.scene.ghosts),
        ),
    )  # fmt: skip
