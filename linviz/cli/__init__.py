"""The `linviz` command."""

import atexit
import io
import os
import sys
from collections.abc import Sequence

from linviz.cli.outputs import emit
from linviz.cli.parser import parse
from linviz.errors import InputError
from linviz.jobs import stop_all

LAST_WAIT = 0.2  # seconds
BAD_INPUT, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run(sys.argv[1:] if argv is None else argv)
        emit("")  # whatever --help left in the buffer
    except InputError as error:
        print("linviz:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    if argv is None:  # the process is ours to end
        atexit.register(_leave_jobs_behind)
    return 0


def _leave_jobs_behind() -> None:
    """A linear programme cannot be stopped, and may take seconds. All files are written by now."""
    if not stop_all(LAST_WAIT):
        os._exit(0)


def _run(argv: Sequence[str]) -> None:
    try:
        arguments = parse(argv)
    except SystemExit:  # after --help or --version
        return
    arguments.run(arguments)
