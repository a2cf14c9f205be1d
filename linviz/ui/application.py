"""The one QApplication, shared with a notebook or a test if they have made it already."""

import sys
from typing import TypeGuard

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from linviz.ui.guard import guarded
from linviz.ui.paint.typefaces import load_fonts
from linviz.ui.system import check_display, share_one_heap

# Windows always has a display. Qt's offscreen platform would lack its fonts for other scripts.
UNSEEN = [] if sys.platform == "win32" else ["-platform", "offscreen"]


@guarded
class OwnApplication(QApplication):
    file_opened = Signal(str)  # from Finder, which does not put it on the command line

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
            return True
        return super().event(event)


def application(headless: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if not headless:
            check_display()
        app = OwnApplication(["linviz", *UNSEEN] if headless else ["linviz"])
        app.setStyle("Fusion")
        sys.setswitchinterval(0.001)  # how long a fit's thread may keep the window's waiting
        share_one_heap()
    load_fonts()
    return app


def is_ours(app: QApplication) -> TypeGuard[OwnApplication]:
    return isinstance(app, OwnApplication)
