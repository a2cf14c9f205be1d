"""What a beat changes, in words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linviz.figures.by_model import ILLUSTRATIONS
from linviz.figures.numerals import number, vector
from linviz.figures.plot import COMMON_LAYERS
from linviz.models import MODELS
from linviz.models.guessing import GUESS_KEYS
from linviz.models.settings import Choice, Number, Setting, Toggle
from linviz.scene.beat_edits import unrecorded
from linviz.scene.changes import Changes, Moves, Setup
from linviz.scene.projecting import with_table_of
from linviz.scene.scene import Scene, settings_named, shared_settings
from linviz.scene.slide import Slide
from linviz.scene.truth import TRUTH
from linviz.text import message, plural, tr, translated

# For a key of the view: what is said when it is set to something, and when to nothing or false.
VIEW_SENTENCES = {
    # Translate these as stage directions: each says what a beat does to the picture.
    "limits": (message("Moves the view."), ""),
    "equal_aspect": (message("Gives the axes one scale."), message("Scales the axes separately.")),
    "step": (message("Goes to step {value}."), message("Goes to the end of the run.")),
    "shading": (message("Sets the shading to {value}."), ""),
    "probe": (message("Puts the probe at {value}."), message("Removes the probe.")),
    "enlarged": (
        message("Shows a linked plot beside the main one."),
        message("Puts the linked plot away."),
    ),
    "overlay": (message("Overlays the boundaries."), message("Puts the models side by side.")),
    "concealed": (message("Hides the answer."), message("Reveals the answer.")),
    "snap": (message("Snaps to whole numbers."), message("Stops snapping.")),
    "pane": (message("Turns to model {value} of those compared."), ""),
    "surfaces": (message("Tilts the plot into a surface."), message("Lays the plot flat.")),
    "tilted_chart": (message("Tilts the linked plot."), message("Lays the linked plot flat.")),
    "turn": (message("Turns the surface."), message("Turns the surface to its usual side.")),
}

PROJECTION_SENTENCES = {
    "fisher": message("Projects the measurements on Fisher's axes."),
    "pca": message("Projects the measurements on their principal components."),
    "columns": message("Shows two of the measurements as they are."),
}


def beat_in_words(slide: Slide) -> str:
    """Of the beat on show."""
    beat = slide.beats[slide.number - 1]
    sentences = [
        tr("Clears the board.") * beat.clears,
        in_words(beat.changes, slide.at(slide.number - 1).setup),
        tr("Plays the run.") * beat.plays,
    ]
    return " ".join(filter(None, sentences))


def unrecorded_in_words(slide: Slide) -> str:
    """What has been changed since coming to the beat on show."""
    scene, view = slide.arrival or slide.setup
    return in_words(unrecorded(slide), Setup(with_table_of(scene, slide.scene), view))


def in_words(changes: Changes, before: Setup) -> str:
    return " ".join(_sentences(changes, before))


def _sentences(changes: Changes, before: Setup) -> Iterator[str]:
    if changes.project:
        if before.scene.measurements:
            yield tr(PROJECTION_SENTENCES[changes.project])
        else:
            yield tr("Would change the axes, but this scene has no measurements.")
        if changes.moves:
            before = Changes(project=changes.project).made(before)
    if changes.panes:
        titles = ", ".join(MODELS[pane.model].title for pane in changes.panes)
        text = message("Compares {models}.") if changes.panes[1:] else message("Shows {models}.")
        yield tr(text, models=titles)
    if changes.model:
        yield tr("Changes the model to {model}.", model=MODELS[changes.model].title)
    scene = Changes(changes.panes, changes.model).made(before).scene
    declared = {**shared_settings(), **scene.declared(0)}
    for key, value in changes.settings.items():
        if key in declared:
            yield _setting(declared[key], value)
        else:
            text = message("Would set {setting}, which {model} does not have.")
            yield tr(text, setting=settings_named(key)[0].label, model=scene.model(0).title)
    yield from _moves(changes.moves, scene)
    if changes.ghosts:
        yield plural(
            "Shows {count} pinned boundary.",
            "Shows {count} pinned boundaries.",
            len(changes.ghosts),
        )
    elif changes.ghosts is not None:
        yield tr("Clears the pinned boundaries.")
    for key, value in changes.view.items():
        if key == "layers":
            yield from _layers(value)
        else:
            shown = vector(value) if key == "probe" and value else value
            if key == "shading":
                shown = tr("densities") if value == "densities" else translated(value)
            is_unset = value is None or value is False or value == ()
            yield tr(VIEW_SENTENCES[key][is_unset], value=value + 1 if key == "pane" else shown)


def _setting(setting: Setting, value: Any) -> str:
    if isinstance(setting, Toggle):
        text = message("Turns {name} on.") if value else message("Turns {name} off.")
        return tr(text, name=setting.label)
    if setting.key in GUESS_KEYS:
        return tr("Makes a guess.") if value else tr("Lets go of the guess.")
    if setting is TRUTH:
        return tr("Changes the truth.") if value else tr("Forgets the truth.")
    if value is None:
        return tr("Leaves {name} to the data.", name=setting.label)
    if isinstance(setting, Choice | Number):
        shown = setting.options.get(value, value) if isinstance(setting, Choice) else number(value)
        return tr("Sets {name} to {value}.", name=setting.label, value=shown)
    return tr("Changes {name}.", name=setting.label)


def _moves(moves: Moves, scene: Scene) -> Iterator[str]:
    rows = scene.rows_of(moves.ids)
    old = rows >= 0
    moved = (scene.points[rows[old]] != moves.points[old]).any(axis=1)
    relabelled = scene.labels[rows[old]] != moves.labels[old]
    if count := int(np.count_nonzero(~old)):
        yield plural("Adds {count} point.", "Adds {count:,} points.", count)
    if count := int(np.count_nonzero(moved)):
        yield plural("Moves {count} point.", "Moves {count:,} points.", count)
    if count := int(np.count_nonzero(relabelled)):
        yield plural("Relabels {count} point.", "Relabels {count:,} points.", count)
    if count := int(np.count_nonzero(scene.rows_of(moves.removed) >= 0)):
        yield plural("Removes {count} point.", "Removes {count:,} points.", count)


def _layers(layers: dict[str, bool]) -> Iterator[str]:
    known = (*COMMON_LAYERS, *(layer for each in ILLUSTRATIONS.values() for layer in each.layers))
    labels = {layer.key: layer.label for layer in known}
    for key, shown in layers.items():
        if key in labels:
            text = message("Shows “{layer}”.") if shown else message("Hides “{layer}”.")
            yield tr(text, layer=labels[key])
        else:
            yield tr("Folds or unfolds a part of the explanation.")
