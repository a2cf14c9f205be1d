from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.files.bundled import open_bundled
from linviz.files.lessons import load_lesson
from linviz.files.scenes import deck_bytes, parse_deck
from linviz.scene import beat_edits, edits
from linviz.scene.changes import Changes
from linviz.scene.datasets import generate
from linviz.scene.deck import Deck
from linviz.scene.editor import Editor, Listener
from linviz.scene.limits import MAX_BEATS, MAX_LETTERS
from linviz.scene.scene import FROM_TRUTH, Recipe
from linviz.scene.slide import Beat, Slide
from tests.files.test_scenes import random_edit
from tests.lessons import POINTS, lesson


def editing(slide):
    return Editor(Deck([slide]), Listener())


def seen(slide):
    """All that the picture depends on."""
    scene, panes = slide.scene, range(len(slide.scene.panes))
    points = sorted(
        zip(scene.ids.tolist(), scene.points.tolist(), scene.labels.tolist(), strict=True)
    )
    models = [(scene.panes[pane].model, scene.settings(pane)) for pane in panes]
    return points, models, dict(scene.shared), len(scene.ghosts), slide.view


def move(editor, row, to):
    editor.edit(lambda scene: edits.move_points(scene, np.array([row]), np.array([to], float)))


def test_changes_add_up_and_are_taken_back():
    slide = lesson()
    assert (slide.number, slide.scene.settings(0)["direction"]) == (1, "means")
    last = slide.at_end()
    assert (last.scene.panes[0].model, last.view.step) == ("logistic", 1)
    assert seen(last.at(2)) == seen(slide.at(2))
    assert seen(last.at(1)) == seen(slide)
    assert last.at(0).scene.settings(0)["direction"] == "fisher"


def test_a_drag_outlasts_the_beats_in_both_directions():
    editor = editing(lesson([{}, {"points": [[9, 9, 1]]}, {"points": [[7, 7, 0, 1]]}, {}]))
    editor.show_beat(3)
    move(editor, 0, (-1, -1))
    for number, count, second in [(4, 7, [7, 7]), (2, 7, [2, 2]), (1, 6, [2, 2]), (3, 7, [7, 7])]:
        editor.show_beat(number)
        assert len(editor.scene.points) == count
        assert editor.scene.points[:2].tolist() == [[-1, -1], second]


def test_a_drag_of_a_point_that_a_beat_adds_lasts_and_is_saved(tmp_path):
    editor = editing(lesson([{}, {"points": [[9, 9, 1]]}]).at(2))
    move(editor, 6, (8, 7))
    assert parse_deck(deck_bytes([editor.slide])).slides[0].at(2).scene.points[6].tolist() == [8, 7]
    editor.deck.mark_saved(tmp_path / "deck")
    for number in (1, 2):
        editor.show_beat(number)
    assert editor.scene.points[6].tolist() == [8, 7] and not editor.deck.modified


def test_changes_can_still_be_recorded_after_a_look_at_other_beats():
    editor = editing(lesson().at(2))
    editor.edit(lambda scene: edits.choose_model(scene, 0, "gaussian"))
    for number in (1, 3, 2):
        editor.show_beat(number)
    slide = beat_edits.record(editor.slide)
    assert (slide.beat.changes.model, slide.at(0).scene.panes[0].model) == ("gaussian", "fisher")


def test_a_setting_changed_by_hand_stays_unless_a_beat_sets_it():
    editor = editing(lesson())
    editor.edit(lambda scene: edits.change_settings(scene, 0, {"features": "quadratic"}))
    editor.show_beat(2)
    editor.edit(lambda scene: edits.change_settings(scene, 0, {"direction": "manual"}))
    editor.show_beat(1)
    settings = editor.scene.settings(0)
    assert (settings["features"], settings["direction"]) == ("quadratic", "means")


