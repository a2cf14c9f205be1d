"""Refuses an oversized part of a deck before it is decoded.

msgspec checks a list's length only once it has built the list, which can take gigabytes. So the
parts are first taken as raw text, and of a list only its first entries, skipping all the rest.
"""

import re
from typing import Any

from msgspec import Raw, Struct, defstruct, structs

from linviz.errors import refusal
from linviz.files.scenes import schema
from linviz.files.versioned import decode
from linviz.files.wording import quoted
from linviz.scene.ink import MOST_STROKES
from linviz.scene.limits import MAX_BEATS, MAX_CLASSES, MAX_PANES, MAX_POINTS
from linviz.scene.scene import MAX_GHOSTS

_ABSENT = Raw()
_KEY = re.compile(rb'"(\w{1,40})"\s*:')


def _up_to(most: int) -> Any:
    """A type for a list, with room for one entry too many."""
    fields = [(f"entry{number}", Raw, _ABSENT) for number in range(most + 1)]
    return defstruct("Entries", fields, array_like=True)


_Scenes: Any = _up_to(schema.MAX_SCENES)
_Classes: Any = _up_to(MAX_CLASSES)
_Panes: Any = _up_to(MAX_PANES)
_Ghosts: Any = _up_to(MAX_GHOSTS)
_Beats: Any = _up_to(MAX_BEATS)
_Strokes: Any = _up_to(MOST_STROKES)


class Outline(schema.StoredDeck, kw_only=True):
    """A StoredDeck whose scenes are still text."""

    scenes: _Scenes


class _Parts(Struct):
    """Those of a scene, a beat or a pinned boundary that could hold any number of values."""

    classes: _Classes | None = None
    panes: _Panes | None = None
    ghosts: _Ghosts | None = None
    beats: _Beats | None = None
    ink: _Strokes | None = None
    set: Raw = _ABSENT
    remove: Raw = _ABSENT
    pane: Raw = _ABSENT
    shared: Raw = _ABSENT
    view: Raw = _ABSENT
    truth: Raw = _ABSENT
    measurements: Raw = _ABSENT
    projection: Raw = _ABSENT


def entries(first: Struct | None, key: str) -> list[Raw]:
    *allowed, extra = structs.astuple(first) if first else [_ABSENT]
    if extra:
        raise refusal(
            '"{key}" has more entries than the limit of {most:,}.', key=key, most=len(allowed)
        )
    return [entry for entry in allowed if entry]


def check_scene(raw: Raw, inner: tuple[str, ...] = ("beats", "ghosts")) -> None:
    """`inner` names the lists in it whose entries have such parts too."""
    if len(raw) <= schema.MAX_PART_BYTES:
        return
    parts = decode(raw, _Parts)
    entries(parts.classes, "classes")
    for key in ("panes", "ink"):
        for entry in entries(getattr(parts, key), key):
            _check_bytes(entry, key)
    for key in ("pane", "shared", "set", "view", "truth", "measurements", "projection"):
        _check_bytes(getattr(parts, key), key)
    if bytes(parts.remove).count(b",") >= MAX_POINTS:
        raise refusal("There are more points than the limit of {most:,}.", most=MAX_POINTS)
    for position, key in enumerate(inner, start=1):
        for entry in entries(getattr(parts, key), key):
            check_scene(entry, inner[position:])


def _check_bytes(raw: Raw, part: str) -> None:
    if len(raw) > schema.MAX_PART_BYTES:
        keys = _KEY.findall(memoryview(raw)[: schema.MAX_PART_BYTES])
        raise refusal(
            '"{part}" passes the limit of {kb:,} kB for settings, at {key}.',
            part=part,
            kb=schema.MAX_PART_BYTES // 1000,
            key=quoted(keys[-1].decode() if keys else part),
        )
