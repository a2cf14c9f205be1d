"""Someone at the window, who has only a mouse and a keyboard.

Events enter at the native window, so hit-testing, focus and shortcuts are the real ones.
"""

import re
from contextlib import contextmanager

import numpy as np
from PySide6 import __version_info__
from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QImage,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListView,
    QMenu,
    QMessageBox,
    QScrollArea,
    QWidget,
)
from shiboken6 import isValid

from linviz.scene.deck import Deck
from linviz.ui.application import application
from linviz.ui.state.studies import StudyRunner
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.slide_grid import SlideGrid
from linviz.ui.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
SAVE, DISCARD, CANCEL = (QMessageBox.StandardButton[n] for n in ("Save", "Discard", "Cancel"))


UNAWAITED = set()  # windows whose fits are left running, as they would be for a real lecturer


_all_screens = QGuiApplication.screens


def plug_in(has_projector):
    """The platform has two screens and cannot lose one, so the second is hidden from the window."""
    had = len(QGuiApplication.screens()) > 1
    QGuiApplication.screens = lambda: _all_screens()[: 1 + has_projector]
    if had != has_projector:
        app = QApplication.instance()
        (app.screenAdded if has_projector else app.screenRemoved).emit(_all_screens()[-1])
        settle()


QGuiApplication.screens = lambda: _all_screens()[:1]


def pixels_of(widget, *box):
    """(rows, columns, 3)."""
    image = widget.grab(*box).toImage().convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return pixels[:, :, 2::-1].astype(np.int16)


_busy = set()  # workers, noted as they start: searching the windows for them is slow


def _start_and_note(worker, work, start=Worker._start):
    _busy.add(worker)
    return start(worker, work)


Worker._start = _start_and_note


def _is_awaited(worker):
    """Nobody waits for a study, which is hundreds of fits, or for every lesson's small picture."""
    owner = worker.parent()
    if isinstance(owner, SlideGrid):
        return any(not isinstance(entry.target, str) for entry in _undrawn(owner))
    return not isinstance(owner, StudyRunner)


def _undrawn(grid):
    return [entry for entry in grid._entries.values() if entry.slide not in grid._icons]


def running_jobs():
    _busy.difference_update([worker for worker in _busy if not (worker.job and isValid(worker))])
    jobs = {worker.job for worker in _busy if _is_awaited(worker)}
    return jobs - {job for window in UNAWAITED for job in window.session.fitter.jobs}


def settle(turns=4):
    """Until the window has caught up, so that no test depends on how quick the machine is."""
    calm = 0
    while calm < turns:
        QApplication.processEvents()
        jobs = running_jobs()
        calm = 0 if jobs else calm + 1
        for job in jobs:
            job.wait(0.02)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class _Shutter(QObject):
    def eventFilter(self, _, event):
        return event.type() == QEvent.Type.UpdateRequest


@contextmanager
def one_frame(window):
    """What an action changes is painted when it has all landed, and not at each stage."""
    window.installEventFilter(shutter := _Shutter())
    try:
        yield
        settle(2)
    finally:
        if isValid(window):
            window.removeEventFilter(shutter)
            QApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest))


