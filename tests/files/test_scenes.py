import codecs
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linviz.errors import InputError
from linviz.files.autosave import parse_recovery, recovery_bytes
from linviz.files.scenes import MAX_SCENES, deck_bytes, parse_deck, read_deck, schema
from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.fitting import fit_pane
from linviz.scene.limits import MAX_POINTS
from linviz.scene.scene import Recipe, Scene
from linviz.scene.slide import Slide
from linviz.scene.view import View, drawable
from tests.files.helpers import AWKWARD_NAMES, SAMPLES, contents
from tests.lessons import RELEASED, released
from tests.models.samples import other_values

SAMPLE = (SAMPLES / "version-1.linviz").read_bytes().replace(b"\r\n", b"\n")
MIGRATED = SAMPLE.replace(b'"version": 1', b'"version": 2')
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def assert_survives(*slides):
    assert contents(parse_deck(deck_bytes(slides)).slides) == contents(list(slides))


def test_a_version_1_file_is_read():
    first, second = read_deck(SAMPLES / "version-1.linviz").slides
    scene = first.scene
    assert (first.title, first.section, first.try_this) == (
        "Three updates",
        "4.1.7",
        "Drag a point.",
    )
    assert [(each.name, each.style) for each in scene.classes] == [("A", 0), ("붓꽃", 3)]
    assert scene.ids.tolist() == [0, 1, 5, 6, 7]
    assert fit_pane(scene).classifier(first.view.step).weights.tolist() == [[0, 0.5, 1.5]]
    assert (scene.settings(1)["penalty"], scene.settings(1)["seed"]) == (0, 7)
    assert scene.ghosts[0].scene.points is scene.points
    assert scene.ghosts[1].scene.points.tolist() == [[1, 1], [-1, -1]]
    assert contents(second) == contents(Slide(Scene.empty()))


@pytest.mark.parametrize("name", RELEASED)
def test_a_file_saved_by_the_first_release_opens_whole(name):
    (stored,) = json.loads(RELEASED[name].read_bytes())["scenes"]
    slide = released(name)
    assert json.loads(deck_bytes([slide]))["scenes"] == [stored]
    assert all(fit_pane(slide.scene, pane).fit for pane in range(len(slide.scene.panes)))


def test_the_sample_sets_every_field_and_is_written_back_byte_for_byte():
    latest = (SAMPLES / "version-2.linviz").read_bytes().replace(b"\r\n", b"\n")
    slides = parse_deck(latest).slides
    assert deck_bytes(slides) == latest
    assert deck_bytes(parse_deck(SAMPLE).slides) == MIGRATED
    blank = Slide(Scene.empty())
    for part in (lambda slide: slide, lambda slide: slide.at(0).view, lambda slide: slide.scene):
        for key, empty in contents(part(blank)).items():
            is_stored = key != "unfinished"  # which only the window has
            assert any(contents(part(slide))[key] != empty for slide in slides) or not is_stored


