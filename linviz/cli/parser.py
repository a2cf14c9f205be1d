"""The commands and their options."""

import argparse
import csv
import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from linviz.cli import commands
from linviz.cli.homework import export_homework
from linviz.cli.outputs import emit
from linviz.errors import InputError, refusal
from linviz.models import DEFAULT_MODEL
from linviz.scene.measurements import PROJECTIONS
from linviz.scene.view import SURFACES
from linviz.text import ENGLISH, language_codes, message, speak, tr

COMMANDS = ("fit", "render", "export", "list")
FILE_HELP = message("a table, a .linviz scene file, lesson:ID, or lesson:lecture-1")
COMMANDS_HELP = message("""commands, each with its own --help:
  linviz fit FILE                 print the fitted weights as JSON
  linviz render FILE -o OUT       draw the plot as PNG, SVG, PDF or GIF
  linviz export KIND FILE -o OUT  write points, run, frames, script, handout or homework
  linviz list KIND                print the models, lessons or quantities

examples:
  linviz iris.csv --model fisher
  linviz fit exams.txt --set penalty=0""")
HOMEWORK_MODEL_HELP = message("see below (for invented points: perceptron)")
HOMEWORK_HELP = message("""\
Without FILE, points are invented that can be worked by hand. --model is then
`manual`, `least-squares`, `fisher`, `perceptron`, `gaussian`, `naive-bayes` or `logistic`.
With FILE, each of its scenes becomes an exercise, on any model; a table needs --model.

examples:
  linviz export homework --model fisher --count 3 -o week-2
  linviz export homework lecture.linviz --scene 4 -o week-3""")

Run = Callable[[argparse.Namespace], None]


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation would stop working as soon as a similar option was added.
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)
        # So that `--classes -1,1` is a value, like a plain negative number.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise refusal("{problem}; see `{command} --help`.", problem=message, command=self.prog)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        emit(f"linviz {version('linviz')}\n")
        parser.exit()


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The result's `run` carries the command out. The language comes first, for all messages."""
    speak(ENGLISH)
    chosen, argv = _language_parser().parse_known_args(argv)
    if chosen.language is not None and chosen.language not in language_codes():
        text = message("--language is one of {codes}, not '{given:.40}'.")
        raise refusal(text, codes=", ".join(language_codes()), given=chosen.language)
    speak(chosen.language or ENGLISH)
    parser = _command_parser() if argv and argv[0] in COMMANDS else _window_parser()
    return parser.parse_args(argv, chosen)


def _language_parser() -> _Parser:
    parser = _Parser(prog="linviz", add_help=False)
    _add_language(parser)
    return parser


def _add_language(parser: _Parser, default: str | None = None) -> None:
    # Translate as the help of --language, which reads on from it: "[the language] of all that…".
    summary = tr("of all that is written, such as ko or en")
    parser.add_argument("--language", metavar="CODE", default=default, help=summary)


def asks_for_window(argv: Sequence[str]) -> bool:
    with suppress(InputError):
        argv = _language_parser().parse_known_args(argv)[1]
    return not argv or argv[0] not in COMMANDS


def _window_parser() -> _Parser:
    parser = _Parser(
        prog="linviz",
        description=tr("Open the playground for linear classifiers, on FILE or on a ready scene."),
        epilog=tr(COMMANDS_HELP),
    )
    parser.add_argument(
        "--version", action=_Version, nargs=0, help=tr("print the version and exit")
    )
    _add_source(parser, optional=True)
    _add_language(parser)
    parser.set_defaults(run=commands.show)
    return parser


def _command_parser() -> _Parser:
    parser = _Parser(prog="linviz")
    top = parser.add_subparsers(required=True)

    fit = _command(top, "fit", commands.fit, tr("Fit a model and print its weights as JSON."))
    _add_source(fit)
    _add_step(fit)
    fit.add_argument(
        "--predict", type=Path, metavar="FILE", help=tr("a table of points to classify")
    )
    _add_output(fit, tr("write a .json, .csv, .npz or .py file instead"), required=False)

    render = _command(top, "render", commands.render, tr("Draw the plot; it needs no display."))
    _add_source(render)
    _add_picture(render)
    _add_output(
        render, tr("a .png, .svg, .pdf or .gif file; a deck gives a PDF page for each scene")
    )

    _add_exports(top.add_parser("export", description=tr("Write hand-outs and data.")))

    listing = _command(top, "list", commands.list_ids, tr("Print ids and titles, one to a line."))
    listing.add_argument("what", choices=("models", "lessons", "quantities"))
    listing.add_argument("--model", metavar="ID", help=tr("whose quantities to print"))
    return parser


