"""Writing a scene's beats."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from linviz.figures.plot import available_layers, is_on
from linviz.scene import beat_edits
from linviz.scene.slide import Slide
from linviz.text import tr
from linviz.ui.commands.registry import Command
from linviz.ui.state.session import Session


def rewrite(session: Session, change: Callable[[Slide], Slide]) -> None:
    """One step to undo."""
    session.editor.finish()
    session.playback.leave_beat()
    session.editor.revise(change(session.editor.slide))


def beat_commands(session: Session, write: Callable[[], None]) -> Iterator[Command]:
    """`write` puts the cursor in the text of the beat on show."""
    editor = session.editor

    def with_layers_kept(slide: Slide) -> Slide:
        """A scene with beats shows no layer unasked, so its first beat asks for those on show."""
        snapshot = session.figure.focus
        shown = (each for each in available_layers(snapshot) if is_on(snapshot, each))
        layers = {layer.key: True for layer in shown if not layer.is_guess}
        return replace(slide, view=replace(slide.view, layers=layers | slide.view.layers))

    def record() -> None:
        rewrite(session, lambda s: beat_edits.record(s if s.beats else with_layers_kept(s)))
        write()

    def delete() -> None:
        rewrite(session, beat_edits.delete)
        session.notices.tell(tr("The beat was deleted."), offer="undo")

    def move(by: int) -> None:
        rewrite(session, partial(beat_edits.move, by=by))

    def has_beats() -> bool:
        return editor.slide.number > 0

    yield from (
        Command(
            "add-beat", tr("Add a beat"),
            tr("Make the changes since the last beat into the next one"), record, "K", "add",
            enabled=lambda: not session.showing.presenting,
        ),
        Command(
            "write-beat", tr("Write the beat"), tr("Change what this beat says"), write, "Shift+K",
            enabled=lambda: has_beats() and not session.showing.presenting,
        ),
        Command(
            "record-beat", tr("Record the beat again"),
            tr("Make this beat lead to the picture on show"),
            partial(rewrite, session, beat_edits.record_again), "Ctrl+Shift+K", "record",
            enabled=has_beats,
        ),
        Command(
            "duplicate-beat", tr("Duplicate the beat"), tr("Put a copy of this beat after it"),
            partial(rewrite, session, beat_edits.duplicate), icon="duplicate", enabled=has_beats,
        ),
        Command(
            "beat-up", tr("Move the beat up"), tr("Move this beat earlier"), partial(move, -1),
            "Alt+Up", "up", enabled=lambda: editor.slide.number > 1,
        ),
        Command(
            "beat-down", tr("Move the beat down"), tr("Move this beat later"), partial(move, 1),
            "Alt+Down", "down", enabled=lambda: editor.slide.number < len(editor.slide.beats),
        ),
        Command(
            "delete-beat", tr("Delete the beat"), tr("Take this beat out, with what it changes"),
            delete, icon="delete", enabled=has_beats,
        ),
    )  # fmt: skip
