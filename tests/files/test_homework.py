import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from linviz.errors import InputError
from linviz.files.homework import HomeworkOptions, write_homework
from linviz.files.sources import open_source
from tests.files.helpers import csv_rows, files_in


def draw(slide):
    return f"{'blank' if slide.view.concealed else 'solved'}: {slide.caption}".encode()


@pytest.mark.parametrize(
    "options",
    [
        HomeworkOptions(),
        HomeworkOptions(count=20, points=2, updates=(1, 1)),
        HomeworkOptions(count=2, points=12, updates=(15, 20), seed=9),
    ],
)
def test_each_exercise_has_the_key_that_a_student_would_reach(tmp_path, options):
    write_homework(tmp_path, options, draw)
    pack, sets = files_in(tmp_path), set()
    assert len(pack) == 2 + 5 * options.count
    for number in range(1, options.count + 1):
        exercise, key = f"exercises/exercise-{number:02}", f"keys/key-{number:02}"
        scene = open_source(str(tmp_path / f"{exercise}.csv")).slides[0].scene
        sets.add(pack[f"{exercise}.csv"])
        assert scene.class_names == ("1", "-1")
        assert len(np.unique(scene.points, axis=0)) == options.points
        assert (scene.points % 1 == 0).all()

        rows = csv_rows(pack[f"{key}.csv"])
        reference = Perceptron(shuffle=False, tol=None).fit(scene.points, 1 - 2 * scene.labels)
        answer = [float(rows[-1][f"w{m} after"]) for m in range(3)]
        assert options.updates[0] <= len(rows) <= options.updates[1]
        assert answer == [*reference.intercept_, *reference.coef_[0]]
        assert pack[f"{exercise}.pdf"].startswith(b"blank: Run the perceptron")
        assert pack[f"{key}.pdf"].startswith(b"solved: After %d update" % len(rows))
        assert b"longtable" in pack[f"{key}.tex"]
    assert len(sets) == options.count


def test_a_seed_always_gives_the_same_exercise(tmp_path):
    write_homework(tmp_path / "a", HomeworkOptions(count=3), draw)
    write_homework(tmp_path / "b", HomeworkOptions(count=1, seed=2), draw)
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
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="must"):
        HomeworkOptions(**options)


def test_an_impossible_range_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="no set of 2 points that takes exactly 100 updates"):
        write_homework(tmp_path / "pack", HomeworkOptions(points=2, updates=(100, 100)), draw)
    assert files_in(tmp_path) == {}


def test_a_cancelled_or_failed_pack_leaves_the_folder_as_it_was(tmp_path, monkeypatch):
    def cancel(share=0):
        if share > 0.9:
            raise KeyboardInterrupt

    (tmp_path / "keys").write_bytes(b"mine")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("linviz.files.homework.checkpoint", cancel)
        write_homework(tmp_path, HomeworkOptions(), draw)
    with pytest.raises(InputError, match=r"Cannot write .*keys"):
        write_homework(tmp_path, HomeworkOptions(), draw)
    assert files_in(tmp_path) == {"keys": b"mine"}


def test_other_files_stay_and_progress_only_rises(tmp_path, monkeypatch):
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys" / "marks.txt").write_bytes(b"mine")
    shares = []
    monkeypatch.setattr("linviz.files.homework.checkpoint", lambda *share: shares.extend(share))
    write_homework(tmp_path, HomeworkOptions(), draw)
    assert files_in(tmp_path)["keys/marks.txt"] == b"mine"
    assert (shares, shares[-1]) == (sorted(shares), 1)
