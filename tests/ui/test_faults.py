"""What happens when linviz itself is at fault."""

import inspect
import sys

import pytest
from PySide6.QtCore import QObject

from tests.models.samples import BASE, scene_of


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    "victim",
    [
        "linviz.scene.fit_cache.fit_pane",
        "linviz.figures.plot.shade",
        "linviz.ui.canvas.axis.paint_left_axis",
        "linviz.ui.canvas.items.dashes",
        "linviz.ui.canvas.hover.readout",
        "linviz.scene.edits.add_points",
    ],
)
def test_an_unexpected_error_is_logged_and_the_lecture_goes_on(launch, data_folder, victim):
    you = launch(scene_of("gaussian", BASE))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(victim, lambda *_, **__: 1 / 0)
        you.tap((0, 3))
        you.hover((-3, 3))
        you.press("2 1")  # the legend changes, so the axes are repainted too
        assert "ZeroDivisionError" in you.sentence
    assert "ZeroDivisionError" in (data_folder / "errors.log").read_text(encoding="utf-8")
    before = you.scene.points
    you.tap((1, 3))
    assert (you.scene.points[:-1] == before).all() and "classified correctly" in you.sentence


def test_every_event_handler_is_guarded():
    modules = [module for name, module in sys.modules.items() if name.startswith("linviz.ui")]
    handlers = [
        method
        for module in modules
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, QObject) and kind.__module__ == module.__name__
        for name, method in vars(kind).items()
        if "event" in name.lower() or name in ("paint", "drawBackground", "drawForeground")
    ]
    assert len(handlers) > 20
    assert [method for method in handlers if not hasattr(method, "__wrapped__")] == []


def test_windows_closed_in_any_order_give_the_exception_hook_back(launch):
    hook = sys.excepthook
    for you in [launch(), launch()]:
        you.window.close()
    assert sys.excepthook is hook
