"""Opens a table, telling its format from its content."""

from dataclasses import replace
from pathlib import Path

from linviz.errors import InputError
from linviz.files.foreign import refuse_by_content, refuse_by_name
from linviz.files.reading import read_limited
from linviz.files.tables.arff import ARFF_START, read_arff
from linviz.files.tables.body import MAX_BYTES, check_size
from linviz.files.tables.table import Table
from linviz.files.tables.text import first_filled, numbered_lines, read_text, to_utf8
from linviz.files.tables.workbook import XLS_START, ZIP_START, read_workbook


def read_table(path: Path, encoding: str | None = None) -> Table:
    """Read CSV, TSV, whitespace-separated text, ARFF, xlsx, xls or ods."""
    content = read_limited(path, MAX_BYTES)
    try:
        return replace(_read(content, encoding), path=path)
    except InputError:
        refuse_by_name(path)
        raise


def parse_table(text: str) -> Table:
    """Read text pasted from a spreadsheet."""
    return _read(text.encode(errors="replace"), "utf-8")


def _read(content: bytes, encoding: str | None) -> Table:
    refuse_by_content(content)
    check_size(len(content))
    if content.startswith((ZIP_START, XLS_START)):
        return read_workbook(content)
    content, code_page = to_utf8(content, encoding)
    sample, lines = first_filled(numbered_lines(content))
    table = read_arff(lines) if ARFF_START.match(sample) else read_text(lines, sample)
    return replace(table, code_page=code_page)
