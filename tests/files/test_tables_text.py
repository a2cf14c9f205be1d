"""Text tables, as people save them."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from linviz.errors import InputError
from linviz.files.tables import extract_queries, parse_table, read_table
from linviz.scene.limits import MAX_POINTS
from tests.files.helpers import TABLES, Loaded, loaded

BODY = "1.5,2,a\n-3,4.25,b\n5,0.5,a\n"
CLEAN = "u,v,kind\n" + BODY
ROWS = [(1.5, 2, "a"), (-3, 4.25, "b"), (5, 0.5, "a")]


def load(text: str) -> Loaded:
    return loaded(parse_table(text))


def rows(found: Loaded) -> list[tuple[float, float, str]]:
    pairs = zip(found.points.tolist(), found.labels, strict=True)
    return [(x, y, found.class_names[k]) for (x, y), k in pairs]


FORMS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "padded spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n "),
    "padded commas": CLEAN.replace(",", " , "),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'u,v,kind\n"1,5",2,a\n-3,"4,25",b\n5,"0,5",a\n',
    "padded quotes": re.sub(r"[^,\n]+", r' "\g<0>" ', CLEAN).replace(",", ";"),
    "remarks with numbers": "u\tv\tkind\tremark\n"
    + BODY.replace(",", "\t").replace("\n", "\troom 1, 2, 3\n"),
    "all quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "single quotes": re.sub(r"[a-z]+", r"'\g<0>'", CLEAN),
    "title with numbers": "Survey of 2024, part 1\n" + CLEAN.replace(",", ";").replace(".", ","),
    "title over padded bars": "Survey of 2024, part 1\n" + CLEAN.replace(",", " | "),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Results, by site; 2024\n\n" + CLEAN,
    "padded title": "Results,,\n,,\n" + CLEAN,
    "title as wide as the table": "Some, test, data\n" + CLEAN,
    "units": "u,v,kind\ncm,cm,\n" + BODY,
    "units in every column": "u,v,kind\ncm,mm,name\n" + BODY,
    "units in brackets": "u,v,kind\n[furlong],(stone),class\n" + BODY,
    "types": "u,v,kind\nfloat64,float64,category\n" + BODY,
    "title, types and units": "Some, test, data\nu,v,kind\nc,c,d\nkg,m/s,text\n" + BODY,
    "comments": '# a "stray quote\n' + CLEAN.replace("-3", "#9,9,c\n# more, and, more\n-3"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "footnote": CLEAN + "\nSource: made up in 2024\n",
    "joined files": CLEAN.replace("-3", "u,v,kind\n-3"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "unicode minus": CLEAN.replace("-", "−"),
    "label first": "kind,u,v\na,1.5,2\nb,-3,4.25\na,5,0.5\n",
    "total": "kind,u,v\na,1.5,2\nb,-3,4.25\na,5,0.5\nTotal,3.5,6.75\n",
    "lined up with tabs": CLEAN.replace(",", "\t").replace("-3", "-3\t"),
    "tabs and spaces": CLEAN.replace(",", " ").replace("-3 ", "-3\t"),
    "pandas": ",u,v,kind\n7,1.5,2,a\n0,-3,4.25,b\n3,5,0.5,a\n",
    "pandas twice": ",Unnamed: 0,u,v,kind\n0,7,1.5,2,a\n1,0,-3,4.25,b\n2,3,5,0.5,a\n",
    "write.table": '"u" "v" "kind"\n"1" 1.5 2 "a"\n"2" -3 4.25 "b"\n"3" 5 0.5 "a"\n',
    "markdown": "| u | v | kind |\n|---|---|---|\n"
    + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines()),
    "arff": "% note\n@RELATION r\n@ATTRIBUTE 'u' REAL\n@attribute v numeric\n"
    "@attribute kind{a,b}\n@DATA\n1.5, 2, 'a'\n% note\n-3,4.25,\"b\"\n5,0.5,a % note\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_points(form: str) -> None:
    found = load(FORMS[form])
    assert rows(found) == ROWS
    assert found.axis_names == ("u", "v")


@pytest.mark.parametrize("above", ["", "Title\n", "# u,v,kind\n"])
def test_without_a_header_no_row_is_lost(above: str) -> None:
    found = load(above + BODY)
    assert (rows(found), found.axis_names, found.notes) == (ROWS, ("x₁", "x₂"), ())


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,class"])
def test_a_header_of_numbers_is_no_point(header: str) -> None:
    found = load(header + "\n" + "1.5,2.5,0\n3.5,4.5,1\n" * 2)
    assert found.class_names == ("1", "0")
    assert found.notes == ("Line 1 was taken as the header.",)


@pytest.mark.parametrize("name", ["type-row.tab", "units-row.csv"])
def test_a_row_of_types_or_units_is_not_the_header(name: str) -> None:
    found = loaded(read_table(TABLES / name))
    assert (found.axis_names, len(found.points)) == (("length", "width"), 6)
    assert found.notes == ("Skipped line 2, above the table.",)


def test_a_title_with_numbers_does_not_outvote_a_single_row() -> None:
    found = load("Survey of 2024, part 1\nu u\tv\tkind\n1.5\t2\ta\n")
    assert (rows(found), found.axis_names) == (ROWS[:1], ("u u", "v"))


def test_decimal_commas_without_a_header_are_not_separators() -> None:
    assert rows(load("1,5 2,5 0\n3,5 4,5 1\n")) == [(1.5, 2.5, "0"), (3.5, 4.5, "1")]


def test_units_can_be_the_only_names() -> None:
    assert load("Title\ncm,kg,kind\n" + BODY).axis_names == ("cm", "kg")


def test_names_with_their_units_are_the_header() -> None:
    found = load("Wind,Air,Sky\nspeed m/s,warmth °C,kind\n" + BODY)
    assert found.axis_names == ("speed m/s", "warmth °C")


def test_times_between_spaces_are_not_libsvm() -> None:
    assert rows(load("1 10:30 2.5 a\n5 11:45 3.5 b\n"))[1][:2] == (5, 3.5)


ARFF = "@relation r\n@attribute u real\n@attribute v real\n@attribute kind {x,y}\n@data\n"


@pytest.mark.parametrize(
    "line",
    ["1,2,x,{5}", "1,2,x {5}", "1,2,x{0.5}", "1,2,'x', { 5 } % heavy", "1 2 x {5}", "1\t2\tx\t{5}"],
)
def test_arff_instance_weights_are_set_aside_with_a_note(line: str) -> None:
    found = load(f"{ARFF}3,4,y\n{line}\n{line}")
    assert rows(found) == [(3, 4, "y"), (1, 2, "x"), (1, 2, "x")]
    assert found.notes == ("The file's instance weights were not used: every point counts once.",)


def test_arff_braces_that_change_nothing_need_no_note() -> None:
    found = load(f"{ARFF}1,2,'x {{5}}'\n3,4,y,{{1}} % {{2}}\n")
    assert (found.class_names, found.notes) == (("x {5}", "y"), ())


@pytest.mark.parametrize(
    ("name", "save", "called"),
    [
        ("x.mat", lambda file: savemat(file, {"X": np.eye(3)}), "MATLAB"),
        ("x.mat", lambda file: savemat(file, {"X": np.eye(3)}, format="4"), "MATLAB"),
        ("x.mat", lambda file: file.write(b"# name: X\n1 2\n3 4\n# name: y\n1\n"), "MATLAB"),
        ("x.dat", lambda file: savemat(file, {"X": np.eye(3)}), "MATLAB"),
        ("x.dat", lambda file: np.save(file, np.eye(3)), "NumPy .npy"),
        ("x.dat", lambda file: np.savez_compressed(file, np.eye(3)), "NumPy .npz"),
        ("x.NPZ", np.savez, "NumPy .npz"),
        ("x.txt", lambda file: file.write((TABLES / "libsvm.txt").read_bytes()), "LIBSVM"),
    ],
)
def test_another_format_is_named(tmp_path: Path, name, save, called: str) -> None:
    with (tmp_path / name).open("wb") as file:
        save(file)
    with pytest.raises(InputError, match=f"in the {called}.*save it as CSV"):
        read_table(tmp_path / name)


def test_matlabs_plain_text_is_a_table(tmp_path: Path) -> None:
    (tmp_path / "x.mat").write_text("   1.5000000e+00   2.0000000e+00   1.0000000e+00\n")
    assert rows(loaded(read_table(tmp_path / "x.mat"))) == [(1.5, 2, "1")]


def test_the_widest_table_is_read_whole() -> None:
    lines = (f"{k}.5,1.5," + "0," * 16_381 + "ab"[k % 2] for k in range(40))
    assert rows(load("\n".join(lines))) == [(k + 0.5, 1.5, "ab"[k % 2]) for k in range(40)]


def test_a_table_describes_itself() -> None:
    table = parse_table("1,2,0.0\n3,NA,+1\n")
    assert table.names == ("column 1", "column 2", "column 3")
    assert (table.has_header, len(table.lines), table.numeric[1]) == (False, 2, True)
    assert table.preview(1) == [["1", "2", "0.0"]]
    assert table.labels(2) == ["0", "1"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "붓꽃"),
        ("utf-8", "é"),
        ("utf-8", "größe Beë Bâmü-Maçvôgô"),
        ("utf-8-sig", "붓꽃"),
        ("utf-16", "붓꽃"),
        ("cp949", "붓꽃"),
        ("cp1252", "crème brûlée"),
        ("cp1252", "Adélie"),
    ],
)
def test_encodings(tmp_path: Path, encoding: str, name: str) -> None:
    path = tmp_path / "table.csv"
    path.write_bytes(CLEAN.replace("b", name).encode(encoding))
    assert read_table(path).labels(2) == ["a", name, "a"]


def test_a_named_encoding(tmp_path: Path) -> None:
    path = tmp_path / "table.csv"
    path.write_bytes("1,2,ирис".encode("cp1251"))
    assert read_table(path, "cp1251").labels(2) == ["ирис"]
    for encoding, cause in [("utf-8", "not valid utf-8"), ("klingon", "no text encoding")]:
        with pytest.raises(InputError, match=cause):
            read_table(path, encoding)
    path.write_bytes("1,2,ирис".encode("utf-16-le"))
    assert read_table(path, "utf-16").labels(2) == ["ирис"]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (b"\0\1\2", None),
        (b"1,2,\xff", "utf-8"),
        (b",u,v\n0,1.5,2.5\n1,2.5,3.5", None),
        (b"".join(b"0.5,1.5,c%d\n" % k for k in range(17)), None),
    ],
    ids=["binary", "encoding", "label", "classes"],
)
def test_the_window_is_told_of_no_flags(
    tmp_path: Path, content: bytes, encoding: str | None
) -> None:
    (tmp_path / "table.csv").write_bytes(content)
    with pytest.raises(InputError, match=" --") as caught:
        loaded(read_table(tmp_path / "table.csv", encoding))
    assert "--" not in caught.value.in_window


@pytest.mark.parametrize(
    "gap",
    [
        "",
        "NA",
        "n/a",
        "NaN",
        "NULL",
        "?",
        "inf",
        "-Inf",
        "#N/A",
        "#SPILL!",
        "#calc!",
        "#FIELD!",
        "#GETTING_DATA",
        "Err:502",
    ],
)
def test_rows_with_a_missing_value_are_left_out_and_counted(gap: str) -> None:
    found = load(f"{gap},1,a\n\n{BODY}{gap},{gap},a\n1,1,{gap}\n")
    assert rows(found) == ROWS
    assert found.notes == ("Left out 3 rows with a missing or non-finite value (lines 1, 6, 7).",)


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("1,234;5;a\n2;6;b", [1.234, 2]),
        ("1.234;5;a\n2;6;b", [1.234, 2]),
        ("1.234;5,5;a\n2;6;b", [1234, 2]),
        ("1,234\t5,5\ta\n2\t6\tb", [1.234, 2]),
        ('"1,234",5.5,a\n"1,234,567.5",6,b', [1234, 1234567.5]),
        ("1 234,5;5;a\n2.000,25;6;b", [1234.5, 2000.25]),
    ],
)
def test_the_rest_of_the_table_settles_thousands(text: str, xs: list[float]) -> None:
    assert load(text).points[:, 0].tolist() == xs


def test_unusual_class_names_are_kept() -> None:
    found = load("#1,1,2\n'tis,3,4\nNone,5,6\nnone,7,8\n-,9,9\n")
    assert found.class_names == ("#1", "'tis", "-", "None", "none")
    assert "almost the same name" in found.notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("u,v,kind\n", "no rows"),
        ("1,2\n3,4\n", "has 2 columns"),
        (CLEAN + "1.2.3,4,a\n", 'Line 5: "1.2.3" in "u" is not a number'),
        ("1.5,oops,a\n" + BODY, 'Line 1: "oops"'),
        ("u,v,kind\n1 cm,2 cm,a\n", 'line 2 reads "1 cm'),
        (CLEAN + "1e31,4,a\n", "Line 5.*beyond the limit"),
        (CLEAN + "1,5,4,a\n", "Line 5 has 4 cells"),
        ("1 2 a\n3 4 b\n5 a\n", "Line 3 has 2 cells"),
        ("u,v,kind\n1,5,2,5,a\n3,5,4,5,b\n", "Line 1 names 3 columns"),
        ("1,234\t5\ta\n2\t6\tb\n", "Line 1.*decimal or thousands"),
        (CLEAN + '1,2,"a\n3,4,b\n', "Line 5 opens a quotation mark"),
        ("u,v,kind\n1,2,\n3,4,\n", "Every row"),
        ("@relation r\n@attribute u real\n", "no @data"),
        ("@relation r\n@attribute u real\n@data\n{0 1}\n", "Line 4 is sparse"),
        ("@relation r\n@attribute u real\n@data\n1,2\n", "Line 4 has 2 cells"),
        ("1," * 20_000, "16,384 columns"),
        ("1" * 1_000_001, "Line 1 is longer"),
        ("1,2,a\n" * 250_000, "200,000 points"),
        ("1,2,a" + "\n" * 1_200_000 + "3,4,b", "1,100,000 lines, counting blank ones"),
        ("u;v;kind\n1;2 cm;a\n", 'line 2 has "2 cm" in "v"'),
        ("# made by hand\n1 qid:3 1:0.5 7:2e-3 # first\n", "LIBSVM format.*CSV"),
        ("0\n1 2:1", "LIBSVM format"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(text: str, cause: str) -> None:
    with pytest.raises(InputError, match=cause):
        load(text)


def test_unreadable_files(tmp_path: Path) -> None:
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(InputError, match="Cannot read"):
            read_table(path)
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(100_000_001)
    with pytest.raises(InputError, match="100 MB"):
        read_table(tmp_path / "huge.csv")


def test_the_row_limit() -> None:
    text = "u,v,kind\n" + "1,2,a\n" * MAX_POINTS
    assert len(parse_table(text).lines) == MAX_POINTS
    with pytest.raises(InputError, match="200,000 points"):
        parse_table(text + "1,2,a\n")


PIECES = [
    *"\n\n\n,,,;\t |\"'#%.-120aé",
    "NA",
    "1,234",
    "1e999",
    "class",
    "@attribute a\n",
    "@data\n",
]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
DAMAGED = st.builds(
    lambda text, at, scrap: text[:at] + scrap[:6] + text[at + 2 :],
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 60),
    SCRAPS,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.binary() | (SCRAPS | DAMAGED).map(str.encode))
def test_any_bytes_give_a_result_or_one_line(
    tmp_path_factory: pytest.TempPathFactory, content: bytes
) -> None:
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(content)
    try:
        table = read_table(path)
        assert len(table.preview(len(table.lines))) == len(table.lines)
        extract_queries(table, None, None)
        found = loaded(table)
        assert 0 < len(found.points) == len(found.labels) <= len(table.lines)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
