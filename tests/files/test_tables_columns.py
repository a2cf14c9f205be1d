"""Choosing columns and classes, in training tables and in tables to predict."""

from pathlib import Path

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.files.tables import (
    Columns,
    choose_columns,
    extract_queries,
    parse_table,
    read_table,
)
from tests.files.helpers import TABLES, loaded

DATA = Path(__file__).parents[3] / "shared" / "data"
WIDE = "id,kind,u,v,w\n1,a,0.5,1.5,2.5\n2,b,3.5,4.5,5.5\n3,a,6.5,7.5,8.5\n"
SERIALS = "731204,0.5,1.5,0\n845177,2.5,3.5,1\n"
RANKED = "".join(f"{k % 2},{k}.5,3.{k},{k % 3 + 1}\n" for k in range(8))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,1,1", (0, 1, 2)),
        ("1,0,1\n2,1,2\n3,0,3", (0, 1, 2)),
        ("0,0,5\n0,1,6\n1,0,7\n1,1,8", (0, 1, 2)),
        ("x,y,z\n1,0,0\n2,1,0\n3,0,0", (0, 1, 2)),
        ("1,0.5,2.5\n0,1.5,3.5\n1,2.5,4.5", (1, 2, 0)),
        ("1,0.5,2.5\n0,1.5,3.5", (1, 2, 0)),
        ("Label,u,v\n1,1,2\n0,2,1\n1,3,1", (1, 2, 0)),
        ("y,x1,x2\n1,1,2\n0,2,1\n1,3,1", (1, 2, 0)),
        ("1,5,2,0\n2,3,4,1\n3,7,1,0", (1, 2, 3)),
        ("u,v,good,remark\n1.5,2.5,0,p\n2.5,3.5,1,q\n3.5,4.5,1,r", (0, 1, 2)),
        ("u,v,site,sick\n1.5,2.5,p,no\n2.5,3.5,q,yes\n3.5,4.5,p,no", (0, 1, 3)),
        ("kind,u,v,year\na,1.5,2.5,2007\nb,2.5,3.5,2008\na,3.5,4.5,2007", (1, 2, 0)),
        (WIDE, (2, 3, 1)),
        # Record numbers are axes only for want of others, and can be the label.
        ("ID,u,v,kind\n7,1.5,2.5,a\n7,2.5,3.5,b\n9,3.5,4.5,a", (1, 2, 3)),
        ("Trial,u,site,kind\n1,1.5,p,a\n2,2.5,q,b\n1,3.5,r,a", (0, 1, 3)),
        ("u,v,w,class id\n1.5,2.5,0.5,1\n2.5,3.5,0.5,2\n3.5,4.5,1.5,1", (0, 1, 3)),
        ("Mach number,u,v,kind\n2,1.5,2.5,a\n5,2.5,3.5,b\n3,3.5,4.5,a", (0, 1, 3)),
        ("731204,1.5,a\n845177,2.5,b", (0, 1, 2)),
        ("250000,1.5,3,a\n319900,2.5,4,b\n178500,0.5,2,a", (0, 1, 3)),
        ("731204,482913,3,a\n845177,551872,4,b\n612345,498761,2,a", (0, 1, 3)),
        # A leading 0/1 column is the label unless something speaks for the last.
        ("admit,gre,gpa,rank\n" + RANKED, (1, 2, 0)),
        ("admit,gre,gpa,rank\n-,-,-,\n" + RANKED, (1, 2, 0)),
        ("sex,gre,gpa,rank\n" + RANKED, (0, 1, 3)),
        ("admit,gre,gpa,type\n" + RANKED, (0, 1, 3)),
        (RANKED, (0, 1, 3)),
    ],
)
def test_the_guess(text: str, expected: tuple[int, int, int]) -> None:
    assert choose_columns(parse_table(text)) == Columns(*expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("id-no-header.csv", (2, 3, 1)),
        ("sample-number.csv", (2, 3, 4)),
        ("binary-first.csv", (1, 2, 0)),
    ],
)
def test_the_guess_in_a_file(name: str, expected: tuple[int, int, int]) -> None:
    assert choose_columns(read_table(TABLES / name)) == Columns(*expected)


def test_a_binary_column_can_still_be_an_axis() -> None:
    assert choose_columns(read_table(TABLES / "binary-first.csv"), label="year") == Columns(0, 1, 3)


def test_only_a_guess_is_stated() -> None:
    table = parse_table(WIDE)
    assert loaded(table).notes == (
        'Of 5 columns, took "u" and "v" as the axes and "kind" as the label.',
    )
    assert loaded(table, choose_columns(table, "u", "v", "kind")).notes == ()


def test_columns_by_name_or_number() -> None:
    table = parse_table(WIDE)
    assert choose_columns(table, x="W", y="1") == Columns(4, 0, 1)
    assert choose_columns(table, y="u") == Columns(3, 2, 1)
    assert choose_columns(parse_table("a,A,b\n1,2,3"), x="A") == Columns(1, 0, 2)


