"""Rows from a spreadsheet's workbook: xlsx, xls or ods."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from linviz.errors import InputError, refusal
from linviz.files.tables.body import build_table, check_size
from linviz.files.tables.cells import is_number
from linviz.files.tables.table import CELL_END, PackedRow, Table
from linviz.files.wording import quoted
from linviz.jobs import Cancelled, checkpoint
from linviz.text import message, tr

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_AREA = 20_000_000  # more than an xls sheet can hold
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>/]*>')
_ODS_TAG = re.compile(rb'<table:(?:covered-)?table(-row|-cell|)(?=[ />])(?:[^>]*?ted="(\d+))?[^>]*')
_UNREADABLE = message(
    "The file is damaged, needs a password, or is not an xlsx, xls or ods workbook."
)


def read_workbook(content: bytes) -> Table:
    try:
        if content.startswith(ZIP_START):
            _check_extent(zipfile.ZipFile(io.BytesIO(content)))
        return _first_sheet_with_numbers(content)
    except (InputError, Cancelled, KeyboardInterrupt):
        raise
    except ImportError as error:
        text = message(
            "The library that reads workbooks cannot load ({reason}); save the table as CSV."
        )
        raise refusal(text, reason=str(error).rstrip(". \r\n")) from error
    except BaseException as error:  # a panic in calamine is no Exception
        raise refusal(_UNREADABLE) from error


def _check_extent(archive: zipfile.ZipFile) -> None:
    """Calamine allocates the whole rectangle round a sheet's cells, and aborts if it cannot."""
    # Its own limit is fixed at 100 million cells, which lets a file of 1 kB ask for 3 GB.
    check_size(sum(part.file_size for part in archive.infolist()))
    for part in archive.infolist():
        xml = archive.open(part).read(part.file_size + 1)  # which checks the stated size too
        width = height = filled = 0
        for column, row in (_ods_cells if part.filename == "content.xml" else _xlsx_cells)(xml):
            if row > height or column > width:
                width, height, filled = max(width, column), max(height, row), filled + 1
                check_size(rows=filled - width - 1000)  # allows for titles and footnotes
                checkpoint()
        if width * height > _MAX_AREA:
            raise refusal(
                "A sheet reaches column {column:,} and row {row:,}, which is more than {most:,} "
                "cells; copy the table to a new workbook.",
                column=width, row=height, most=_MAX_AREA)  # fmt: skip


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for cell in _XLSX_CELL.finditer(xml):
        column = 0
        for letter in cell[1]:
            column = 26 * column + letter - ord("A") + 1
        yield column, int(cell[2])


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """An ods cell has no address: its place follows from how often those before it repeat."""
    column = row = 0
    for tag in _ODS_TAG.finditer(xml):
        if tag[1] == b"-cell":
            column += int(tag[2] or 1)
            if b"value" in tag[0]:
                yield column, row
        else:  # a new row, or a new sheet
            column, row = 0, (row + int(tag[2] or 1) if tag[1] else 0)


def _first_sheet_with_numbers(content: bytes) -> Table:
    # Imported late, so that all else works on a system where it cannot load.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        counts = (sum(map(is_number, text.split(CELL_END))) for _, text in _rows(sheet))
        if sheet.start and any(count > 1 for count in counts):
            note = tr(
                "Read the sheet {name}, the first of {count} to hold numbers.",
                name=quoted(name), count=len(names),
            )  # fmt: skip
            return build_table(_rows(sheet), notes=[note] if len(names) > 1 else [])
    raise refusal("No sheet of the workbook has two columns of numbers.")


def _rows(sheet: "CalamineSheet") -> Iterator[PackedRow]:
    for line, cells in enumerate(sheet.iter_rows(), start=1):
        checkpoint(line / (sheet.total_height + 1))
        yield line, CELL_END.join(map(_text, cells))


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()  # as the spreadsheet shows it, and saves it in CSV
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).replace("\0", "").strip()
