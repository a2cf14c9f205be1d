"""What every reader shares: a bounded read, and messages that say where the trouble is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from linviz.errors import InputError


def read_limited(path: Path, limit: int) -> bytes:
    """At most one byte more than the limit, since a pipe has no size to ask for."""
    try:
        with path.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


@contextmanager
def naming(place: Path | str) -> Iterator[None]:
    """Put the place before the message of any InputError, and keep that to one line."""
    try:
        yield
    except InputError as error:
        start = "" if isinstance(error.__cause__, OSError) else f"{place}: "  # named already
        error.args = (" ".join(f"{start}{error}".splitlines()),)
        error.in_window = " ".join(f"{start}{error.in_window}".splitlines())
        raise