@pytest.mark.parametrize(
    ("text", "wanted", "cause"),
    [
        (WIDE, {"x": "height"}, 'no column "height".*"kind"'),
        (WIDE, {"label": "0"}, "from 1 to 5"),
        (WIDE, {"x": "u", "y": "3"}, "three different"),
        ("u,u,v\n1,2,3", {"x": "u"}, "Several columns"),
        (",u,kind\n0,1.5,a\n1,2.5,b", {}, "two columns of numbers"),
        (",u,v\n0,1.5,2.5\n1,2.5,3.5", {}, "left for the label"),
    ],
)
def test_columns_that_cannot_be_chosen(text: str, wanted: dict[str, str], cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        choose_columns(parse_table(text), **wanted)


def test_picking_among_too_many_classes() -> None:
    table = parse_table("".join(f"{k}.5,0.5,{k}\n" for k in range(17)))
    with pytest.raises(InputError, match=r"17 classes.*--classes"):
        loaded(table)
    found = loaded(table, choose_columns(table), ["9", "2.0"])
    assert found.class_names == ("9", "2")
    assert (found.points[:, 0].tolist(), found.labels.tolist()) == ([2.5, 9.5], [1, 0])
    assert found.notes == ("Left out 15 rows of other classes.",)
    for classes, cause in [(["99"], 'no class "99"'), (["1", "+1"], "twice")]:
        with pytest.raises(InputError, match=cause):
            loaded(table, choose_columns(table), classes)


@pytest.mark.parametrize(
    ("training", "query", "labels"),
    [
        (WIDE, "V,u\n8,7.5", None),
        (WIDE, "v,kind,u\n8,b,7.5", ["b"]),
        (WIDE, "4,b,7.5,8,9", ["b"]),
        (WIDE, "b,7.5,8,9", ["b"]),
        (WIDE, "4,7.5,8,9", None),
        (WIDE, "7.5,8,9", None),
        (WIDE, "7.5 8", None),
        ("1,2,0\n3,4,1", "p,q,r\n7.5,8,1.0", ["1"]),
        ("1,2,0\n3,4,1", "7.5,8,?", None),
        (SERIALS, "7.5,8,1", ["1"]),
        (SERIALS, "912345,7.5,8", None),
        (None, "Sample no.,u,v,kind\n4,7.5,8,b", ["b"]),
        (None, "Trial,v,passed\n7.5,8,1", ["1"]),
        (None, "7.5,8", None),
        (None, "7,5;8", None),
        (None, "b,7.5,8", ["b"]),
        (None, "7.5,8,+1", ["1"]),
    ],
)
def test_queries_follow_the_training_table(
    training: str | None, query: str, labels: list[str] | None
) -> None:
    like = parse_table(training) if training else None
    points, found, _ = extract_queries(parse_table(query), like, like and choose_columns(like))
    assert (points.tolist(), found) == ([[7.5, 8]], labels)


def test_a_query_without_a_label_is_still_predicted() -> None:
    points, labels, notes = extract_queries(parse_table("1,2,a\n3,4,\n,6,b"), None, None)
    assert (points.tolist(), labels) == ([[1, 2], [3, 4]], None)
    assert "(line 3)" in notes[0] and "(line 2)" in notes[1]


@pytest.mark.parametrize(
    ("query", "cause"), [("u,w\n1,2", 'called "v"'), ("1,2,3,4,5,6", "has 6 columns")]
)
def test_queries_of_another_shape_are_refused(query: str, cause: str) -> None:
    like = parse_table(WIDE)
    with pytest.raises(InputError, match=cause):
        extract_queries(parse_table(query), like, choose_columns(like))


@pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not beside the checkout")
@pytest.mark.parametrize(
    ("name", "columns", "first_point", "counts"),
    [
        ("ex2data1.txt", (0, 1, 2), [34.62365962451697, 78.0246928153624], [60, 40]),
        ("synth.tr", (0, 1, 2), [0.05100797, 0.16086164], [125, 125]),
        ("iris.data", (0, 1, 4), [5.1, 3.5], [50, 50, 50]),
        ("classification.txt", (0, 1, 2), [1.208985, 0.421448], [97, 103]),
        ("penguins.csv", (2, 3, 0), [39.1, 18.7], [151, 68, 123]),
        ("Heart.csv", (1, 2, 14), [63, 1], [164, 139]),
        ("vowel.train", (2, 3, 1), [-3.639, 0.418], [48] * 11),
        ("wine.data", (1, 2, 0), [14.23, 1.71], [59, 71, 48]),
        ("winequality-red.csv", (0, 1, 11), [7.4, 0.7], [10, 53, 681, 638, 199, 18]),
        ("iris.2D.arff", (0, 1, 2), [1.4, 0.2], [50, 50, 50]),
        ("diabetes.arff", (0, 1, 8), [6, 148], [500, 268]),
    ],
)
def test_public_data_sets(
    name: str, columns: tuple[int, int, int], first_point: list[float], counts: list[int]
) -> None:
    table = read_table(DATA / name)
    assert choose_columns(table) == Columns(*columns)
    found = loaded(table, Columns(*columns))
    assert found.points[0].tolist() == first_point
    assert np.bincount(found.labels).tolist() == counts
