import gc
import os
from pathlib import Path

import pytest

from linviz.errors import InputError

SCREEN = Path(__file__).with_name("screen.json")  # named without its drive: a colon ends an option
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={str(SCREEN).removeprefix(SCREEN.drive)}"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the test processes fill the cores between them
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # so that no test asks the real desktop for anything

try:
    import linviz.ui  # noqa: F401
except InputError as error:  # a system library that Qt needs is missing
    pytest.exit(str(error))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test sees the user's preferences or recovery files."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("LINVIZ_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def qt_settings(tmp_path_factory):
    """Qt's file dialog remembers its folders there."""
    from PySide6.QtCore import QSettings  # only after the check of Qt's libraries above

    folder = str(tmp_path_factory.mktemp("qt"))
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, folder)


def pytest_collection_finish():
    """Or each collection of garbage would walk every object of every library that tests import."""
    gc.freeze()
