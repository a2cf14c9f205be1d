"""JSON files that state their format and version."""

import codecs
import re
from contextlib import suppress
from typing import Protocol, TypeVar

import msgspec

from linviz.errors import InputError, refusal
from linviz.text import message, tr


class _Versioned(Protocol):
    format: str
    version: int


T = TypeVar("T")
V = TypeVar("V", bound=_Versioned)

DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
LONGEST_REASON = 200
_FOREIGN = {
    "scene": (
        message("This is not a linviz scene file: it is empty."),
        message("This is not a linviz scene file: it is not UTF-8 JSON."),
        message('This is not a linviz scene file: its "format" is not "linviz-scenes".'),
    ),
    "recovery": (
        message("This is not a linviz recovery file: it is empty."),
        message("This is not a linviz recovery file: it is not UTF-8 JSON."),
        message('This is not a linviz recovery file: its "format" is not "linviz-recovery".'),
    ),
}


class _Header(msgspec.Struct):
    # Raw, because a huge list in their place would take long to build.
    format: msgspec.Raw = msgspec.Raw()
    version: msgspec.Raw = msgspec.Raw()


def decode_versioned(content: bytes, kind: type[V], name: str, version: int, noun: str) -> V:
    content = content.removeprefix(codecs.BOM_UTF8)
    empty, not_json, other_format = map(tr, _FOREIGN[noun])
    if not re.match(rb"\s*+\{", content):
        raise InputError(not_json if content.strip() else empty)

    def check(found_name: str | None, found: int | None) -> None:
        if found_name != name:
            raise InputError(other_format)
        if found is None or found < 1:
            raise refusal('The file is damaged: its "version" is not a whole number from 1.')
        if found > version:
            raise refusal(
                "The file is from a newer linviz (format version {found}; "
                "this one reads up to {version}); update linviz to open it.",
                found=found,
                version=version,
            )

    try:
        stored = decode(content, kind)
    except InputError:  # a newer or a foreign file must not be called damaged
        header = decode(content, _Header)
        check(_value(header.format, str), _value(header.version, int))
        raise
    check(stored.format, stored.version)
    return stored


def decode(content: bytes | msgspec.Raw, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(content, type=kind)
    except DAMAGE as error:
        raise refusal("The file is damaged: {reason}.", reason=reason(error)) from None


def reason(error: Exception) -> str:
    return " ".join(str(error)[:LONGEST_REASON].split())


def _value(raw: msgspec.Raw, kind: type[T]) -> T | None:
    with suppress(InputError):
        return decode(raw, kind)
    return None
