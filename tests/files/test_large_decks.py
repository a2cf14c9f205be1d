"""Parts of a deck that are far too large are refused before they are built."""

import json
import tracemalloc

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.files.autosave import parse_recovery
from linviz.files.scenes import MAX_SCENES, deck_bytes, parse_deck
from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.limits import MAX_CLASSES, MAX_PANES
from linviz.scene.scene import MAX_GHOSTS, Scene
from linviz.scene.slide import Slide
from tests.files.helpers import contents

MANY = 300_000
CLASSES = [{"name": "A", "style": 0}, {"name": "B", "style": 1}]
LISTS, OBJECTS = [[]] * MANY, [{}] * MANY
KEYS = dict.fromkeys(map(str, range(MANY // 4)), True)


def deck(**keys):
    return {"format": "linviz-scenes", "version": 1, "scenes": [{"classes": CLASSES}], **keys}


def scene(**keys):
    return deck(scenes=[{"classes": CLASSES, **keys}])


def ghost(**keys):
    return scene(ghosts=[{"classes": CLASSES, **keys}])


OVERSIZED = {
    "scenes": (deck(scenes=OBJECTS), '"scenes" has more entries than the limit of 1,000'),
    "format": (deck(format=LISTS), "not a linviz scene file"),
    "version": (deck(version=LISTS), '"version" is not a whole number'),
    "keys": (scene(**KEYS), "unknown field `0`"),
    "classes": (scene(classes=CLASSES * (MANY // 10)), '"classes" .* limit of 16'),
    "panes": (scene(panes=OBJECTS), 'Scene 1: "panes" .* limit of 4'),
    "ghosts": (scene(ghosts=OBJECTS), '"ghosts" .* limit of 4'),
    "loss": (scene(shared={"seed": 1, "loss": LISTS}), '"shared" .* limit .* at "loss"'),
    "typed loss": (scene(shared={"loss": "0 " * MANY}), '"shared" .* limit .* at "loss"'),
    "picks": (scene(panes=[{"settings": {"perceptron": {"picks": LISTS}}}]), 'at "picks"'),
    "layers": (scene(view={"layers": KEYS}), '"view" passes the limit'),
    "a ghost's loss": (ghost(shared={"loss": LISTS}), 'at "loss"'),
    "a ghost's pane": (ghost(pane={"settings": KEYS}), '"pane" passes the limit'),
    "points": (scene(points=LISTS), "limit of 200,000"),
}


@pytest.mark.parametrize("part", OVERSIZED)
@pytest.mark.parametrize("parse", [parse_deck, parse_recovery])
def test_an_oversized_part_is_named_and_never_built(parse, part):
    stored, reason = OVERSIZED[part]
    if parse is parse_recovery:
        stored = {"format": "linviz-recovery", "version": 1, "path": None, "deck": stored}
    content = json.dumps(stored).encode()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=reason):
            parse(content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5 * len(content)


def test_the_fullest_settings_and_long_text_open_whole():
    text, full = "붓꽃 " * 100_000, Scene.empty()
    while len(full.classes) < MAX_CLASSES:
        full = edits.add_class(full)
    full = edits.rename_class(full, 0, text.strip())
    random = np.random.default_rng(0)
    wide = {
        "picks": [[update, 200_000] for update in range(9001, 10_001)],
        "loss": random.random((16, 16)),
        "weights": random.random((120, 3)),
        "anchors": random.random((120, 2)),
        "centres": random.random((12, 2)),
    }
    while len(full.panes) < MAX_PANES:
        full = edits.add_pane(full, "logistic")
    for pane in range(MAX_PANES):
        for model in MODELS:
            full = edits.choose_model(full, pane, model)
            own = {key: value for key, value in wide.items() if key in full.declared(pane)}
            full = edits.change_settings(full, pane, own)
    while len(full.ghosts) < MAX_GHOSTS:
        full = edits.pin_ghost(full, 0, None)
    slides = [Slide(full, title=text, caption=text), *[Slide(Scene.empty())] * (MAX_SCENES - 1)]
    assert contents(parse_deck(deck_bytes(slides)).slides) == contents(slides)


def test_a_long_list_of_points_keeps_its_ids_and_its_count():
    points = edits.remove_points(generate("blobs", 20_000), np.array([0, 7, 15_000]))
    content = deck_bytes([Slide(points)])
    assert contents(parse_deck(content).slides[0].scene) == contents(points)
    stored = json.loads(content)
    stored["scenes"][0]["points"][19_000][0] = "],"
    with pytest.raises(InputError, match=r"\[19000\]\[0\]"):
        parse_deck(json.dumps(stored).encode())
