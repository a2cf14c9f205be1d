"""Rows from text whose cells are set apart by a separator or by white space."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, tee

from linviz.errors import InputError, refusal
from linviz.files.tables.body import build_table
from linviz.files.tables.cells import GUARD, is_number
from linviz.files.tables.table import CELL_END, PackedRow, Table
from linviz.files.wording import quoted
from linviz.jobs import checkpoint
from linviz.text import message, tr

# Unless the candidates are named, a short Western file is taken for Central European.
_ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
_NOT_TEXT = (
    message(
        "The file is not text in a known encoding, nor a workbook; "
        "save it as CSV or xlsx, or name its encoding with --encoding."
    ),
    message(
        "The file is not text in a known encoding, nor a workbook; save it as UTF-8 CSV or xlsx."
    ),
)
_MAX_LINES = 1_100_000  # a spreadsheet may save every one of its empty rows
_MAX_LENGTH = 1_000_000
_NO_CELLS = re.compile(r"\s*+#(?:[ #\r\n]|$)|[,;\s]*+$")  # a remark, or an empty row
_QUOTED = re.compile(r"""(?<![^,;|\s])(?:"(?:[^"]|"")*+"|'[^'\r\n,]*'(?![^,;|\s]))""")
_DECIMAL_COMMA = re.compile(r"(?!^[^;|\s]+$)(?<![^;|\s])[-+−]?[\d.]+,\d+(e.\d*)?(?![^;|\s])", re.I)
_SEPARATORS = "\t;|, "  # those that text is least likely to hold come first

Lines = Iterator[tuple[int, str]]


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str | None]:
    """Also gives the code page, if that is a guess."""
    from charset_normalizer import from_bytes

    if not encoding:
        # A table does not read like prose, so no candidate is ruled out for looking messy.
        matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100)
        # UTF-8 goes before the best match, which takes one short table in twenty for a code page.
        if any("utf_8" in match.could_be_from_charset for match in matches):
            return content, None
        if not (best := matches.best()):
            raise InputError(*map(tr, _NOT_TEXT))
        return str(best).encode(), None if best.bom else best.encoding
    try:
        return content.decode(encoding).encode(), None
    except LookupError:
        raise refusal("There is no text encoding called {name}.", name=quoted(encoding)) from None
    except UnicodeError:
        raise InputError(
            tr("The file is not valid {name} text; name another with --encoding.", name=encoding),
            tr("The file is not valid {name} text; choose another encoding.", name=encoding),
        ) from None


def numbered_lines(content: bytes) -> Lines:
    stream = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    for number, line in enumerate(iter(partial(stream.readline, _MAX_LENGTH + 1), ""), start=1):
        if "\0" in line:
            raise InputError(*map(tr, _NOT_TEXT))
        if number > _MAX_LINES:
            raise refusal(
                "The file has over {limit:,} lines, counting blank ones.", limit=_MAX_LINES
            )
        if len(line) > _MAX_LENGTH:
            raise refusal(
                "Line {line} is longer than {most:,} characters.", line=number, most=_MAX_LENGTH
            )
        if number % 16 == 0:
            checkpoint(stream.buffer.tell() / len(content))
        yield number, line.strip("\ufeff\x1a")  # the byte-order mark, and DOS's end of file


def first_filled(lines: Lines) -> tuple[str, Lines]:
    """The first lines that are neither blank nor remarks, and then all the lines from the top."""
    ahead, lines = tee(lines)
    filled = (line for _, line in ahead if not (line.isspace() or _NO_CELLS.match(line)))
    return "".join(islice((line for line in filled if line.lstrip()[0] != "%"), 100)), lines


def read_text(lines: Lines, sample: str) -> Table:
    quote = "'" if {match[0][0] for match in _QUOTED.finditer(sample[:100_000])} == {"'"} else '"'
    separator = _separator(_QUOTED.sub("0", sample[:_MAX_LENGTH]))
    return build_table(_rows(lines, separator, quote), separator)


def _separator(sample: str) -> str:
    """The first that gives most rows two numbers, which a title or a name's own commas do not."""
    # csv.Sniffer and clevercsv go by the rows' shape, so decimal commas and titles mislead them.
    lines = [_DECIMAL_COMMA.sub("0", line[:1000].strip()) for line in sample.splitlines()]
    points = {
        mark: sum(sum(map(is_number, _pack(line, mark).split(CELL_END))) > 1 for line in lines)
        for mark in _SEPARATORS
    }
    likely = [mark for mark in points if 2 * points[mark] >= max(points.values()) > 0]
    return (likely or [mark for mark in points if mark in "".join(lines)] or [","])[0]


def _rows(lines: Lines, separator: str, quote: str) -> Iterator[PackedRow]:
    for number, line in lines:
        if _NO_CELLS.match(line):
            continue
        if quote in line:
            yield number, _pack_quoted(number, line, lines, separator, quote)
        else:
            yield number, _pack(line, separator)


def _pack(line: str, separator: str) -> str:
    if separator == " ":
        return CELL_END.join(line.split())
    text = line.replace(separator, CELL_END).strip()
    is_padded = len(text.split(maxsplit=1)) > 1
    return CELL_END.join(map(str.strip, text.split(CELL_END))) if is_padded else text


def _pack_quoted(number: int, line: str, lines: Lines, separator: str, quote: str) -> str:
    first = line.replace("\t", " ").strip() + "\n" if separator == " " else line
    record, again = tee(chain([first], (text for _, text in lines)))
    reader = partial(csv.reader, delimiter=separator, quotechar=quote, skipinitialspace=True)
    try:
        cells = next(lenient := reader(record))  # which allows padding after a closing quote
        if lenient.line_num > 1:  # a cell with a line break, or a stray quote that swallowed rows
            next(reader(again, strict=True))
    except csv.Error:
        unclosed = tr("Line {line} opens a quotation mark that is not closed.", line=number)
        raise InputError(unclosed) from None
    if GUARD in (text := CELL_END.join(cells)):  # which keeps a name's own spaces
        return CELL_END.join(cell if cell.startswith(GUARD) else cell.strip() for cell in cells)
    return _pack(text, CELL_END)
