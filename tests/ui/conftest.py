import pytest
from PySide6.QtWidgets import QApplication

from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from tests.ui.lecturer import Lecturer

FRAME_MS = 130  # at the usual rate, a move would keep a core busy for as long as it lasts


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Opens a window on scenes or slides. qtbot fails the test on any exception or Qt warning."""
    monkeypatch.chdir(tmp_path)
    QApplication.setStyle("Fusion")
    opened = []

    def open_window(*shown, **options):
        slides = [Slide(item) if isinstance(item, Scene) else item for item in shown]
        opened.append(Lecturer(slides or [starter_slide()], **options))
        for clock in (opened[-1].session.transition, opened[-1].session.playback):
            clock._timer.setInterval(FRAME_MS)
        return opened[-1]

    yield open_window
    for lecturer in reversed(opened):
        lecturer.leave()
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
