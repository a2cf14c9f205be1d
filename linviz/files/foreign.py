"""Data formats that linviz does not read, so that a refusal can say which one a file is in."""

import re
from pathlib import Path

from linviz.errors import InputError
from linviz.text import tr

_BY_START = {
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
_BY_SUFFIX = {".mat": "MATLAB .mat", ".npy": "NumPy .npy", ".npz": "NumPy .npz"}


def refuse_by_content(content: bytes) -> None:
    for name, start in _BY_START.items():
        if re.match(start, content[:1_000_000], re.DOTALL):
            raise _refusal(name)


def refuse_by_name(path: Path) -> None:
    """Only for a file that proved to be no table: MATLAB also saves plain text as .mat."""
    if name := _BY_SUFFIX.get(path.suffix.lower()):
        raise _refusal(name)


def _refusal(name: str) -> InputError:
    return InputError(
        tr(
            "The file is in the {name} format, which linviz does not read; "
            "save it as CSV, with a row of numbers and a label for each point.",
            name=name,
        )
    )
