import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linviz.files.tables import csv_bytes, points_csv, read_table
from tests.files.helpers import loaded

AWKWARD = [
    *["=1+1", "<=50K", "NA", "?", "#1", "a,b", "'x", "01", "1.0", "-1", "0", "1", "2", "1,5"],
    *["붓꽃", "a;b;c;d", 'say "hi"', "'", "'=1", "'a'", " a ", "", "a\n# b", "1.234", "inf", "1/2"],
    *["class", "label", "id", "Unnamed: 0", "y", "x1", "% a", "@data", "---", "-", "a\tb", "1e3"],
]
NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=6
)
COORDINATES = st.floats(-1e30, 1e30) | st.sampled_from([0.0, 1.0, 2.0, 3.0, 1.234])
Rows = list[tuple[float, float, str]]


def assert_survives(factory: pytest.TempPathFactory, rows: Rows, axes: tuple[str, str]) -> None:
    names = sorted({name for _, _, name in rows})
    points = np.array([row[:2] for row in rows])
    labels = np.array([names.index(name) for _, _, name in rows])
    path = factory.getbasetemp() / "points.csv"
    path.write_bytes(points_csv(points, labels, names, axes))
    table = read_table(path)
    found = loaded(table)
    assert found.points.tobytes() == points.tobytes()
    assert [found.class_names[k] for k in found.labels] == [name for _, _, name in rows]
    assert found.axis_names == axes


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_survives(tmp_path_factory: pytest.TempPathFactory, name: str) -> None:
    assert_survives(tmp_path_factory, [(1.0, 2.0, name)], (name, name))
    rows = [(1.0, 0.0, name), (2.0, 1.0, "1"), (3.0, 0.0, "2.5")]
    assert_survives(tmp_path_factory, rows, (name, "v"))
    assert_survives(tmp_path_factory, rows, ("u", name))


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(COORDINATES, COORDINATES, NAMES), min_size=1, max_size=8),
    st.tuples(NAMES, NAMES),
)
def test_any_points_survive(
    tmp_path_factory: pytest.TempPathFactory, rows: Rows, axes: tuple[str, str]
) -> None:
    assert_survives(tmp_path_factory, rows, axes)


def test_a_spreadsheet_sees_text_as_text_and_numbers_as_numbers() -> None:
    content = csv_bytes(
        [["=1+1", "@a", "-x", "01", "붓꽃", "-1"], [0.1 + 0.2, np.float64(-1.5), 3, None, ""]]
    )
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["'=1+1", "'@a", "'-x", "'01", "붓꽃", "-1"],
        ["0.30000000000000004", "-1.5", "3", "", ""],
    ]
