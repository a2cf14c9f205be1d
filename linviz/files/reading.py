"""What every reader shares: a bounded read, checkpoints, and messages that name the place."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeVar

from linviz.errors import InputError, refusal
from linviz.jobs import tracked
from linviz.text import tr

T = TypeVar("T")

_BATCH = 250
_BLOCK = 1 << 20  # bytes; Windows really sets aside all the memory that one read asks for


def read_limited(path: Path, limit: int) -> bytes:
    """At most one byte more than the limit, since a pipe has no size to ask for."""
    try:
        with path.open("rb") as stream:
            content = io.BytesIO()
            while block := stream.read(min(_BLOCK, limit + 1 - content.tell())):
                content.write(block)
            return content.getvalue()
    except OSError as error:
        reason = error.strerror or error
        raise refusal("Cannot read {path}: {reason}.", path=path, reason=reason) from error


def paced(items: Sequence[T]) -> Iterator[T]:
    """Like `tracked`, for items so quick to handle that a checkpoint each would cost more."""
    starts = range(0, len(items), _BATCH)
    return chain.from_iterable(items[start : start + _BATCH] for start in tracked(starts))


@contextmanager
def naming(place: Path | str) -> Iterator[None]:
    """Put the place before the message of any InputError, and keep that to one line."""
    try:
        yield
    except InputError as error:
        messages = [str(error), error.in_window]
        if not isinstance(error.__cause__, OSError):  # whose message names the file already
            messages = [tr("{place}: {message}", place=place, message=each) for each in messages]
        message, error.in_window = (" ".join(each.splitlines()) for each in messages)
        error.args = (message,)
        raise
