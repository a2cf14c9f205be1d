"""From FILE and the options to the slides that a command works on."""

from argparse import Namespace
from dataclasses import dataclass, fields, replace

from linviz.errors import InputError, refusal
from linviz.files.projection import projection_notes
from linviz.files.sources import Opened, TableOptions, is_table, open_source
from linviz.files.tables import Table
from linviz.scene import edits
from linviz.scene.slide import Slide
from linviz.text import message, plural, tr


@dataclass(frozen=True)
class Chosen:
    source: Opened
    slides: list[Slide]  # with --beat, --model and --set applied to the one chosen
    index: int

    @property
    def slide(self) -> Slide:
        return self.slides[self.index]

    @property
    def notes(self) -> list[str]:
        notes = [*self.source.notes, *projection_notes(self.slide.scene)]
        return [*notes, *guessed_code_pages(self.source.table)]


def guessed_code_pages(*tables: Table | None) -> list[str]:
    """Kept out of the weights file, which is the same for a table in any encoding."""
    text = message("{path} was taken to be {name} text; --encoding names another.")
    return [tr(text, path=t.path, name=t.code_page) for t in tables if t and t.code_page]


def table_options(arguments: Namespace) -> TableOptions:
    return TableOptions(**{f.name: getattr(arguments, f.name) for f in fields(TableOptions)})


def read_source(arguments: Namespace, as_left: bool = False) -> Chosen:
    """Without --scene, the first scene is chosen; or, as left, the one that was on show.

    Without --beat, each scene is at its last beat; or, as left, at its first.
    """
    options = table_options(arguments)
    if not is_table(arguments.file):
        options = replace(options, project=None)  # a scene is projected after its beats
        if getattr(arguments, "predict", None):
            options = replace(options, encoding=None)  # it is that of the table to predict
    return choose(open_source(arguments.file, options), arguments, as_left)


def choose(source: Opened, arguments: Namespace, as_left: bool = False) -> Chosen:
    slides = [slide if as_left else slide.at_end() for slide in source.slides]
    usual = source.shown if as_left else 0
    number = usual + 1 if arguments.scene is None else arguments.scene
    if not 1 <= number <= len(slides):
        raise InputError(_no_such_scene(number, arguments.file, len(slides)))
    slide, beat = slides[number - 1], arguments.beat
    if beat is not None:
        if not 1 <= beat <= len(slide.beats):
            raise InputError(_no_such_beat(beat, number, len(slide.beats)))
        slide = slide.at(beat)
    scene = slide.scene
    if arguments.project is not None:
        scene = edits.project(scene, arguments.project)
    if arguments.model is not None:
        scene = edits.choose_model(scene, 0, arguments.model)
    scene = edits.change_settings(scene, 0, dict(arguments.set))
    view = slide.view
    if scene.projection is not slide.scene.projection:
        view = view.on_new_axes(scene.points)
    if kind := getattr(arguments, "surface", None):
        view = replace(view, surfaces=(kind,) * len(scene.panes), overlay=False)
    slides[number - 1] = replace(slide, scene=scene, view=view)
    return Chosen(source, slides, number - 1)


def wanted_slides(chosen: Chosen, arguments: Namespace) -> list[Slide]:
    """The scene that was picked, or else the whole deck, which no option may change."""
    if len(chosen.slides) == 1 or arguments.scene is not None:
        return [chosen.slide]
    if arguments.model or arguments.set or getattr(arguments, "step", None) is not None:
        raise refusal("--model, --set and --step change one scene; pick it with --scene.")
    if getattr(arguments, "surface", None):
        raise refusal("--surface tilts one scene; pick it with --scene.")
    if arguments.project:
        raise refusal("--project changes one scene; pick it with --scene.")
    if arguments.beat is not None:
        raise refusal("--beat is a beat of one scene; pick it with --scene.")
    return chosen.slides


def _no_such_scene(number: int, file: str | None, count: int) -> str:
    if file is None:
        return tr("There is no scene {number}: the ready deck has 1 scene.", number=number)
    return plural(
        "There is no scene {number}: {file} has {count} scene, counted from 1.",
        "There is no scene {number}: {file} has {count:,} scenes, counted from 1.",
        count,
        number=number,
        file=file,
    )


def _no_such_beat(number: int, scene: int, count: int) -> str:
    if not count:
        return tr("There is no beat {number}: scene {scene} has none.", number=number, scene=scene)
    return plural(
        "There is no beat {number}: scene {scene} has {count} beat, counted from 1.",
        "There is no beat {number}: scene {scene} has {count} beats, counted from 1.",
        count,
        number=number,
        scene=scene,
    )


def at_step(slide: Slide, step: int | None) -> Slide:
    return replace(slide, view=replace(slide.view, step=step))