def random_edit(scene, random):
    def pick(options):
        return options[random.integers(len(options))]

    pane, label = pick(range(len(scene.panes))), pick(range(len(scene.classes)))
    rows = np.flatnonzero(random.random(len(scene.points)) < 0.2)

    def change():
        setting = pick(list(scene.declared(pane).values()))
        n = len(scene.classes)
        values = other_values(setting, n) + other_values(setting, n, extreme=True)
        if setting.key == "pair":
            values = [scene.class_names[::-1][:2]]
        return edits.change_settings(scene, pane, {setting.key: pick([*values, setting.default])})

    return pick(
        [
            lambda: edits.add_points(scene, random.normal(size=(3, 2)), label),
            lambda: edits.move_points(scene, rows, scene.points[rows] * 1e20),
            lambda: edits.relabel_points(scene, rows, label),
            lambda: edits.remove_points(scene, rows),
            lambda: edits.replace_data(scene, generate("xor", 8)),
            lambda: edits.generate_points(scene, Recipe("moons", 8, 0.5)),
            lambda: edits.standardise(scene),
            lambda: edits.add_class(scene),
            lambda: edits.remove_class(scene, label),
            lambda: edits.rename_class(scene, label, pick([*AWKWARD_NAMES, "a,b", "auto", "1.0"])),
            lambda: edits.choose_model(scene, pane, pick(list(MODELS))),
            lambda: edits.add_pane(scene, pick(list(MODELS))),
            lambda: edits.remove_pane(scene, pane),
            lambda: edits.pin_ghost(scene, pane, pick([None, 0, 3])),
            lambda: edits.clear_ghosts(scene),
            *[change] * 10,
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_whatever_edits_reach_is_restored_exactly(seed):
    random, scene = np.random.default_rng(seed), generate("blobs", 9)
    for _ in range(25):
        for _ in range(6):
            with suppress(InputError):  # a limit was reached
                scene = random_edit(scene, random)
        assert_survives(Slide.showing(scene))


@pytest.mark.parametrize("prior", [1e100, 1e-100])
def test_extreme_priors_survive_new_classes(prior):
    scene = edits.choose_model(Scene.empty(), 0, "gaussian")
    scene = edits.change_settings(scene, 0, {"priors": [prior, prior]})
    for _ in range(14):
        scene = edits.add_class(scene)
    assert_survives(Slide(scene))


@SEEDED
@given(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 4), st.text())
def test_any_zoom_and_text_survive(limits, text):
    scene = Scene.of([[-0.0, 5e-324]], [1], [text, text + "'"], (text, text))
    assert_survives(Slide(scene, View(drawable(limits), layers={text: False}), text, text))


def test_saving_never_gives_a_file_that_cannot_be_opened(monkeypatch):
    slide = Slide(Scene.empty(), View((1.0, 1.0, 0.0, 1.0), step=np.int64(2)), "half \ud83d")
    (read,) = parse_deck(deck_bytes([slide])).slides
    assert (read.title, read.view.step) == ("half ?", 2)
    assert read.view.limits == drawable(slide.view.limits)
    for slides in ([], [slide] * (MAX_SCENES + 1)):
        with pytest.raises(InputError, match="from 1 to 1,000 scenes"):
            deck_bytes(slides)
    monkeypatch.setattr(schema, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        deck_bytes([slide])
    with pytest.raises(InputError, match="limit"):
        parse_deck(SAMPLE)


def test_the_largest_scene_survives_and_one_more_point_is_refused():
    scene = generate("blobs", MAX_POINTS)
    content = deck_bytes([Slide(edits.pin_ghost(scene, 0, None))])
    assert content.count(b"\n") < MAX_POINTS + 50  # the ghost does not repeat the points
    assert np.array_equal(parse_deck(content).slides[0].scene.points, scene.points)
    with pytest.raises(InputError, match="limit of 200,000"):
        parse_deck(content.replace(b'"points": [', b'"points": [[0,0,0],'))


def test_a_byte_order_mark_and_windows_line_ends_are_tolerated():
    assert (
        deck_bytes(parse_deck(codecs.BOM_UTF8 + SAMPLE.replace(b"\n", b"\r\n")).slides) == MIGRATED
    )


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 3, "colour": 3', "newer linviz"),
        ('"version": 1', '"version": true', "version"),
        ("linviz-scenes", "linviz-weights", "not a linviz scene file"),
        ('"caption"', '"captoin"', "unknown field `captoin`"),
        ('"style": 3', '"style": 16', "style"),
        ('"style": 3', '"style": 0', "Scene 1: Two classes have the same style"),
        ('"name": "B"', '"name": "A"', "Pinned boundary: Two classes have the same name"),
        (', {"name": "Class 2", "style": 1}', "", "length >= 2"),
        ("1,5]", "1,1]", "same id"),
        ("1,5]", "1,-1]", ">= 0"),
        ("[2.0,1.0,0]", "[2.0,1.0,2]", "class 2"),
        ("[2.0,1.0,0]", "[2e31,1.0,0]", "points is damaged"),
        ("[2.0,1.0,0]", "[1e999,1.0,0]", "out of range"),
        ("[2.0,1.0,0]", "[NaN,1.0,0]", "damaged"),
        ('"step": 2', '"step": -1', "view.step"),
        ("[-3.0, 3.0,", "[3.0, -3.0,", "cannot be drawn"),
        ("[-3.0, 3.0,", "[1, 1.000000000000001,", "cannot be drawn"),
        ('"manual"', '"tree"', 'no model "tree"'),
        ('"rate": 0.5', '"rate": -1', "rate must be"),
        ('"rate": 0.5', '"weights": [0, 1, 1]', "not among the perceptron settings"),
        ("[1.0, 3.0]", "[1.0]", "priors must be 2"),
        ('"panes": [{}]', '"panes": [{}, {}, {}, {}, {}]', "length <= 4"),
        ('"panes": [{}]', '"panes": []', "length >= 1"),
        pytest.param('"seed": 7', '"seed": ' + "[" * 100_000, "damaged", id="nested"),
    ],
)
def test_a_damaged_file_is_refused_with_the_reason(tmp_path, old, new, reason):
    path = tmp_path / "deck.linviz"
    path.write_bytes(SAMPLE.replace(old.encode(), new.encode(), 1))
    with pytest.raises(InputError, match=reason) as caught:
        read_deck(path)
    assert str(caught.value).startswith(f"{path}: ")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"x,y,class", "not UTF-8 JSON"),
        (b"{}", "format"),
        (SAMPLE[:500], "truncated"),
    ],
    ids=["empty", "table", "other", "cut"],
)
def test_a_foreign_or_cut_file_is_refused(content, reason):
    with pytest.raises(InputError, match=reason):
        parse_deck(content)


