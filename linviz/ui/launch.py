"""Opening a window, from the command line, a script or a notebook."""

import threading
from functools import partial
from importlib import import_module

from PySide6.QtCore import QSize, Qt, QThread
from PySide6.QtWidgets import QMessageBox

from linviz.files.sources import Opened
from linviz.scene.deck import Deck
from linviz.scene.starter import HINT
from linviz.text import language, tr
from linviz.ui.application import application, is_ours
from linviz.ui.language import change_language, translate_qt
from linviz.ui.state.garbage import collect_anywhere, collect_here_while
from linviz.ui.state.storage import remember_file
from linviz.ui.style import icon
from linviz.ui.window import Window

FRAME = QSize(16, 48)  # room for borders and a title bar, whose size is known only once shown
_windows: list[Window] = []  # a script need not keep what `show` returns


def open_window(source: Opened) -> Window:
    """Waits until the window is closed, unless someone else runs the event loop."""
    app = application()
    window = _new_window(Deck(source.slides, source.path, source.shown))
    if source.table:
        window.tables.announce(source)
    elif source.notes:
        offer = "start-course" if tr(HINT) in source.notes else ""
        window.session.notices.tell(" ".join(source.notes), offer=offer)
    if source.path:
        remember_file(source.path)
    window.canvas.painted.connect(_preload, Qt.ConnectionType.SingleShotConnection)
    _show_whole(window)
    if is_ours(app) and not QThread.currentThread().loopLevel():
        app.file_opened.connect(_open_from_outside)
        app.exec()
        app.file_opened.disconnect(_open_from_outside)
        collect_anywhere()
    return window


def _new_window(deck: Deck) -> Window:
    translate_qt(application())
    window = Window(deck)
    _windows.append(window)
    window.closed.connect(lambda: _windows.remove(window))
    window.language_chosen.connect(partial(_reopen, window), Qt.ConnectionType.QueuedConnection)
    return window


def _open_from_outside(file: str) -> None:
    _windows[-1].open_soon(file)


def _reopen(old: Window, code: str) -> None:
    """A new window takes over the deck, with its undo, so no control has to change its words."""
    if code == language() or old not in _windows:
        return
    old.retire()  # first, as it holds the lock of any work that it offers to restore
    deck = old.session.editor.deck
    change_language(code, deck, old.session.showing.copy)
    window = _new_window(deck)
    window.follow(old)
    window.show()
    old.hide()  # only now, or the application would be left with no window
    old.deleteLater()


def show_refusal(message: str) -> None:
    """In place of a window."""
    translate_qt(application())
    box = QMessageBox(QMessageBox.Icon.Warning, "linviz", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowIcon(icon("linviz", ""))
    box.exec()


def _show_whole(window: Window) -> None:
    """On a small screen, the title bar would push the playback controls off the bottom."""
    framed = window.size() + FRAME
    if framed.boundedTo(window.screen().availableSize()) == framed:
        window.show()
    else:
        window.showMaximized()


def _preload() -> None:
    """The linear programme's solver takes most of a second to import: not on the first click."""
    loading = threading.Thread(target=import_module, args=["scipy.optimize"])
    collect_here_while(loading.is_alive)
    loading.start()
