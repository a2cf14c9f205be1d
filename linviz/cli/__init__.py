"""The `linviz` command."""

import atexit
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from linviz.cli.importing import without_collecting

with without_collecting():
    from linviz.cli.outputs import emit
    from linviz.cli.parser import asks_for_window, parse
    from linviz.errors import InputError
    from linviz.jobs import stop_all

LAST_WAIT = 0.2  # seconds
BAD_INPUT, INTERRUPTED = 2, 130


def _print_refusal(error: InputError) -> None:
    print("linviz:", *str(error).splitlines(), file=sys.stderr)


def main(
    argv: Sequence[str] | None = None, refuse: Callable[[InputError], None] = _print_refusal
) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run(sys.argv[1:] if argv is None else argv)
        emit("")  # whatever --help left in the buffer
    except InputError as error:
        refuse(error)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    if argv is None:  # the process is ours to end
        atexit.register(_leave_jobs_behind)
    return 0


def main_from_icon() -> int:
    """The same, for a launcher that has no console to print a refusal in."""
    return main(refuse=_show_refusal)


def _show_refusal(error: InputError) -> None:
    _print_refusal(error)
    if asks_for_window(sys.argv[1:]):  # a box would hold up a script that runs a command
        with suppress(InputError):  # what was refused may be Qt itself, or the display
            from linviz.ui.launch import show_refusal

            show_refusal(error.in_window)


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
