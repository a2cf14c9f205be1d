import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from linviz.errors import InputError
from linviz.files.homework import HomeworkOptions, invented_exercises, write_pack
from linviz.files.sources import open_source
from tests.files.helpers import csv_rows, files_in


def typeset(slides):
    return "\n".join(beat.say for slide in slides for beat in slide.beats).encode()


def write_homework(folder, options):
    write_pack(folder, invented_exercises(options), typeset)


@pytest.mark.parametrize(
    "options",
    [
        HomeworkOptions(),
        HomeworkOptions(count=20, points=2, updates=(1, 1)),
        HomeworkOptions(count=2, points=12, updates=(15, 20), seed=9),
    ],
)
def test_each_exercise_has_the_key_that_a_student_would_reach(tmp_path, options):
    write_homework(tmp_path, options)
    pack, sets = files_in(tmp_path), set()
    assert len(pack) == 4 + 5 * options.count
    for number in range(1, options.count + 1):
        exercise, key = f"exercises/exercise-{number:02}", f"keys/key-{number:02}"
        scene = open_source(str(tmp_path / f"{exercise}.csv")).slides[0].scene
        sets.add(pack[f"{exercise}.csv"])
        assert scene.class_names == ("1", "-1")
        assert len(np.unique(scene.points, axis=0)) == options.size
        assert (scene.points % 1 == 0).all()

        rows = csv_rows(pack[f"{key}.csv"])
        reference = Perceptron(shuffle=False, tol=None).fit(scene.points, 1 - 2 * scene.labels)
        answer = [float(rows[-1][f"w{m} after"]) for m in range(3)]
        assert options.run_lengths[0] <= len(rows) <= options.run_lengths[1]
        assert answer == [*reference.intercept_, *reference.coef_[0]]
        assert b"Run the perceptron" in pack[f"{exercise}.pdf"]
        assert b"After %d update" % len(rows) in pack[f"{key}.pdf"]
        assert b"longtable" in pack[f"{key}.tex"]
    assert len(sets) == options.count
    for whole, part in (("exercises", "exercises/exercise"), ("keys", "keys/key")):
        parts = (pack[f"{part}-{n + 1:02}.pdf"] for n in range(options.count))
        assert pack[f"{whole}.pdf"] == b"\n".join(parts)


def test_the_first_releases_seeds_give_the_same_points():
    first, second = (each.sheet.scene for each in invented_exercises(HomeworkOptions(count=2)))
    assert first.points.tolist() == [[-2, 1], [1, 3], [1, 1], [3, 3], [2, -3]]
    assert second.points.tolist() == [[1, -2], [3, 3], [2, 4], [-2, -2], [-1, 3]]
    assert (first.labels.tolist(), second.labels.tolist()) == ([1, 1, 1, 0, 0], [1, 0, 0, 1, 1])


@pytest.mark.parametrize("model", ["perceptron", "fisher"])
def test_a_seed_always_gives_the_same_exercise(tmp_path, model):
    write_homework(tmp_path / "a", HomeworkOptions(count=3, model=model))
    write_homework(tmp_path / "b", HomeworkOptions(count=1, seed=2, model=model))
    first, second = files_in(tmp_path / "a"), files_in(tmp_path / "b")
    assert first["exercises/exercise-03.csv"] == second["exercises/exercise-01.csv"]


@pytest.mark.parametrize(
    "options",
    [
        {"count": 0},
        {"points": 1},
        {"points": 2.5},
        {"updates": (6, 3)},
        {"updates": (0, 3)},
        {"seed": -1},
        {"model": "gaussian", "points": 3},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="must"):
        HomeworkOptions(**options)


def test_an_impossible_range_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="no set of 2 points that takes exactly 100 updates"):
        write_homework(tmp_path / "pack", HomeworkOptions(points=2, updates=(100, 100)))
    assert files_in(tmp_path) == {}


def test_a_cancelled_or_failed_pack_leaves_the_folder_as_it_was(tmp_path):
    def cancel(slides):
        if slides[0].title.startswith("Key to exercise 5"):
            raise KeyboardInterrupt
        return b""

    (tmp_path / "keys").write_bytes(b"mine")
    with pytest.raises(KeyboardInterrupt):
        write_pack(tmp_path, invented_exercises(HomeworkOptions()), cancel)
    with pytest.raises(InputError, match=r"Cannot write .*keys"):
        write_homework(tmp_path, HomeworkOptions())
    assert files_in(tmp_path) == {"keys": b"mine"}


def test_other_files_stay(tmp_path):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys" / "marks.txt").write_bytes(b"mine")
    write_homework(tmp_path, HomeworkOptions())
    assert files_in(tmp_path)["keys/marks.txt"] == b"mine"
