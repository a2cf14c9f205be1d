import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def titles(monkeypatch):
    """A PDF is only its slides' titles, which is quicker."""
    monkeypatch.setattr(
        "linviz.ui.export.study_notes.worksheets",
        lambda slides: "\n".join(slide.title for slide in slides).encode(),
    )
    return lambda: Path("pack/exercises.pdf").read_text(encoding="utf-8").splitlines()


def test_a_released_call_still_invents_points_whatever_its_file(linviz):
    linviz("export homework deck.linviz --count 1 --points 4 --updates 2 --seed 3 -o pack")
    assert "deck.linviz was not used" in linviz.err
    assert Path("pack/exercises/exercise-01.csv").read_bytes().count(b"\n") == 1 + 4
    assert Path("pack/keys/key-01.csv").read_bytes().count(b"\n") == 1 + 2
    for name in ("exercises/exercise-01", "keys/key-01", "exercises", "keys"):
        content = Path(f"pack/{name}.pdf").read_bytes()
        assert len(re.findall(rb"/Type /Page\b", content)) == 1
        assert re.search(rb"/MediaBox \[0 0 59[56]\S* 84[12]", content)


def test_a_model_gets_invented_points(linviz, titles):
    linviz("export homework --model naive-bayes --count 2 -o pack")
    assert titles() == ["Exercise 1: Naive Bayes", "Exercise 2: Naive Bayes"]


def test_a_decks_scenes_become_the_exercises(linviz, titles):
    linviz("export homework deck.linviz -o pack")
    assert len(titles()) == 2
    linviz("export homework deck.linviz --scene 2 -o pack")
    assert (len(titles()), linviz.err) == (1, "")
    linviz("export homework deck.linviz --scene 2 --model svm -o pack")
    assert "Exercise 1 cannot be done by hand" in linviz.err


def test_a_table_is_used_once_it_has_a_model(linviz, titles):
    linviz("export homework board.csv -o pack")
    assert len(titles()) == 5 and "add --model" in linviz.err
    linviz("export homework board.csv --model fisher -o pack")
    assert len(titles()) == 1
    assert '"u","v"' in Path("pack/exercises/exercise-01.csv").read_text(encoding="utf-8")
