"""An exception that leaves an event handler can crash PySide6 outright, so none may leave one."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from linviz.jobs import jobs_paused

T = TypeVar("T", bound=type)


# Jobs give way to these.
URGENT = ("paintEvent", "mousePressEvent", "mouseMoveEvent", "mouseReleaseEvent")
CALLED_BY_QT = ("event", "eventFilter", "paint", "drawBackground", "drawForeground")


def guarded(widget_class: T) -> T:
    """For every class that overrides one of Qt's event handlers, or paints an item."""
    for name, method in list(vars(widget_class).items()):
        if name.endswith("Event") or name in CALLED_BY_QT:
            setattr(
                widget_class, name, _reporting(_ahead_of_jobs(method) if name in URGENT else method)
            )
    return widget_class


def _ahead_of_jobs(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def handle(*arguments: Any) -> Any:
        with jobs_paused():
            return handler(*arguments)

    return handle


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def handle(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False

    return handle
