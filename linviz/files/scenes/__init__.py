"""The `.linviz` file: a deck of scenes as readable, versioned JSON."""

from linviz.files.scenes.reader import parse_deck, read_deck
from linviz.files.scenes.room import check_room
from linviz.files.scenes.schema import MAX_SCENES, SUFFIX
from linviz.files.scenes.writer import PointsText, deck_bytes

__all__ = [
    "MAX_SCENES",
    "SUFFIX",
    "PointsText",
    "check_room",
    "deck_bytes",
    "parse_deck",
    "read_deck",
]