def test_a_point_placed_by_hand_is_not_taken_for_one_that_a_beat_adds():
    editor = editing(lesson([{}, {"points": [[9, 9, 1]]}]))
    editor.edit(lambda scene: edits.add_points(scene, np.array([[-5.0, -5.0]]), 0))
    editor.show_beat(2)
    assert editor.scene.points[6:].tolist() == [[9, 9], [-5, -5]]
    editor.show_beat(1)
    assert editor.scene.points[6:].tolist() == [[-5, -5]]


def test_a_removed_point_comes_back_in_its_place_in_the_order():
    slide = lesson([{}, {"remove": [1, 3]}]).at(2)
    assert slide.scene.ids.tolist() == [0, 2, 4, 5]
    assert slide.at(1).scene.points.tolist() == [row[:2] for row in POINTS]


def test_beats_follow_their_classes_when_those_are_swapped_or_removed():
    beats = [{}, {"points": [[9, 9, 1]], "set": {"priors": [1, 3]}}]
    editor = editing(lesson(beats, "gaussian"))
    editor.edit(edits.swap_classes)
    editor.show_beat(2)
    assert editor.scene.class_names[editor.scene.labels[-1]] == "B"
    assert editor.scene.settings(0)["priors"] == (3, 1)
    editor.edit(edits.add_class)
    editor.edit(lambda scene: edits.remove_class(scene, 0))
    editor.show_beat(1)
    editor.show_beat(2)
    assert len(editor.scene.points) == 3 and len(editor.scene.settings(0)["priors"]) == 2


def test_a_setting_that_the_model_on_show_lacks_is_passed_over():
    editor = editing(lesson())
    editor.edit(lambda scene: edits.choose_model(scene, 0, "gaussian"))
    editor.show_beat(2)
    assert editor.scene.panes[0].model == "gaussian"


def test_giving_the_lecture_leaves_nothing_to_save_but_a_drag_does(tmp_path):
    editor = editing(
        lesson([*[{"points": [[n, 9, 1]], "view": {"snap": True}} for n in (1, 2)], {}])
    )
    editor.deck.mark_saved(tmp_path / "deck")
    for number in (2, 3, 1, 3):
        editor.show_beat(number)
        assert not editor.deck.modified
    move(editor, 0, (1, 1))
    assert editor.deck.modified
    editor.deck.mark_saved(tmp_path / "deck")
    editor.show_beat(1)
    assert not editor.deck.modified


def test_a_setting_may_name_a_class_that_the_saved_slide_lacks():
    iris = edits.choose_model(open_bundled("iris", "pca").slides[0].scene, 0, "manual")
    editor = editing(Slide(iris, beats=(Beat("Look."),)))
    editor.edit(lambda scene: edits.add_points(edits.add_class(scene), np.zeros((1, 2)), 3))
    pair = [editor.scene.class_names[k] for k in (3, 0)]
    editor.edit(lambda scene: edits.change_settings(scene, 0, {"pair": pair}))
    assert editor.deck.modified


def test_points_drawn_from_the_truth_of_a_beat_can_be_saved_and_opened():
    truth = [{"mean": [k, 0], "covariance": [[1, 0], [0, 1]], "prior": 0.5} for k in (0, 3)]
    editor = editing(lesson([{}, {"set": {"truth": truth}}]))
    editor.show_beat(2)
    editor.edit(lambda scene: edits.regenerate_points(scene, Recipe(FROM_TRUTH, 20, 1.0)))
    opened = parse_deck(deck_bytes([editor.slide])).slides[0]
    assert len(opened.scene.points) == 20
    assert seen(opened.at(2)) == seen(editor.slide)


def test_undoing_a_drag_stays_on_the_beat_on_show():
    editor = editing(lesson())
    move(editor, 0, (-1, -1))
    editor.show_beat(3)
    editor.travel(backwards=True)
    assert seen(editor.slide) == seen(lesson().at(3))


def test_a_beat_holds_only_what_it_changes():
    editor = editing(beat_edits.record(Slide.showing(generate("blobs", 50))))
    move(editor, 4, (1, 1))
    editor.edit(lambda scene: edits.change_settings(scene, 0, {"penalty": 2}))
    editor.show_layer("rings", True)
    changes = beat_edits.record(editor.slide).beat.changes
    assert (changes.settings, changes.view) == ({"penalty": 2}, {"layers": {"rings": True}})
    assert (changes.moves.ids.tolist(), changes.model, changes.panes) == ([4], None, None)


