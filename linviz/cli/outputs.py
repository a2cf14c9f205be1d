"""Where results go: OUT, standard output, and notes on standard error."""

import errno
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from linviz.errors import refusal
from linviz.jobs import Job
from linviz.text import tr

PATIENCE = 2.0  # seconds


def output_suffix(arguments: Namespace, suffixes: Sequence[str]) -> str:
    """Checks OUT before any work is done."""
    output: Path = arguments.output
    if output.suffix.lower() not in suffixes:
        if len(suffixes) == 1:
            raise refusal(
                "Cannot write {path}: its name must end in {suffix}.",
                path=output,
                suffix=suffixes[0],
            )
        raise refusal(
            "Cannot write {path}: its name must end in {others} or {last}.",
            path=output,
            others=", ".join(suffixes[:-1]),
            last=suffixes[-1],
        )
    for source in filter(None, [arguments.file, getattr(arguments, "predict", None)]):
        if _same_file(source, output):
            raise refusal("Cannot write {path}: it is an input; choose another name.", path=output)
    return output.suffix.lower()


def emit(text: str) -> None:
    """A closed pipe only means that the reader has seen enough."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Otherwise Python tries again on exit, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for it
            raise refusal("Cannot write the output: {reason}.", reason=error.strerror) from error


def emit_json(text: str) -> None:
    """In ASCII, since Windows PowerShell reads a program's output in the local code page."""
    emit(re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], text))


def report(notes: Sequence[str]) -> None:
    for note in notes:
        print(tr("note: {note}", note=note), file=sys.stderr)


def with_progress(work: Callable[[], None]) -> None:
    """A line on standard error for each further tenth, once it has taken a moment."""
    job, shown = Job(work), -1
    try:
        while not job.wait(PATIENCE):
            if (tenths := int(10 * job.progress)) > shown:
                shown = tenths
                print(tr("Exporting… {share:.0%}", share=tenths / 10), file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        job.cancel()
        job.wait()
        raise
    job.result()


def _same_file(first: str | Path, second: Path) -> bool:
    try:
        return second.samefile(first)
    except OSError:  # reading or writing will name the cause, if there is one
        return False