def assert_usable_or_refused(content):
    try:
        slides = parse_deck(content).slides
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return
    assert_survives(*slides)
    for slide in slides:
        for scene in (slide.scene, *(ghost.scene for ghost in slide.scene.ghosts)):
            for pane in range(len(scene.panes)):
                classifier = fit_pane(scene, pane).classifier(slide.view.step)
                assert classifier is None or len(classifier.labels(scene.points)) == len(scene.ids)


@SEEDED
@given(st.binary(max_size=6), st.integers(0, len(SAMPLE)), st.integers(0, 6))
def test_any_bytes_give_a_deck_or_a_message(noise, at, length):
    assert_usable_or_refused(noise)
    assert_usable_or_refused(SAMPLE[:at] + noise + SAMPLE[at + length :])


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_any_value_in_any_place_gives_a_deck_or_a_message():
    values = [None, True, -1, 0, 1, 2**53, 10**400, 1e30, 1e-300, "", "a\nb", "fisher", [], {}]
    values += [[[]], [1, [2]], {"a\nb": 1}, {"a": 1, "b": 2}]
    deck, random = json.loads(SAMPLE), np.random.default_rng(0)
    for holder, key in list(places(deck)):
        kept = holder[key]
        for choice in random.choice(len(values), 6, replace=False):
            holder[key] = values[choice]
            assert_usable_or_refused(json.dumps(deck).encode())
        holder[key] = kept


@pytest.mark.parametrize("path", [None, Path("붓꽃.linviz"), Path("caf\udce9.linviz")], ids=ascii)
def test_recovery_restores_the_deck_the_place_and_the_path(path):
    deck = parse_recovery(recovery_bytes(parse_deck(SAMPLE).slides, 1, path))
    assert (deck_bytes(deck.slides), deck.index, deck.path) == (
        MIGRATED,
        1,
        path and path.absolute(),
    )


def test_a_version_1_recovery_file_opens():
    deck = parse_recovery((SAMPLES / "recovery-version-1.json").read_bytes())
    assert (deck_bytes(deck.slides), deck.index, deck.path.name) == (MIGRATED, 1, "week-4.linviz")


def test_a_damaged_recovery_file_is_refused():
    content = recovery_bytes([replace(Slide(Scene.empty()), title="T")], 0, None)
    for damaged, reason in [
        (content[:-9], "damaged"),
        (content.replace(b'"scenes"', b'"shown": 1, "scenes"'), "not in its deck"),
        (content.replace(b'"path":null', b'"path":"AA=="'), "not a file name"),
        (content.replace(b'"version":1', b'"version":2'), "newer"),
        (SAMPLE, "not a linviz recovery file"),
    ]:
        with pytest.raises(InputError, match=reason):
            parse_recovery(damaged)
