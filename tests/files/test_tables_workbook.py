import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linviz.errors import InputError
from linviz.files.tables import read_table
from tests.files.helpers import TABLES, loaded

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"


def sheet(rows: dict[int, list[str | float]], letters: str | list[str] = "BCD") -> str:
    def cell(at: str, value: str | float) -> str:
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{at}"><v>{value}</v></c>'

    body = "".join(
        f'<row r="{line}">'
        + "".join(cell(f"{at}{line}", value) for at, value in zip(letters, row, strict=False))
        + "</row>"
        for line, row in rows.items()
    )
    return f"<worksheet><sheetData>{body}</sheetData></worksheet>"


def workbook(folder: Path, *sheets: str) -> Path:
    numbers = range(1, len(sheets) + 1)
    entries = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in numbers
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(
            "_rels/.rels",
            f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
        )
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns:r="{RELATIONS}"><sheets>{entries}</sheets></workbook>',
        )
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for number, xml in enumerate(sheets, start=1):
            archive.writestr(f"xl/worksheets/sheet{number}.xml", xml)
    path = folder / "book.xlsx"
    path.write_bytes(content.getvalue())
    return path


ROWS = {
    2: ["Title"],
    4: ["길이", "v", "kind"],
    5: [1.234, "2,5", 1],
    7: [3, "NA", 0],
    8: [5, 0.1, 0],
}
TABLE = sheet(ROWS)


def ods(folder: Path, *sheets: str) -> Path:
    tables = "".join(
        f'<table:table table:name="S{n}">{rows}</table:table>' for n, rows in enumerate(sheets, 1)
    )
    with zipfile.ZipFile(folder / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return folder / "book.ods"


def ods_row(*values: str | float, margin: int = 1, repeats: int = 1) -> str:
    """As LibreOffice writes it, with empty cells up to the sheet's edge."""
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        if isinstance(value, str)
        else f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        for value in values
    )
    empty = '<table:table-cell table:number-columns-repeated="{}"/>'.format
    return (
        f'<table:table-row table:number-rows-repeated="{repeats}">'
        f"{empty(margin)}{cells}{empty(16_384 - margin - len(values))}</table:table-row>"
    )


ODS_TABLE = "".join(ods_row(*ROWS.get(line, [])) for line in range(1, 9))
BOOKS = {
    "xlsx": lambda folder: workbook(folder, sheet({}), sheet({1: ["Read me"]}), TABLE),
    "xls": lambda folder: TABLES / "book.xls",
    "ods": lambda folder: ods(
        folder, ods_row(), ods_row("Read me"), ODS_TABLE + ods_row(repeats=1_048_568)
    ),
}


@pytest.mark.parametrize("kind", BOOKS)
def test_the_first_sheet_with_numbers_is_read(tmp_path: Path, kind: str) -> None:
    table = read_table(BOOKS[kind](tmp_path))
    found = loaded(table)
    assert found.points.tolist() == [[1.234, 2.5], [5, 0.1]]
    assert (found.axis_names, found.class_names) == (("길이", "v"), ("1", "0"))
    assert '"S3"' in found.notes[0] and "(line 7)" in found.notes[1]


@pytest.mark.parametrize("error", ["#DIV/0!", "#SPILL!", "#CALC!", "#GETTING_DATA", ""])
def test_an_error_is_missing_and_harmless_in_an_unused_column(tmp_path: Path, error: str) -> None:
    xml = sheet({1: [1.5, 2, "a", "!"], 2: ["!", 4, "b", 1], 3: [5, 6, "b", 2]}, "ABCD")
    xml = xml.replace('t="inlineStr"><is><t>!</t></is>', f't="e"><v>{error}</v>')
    found = loaded(read_table(workbook(tmp_path, xml)))
    assert found.points.tolist() == [[1.5, 2], [5, 6]]
    assert "missing or non-finite value (line 2)" in found.notes[-1]


def test_a_cut_xls_is_refused(tmp_path: Path) -> None:
    (tmp_path / "cut.xls").write_bytes((TABLES / "book.xls").read_bytes()[:2000])
    with pytest.raises(InputError, match="damaged"):
        read_table(tmp_path / "cut.xls")


def test_oversized_workbooks_are_refused(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="100 MB"):
        read_table(workbook(tmp_path, " " * 100_000_001))
    with pytest.raises(InputError, match="200,000 points"):
        read_table(workbook(tmp_path, sheet({line: [1] for line in range(1, 202_000)})))
    with pytest.raises(InputError, match="column 16,384 and row 1,048,576"):
        read_table(workbook(tmp_path, sheet({1: [1], 1048576: [1, 2]}, ["A", "XFD"])))
    with pytest.raises(InputError, match="column 100 and row 900,009"):
        read_table(ods(tmp_path, ODS_TABLE + ods_row(repeats=900_000) + ods_row(1, margin=99)))


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, 1000), st.text('<>/"=cr019A', max_size=4), st.booleans())
def test_a_damaged_workbook_gives_a_table_or_a_message(
    tmp_path_factory: pytest.TempPathFactory, at: int, scrap: str, inside: bool
) -> None:
    xml = TABLE[:at] + scrap + TABLE[at + 2 :] if inside else TABLE
    path = workbook(tmp_path_factory.getbasetemp(), xml)
    if not inside:
        content = path.read_bytes()
        path.write_bytes(content[:at] + scrap.encode() + content[at + 2 :])
    try:
        assert len(read_table(path).lines) > 0
    except InputError as error:
        assert len(str(error).splitlines()) == 1
