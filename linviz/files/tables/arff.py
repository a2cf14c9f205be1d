"""Rows from Weka's ARFF format."""

import re
from collections.abc import Iterator

from linviz.errors import refusal
from linviz.files.tables.body import build_table
from linviz.files.tables.table import CELL_END, PackedRow, Table
from linviz.files.tables.text import Lines
from linviz.text import tr

ARFF_START = re.compile(r"(?:\s*+#[^\r\n]*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^,\s%][^,\t%]*")
_WEIGHT = re.compile(r"\{ *(\d*\.?\d+(?:[eE][+-]?\d+)?) *\}$")
_PLAIN = re.compile(r"[-+.,?0-9A-Za-z_]*+[\r\n]*")


def read_arff(lines: Lines) -> Table:
    names = []
    for _, line in lines:
        if attribute := _ATTRIBUTE.match(line):
            names.append(_unquote(attribute[1]))
        elif line.strip().lower().startswith("@data"):
            notes: list[str] = []
            return build_table(_rows(lines, notes), header=names, notes=notes)
    raise refusal("The ARFF file has no @data line.")


def _rows(lines: Lines, notes: list[str]) -> Iterator[PackedRow]:
    for number, line in lines:
        if line.lstrip().startswith("{"):
            raise refusal(
                "Line {line} is sparse ARFF; save the file in the dense form.", line=number
            )
        if _PLAIN.fullmatch(line) and ",," not in line:  # much quicker, for a wide row
            yield number, line.strip(",\r\n").replace(",", CELL_END)
            continue
        values = [value.strip() for value in _VALUE.findall(line) if value[0] != "%"]
        if values and (weight := _WEIGHT.search(values[-1])):
            values[-1:] = filter(None, [values[-1][: weight.start()].strip()])
            if float(weight[1]) != 1 and not notes:
                notes.append(
                    tr("The file's instance weights were not used: every point counts once.")
                )
        cells = list(map(_unquote, values))  # Weka also accepts spaces between them
        yield number, CELL_END.join(cells[0].split() if len(cells) == 1 else cells)


def _unquote(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", value[1:-1]).strip()
    return value
