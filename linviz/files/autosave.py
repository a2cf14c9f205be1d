"""The recovery file: a deck, and the file that the deck came from."""

import os
from collections.abc import Sequence
from pathlib import Path

import msgspec

from linviz.errors import refusal
from linviz.files.scenes import PointsText, deck_bytes, parse_deck
from linviz.files.scenes.reader import count_scenes
from linviz.files.versioned import decode_versioned
from linviz.scene.deck import Deck, FileVersion
from linviz.scene.slide import Slide

FORMAT, VERSION = "linviz-recovery", 1


class _Recovery(msgspec.Struct, omit_defaults=True):
    format: str
    version: int
    path: bytes | None  # a file's name need not be valid text
    deck: msgspec.Raw
    file_version: FileVersion | None = None
    showing_of: str | None = None  # for a showing, the name of the deck that it is a copy of


def recovery_bytes(
    slides: Sequence[Slide],
    index: int,
    path: Path | None,
    file_version: FileVersion | None = None,
    points: PointsText | None = None,
    showing_of: str | None = None,
) -> bytes:
    name = None if path is None else os.fsencode(path.absolute())
    # The deck goes in afterwards: copying a large one inside the encoder would stall the window.
    wrapper = msgspec.json.encode(
        _Recovery(FORMAT, VERSION, name, msgspec.Raw(b"{}"), file_version, showing_of)
    )
    start, _, end = wrapper.partition(b"{}")
    return b"".join([start, deck_bytes(slides, index, points), end])


def parse_recovery(content: bytes) -> Deck:
    stored, path = _unwrap(content)
    deck = parse_deck(bytes(stored.deck), path)
    deck.file_version = stored.file_version
    return deck


def recovery_outline(content: bytes) -> tuple[Path | None, int, str | None]:
    """The deck's file, its number of scenes and `showing_of`, without reading the points."""
    stored, path = _unwrap(content)
    return path, count_scenes(stored.deck), stored.showing_of


def _unwrap(content: bytes) -> tuple[_Recovery, Path | None]:
    stored = decode_versioned(content, _Recovery, FORMAT, VERSION, "recovery")
    if stored.path is not None and b"\0" in stored.path:
        raise refusal("The file is damaged: its path is not a file name.")
    return stored, Path(os.fsdecode(stored.path)) if stored.path else None
