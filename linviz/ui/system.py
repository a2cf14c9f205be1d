"""What Qt needs from the system. Left to itself, it aborts and blames the wrong library."""

import ctypes
import os
import sys
from importlib import import_module
from pathlib import Path

from linviz.errors import InputError, refusal
from linviz.text import message, tr

PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-render-util0"
)


def check_libraries() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _missing(error) from error


def check_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb"):
        return
    if not platform and os.environ.get("WAYLAND_DISPLAY"):
        return
    from PySide6.QtCore import QLibraryInfo

    problem = tr("There is no display to open a window on.")
    if display := os.environ.get("DISPLAY"):
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            plugin = ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            raise _missing(error) from error
        if _answers(plugin):
            return
        problem = tr("The display {display} does not answer.", display=display)
    advice = tr("Use a desktop session, or draw to a file with `linviz render`.")
    raise InputError(f"{problem} {advice}")


def share_one_heap() -> None:
    """glibc would give jobs' threads heaps of their own, each keeping the most it ever held."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(-8, 1)  # M_ARENA_MAX


def _answers(xcb: ctypes.CDLL) -> bool:
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # A good connection stays open: an X server resets when its last client leaves.
    return not xcb.xcb_connection_has_error(connection)


def _missing(error: Exception) -> InputError:
    cause = str(error).partition(":")[0]
    text = message("Qt cannot load {library}.")
    if sys.platform == "linux":
        text = message("Qt cannot load {library}. On Debian or Ubuntu: sudo apt install {packages}")
    return refusal(text, library=cause, packages=PACKAGES)