class Lecturer:
    def __init__(self, slides, path=None, size=(1280, 720)):
        application()
        self.window = Window(Deck(slides, path))
        self.session, self.canvas = self.window.session, self.window.canvas
        self.window.resize(*size)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.screens.desk.activateWindow()
        settle()

    def leave(self):
        UNAWAITED.discard(self.window)
        if not isValid(self.window):
            return
        for other in QApplication.topLevelWidgets():
            if other.parent() is self.window:
                other.close()
        self.window.setUpdatesEnabled(False)  # nobody is looking any more
        self.session.showing.stop()
        settle()
        self.session.editor.release()
        self.session.editor.deck.mark_saved(None)
        assert self.window.close()
        self.window.deleteLater()
        settle()

    def wait_for_fits(self, waiting=True):
        (UNAWAITED.discard if waiting else UNAWAITED.add)(self.window)
        settle()

    def wait_for_pictures(self, name):
        """Until every entry of that grid has its own."""
        grid = self.find(name)
        while job := grid._worker.job:
            job.wait()
            grid._worker.collect()
        assert not _undrawn(grid)
        settle()

    # Looking

    @property
    def scene(self):
        return self.session.editor.scene

    @property
    def snapshot(self):
        return self.session.figure.focus

    @property
    def weights(self):
        return self.snapshot.classifier.weights.tolist()

    @property
    def sentence(self):
        if self.sees("console-sentence"):
            return self.find("console-sentence").text().replace("\u00a0", " ")
        showing = self.session.showing
        is_bare = showing.is_apart or (showing.presenting and self.session.has_board)
        if is_bare and not self.sees("sentence"):
            return ""  # the room is shown it only when there is news
        return self.find("sentence").text().replace("\u00a0", " ")

    def find(self, name):
        found = [w for w in self.window.findChildren(QWidget, name) if w.isVisible()]
        assert len(found) == 1, f"{len(found)} controls called {name} are on show"
        return found[0]

    def sees(self, name):
        return any(widget.isVisible() for widget in self.window.findChildren(QWidget, name))

    def reads(self, section):
        self.window.explanation.present()  # rather than wait out its rest
        settle()
        return self.find(f"body-{section}").accessibleDescription()

    def remark(self, name):
        return self.find(name).accessibleName()

    def _board_lines(self):
        self.window.centre.lines.work_out()  # rather than wait out its rest
        settle()
        return self.window.centre.lines.worked.lines

    @property
    def board(self):
        """Its lines, with their values."""
        lines = [line.spoken for line in self._board_lines()]
        assert self.find("board").accessibleDescription() == "\n".join(lines)
        return lines

    def value(self, name, beat=None):
        """As the board has it: in that beat's line, or else in the last that mentions it."""
        lines = [each.line for each in self._board_lines() if beat in (None, each.line.number)]
        return [v for line in lines for m, v in line.values.items() if m.name == name][-1]

    def arrive(self):
        """Rather than wait for the move to a beat to end."""
        self.session.transition.finish()
        self.window.centre.board.board.finish()
        settle()

    def screenshot(self):
        return pixels_of(self.canvas.viewport())

    def stale_pixels(self):
        """Their share of the plot. A screenshot paints it afresh, so it would not show them."""
        box = self.canvas.rect().translated(self.canvas.mapTo(self.window, QPoint()))
        screen = self.window.screen().grabWindow(self.window.winId(), *box.getRect()).toImage()
        shown = np.frombuffer(screen.constBits(), np.uint8).reshape(screen.height(), -1, 4)
        fresh = pixels_of(self.window, box)
        return (np.abs(shown[:, :, 2::-1] - fresh).max(axis=2) > 8).mean()

    def pixel(self, point, pane=0):
        return (
            self.canvas.frame(pane).to_pixels(np.array(point, float))
            * self.session.appearance.scale
        )

    # The mouse

    def reach(self, widget, where):
        """What is on the room's screen is reached through the console's picture of it."""
        centre = self.window.centre
        if not (self.session.showing.is_apart and centre.isAncestorOf(widget)):
            return widget, where
        mirror, place = self.find("mirror"), QPointF(widget.mapTo(centre, where))
        shown = mirror.shown_rect
        return mirror, (shown.topLeft() + place * shown.width() / centre.width()).toPoint()

    def _send(self, how, widget, where, *buttons):
        widget, where = self.reach(widget, where)
        top = widget.window()
        with one_frame(self.canvas.window()):
            how(top.windowHandle(), *buttons, widget.mapTo(top, where))
        settle()

    def _plot(self, how, point, pane, *buttons):
        where = QPoint(*self.pixel(point, pane).round().astype(int).tolist())
        self._send(how, self.canvas.viewport(), where, *buttons)

    def hover(self, point, pane=0):
        self._plot(QTest.mouseMove, point, pane)

    def grab(self, point, pane=0, button=LEFT, keys=PLAIN):
        self._plot(QTest.mousePress, point, pane, button, keys)

    def let_go(self, point, pane=0, button=LEFT, keys=PLAIN):
        self._plot(QTest.mouseRelease, point, pane, button, keys)

    def tap(self, *points, pane=0, button=LEFT, keys=PLAIN):
        for point in points:
            self._plot(QTest.mouseClick, point, pane, button, keys)

    def drag(self, start, end, pane=0, moves=3):
        self.grab(start, pane)
        for point in np.linspace(start, end, moves + 1)[1:]:
            self.hover(point, pane)
        self.let_go(end, pane)

    def drag_on_chart(self, index, start, end):
        """On one of the linked plots that are enlarged."""
        frame = self.canvas.figure_layout.chart_frames(self.canvas.charts)[index]
        pixels = frame.to_pixels(np.linspace(start, end, 3)) * self.session.appearance.scale
        first, middle, last = (QPoint(*pixel) for pixel in pixels.round().astype(int).tolist())
        self._send(QTest.mousePress, self.canvas.viewport(), first, LEFT, PLAIN)
        self._send(QTest.mouseMove, self.canvas.viewport(), middle)
        self._send(QTest.mouseRelease, self.canvas.viewport(), last, LEFT, PLAIN)

    def wheel(self, point, notches):
        widget, where = self.reach(self.canvas.viewport(), QPointF(*self.pixel(point)))
        top = widget.window()
        QTest.wheelEvent(
            top.windowHandle(), widget.mapTo(top, QPointF(where)), QPoint(0, 120 * notches)
        )
        settle()

    def unfold(self):
        if self.sees("more-settings") and self.find("more-settings").text().startswith("More"):
            self.click("more-settings")

    def _reach(self, name):
        widget = parent = self.find(name) if isinstance(name, str) else name
        while parent := parent.parentWidget():
            if isinstance(parent, QScrollArea):
                parent.ensureWidgetVisible(widget)
        settle()
        return widget

    def click(self, name, keys=PLAIN, button=LEFT):
        widget = self._reach(name)
        middle = widget.rect().center()
        self._send(QTest.mouseClick, widget, QPoint(min(middle.x(), 10), middle.y()), button, keys)

    def slide(self, name, *shares):
        """Takes a slider by its handle, through these shares of its length."""
        slider = self._reach(name)

        def place(share):
            return QPoint(round(9 + share * (slider.width() - 18)), slider.height() // 2)

        self._send(QTest.mousePress, slider, place(slider.value() / slider.maximum()), LEFT, PLAIN)
        for share in shares:
            self._send(QTest.mouseMove, slider, place(share))
        self._send(QTest.mouseRelease, slider, place(shares[-1]), LEFT, PLAIN)

    def pick(self, name, text):
        chooser = self._reach(name)
        assert chooser.findText(text) >= 0, text
        self.click(chooser)
        view = chooser.view()
        view.setCurrentIndex(chooser.model().index(chooser.findText(text), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self._back()

    def rows(self, name):
        """Of a list, without its headings."""
        view = self.find(name)
        return [row for row in range(view.count()) if view.item(row).flags()]

    def click_item(self, name, row):
        view = self.find(name)
        view.scrollToItem(view.item(row))
        where = view.visualItemRect(view.item(row)).center()
        self._send(QTest.mouseClick, view.viewport(), where, LEFT, PLAIN)
        self._back()

    def click_cell(self, row, column, keys=PLAIN, twice=False):
        table = self.find("point-table")
        table.scrollTo(index := table.model().index(row, column))
        how = QTest.mouseDClick if twice else QTest.mouseClick
        self._send(how, table.viewport(), table.visualRect(index).center(), LEFT, keys)

    def search(self, words, enter=True):
        """A word at a time, as Qt hands on the keys of a quick typist."""
        self.press("Ctrl+K")
        self.spell(re.findall(r"\S+\s*|\s+", words), enter)

    @property
    def results(self):
        """Of the search box: the name, kind, state and key of each."""
        found = self.find("search-results")
        items = map(found.topLevelItem, range(found.topLevelItemCount()))
        return [tuple(map(item.text, range(found.columnCount()))) for item in items]

    def tab(self, title):
        bar = self.find("tabs")
        index = [bar.tabText(index) for index in range(bar.count())].index(title)
        self._send(QTest.mouseClick, bar, bar.tabRect(index).center(), LEFT, PLAIN)

    def menu(self, command):
        action = self.window.commands[command]
        assert action.isEnabled(), command
        menu = next(owner for owner in action.associatedObjects() if isinstance(owner, QMenu))
        menu.popup(self.window.mapToGlobal(QPoint(40, 20)))
        menu.setActiveAction(action)
        QTest.keyClick(menu, Qt.Key.Key_Return)
        self._back()

    def keep(self, text):
        """Takes up the offer that follows a showing."""
        menu = self.find("keep-changes").menu()
        menu.popup(self.window.mapToGlobal(QPoint(40, 20)))
        menu.setActiveAction(next(action for action in menu.actions() if text in action.text()))
        QTest.keyClick(menu, Qt.Key.Key_Return)
        self._back()

    def drop(self, path):
        data, where = QMimeData(), self.window.rect().center()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        entering = QPointF(where) if __version_info__ >= (6, 12) else where
        for kind, place in ((QDragEnterEvent, entering), (QDropEvent, QPointF(where))):
            event = kind(place, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(self.window.windowHandle(), event)
        self._back()

    # The keyboard

    def press(self, keys):
        for key in keys.split():
            combination = QKeySequence(key)[0]
            with one_frame(self.canvas.window()):
                QTest.keyClick(_listener(), combination.key(), combination.keyboardModifiers())
            self._back()

    def type(self, name, text, enter=True):
        field = self._reach(name)
        self.click(field.viewport() if hasattr(field, "viewport") else field)
        self.press("Ctrl+A Backspace")
        self.spell(text, enter)

    def spell(self, text, enter=True):
        """Wherever the cursor is."""
        for count, letter in enumerate(text):  # QTest spells ASCII only
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, Qt.Key.Key_unknown, PLAIN, letter)
                QApplication.sendEvent(_listener(), event)
            if count == 0 or letter.isspace():  # a frame for each letter would show nothing new
                QApplication.processEvents()
        settle()
        self.press("Return" * enter)

    # Dialogs

    def answering(self, act, *answers):
        """Does something that opens dialogs: a path answers a file dialog, a dict fills options."""
        pending, faults, seen = list(answers), [], [QApplication.activeModalWidget()]

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None or dialog.objectName() == "progress" or dialog in seen:
                return
            seen.append(dialog)
            try:
                self._answer(dialog, pending.pop(0))
            except BaseException as fault:
                faults.append(fault)
                dialog.reject()

        timer = QTimer(interval=1, timeout=answer)
        timer.start()
        act()
        timer.stop()
        assert not faults, faults
        assert not pending, f"nothing asked for {pending}"
        self._back()

    def _answer(self, dialog, answer):
        if isinstance(dialog, QMessageBox):
            QTest.mouseClick(dialog.button(answer), LEFT)
        elif answer == CANCEL:
            QTest.keyClick(dialog, Qt.Key.Key_Escape)
        elif isinstance(dialog, QFileDialog):
            self._choose_file(dialog, answer)
        else:
            self._back()
            for key, value in answer.items():
                if value is True:
                    self.click(f"setting-{key}")
                elif isinstance(self.find(f"setting-{key}"), QComboBox):
                    self.pick(f"setting-{key}", value)
                else:
                    self.type(f"setting-{key}", str(value), enter=False)
            self.press("Return")

    def _choose_file(self, dialog, path):
        objections = []

        def dismiss():  # or the test would wait for ever
            if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
                objections.append(box.text())
                box.done(0)

        # Qt prefers a listed file that is selected, as the suggested name is if it exists.
        dialog.findChild(QListView, "listView").clearSelection()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        watch = QTimer(interval=1, timeout=dismiss)
        watch.start()
        dialog.accept()
        watch.stop()
        assert not objections, objections

    def _back(self):
        """With no window manager, nothing hands the focus back when a dialog closes."""
        settle()
        top = QApplication.activeModalWidget() or self.window.screens.desk
        if not QApplication.activePopupWidget() and top.isVisible() and not top.isActiveWindow():
            top.activateWindow()
            settle()


def _listener():
    top = QApplication.activePopupWidget() or QApplication.activeWindow()
    return top.windowHandle()
