"""Moving the playhead."""

from collections.abc import Iterator
from functools import partial

from linviz.text import tr
from linviz.ui.commands.registry import Command
from linviz.ui.state.playback import SPEEDS, Playback


def playback_commands(playback: Playback) -> Iterator[Command]:
    first = partial(playback.go_to, 0)
    yield from (
        Command(
            "first", tr("First step"), tr("Go to the start of the run"), first, "Home", "first",
        ),
        Command(
            "back", tr("Step back"), tr("Go back one step"), playback.back, "Shift+Left", "back",
        ),
        Command(
            "play", tr("Play or pause"), tr("Play, or pause"), playback.toggle, "Space", "play",
        ),
        Command(
            "forward", tr("Step forward"), tr("Take one step"), playback.forward, "Shift+Right",
            "forward",
        ),
        Command(
            "last", tr("Last step"), tr("Go to the finished run"), playback.last, "End", "last",
        ),
    )  # fmt: skip
    for speed in SPEEDS:
        tip = tr("Play at this speed")
        yield Command(f"speed-{speed:g}", f"{speed:g}×", tip, partial(playback.set_speed, speed))
