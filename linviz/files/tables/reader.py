"""Opens a table, telling its format from its content."""

import re
from dataclasses import replace
from pathlib import Path

from linviz.errors import InputError, refusal
from linviz.files.reading import read_limited
from linviz.files.tables.arff import ARFF_START, read_arff
from linviz.files.tables.body import MAX_BYTES, check_size
from linviz.files.tables.table import Table
from linviz.files.tables.text import first_filled, numbered_lines, read_text, to_utf8
from linviz.files.tables.workbook import XLS_START, ZIP_START, read_workbook

# How the formats start that linviz does not read, so that a refusal can name them.
_FOREIGN = {
    "MATLAB .mat": rb"MATLAB \d\.\d MAT|Octave-1-",
    "NumPy .npy": rb"\x93NUMPY",
    "NumPy .npz": rb"PK\x03\x04.{26}[^\0]+?\.npy",
    # A label, then index:value pairs. A point at the origin has its label alone.
    "LIBSVM": rb"(\xef\xbb\xbf|\s|#[^\r\n]*+|[-+\d.,]++ *[\r\n])*+"
    rb"[-+\d.,]+([ \t]+\w+:[-+\d.eE]+)+[ \t]*([\r\n#]|$)",
    "Parquet": rb"PAR1\x15",
    "HDF5": rb"\x89HDF",
    "SPSS": rb"\$FL[23]@",
    "Stata": rb"<stata_dta>",
}


def read_table(path: Path, encoding: str | None = None) -> Table:
    """Read CSV, TSV, whitespace-separated text, ARFF, xlsx, xls or ods."""
    content = read_limited(path, MAX_BYTES)
    try:
        return replace(_read(content, encoding), path=path)
    except InputError:
        _refuse_foreign(content, path.suffix)  # only now: MATLAB also saves plain text as .mat
        raise


def parse_table(text: str) -> Table:
    """Read text pasted from a spreadsheet."""
    return _read(text.encode(errors="replace"), "utf-8")


def _read(content: bytes, encoding: str | None) -> Table:
    _refuse_foreign(content)
    check_size(len(content))
    if content.startswith((ZIP_START, XLS_START)):
        return read_workbook(content)
    content, code_page = to_utf8(content, encoding)
    sample, lines = first_filled(numbered_lines(content))
    table = read_arff(lines) if ARFF_START.match(sample) else read_text(lines, sample)
    return replace(table, code_page=code_page)


def _refuse_foreign(content: bytes, suffix: str = "") -> None:
    for name, start in _FOREIGN.items():
        if suffix.lower() in name.split() or re.match(start, content[:1_000_000], re.DOTALL):
            raise refusal(
                "The file is in the {name} format, which linviz does not read; "
                "save it as CSV, with a row of numbers and a label for each point.",
                name=name,
            )
