"""Builds linviz for this system as a program that needs no Python, tries it, and zips it."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST = ROOT / "build", ROOT / "dist"
SYSTEM, PROGRAM = {
    "linux": ("linux", "linviz"),
    "win32": ("windows", "linviz.exe"),
    "darwin": ("macos", "linviz.app/Contents/MacOS/linviz"),
}[sys.platform]
# These come with debugging symbols. Stripping every library can break numpy's and scipy's.
STRIPPED = ("libpython*", "python3*/lib-dynload/*.so", "fontTools/**/*.so")
LARGEST = 100e6  # bytes, zipped
PATIENCE = 600  # seconds


def build() -> Path:
    folder = DIST / "linviz"
    for old in filter(Path.exists, (BUILD, folder)):
        shutil.rmtree(old)
    command = [sys.executable, "-m", "PyInstaller", "--log-level=WARN", "--distpath=build/made"]
    subprocess.run([*command, "packaging/linviz.spec"], cwd=ROOT, check=True)
    DIST.mkdir(exist_ok=True)
    if SYSTEM == "macos":
        folder.mkdir()
        shutil.move(BUILD / "made/linviz.app", folder)
    else:
        shutil.move(BUILD / "made/linviz", folder)
    if SYSTEM == "linux":
        files = [file for each in STRIPPED for file in (folder / "_internal").glob(each)]
        subprocess.run(["strip", "--strip-unneeded", *files], check=True)
    shutil.move(BUILD / "licences", folder)
    shutil.move(BUILD / "icon.png", folder / "linviz.png")
    return folder


def try_out(folder: Path, place: Path) -> None:
    """As on a USB stick: moved, with no Python on the path, and writing nothing there."""
    stick = shutil.copytree(folder, place / "USB 메모리", symlinks=True)
    files = set(stick.rglob("*"))
    shutil.copy(ROOT / "tests/files/samples/tables/book.xls", place)
    (lesson,) = ROOT.glob("resources/lessons/??-fisher.linviz")
    dropped = shutil.copy(lesson, place / "4주 lesson.linviz")
    environment = {key: value for key, value in os.environ.items() if "PYTHON" not in key}
    environment |= {"PATH": "", "LINVIZ_DATA": str(place / "data")}

    def run(*arguments: str | Path, **more: str) -> int:
        command = [stick / PROGRAM, *arguments]
        return subprocess.call(command, cwd=place, env=environment | more, timeout=PATIENCE)

    if run("--version") or run("render", dropped, "-o", "unseen.png"):
        sys.exit("The program's command line failed.")
    status = run(dropped, LINVIZ_TRIAL="1")
    report = (place / "report.txt").read_text(encoding="utf-8")
    print(report.encode("ascii", "backslashreplace").decode(), end="")  # for any code page
    if status:
        sys.exit("The program failed its trial.")
    if set(stick.rglob("*")) != files:
        sys.exit("The program wrote in its own folder.")


def zipped(folder: Path) -> Path:
    name = f"linviz-{version('linviz')}-{SYSTEM}-{platform.machine().lower()}"
    archive = DIST / f"{name}.zip"
    if SYSTEM == "macos":  # Python's zip would lose the links that an app is signed with
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(DIST / name), "zip", DIST, folder.name)
    return archive


def main() -> None:
    folder = build()
    with tempfile.TemporaryDirectory() as place:
        try_out(folder, Path(place))
    archive = zipped(folder)
    size = archive.stat().st_size
    print(f"{archive.relative_to(ROOT)} is {size / 1e6:.1f} MB.")
    if size >= LARGEST:
        sys.exit(f"That is over the limit of {LARGEST / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
