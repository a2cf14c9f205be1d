"""What each command does. Qt is imported only by those that draw."""

import signal
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from linviz.cli.importing import import_qt, without_collecting
from linviz.cli.inputs import (
    Chosen,
    at_step,
    choose,
    guessed_code_pages,
    read_source,
    table_options,
    wanted_slides,
)
from linviz.cli.outputs import emit, emit_json, output_suffix, report, with_progress
from linviz.cli.predictions import predict
from linviz.errors import refusal
from linviz.files import weights
from linviz.files.atomic import write_atomically
from linviz.files.lessons import lesson_ids, load_lesson
from linviz.files.reading import naming
from linviz.files.run_table import run_csv, run_latex
from linviz.files.sources import NO_OPTIONS, Opened
from linviz.files.tables import points_csv, read_table
from linviz.models import DEFAULT_MODEL, MODELS, find_model
from linviz.scene.fit_cache import FitCache
from linviz.scene.fitting import fit_pane
from linviz.scene.slide import Slide
from linviz.text import ENGLISH, message, speak, tr

if TYPE_CHECKING:
    from linviz.ui.paint.page import Page


def show(arguments: Namespace) -> None:
    chosen = _to_show(arguments)

    with without_collecting():
        import_qt()
        from linviz.ui.language import preferred_language
        from linviz.ui.launch import open_window

    # Without the flag a refusal is in English, on any system, and only the window is not.
    if arguments.language is None and (code := preferred_language()) != ENGLISH:
        speak(code)
        path = Path(arguments.file or "")
        if not (path.is_fifo() or path.is_char_device()):  # which can be read only once
            chosen = _to_show(arguments)

    # Inside Qt's loop Python cannot act on Ctrl+C, and autosave covers the work.
    earlier = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        open_window(replace(chosen.source, slides=chosen.slides, shown=chosen.index))
    finally:
        signal.signal(signal.SIGINT, earlier)


def _to_show(arguments: Namespace) -> Chosen:
    if arguments.file is not None:
        return read_source(arguments, as_left=True)
    if table_options(arguments) != NO_OPTIONS:
        raise refusal(
            "--x, --y, --label, --classes, --project, --measurements and --encoding "
            "need a table as FILE."
        )
    from linviz.scene.starter import HINT, starter_slide

    return choose(Opened([starter_slide()], (tr(HINT),)), arguments)


def fit(arguments: Namespace) -> None:
    suffix = output_suffix(arguments, weights.SUFFIXES) if arguments.output else ".json"
    if arguments.predict and suffix != ".json":
        raise refusal(
            "A {suffix} file cannot hold predictions; use .json with --predict.", suffix=suffix
        )
    chosen = read_source(arguments)
    outcome = fit_pane(chosen.slide.scene)
    record = weights.weights_record(outcome, arguments.step, chosen.source.notes)
    queries = None
    if arguments.predict:
        with naming(arguments.predict):
            queries = read_table(arguments.predict, arguments.encoding)
            record["predictions"], notes = predict(queries, chosen.source, outcome, arguments.step)
        record["notes"] += notes
    content = weights.weights_bytes(record, suffix)
    if arguments.output:
        write_atomically(arguments.output, content)
    else:
        emit_json(content.decode())
    if suffix in (".csv", ".py"):  # which have no place for notes
        report(record["notes"])
    report(guessed_code_pages(chosen.source.table, queries))


