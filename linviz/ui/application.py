"""The one QApplication, shared with a notebook or a test if they have made it already."""

import sys

from PySide6.QtWidgets import QApplication

from linviz.ui.paint.text import load_fonts
from linviz.ui.system import check_display


def application(headless: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        if not headless:
            check_display()
        app = QApplication(["linviz", "-platform", "offscreen"] if headless else ["linviz"])
        app.setStyle("Fusion")
        sys.setswitchinterval(0.001)  # how long a fit's thread may keep the window's waiting
        app.setProperty("madeByLinviz", True)
    load_fonts()
    return app


def is_ours(app: QApplication) -> bool:
    return bool(app.property("madeByLinviz"))
