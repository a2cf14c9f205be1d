"""What goes into the program, beyond what PyInstaller finds by itself."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from importlib.metadata import distribution, packages_distributions
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from ziafont import Font

from linviz.resources import RESOURCES
from linviz.text import languages
from linviz.ui.style import icon_svg

ROOT = Path(__file__).resolve().parents[1]

# Libraries import these if they happen to be installed, or for features that linviz does not use.
UNUSED_MODULES = """
    matplotlib pandas sklearn statsmodels pytest _pytest hypothesis mypy setuptools pkg_resources
    cffi pycparser IPython pygments rich yaml threadpoolctl psutil
    tkinter readline sqlite3 ssl _hashlib bz2 lzma curses
    PySide6.QtNetwork PySide6.QtDBus PySide6.QtTest PySide6.QtUiTools
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL.ImageQt
    scipy.stats scipy.signal scipy.io scipy.ndimage scipy.integrate scipy.interpolate
""".split()  # noqa: SIM905
UNUSED_FILES = re.compile(
    r"opengl32sw|\.po$|/locale/.*\.md$|direct_url\.json"
    r"|pyqtgraph/(examples|colors/maps|icons/peegee)"
    r"|Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard|EglF[Ss])"
    r"|/plugins/(egl|generic|network|tls|styles|wayland-graphics|xcbgl)"
    r"|q(gtk3|eglfs|linuxfb|minimal|vkkhr|vnc|direct2d|tvirtualkeyboard|pdf|tiff|webp|tga|wbmp)"
)
# A Linux desktop has the other libraries that Qt needs, in versions that suit its own drivers.
FROM_LINUX = re.compile(r"libpython|libffi|libxcb-(cursor|icccm|keysyms|image|render-util|util)")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|^METADATA$", re.IGNORECASE)
_ICON_SIDE = 512


def is_needed(name: str, source: str, kind: str) -> bool:
    if sys.platform == "linux" and kind == "SYMLINK":  # a USB stick cannot hold links
        return False
    if kind == "BINARY" and _is_from_linux(source):
        return bool(FROM_LINUX.match(name))
    path = Path(name)
    if "translations" in path.parts:  # Qt's own dialogs follow the window's language
        return any(path.match(f"qtbase_{code.partition('_')[0]}[._]*") for code in languages())
    return not UNUSED_FILES.search(path.as_posix())


def _is_from_linux(source: str) -> bool:
    return sys.platform == "linux" and bool(re.match(r"(/usr)?/lib(64)?/(?!python)", source))


def write_icon(path: Path) -> str:
    picture = QImage(_ICON_SIDE, _ICON_SIDE, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(icon_svg("linviz", ""))).render(painter)
    picture.save(str(path))
    return str(path)


def write_licences(folder: Path, entries: Sequence[tuple[str, str, str]]) -> None:
    """Of the libraries that these modules and binaries come from."""
    shutil.copytree(ROOT / "packaging/licences", folder)

    def add(owner: str, file: Path, name: str = "") -> None:
        target = folder / owner / (name or file.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)

    owners = packages_distributions()
    packages = {re.split(r"[./\\]", name)[0] for name, _, _ in entries} - {"linviz"}
    for owner in {"pyinstaller"}.union(*(owners.get(package, ()) for package in packages)):
        for file in distribution(owner).files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE.search("/".join(file.parts[1:])):
                add(owner, Path(file.locate()), "/".join(file.parts[1:]))
    homes = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    add("Python", next(file for home in homes for file in home.glob("LICENSE*.txt")))
    for licence in RESOURCES.glob("fonts/LICENSE*"):
        add("typefaces", licence)
    for face in ("ziamath/STIXTwoMath-Regular", "ziafont/DejaVuSans"):
        package, name = face.split("/")
        names = Font(str(files(package) / "fonts" / f"{name}.ttf")).info.names
        notice = f"{names.copyright}\n\n{names.license}\n"
        (folder / package / f"{name}.txt").write_text(notice, encoding="utf-8")
    add("data sets", RESOURCES / "datasets/CREDITS.md")
    for name, source, kind in entries:
        if kind == "BINARY" and _is_from_linux(source) and not name.startswith("libpython"):
            package = name.replace(".so.", "")  # as Debian and Ubuntu name it
            add(package, Path("/usr/share/doc", package, "copyright"))
