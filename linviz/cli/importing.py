"""Most of a launch is spent importing, and two habits of Python and PySide6 add a tenth to it."""

import builtins
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def without_collecting() -> Iterator[None]:
    """Modules live for ever, so looking for garbage among them only slows launches and drags."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def import_qt() -> None:
    """PySide6 wraps `import` to search the source of every later module for `__feature__`."""
    plain = builtins.__import__
    import_module("linviz.ui")
    builtins.__import__ = plain