def render(arguments: Namespace) -> None:
    suffix = output_suffix(arguments, (".png", ".svg", ".pdf", ".gif"))
    chosen, step = read_source(arguments), arguments.step
    whole_deck = suffix == ".pdf" and len(wanted_slides(chosen, arguments)) > 1

    from linviz.figures.sentence import skew_hint
    from linviz.ui.export.render import (
        DEFAULT_SIZE,
        GIF_SIZE,
        deck_pdf,
        gif_bytes,
        headless,
        page_bytes,
    )

    headless()
    size = arguments.size or (GIF_SIZE if suffix == ".gif" else DEFAULT_SIZE)
    notes = list(chosen.notes)
    if whole_deck:
        content = deck_pdf(chosen.slides, size, arguments.explanation)
    elif suffix == ".gif":
        content = gif_bytes(_page(at_step(chosen.slide, step), arguments), size)
    else:
        slide = chosen.slide if step is None else at_step(chosen.slide, step)
        page = _page(slide, arguments)
        content = page_bytes(page, suffix, size)
        if not page.explained and (hint := skew_hint(page.figure.focus)):
            notes.append(hint)  # the picture has no sentence to say it
    write_atomically(arguments.output, content)
    report(notes)


def _page(slide: Slide, arguments: Namespace) -> "Page":
    from linviz.figures.surface.panes import surface_options
    from linviz.ui.paint.page import Page

    page, kind = Page.of(slide, arguments.explanation, fit=FitCache().fit), arguments.surface
    options = [surface_options(each) for each in page.figure.outcomes if each.fit.classifier]
    if kind and options and not any(kind in each for each in options):
        text = message("This fit has no {kind} surface; it has {options}.")
        raise refusal(text, kind=kind, options=", ".join(options[0]))
    return page


def export_handout(arguments: Namespace) -> None:
    suffix = output_suffix(arguments, (".html", ".pdf", ".md"))
    if arguments.slides and suffix != ".pdf":
        raise refusal("--slides makes pages, so it needs a .pdf file.")
    if arguments.slides and arguments.notes:
        raise refusal("Slides are for the room to see, so --notes does not go with --slides.")
    chosen = read_source(arguments)
    slides = wanted_slides(chosen, arguments)

    from linviz.ui.export.handouts import write_handout
    from linviz.ui.export.render import headless

    headless()
    with_progress(
        lambda: write_handout(
            arguments.output, slides, arguments.notes, FitCache().fit, arguments.slides
        )
    )
    report(chosen.notes)


def export_frames(arguments: Namespace) -> None:
    chosen = read_source(arguments)

    from linviz.ui.export.render import DEFAULT_SIZE, headless, write_frames

    headless()
    last = _page(at_step(chosen.slide, arguments.step), arguments)
    write_frames(arguments.output, last, arguments.size or DEFAULT_SIZE)
    report(chosen.notes)


def export_points(arguments: Namespace) -> None:
    output_suffix(arguments, (".csv",))
    chosen = read_source(arguments)
    scene = chosen.slide.scene
    content = points_csv(scene.points, scene.labels, scene.class_names, scene.axes)
    write_atomically(arguments.output, content)
    report(chosen.notes)


def export_run(arguments: Namespace) -> None:
    write = run_csv if output_suffix(arguments, (".csv", ".tex")) == ".csv" else run_latex
    chosen = read_source(arguments)
    outcome = fit_pane(chosen.slide.scene)
    write_atomically(arguments.output, write(outcome))
    report([*chosen.notes, *filter(None, [outcome.fit.sentence]), *outcome.fit.notes])


def export_script(arguments: Namespace) -> None:
    output_suffix(arguments, (".py",))
    fit(Namespace(**vars(arguments), predict=None))


def list_ids(arguments: Namespace) -> None:
    if arguments.what == "quantities":
        from linviz.figures.quantities import quantities_of

        known = quantities_of(find_model(arguments.model or DEFAULT_MODEL))
        titles = {name: f"{each.meaning}  ${each.symbol}$" for name, each in known.items()}
    elif arguments.model:
        raise refusal("--model goes with `linviz list quantities` alone.")
    elif arguments.what == "models":
        titles = {model.id: model.title for model in MODELS.values()}
    else:
        titles = {lesson_id: load_lesson(lesson_id).title for lesson_id in lesson_ids()}
    width = max(map(len, titles), default=0)
    emit("".join(f"{name:{width}}  {title}\n" for name, title in titles.items()))
