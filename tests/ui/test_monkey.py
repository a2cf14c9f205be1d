import pytest

from tests.lessons import lesson
from tests.ui.lecturer import plug_in
from tests.ui.monkey import Monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_rampage_breaks_nothing(launch, tmp_path, seed):
    monkey = Monkey(launch(lesson()) if seed == 2 else launch(), seed, tmp_path)
    try:
        for _ in range(150):
            monkey.step()
    finally:
        print(*monkey.log, sep="\n")
        monkey.end_spell()
        monkey.you.leave()
        plug_in(False)
