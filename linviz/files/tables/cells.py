"""What one cell means: a number, a missing value or text."""

import re
from collections.abc import Iterable

from linviz.scene.class_order import canonical_label

_MISSING = {"", "?", "na", "n/a", "nan", "-nan", "null", "<na>", "#n/a"}
_SPREADSHEET_ERRORS = {
    "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#spill!", "#calc!", "#field!",
    "#blocked!", "#connect!", "#busy!", "#unknown!", "#external!", "#python!", "#timeout!",
    "#getting_data", "#error!", *(f"err:{code}" for code in range(501, 541)),
}  # fmt: skip
_INFINITE = {sign + word for sign in ("", "+", "-", "−") for word in ("inf", "infinity", "∞")}
_NO_LABEL = _MISSING | _SPREADSHEET_ERRORS | _INFINITE
_NO_NUMBER = _NO_LABEL | {"none", "-", "--", "–", "—", "."}  # each could be a class's name

_PLAIN = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_GROUPED = re.compile(
    r"([+-]?[1-9]\d{0,2}([.,'’ \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)([.,])(\d+))?", re.ASCII
)
_AMBIGUOUS = re.compile(r"[+−-]?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
_FORMULA_OR_DATE = re.compile(r"[=+@-]|\d+[-/:]\d")

GUARD = "'"


def lacks_label(cell: str) -> bool:
    return cell.lower() in _NO_LABEL


def lacks_number(cell: str) -> bool:
    return cell.lower() in _NO_NUMBER


def is_number(cell: str) -> bool:
    return plain_number(cell) is not None


def is_word(cell: str) -> bool:
    return not (is_number(cell) or lacks_number(cell))


def mostly_numbers(cells: Iterable[str]) -> bool:
    """A typo must be reported, not turn its column into text that is passed over."""
    numbers = [is_number(cell) for cell in cells if not lacks_number(cell)]
    return 2 * sum(numbers) >= len(numbers) > 0


def ambiguous_mark(cell: str) -> str | None:
    """The mark in `1,234` or `1.234`, which could be decimal or could group thousands."""
    return match[1] if (match := _AMBIGUOUS.fullmatch(cell)) else None


def decimal_marks(cells: Iterable[str]) -> frozenset[str]:
    """The decimal marks that these cells show beyond doubt."""
    marked = (cell for cell in cells if ("." in cell or "," in cell) and not ambiguous_mark(cell))
    decimals = (cell for cell in marked if "." in (plain_number(cell) or ""))
    return frozenset(max(".,", key=cell.rfind) for cell in decimals)


def plain_number(cell: str, thousands: str = "") -> str | None:
    """The number as `float` spells it, or None. `thousands` settles an ambiguous mark."""
    cell = cell.replace("−", "-")
    if thousands and ambiguous_mark(cell) == thousands:
        return cell.replace(thousands, "")
    if _PLAIN.fullmatch(cell):
        return cell.replace(",", ".")
    if match := _GROUPED.fullmatch(cell):
        return match[1].replace(match[2], "") + (f".{match[4]}" if match[3] else "")
    return None


def to_number(cell: str, thousands: str = "") -> float:
    """NaN for anything that is not a number."""
    return float(plain_number(cell, thousands) or "nan")


def to_label(cell: str, thousands: str = "") -> str | None:
    if lacks_label(cell):
        return None
    if (text := unguard(cell)) != cell:
        return text
    return canonical_label(plain_number(cell, thousands) or cell)


def guard(text: str, *, heading: bool = False) -> str:
    """Put an apostrophe before text that a spreadsheet or linviz would take for something else."""
    is_safe_number = not heading and plain_number(text) == text == canonical_label(text)
    return GUARD + text if _is_fragile(text) and not is_safe_number else text


def unguard(cell: str) -> str:
    """Undo `guard`. An apostrophe that guards nothing, as in `'tis`, is part of the text."""
    return cell[1:] if cell.startswith(GUARD) and _is_fragile(cell[1:]) else cell


def _is_fragile(text: str) -> bool:
    bare = text.lstrip(GUARD)
    return (
        not is_word(bare)
        or canonical_label(bare) != bare
        or _FORMULA_OR_DATE.match(bare) is not None
        or bare.startswith("#")
    )