@pytest.mark.parametrize("seed", range(12))
def test_any_pictures_that_were_recorded_come_back_in_any_order_and_from_a_file(seed):
    random = np.random.default_rng(seed)
    editor, pictures = editing(Slide.showing(generate("blobs", 9))), []
    for _ in range(8):
        for _ in range(random.integers(4)):
            with suppress(InputError):  # a limit was reached
                scene = random_edit(editor.scene, random)
                if [c.style for c in scene.classes] == [c.style for c in editor.scene.classes]:
                    editor.edit(lambda _, scene=scene: scene)
        editor.look_at(step=[None, 0, 2][random.integers(3)], concealed=random.random() < 0.3)
        pictures.append(seen(editor.slide))
        editor.revise(beat_edits.record(editor.slide))
        assert seen(editor.slide) == pictures[-1]
    for slide in (editor.slide, parse_deck(deck_bytes([editor.slide])).slides[0]):
        for number in random.integers(1, 9, 20).tolist():
            slide = slide.at(number)
            assert seen(slide) == pictures[number - 1]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_to_beats_they_can_be_saved_and_undone(seed):
    random, start = np.random.default_rng(seed), Slide.showing(generate("blobs", 9))
    editor = editing(start)
    rewrites = [beat_edits.record_again, beat_edits.duplicate, beat_edits.delete]
    for _ in range(80):
        slide, roll = editor.slide, random.random()
        if roll < 0.5:
            editor.edit(lambda scene: random_edit(scene, random))
        elif roll < 0.7 or not slide.beats:
            editor.revise(beat_edits.record(slide))
        elif roll < 0.8:
            editor.show_beat(int(random.integers(1, len(slide.beats) + 1)))
        elif roll < 0.9 and slide.number > 1:
            editor.revise(beat_edits.move(slide, -1))
        else:
            editor.revise(rewrites[random.integers(3)](slide))
        saved = deck_bytes([editor.slide])
        assert deck_bytes(parse_deck(saved).slides) == saved
    while editor.can_travel(backwards=True):
        editor.travel(backwards=True)
    assert editor.scene is start.scene and not editor.slide.beats


def test_recording_again_replaces_the_changes_and_keeps_the_words():
    editor = editing(lesson().at(2))
    editor.edit(lambda scene: edits.change_settings(scene, 0, {"direction": "manual", "angle": 30}))
    slide = beat_edits.record_again(editor.slide)
    assert slide.beat.changes.settings == {"direction": "manual", "angle": 30}
    assert slide.beat.say == editor.slide.beat.say and len(slide.beats) == 3
    assert not Changes.between(slide.setup, editor.slide.setup)


def test_resetting_takes_back_the_drag_and_keeps_the_beats():
    editor = editing(lesson())
    move(editor, 0, (-1, -1))
    editor.revise(beat_edits.duplicate(editor.slide))
    slide = editor.deck.history.reset()
    assert (len(slide.beats), slide.number, slide.scene.points[0].tolist()) == (4, 1, [0, 0])


def test_resetting_takes_back_a_drag_of_a_point_that_a_beat_placed():
    slide = load_lesson("outliers")
    editor = editing(slide.at_end())
    move(editor, len(editor.scene.points) - 1, (11, -9))
    editor.revise(beat_edits.reworded(editor.slide, 2, say="Other words."))
    reset = editor.deck.history.reset().at_end()
    assert np.array_equal(reset.scene.points, slide.at_end().scene.points)
    assert reset.beats[1].say == "Other words."


def test_the_limits_are_named():
    slide = lesson()
    with pytest.raises(InputError, match="at most 200 beats"):
        beat_edits.record(replace(slide, beats=slide.beats[:1] * MAX_BEATS))
    with pytest.raises(InputError, match="at most 5,000 characters"):
        beat_edits.reworded(slide, 1, say="x" * (MAX_LETTERS + 1))