def _add_exports(export: _Parser) -> None:
    kinds = export.add_subparsers(required=True)

    points = _command(kinds, "points", commands.export_points, tr("Write the points as CSV."))
    _add_source(points)
    _add_output(points, tr("a .csv file"))

    run = _command(kinds, "run", commands.export_run, tr("Write the training run as a table."))
    _add_source(run)
    _add_output(run, tr("a .csv or .tex file"))

    frames = _command(
        kinds, "frames", commands.export_frames, tr("Draw the run as numbered pictures.")
    )
    _add_source(frames)
    _add_picture(frames)
    _add_output(frames, tr("a folder"))

    handout = _command(
        kinds, "handout", commands.export_handout, tr("Write a deck as study notes.")
    )
    _add_source(handout)
    handout.add_argument(
        "--notes", action="store_true", help=tr("include the lecturer's own notes")
    )
    handout.add_argument("--slides", action="store_true", help=tr("a 16:9 PDF page for each beat"))
    _add_output(
        handout, tr("a .html, .pdf or .md file; the last has a folder of pictures beside it")
    )

    script = _command(
        kinds, "script", commands.export_script, tr("Write a standalone numpy script.")
    )
    _add_source(script)
    _add_step(script)
    _add_output(script, tr("a .py file"))

    pack = _command(kinds, "homework", export_homework, tr("Write exercises, and their keys."))
    pack.epilog = tr(HOMEWORK_HELP)
    _add_source(pack, optional=True, usual=tr(HOMEWORK_MODEL_HELP))
    _add_count(pack, "--count", tr("how many exercises (default 5)"))
    _add_count(pack, "--points", tr("in each (default 4 to 8, by model)"))
    pack.add_argument(
        "--updates", type=_range, metavar="A-B", help=tr("of the perceptron, in each (default 3-6)")
    )
    _add_count(pack, "--seed", tr("of the first exercise (default 0)"))
    _add_output(pack, tr("a folder, which gets exercises.pdf, keys.pdf, exercises/ and keys/"))


def _command(group: Any, name: str, run: Run, summary: str) -> _Parser:
    parser = group.add_parser(name, help=summary, description=summary)
    _add_language(parser, argparse.SUPPRESS)  # for --help; it has been read already
    parser.set_defaults(run=run)
    return parser


def _add_source(parser: _Parser, optional: bool = False, usual: str = "") -> None:
    parser.add_argument("file", nargs="?" if optional else None, metavar="FILE", help=tr(FILE_HELP))
    _add_count(parser, "--scene", tr("which scene of a deck, from 1"))
    _add_count(parser, "--beat", tr("which beat of the scene, from 1"))
    # Translate as a heading over options.
    model = parser.add_argument_group(tr("model"))
    model.add_argument(
        "--model",
        metavar="ID",
        help=usual or tr("see `linviz list models` (for a table: {model})", model=DEFAULT_MODEL),
    )
    model.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help=tr("a setting of the model; may be repeated"),
    )
    table = parser.add_argument_group(tr("table"), tr("A column is a name, or a number from 1."))
    table.add_argument("--x", metavar="COLUMN", help=tr("the horizontal axis"))
    table.add_argument("--y", metavar="COLUMN", help=tr("the vertical axis"))
    table.add_argument("--label", metavar="COLUMN", help=tr("each point's class"))
    table.add_argument(
        "--classes", type=_names, metavar="A,B", help=tr("pick and order the classes")
    )
    table.add_argument(
        "--project",
        choices=PROJECTIONS,
        help=tr("make the two axes from all the measurement columns"),
    )
    table.add_argument(
        "--measurements",
        type=_names,
        metavar="A,B,C",
        help=tr("the columns to project, if not all"),
    )
    table.add_argument("--encoding", metavar="NAME", help=tr("of the text, such as cp1251"))


def _add_count(parser: _Parser, flag: str, summary: str) -> None:
    parser.add_argument(flag, type=_whole, metavar="N", help=summary)


def _add_step(parser: _Parser) -> None:
    _add_count(parser, "--step", tr("the run after N steps"))


def _add_picture(parser: _Parser) -> None:
    _add_step(parser)
    parser.add_argument(
        "--size", type=_size, metavar="WxH", help=tr("in pixels, such as 1920x1080")
    )
    parser.add_argument(
        "--explanation", action="store_true", help=tr("draw it, or the board, beside the plot")
    )
    parser.add_argument(
        "--surface",
        choices=SURFACES,
        metavar="KIND",
        help=tr("in 3D: {kinds}", kinds=", ".join(SURFACES)),
    )


def _add_output(parser: _Parser, summary: str, required: bool = True) -> None:
    parser.add_argument(
        "-o", "--output", type=_path, required=required, metavar="OUT", help=summary
    )


def _whole(text: str) -> int:
    if match := _matched(r"\d{1,15}", text):
        return int(match[0])
    raise ArgumentTypeError(tr("expected a whole number of 0 or more, not '{text:.40}'", text=text))


def _size(text: str) -> tuple[int, int]:
    if match := _matched(r"(\d{1,9})[xX×](\d{1,9})", text):
        return int(match[1]), int(match[2])
    raise ArgumentTypeError(
        tr("expected WIDTHxHEIGHT, such as 1920x1080, not '{text:.40}'", text=text)
    )


def _range(text: str) -> tuple[int, int]:
    if match := _matched(r"(\d{1,9})(?:(?:[-–,:]|\.\.)(\d{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise ArgumentTypeError(tr("expected a range such as 3-6, not '{text:.40}'", text=text))


def _setting(text: str) -> tuple[str, str]:
    if match := _matched(r"([^=]+?)\s*=(.*)", text):
        return match[1], match[2]
    raise ArgumentTypeError(tr("expected KEY=VALUE, not '{text:.40}'", text=text))


def _names(text: str) -> list[str]:
    """As in CSV, a name with a comma goes in double quotes."""
    if match := _matched(r"[^\r\n]+", text):
        return next(csv.reader([match[0]], skipinitialspace=True))
    raise ArgumentTypeError(tr("expected names with commas between, not '{text:.40}'", text=text))


def _path(text: str) -> Path:
    if text.strip():  # an empty one would mean the current folder
        return Path(text)
    raise ArgumentTypeError(tr("expected a name, not '{text:.40}'", text=text))


def _matched(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text.strip(), re.ASCII | re.DOTALL)
