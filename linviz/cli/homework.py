"""`linviz export homework`: where a pack's exercises come from."""

from argparse import Namespace

from linviz.cli.inputs import read_source, table_options, wanted_slides
from linviz.cli.outputs import report, with_progress
from linviz.errors import refusal
from linviz.files.sources import NO_OPTIONS, is_table
from linviz.text import message, tr

INVENTING = ("count", "points", "updates", "seed")


def export_homework(arguments: Namespace) -> None:
    from linviz.files import homework  # late, so that it does not slow the other commands

    given = {key: value for key in INVENTING if (value := getattr(arguments, key)) is not None}
    notes: list[str] = []
    options, slides = None, []
    if _uses_the_file(arguments, bool(given)):
        chosen = read_source(arguments)
        slides, notes = wanted_slides(chosen, arguments), chosen.notes
    else:
        model = {} if arguments.model is None else {"model": arguments.model}
        options = homework.HomeworkOptions(**given, **model)
        if arguments.file is not None:
            notes.append(_why_unused(arguments.file, bool(given)))

    from linviz.ui.export.render import headless
    from linviz.ui.export.study_notes import worksheets

    def write() -> None:
        if options:
            exercises = homework.invented_exercises(options)
        else:
            exercises, remarks = homework.scene_exercises(slides)
            notes.extend(remarks)
        homework.write_pack(arguments.output, exercises, worksheets)

    headless()
    with_progress(write)
    report(notes)


def _uses_the_file(arguments: Namespace, is_inventing: bool) -> bool:
    """Scripts may name a FILE with the options for invented points, or a table with no model."""
    picks = (
        arguments.scene is not None
        or arguments.beat is not None
        or bool(arguments.set)
        or table_options(arguments) != NO_OPTIONS
    )
    if arguments.file is None:
        if picks:
            raise refusal("--scene, --beat, --set and a table's options need a FILE.")
        return False
    if not (picks or arguments.model is not None):
        return not (is_inventing or is_table(arguments.file))
    if is_inventing:
        raise refusal(
            "--count, --points, --updates and --seed invent points, so give them no FILE."
        )
    return True


def _why_unused(file: str, is_inventing: bool) -> str:
    if is_inventing:
        text = message(
            "The exercises are generated, so {file} was not used; "
            "--count, --points, --updates and --seed ask for that."
        )
    else:
        text = message(
            "The exercises are generated, so {file} was not used; "
            "add --model to make an exercise of it."
        )
    return tr(text, file=file)
