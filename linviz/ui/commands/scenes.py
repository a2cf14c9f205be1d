"""Moving among the scenes of the deck, and arranging them."""

from collections.abc import Callable, Iterator
from functools import partial

from linviz.scene.deck import Deck
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.text import message, tr
from linviz.ui.commands.registry import Command
from linviz.ui.state.clicker import Clicker
from linviz.ui.state.detours import Detours
from linviz.ui.state.session import Session


def insert_slide(session: Session, slide: Slide) -> None:
    """After the one on show."""
    session.editor.rearrange(lambda deck: deck.insert(slide), adding=slide)


def deck_commands(session: Session, clicker: Clicker) -> Iterator[Command]:
    editor, tell = session.editor, session.notices.tell

    def is_presenting() -> bool:
        return session.showing.presenting

    def add() -> None:
        editor.finish()
        insert_slide(session, Slide(editor.scene, editor.view))
        text = message("Scene {number} starts as a copy of the one before it.")
        tell(tr(text, number=editor.deck.index + 1))

    def move(by: int) -> None:
        editor.rearrange(lambda deck: deck.move(by))

    def reset() -> None:
        editor.finish()
        session.playback.abandon()
        slide = editor.deck.history.reset()
        editor.revise(slide, viewed=vars(editor.view))
        if editor.slide is slide:  # or there was no room for it
            offer = "undo" if editor.can_travel(backwards=True) else ""
            saved = tr("The scene is back as it was saved, and keeps its words.")
            tell(tr("The scene is back as prepared.") if is_presenting() else saved, offer=offer)

    def delete() -> None:
        editor.rearrange(Deck.delete)
        tell(tr("The scene was deleted."), offer="undo")

    def restore() -> None:
        editor.rearrange(Deck.restore, adding=editor.deck.deleted[-1][1].now)

    yield from (
        Command(
            "next", tr("Next"), tr("Go on to the next beat, step or scene"), clicker.next, "PgDown",
            "forward",
        ),
        Command(
            "previous", tr("Back"), tr("Go back a beat, a step or a scene"), clicker.previous,
            "PgUp", "back",
        ),
        Command(
            "right", tr("Next beat or step"), tr("Take a beat, or a step"), clicker.right, "Right",
        ),
        Command(
            "left", tr("Back a beat or step"), tr("Take back a beat or a step"), clicker.left,
            "Left",
        ),
        Command(
            "down", tr("Next"), tr("For a clicker"), clicker.next, "Down", enabled=is_presenting,
        ),
        Command(
            "up", tr("Back"), tr("For a clicker"), clicker.previous, "Up", enabled=is_presenting,
        ),
        Command(
            "next-scene", tr("Next scene"), tr("Skip the rest of the run"),
            partial(clicker.turn, 1), "] Ctrl+PgDown",
        ),
        Command(
            "previous-scene", tr("Previous scene"), tr("Go to the scene before"),
            partial(clicker.turn, -1), "[ Ctrl+PgUp",
        ),
        Command(
            "first-scene", tr("First scene"), tr("Go to the start of the deck"),
            partial(editor.show_slide, 0), "Ctrl+Home",
        ),
        Command(
            "add-scene", tr("Add a scene"),
            tr("Keep this scene in the deck, and go on with a copy"), add, "Ctrl+D", "add",
        ),
        Command(
            "empty-scene", tr("Add an empty scene"), tr("Go on with a scene that has no points"),
            lambda: insert_slide(session, Slide(Scene.empty())),
        ),
        Command(
            "scene-up", tr("Move the scene up"), tr("Move this scene earlier"), partial(move, -1),
            icon="up", enabled=lambda: editor.deck.index > 0,
        ),
        Command(
            "scene-down", tr("Move the scene down"), tr("Move this scene later"), partial(move, 1),
            icon="down", enabled=lambda: editor.deck.index < len(editor.deck) - 1,
        ),
        Command(
            "reset-scene", tr("Reset the scene"),
            tr("Put this scene back as it was saved, keeping its words"), reset, "Ctrl+R", "reset",
        ),
        Command(
            "reset-shown", tr("Reset the scene"), tr("Put this scene back as it was prepared"),
            reset, "0", enabled=is_presenting,
        ),
        Command(
            "delete-scene", tr("Delete the scene"), tr("Take this scene out of the deck"),
            delete, icon="delete", enabled=lambda: len(editor.deck) > 1,
        ),
        Command(
            "restore-scene", tr("Restore a deleted scene"),
            tr("Put back the scene that was deleted last"), restore,
            enabled=lambda: bool(editor.deck.deleted),
        ),
    )  # fmt: skip


def jump_commands(detours: Detours, open_overview: Callable[[], None]) -> Iterator[Command]:
    yield from (
        Command(
            "jump", tr("Jump…"), tr("See every scene and lesson, and go to one"), open_overview,
            "J", "jump",
        ),
        Command(
            "come-back", tr("Come back"),
            tr("Return from a jump, or else put this beat back as it was prepared"),
            detours.come_back, "U", enabled=lambda: bool(detours.last) or detours.has_strayed,
        ),
    )  # fmt: skip
