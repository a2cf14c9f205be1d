import gc
import hashlib
import os
import pickle
import sys
import tempfile
from pathlib import Path

import pytest

SCREEN = Path(__file__).with_name("screen.json")  # named without its drive: a colon ends an option
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={str(SCREEN).removeprefix(SCREEN.drive)}"
if sys.platform == "win32":  # where the offscreen platform knows of no fonts, and warns
    os.environ["QT_QPA_FONTDIR"] = str(SCREEN.parents[1] / "resources/fonts")
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the test processes fill the cores between them
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # so that no test asks the real desktop for anything
os.environ["LANGUAGE"] = "en"  # a window follows the system's, which Qt reads here on Linux
# Or each worker, and each program that a test starts, would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# These have the longest tests. One that started last would leave the other cores idle.
FIRST = ("test_every_beat", "test_monkey", "test_two_screens", "test_lectures", "test_items")

import numpy as np  # noqa: E402  it reads the settings above

from linviz.errors import InputError  # noqa: E402
from linviz.models import separability, solvers, svm  # noqa: E402
from linviz.text import ENGLISH, speak  # noqa: E402

try:
    import linviz.ui  # noqa: F401
except InputError as error:  # a system library that Qt needs is missing
    pytest.exit(str(error))


@pytest.fixture(autouse=sys.platform == "win32", scope="session")
def early_screens(qapp):
    """From a folder on another drive, Qt would not find the screens' file, and would abort."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"  # for the programs that tests start


@pytest.fixture(scope="session")
def data_folders(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def is_foreign():
    """Whether windows would not be in English, as macOS and Windows pay no heed to LANGUAGE."""
    from linviz.ui.language import system_language

    return system_language() != ENGLISH


@pytest.fixture(autouse=True)
def data_folder(data_folders, is_foreign, monkeypatch):
    """No test sees the user's preferences or recovery files."""
    folder = Path(tempfile.mkdtemp(dir=data_folders))  # mktemp would list all the earlier ones
    monkeypatch.setenv("LINVIZ_DATA", str(folder))
    if is_foreign:
        (folder / "preferences.ini").write_text(f"[General]\nlanguage={ENGLISH}\n")
    return folder


@pytest.fixture(autouse=True)
def english_afterwards():
    """The language belongs to the process, and a command or a window may have changed it."""
    yield
    speak(ENGLISH)


@pytest.fixture(autouse=True, scope="session")
def qt_settings(tmp_path_factory):
    """Qt's file dialog remembers its folders there."""
    from PySide6.QtCore import QSettings  # only after the check of Qt's libraries above

    folder = str(tmp_path_factory.mktemp("qt"))
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, folder)


@pytest.fixture(scope="session")
def solutions():
    return {}


@pytest.fixture
def solving_once(solutions, monkeypatch):
    """For sweeps, in which most settings hand a solver the very numbers that it has had before."""

    def remember(module, name):
        solve = getattr(module, name)

        def remembered(*given):
            problem = name, hashlib.sha1(pickle.dumps((given, np.geterr()))).digest()
            if problem not in solutions:
                solutions[problem] = pickle.dumps(solve(*given))
            return pickle.loads(solutions[problem])

        monkeypatch.setattr(module, name, remembered)

    remember(solvers, "newton")
    remember(svm, "minimise_hinge")
    remember(separability, "minimise")
    remember(separability, "nearest_in_hull")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem not in FIRST)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Or each collection of garbage would walk every object of every library that tests import."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
