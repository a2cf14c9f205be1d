"""Does at random everything that a person can do, and checks the window after each action."""

import time
from collections import deque
from itertools import takewhile
from unittest import mock
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
)
from shiboken6 import isValid

from linviz.figures.board.lines import board_lines, board_texts
from linviz.figures.figure import Figure
from linviz.figures.quantities import quantities_of
from linviz.figures.shading import chosen_shading
from linviz.figures.shapes import Fill, Raster
from linviz.figures.theme import channels
from linviz.files.scenes import deck_bytes, parse_deck
from linviz.jobs import tracked
from linviz.scene import fit_cache
from linviz.scene.fitting import fit_pane
from linviz.scene.hints import ROUNDING_HINT
from linviz.scene.starter import starter_slide
from linviz.ui.paint.shapes import ShapePainter
from linviz.ui.state import fitter
from linviz.ui.state.worker import Worker
from tests.figures.looking import check_plot, check_text
from tests.lessons import DERIVATION
from tests.ui.lecturer import (
    CANCEL,
    DISCARD,
    LEFT,
    PLAIN,
    RIGHT,
    SAVE,
    SHIFT,
    Lecturer,
    plug_in,
    settle,
)

KEYS = (
    "1 2 3 4 5 9 P P P S V X Q Shift+Q Left Right Right Space Space Home End PgDown PgDown PgUp "
    "[ ] M Shift+M G Shift+G O H F F F + - N R E D B . F5 Esc Esc Del Ctrl+A Ctrl+Z Ctrl+Z Ctrl+Y "
    "Ctrl+D Ctrl+R Ctrl+= Ctrl+- Ctrl+S Ctrl+V Tab Return "
    "K Shift+K Ctrl+K Alt+Up Alt+Down Shift+Left Shift+Right PgDown PgUp "
    "F5 F5 Ctrl+F5 F7 F8 Up Down I W L U 0 T "
    "Y Shift+Y Shift+R Z Shift+Z A A Shift+P Ctrl+T"
)
TYPED = (
    "0", "1", "2", "0.5", "0.01", "7", "-3", "1e12", "1e-12", "1e300", "nan", "", "auto", "x",
    "1,2,3", "0,0,0", "1,1,-1;0,1,0", "<b>&$x$", "붓꽃",
)  # fmt: skip
PASTED = ("1\t2\ta\n3\t4\tb\n5\t0\ta\n", "1e7,1e-7,a\n10000001,3e-7,b\n", "1,1,a\n1,1,b\n", "hello")
SAID = (
    *DERIVATION, r"**$\val{NAME}$** for $\link{NAME}{x}$", r"$$\link{NAME}{a = \val[4]{NAME}^2}$$",
    r"\(\link{NAME}{y}\) \[ \frac{\val{NAME}}{\val{N}} \]",
    "- a\n  1. $\\frac{1}{$ *b*", "$$$ $",
    r"\begin{align} & \\ \end{align}",
    "$" + r"\frac{1}{" * 20 + "x" + "}" * 20 + "$", "word " * 300,
)  # fmt: skip
SOUGHT = (
    "roc", "learning", "overfit", "losses", "surface", "svm", "neighbours", "widest", "iris all",
    "project", "polynomial", "one vs", "penalty", "", "zz", "<b>",
)  # fmt: skip
MOST_POINTS = 400  # beyond which it clears the plot, to keep moving


def _is_shading(shape):
    """The band of a margin lies over it, and is translucent."""
    return isinstance(shape, Raster) or (isinstance(shape, Fill) and len(shape.colour) == 7)


class Monkey:
    def __init__(self, you, seed, folder):
        self.you, self.folder = you, folder
        self._notice = ""
        self.random = np.random.default_rng(seed)
        self.log = deque(maxlen=25)
        self._held = None
        self._spell, self._patches = 0, []  # actions left for which fits are slow
        self.slow_actions = 0
        self._starts = WeakKeyDictionary()  # the slide with which each history began
        self._dialogs = QTimer(interval=1, timeout=self._answer_dialog)
        actions = {
            self.key: 22, self.tap: 12, self.drag: 9, self.hold: 3, self.hover: 6, self.zoom: 3,
            self.command: 11, self.button: 14, self.choose: 7, self.slide: 3, self.type: 4,
            self.wait: 4, self.lesson: 0.7, self.reopen: 0.4, self.resize: 0.4, self.close: 0.2,
            self.undo_everything: 0.4, self.slow_spell: 1.5, self.jump: 1.5, self.replug: 0.7,
            self.keep: 1, self.write: 4, self.beat: 5, self.search: 3, self.drag_on_chart: 2,
            self.edit_cell: 1.5,
        }  # fmt: skip
        self.actions, self._odds = list(actions), np.array([*actions.values()])

    def _any_action(self):
        action = self.actions[self.random.choice(len(self._odds), p=self._odds / self._odds.sum())]
        if self._spell and self.random.random() < 0.6:
            hurried = [self.tap, self.drag, self.hurry, self.hurry, self.export, self.close]
            action = hurried[self.random.choice(6, p=[0.25, 0.2, 0.2, 0.2, 0.08, 0.07])]
        return action

    def step(self, action=None):
        action = action or self._any_action()
        if self._held and action not in (self.key, self.hover, self.wait, self.zoom, self.close):
            action = self.hold  # the mouse is busy
        if not self.you.sees("canvas") and action in (self.tap, self.drag, self.hover, self.zoom):
            action = self.key  # a page of text has no plot
        for history in self.you.session.editor.deck.histories:
            self._starts.setdefault(history, history.saved)
        showing = self.you.session.showing
        copy, prepared = showing.presenting and showing.copy, showing.prepared.slides
        self._dialogs.start()
        try:
            self.log.append([action.__name__])
            action()
            self._put_away()
            if copy and showing.presenting and showing.copy is copy:
                assert copy.prepared.slides == prepared
            self.slow_actions += bool(self._spell and not self.you.session.fitter.is_current)
            if self._spell:
                self._spell -= 1
                if not self._spell:
                    self.end_spell()
        finally:
            self._dialogs.stop()
        self.check()

    def one_of(self, options):
        chosen = options[self.random.integers(len(options))]
        self.log[-1].append(getattr(chosen, "objectName", lambda: chosen)())
        return chosen

    def place(self):
        """A point, a handle, or anywhere, in one of the panes."""
        sheet, roll = self.you.canvas.figure_layout, self.random.random()
        pane = int(self.random.integers(len(sheet.areas)))
        knobs = [handle.where.mean(axis=0) for handle in self.you.canvas.plots[pane].handles]
        things = np.reshape(knobs if roll < 0.2 else self.you.scene.points, (-1, 2))
        things = things[self.you.session.figure.snapshot(pane).viewport.contains(things)]
        frame = self.you.canvas.frame(pane)
        pixels = frame.near(frame.to_pixels(things), bleed=0)
        if roll < 0.55 and len(pixels):
            return frame.to_data(pixels[self.random.integers(len(pixels))]), pane
        return frame.to_data(frame.corner + frame.size * self.random.random(2)), pane

    def control(self, *kinds):
        window = self.you.window
        found = [c for kind in kinds for c in window.findChildren(kind) if c.isVisible()]
        found = [c for c in found if c.isEnabled() and c.objectName()]
        chosen = self.you._reach(self.one_of(found)) if found else None
        # A slow fit can land, and take the control away, while it is being scrolled to.
        return chosen if chosen and isValid(chosen) and chosen.isVisible() else None

    # Actions

    def key(self):
        QApplication.clipboard().setText(PASTED[self.random.integers(len(PASTED))])
        self.you.press(self.one_of(KEYS.split()))

    def tap(self):
        point, pane = self.place()
        button, keys = self.one_of([(LEFT, PLAIN)] * 4 + [(RIGHT, PLAIN), (LEFT, SHIFT)])
        self.you.tap(point, pane=pane, button=button, keys=keys)

    def drag(self):
        self.hold()
        self.hover()
        self.check()
        self.hold()

    def hold(self):
        """Presses or releases, so that other actions fall in the middle of a drag."""
        point, pane = self.place()
        if not self.you.sees("canvas"):
            if self._held:
                where = self.you.window, QPoint(300, 200)
                self.you._send(QTest.mouseRelease, *where, self._held, PLAIN)
            self._held = None
        elif self._held:
            self.you.let_go(point, pane, self._held)
            self._held = None
        else:
            self._held = self.one_of([LEFT] * 6 + [RIGHT, Qt.MouseButton.MiddleButton])
            self.you.grab(point, pane, self._held)

    def hover(self):
        self.you.hover(*self.place())

    def zoom(self):
        notches, times = self.one_of([(1, 1), (-1, 1), (3, 1), (-3, 1), (10, 30), (-10, 50)])
        for _ in range(times):
            self.you.wheel(self.you.snapshot.viewport.centre, notches)

    def command(self):
        commands = self.you.window.commands
        names = [
            name
            for name in commands.names()
            if commands[name].isEnabled()
            and name != "quit"
            and any(isinstance(owner, QMenu) for owner in commands[name].associatedObjects())
            and (not name.startswith("export") or self.random.random() < 0.2)
        ]
        self.you.menu(self.one_of(names))

    def button(self):
        if self.you.sees("tabs") and self.random.random() < 0.1:
            self.you.tab(self.one_of(["Model", "Model", "Model", "Show", "Scenes"]))
        elif button := self.control(QAbstractButton):
            self.you.click(button, SHIFT if self.random.random() < 0.05 else PLAIN)

    def choose(self):
        if chooser := self.control(QComboBox):
            self.you.pick(chooser, self.one_of([*map(chooser.itemText, range(chooser.count()))]))

    def slide(self):
        if slider := self.control(QSlider):
            self.you.slide(slider, *self.random.random(2) * 0.8)

    def type(self):
        if field := self.control(QLineEdit, QPlainTextEdit):
            self.you.type(field, self.one_of(TYPED), enter=self.random.random() < 0.8)

    def write(self):
        """A new beat, or more in this one, about any of the model's quantities."""
        self.you.canvas.setFocus()
        self.you.press(self.one_of(["K", "K", "Shift+K"]))
        if self.you.sees("beat-say") and self.you.find("beat-say").hasFocus():
            name = self.one_of(list(quantities_of(self.you.snapshot.outcome.model)))
            QApplication.clipboard().setText(self.one_of(SAID).replace("NAME", name))
            self.you.press("Ctrl+V Esc")

    def beat(self):
        if self.you.sees("board"):
            board = self.you.find("board")
            spots = [rect.center().toPoint() for _, rect in board.spots()]
            if spots := [spot for spot in spots if board.rect().contains(spot)]:  # it scrolls
                self.you._send(QTest.mouseMove, board, spots[self.random.integers(len(spots))])
        for _ in range(self.one_of([1, 1, 3])):
            self.you.press(self.one_of(["PgDown", "PgUp"]))

    def jump(self):
        self.you.canvas.setFocus()
        self.you.press("J")
        if self.you.sees("jump-search"):
            self.you.type("jump-search", self.one_of(["", "1", "fish", "xor", "zz", "<b>"]))

    def search(self):
        self.you.canvas.setFocus()
        self.you.press("Ctrl+K")
        if self.you.sees("search-field"):
            self.you.spell(self.one_of(SOUGHT), enter=False)
            self.you.press("Down " * self.one_of([0, 0, 0, 1, 3]) + "Return")

    def drag_on_chart(self):
        """From a knob of an enlarged plot, or from anywhere on it."""
        if self.you.sees("canvas") and (charts := self.you.canvas.charts):
            index = self.one_of(range(len(charts)))
            low, high = np.reshape(charts[index].limits, (2, 2)).T
            start, end = self.random.uniform(low, high, (2, 2))
            knobs = [handle.where[0] for handle in charts[index].handles]
            self.you.drag_on_chart(index, knobs[0] if knobs else start, end)

    def edit_cell(self):
        if self.you.sees("point-table") and len(self.you.scene.points):
            row = self.one_of(range(len(self.you.scene.points)))
            self.you.click_cell(row, self.one_of([1, 2]), twice=True)
            self.you.spell(self.one_of(TYPED))

    def replug(self):
        plug_in(self.one_of([True, False]))

    def keep(self):
        if self.you.sees("keep-changes"):
            self.you.keep("")

    def wait(self):
        self.you.session.transition.advance(self.random.random() / 2)
        if self.you.window.session.playback.animating:
            self.you.window.session.playback.advance(self.random.random())
        settle()

    def lesson(self):
        self.you.press("Ctrl+L")
        if self.you.sees("lesson-list"):
            self.you.click_item("lesson-list", self.one_of(self.you.rows("lesson-list")))

    def reopen(self):
        if saved := sorted(self.folder.glob("*.linviz")) + sorted(self.folder.glob("*.csv")):
            self.you.drop(self.one_of(saved))

    def resize(self):
        if not self.you.window.isFullScreen():
            self.you.window.resize(*self.one_of([(683, 360), (900, 560), (1024, 700), (1280, 720)]))
            settle()

    def close(self):
        if self.you.window.close():
            self.you.leave()
            self.you, self._held = Lecturer([starter_slide()]), None
            self.you.wait_for_fits(not self._spell)

    def slow_spell(self):
        """For a few actions every fit takes a while, and the monkey does not wait for it."""
        self.end_spell()
        seconds, self._spell = self.one_of([0.04, 0.1, 0.5]), self.one_of(range(3, 12))

        def slow_fit(*problem):
            for _ in tracked(range(round(seconds / 0.002))):
                time.sleep(0.002)
            return fit_pane(*problem)

        for module in (fitter, fit_cache):
            self._patches.append(mock.patch.object(module, "fit_pane", slow_fit))
            self._patches[-1].start()
        self.you.wait_for_fits(False)

    def end_spell(self):
        self._spell = 0
        while self._patches:
            self._patches.pop().stop()
        self.you.wait_for_fits()

    def hurry(self):
        self.you.press(self.one_of(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+S", "Esc", "M", "G", "]"]))

    def export(self):
        command = self.one_of(["export-weights", "export-figure", "export-run", "refit"])
        if self.you.window.commands[command].isEnabled():
            self.you.menu(command)

    def undo_everything(self):
        session = self.you.session
        self.you.canvas.setFocus()
        self.you.press("Ctrl+Z")
        editor, steps = session.editor, 0
        slides = [slide.scene if not slide.beats else None for slide in editor.deck.slides]
        while editor.can_travel(backwards=True):
            editor.travel(backwards=True)
            steps += 1
        start = self._starts[editor.deck.history]
        # From before the first beat, as a drag of a beat's points joins that beat on leaving it.
        assert editor.scene is start.scene or editor.slide.at(0).beats == start.at(0).beats != ()
        for _ in range(steps):
            editor.travel(backwards=False)
        assert [slide.scene if not slide.beats else None for slide in editor.deck.slides] == slides
        settle()

    # Dialogs

    def _answer_dialog(self):
        dialog, popup = QApplication.activeModalWidget(), QApplication.activePopupWidget()
        if isinstance(dialog, QMessageBox):
            dialog.button(self.one_of([SAVE, DISCARD, DISCARD, CANCEL])).click()
        elif isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            if saving and self.random.random() < 0.8:
                dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.folder / "file"))
                dialog.accept()
            else:
                dialog.reject()
        elif dialog and dialog.objectName() == "options":
            dialog.accept()
        elif dialog and dialog.objectName() == "progress":
            if self.random.random() < 0.02 or self.log[-1][0] != "export":
                QTest.keyClick(dialog, Qt.Key.Key_Escape)
        elif isinstance(popup, QMenu) and self.log[-1][0] in ("button", "key"):
            popup.close()  # a button's menu waits for an answer

    def _put_away(self):
        window = self.you.window
        while popup := QApplication.activePopupWidget():
            popup.close()
        if self.you.sees("class-name"):
            self.you.type("class-name", self.one_of(TYPED[-8:]))
        if self.you.sees("point-place"):
            self.you.type("point-place", self.one_of(["1, 1", "-2 0.5", "1e30, 0", "x"]))
        for field in ("jump-search", "search-field", "point-place"):
            if self.you.sees(field):
                QTest.keyClick(self.you.find(field), Qt.Key.Key_Escape)
        for dialog in window.findChildren(QDialog):
            if dialog.isVisible():
                accept = dialog.findChild(QAbstractButton, "accept")
                dialog.accept() if accept and accept.isEnabled() else dialog.reject()
        if len(self.you.scene.points) > MOST_POINTS:
            window.commands["clear"].trigger()
        self.you.activate()

    # What must hold

    def check(self):
        you, session = self.you, self.you.session
        you.window.explanation.present()
        settle()
        assert "went wrong" not in you.sentence
        # A notice may quote what was typed. In a drag, it stays until the words next follow.
        if session.notices.current:
            self._notice = you.sentence
        elif not (session.editor.dragging and you.sentence == self._notice):
            check_text(you.sentence)
        assert np.isfinite(you.scene.points).all()
        figure, plots, is_current = session.figure, you.canvas.plots, you.canvas.is_current
        assert session.fitter.is_current or self._spell or session.fitter.is_stopped
        assert figure.scene is you.scene
        for pane, plot in enumerate(plots):
            check_plot(plot)
            if is_current and len(plots) == len(you.scene.panes):
                self._check_picture(pane, plot)
        if session.fitter.is_current and not session.editor.dragging:
            for pane, outcome in enumerate(session.figure.outcomes):
                cold = fit_pane(you.scene, pane).fit
                assert outcome.scene is you.scene and outcome.fit.status == cold.status
                if cold.classifier:
                    assert outcome.fit.classifier.exported() == cold.classifier.exported()
            if you.sees("board") and not self._spell and not session.playback.animating:
                self._check_board()
        saved = deck_bytes([session.editor.slide])
        assert deck_bytes(parse_deck(saved).slides) == saved

    def _check_board(self):
        """At rest, its numbers are those of fits made afresh."""
        studies = self.you.session.studies
        if studies.go_on() or studies.findChild(Worker).job:  # some are still filling in
            return
        slide, shown = self.you.session.editor.slide, self.you.window.centre.lines.worked.lines
        present, prepared = Figure.of(slide).focus, self.you.session.prepared
        fresh = board_lines(slide, present, lambda _, *problem: fit_pane(*problem), prepared)
        assert bool(shown) == bool(board_texts(slide))
        for each, line in zip(shown[::-1], fresh, strict=False):
            assert (each.line.text, each.line.values) == (line.text, line.values), (each.line, line)

    def _check_picture(self, pane, plot):
        """Away from any boundary, the shading has the colour of the class predicted there."""
        frame = self.you.canvas.frame(pane)
        snapshot = self.you.session.figure.snapshot(pane, *frame.size)
        kind = snapshot.has_answer and chosen_shading(snapshot.outcome, snapshot.view.shading)
        if kind not in ("regions", "posterior") or plot.is_tilted:
            return
        if snapshot.fit.hint == ROUNDING_HINT:  # the prediction itself flickers between pixels
            return
        pixels = frame.corner + frame.size * np.random.default_rng(0).uniform(0.1, 0.9, (24, 2))
        around = pixels[:, None] + [
            (x, y) for x in (-14, -5, 0, 5, 14) for y in (-14, -5, 0, 5, 14)
        ]
        labels = snapshot.classifier.labels(frame.to_data(around.reshape(-1, 2))).reshape(24, -1)
        clear = (labels == labels[:, :1]).all(axis=1) & (labels[:, 0] >= 0)
        if snapshot.fit.support:
            clear &= (
                snapshot.fit.support(frame.to_data(around.reshape(-1, 2))).reshape(24, -1).all(1)
            )
        picture = QImage(
            *(frame.corner + frame.size).astype(int).tolist(), QImage.Format.Format_RGB32
        )
        picture.fill(snapshot.theme.paper)
        shading = list(takewhile(_is_shading, plot.shapes))
        with QPainter(picture) as painter:
            ShapePainter(painter, frame, snapshot.theme).paint(shading)
        paper = channels(snapshot.theme.paper)
        for (x, y), label in zip(pixels[clear].astype(int), labels[clear, 0], strict=True):
            tint = channels(picture.pixelColor(x, y).name()) - paper
            hue = channels(snapshot.colours[label]) - paper
            stray = tint - hue * (tint @ hue) / (hue @ hue)
            assert np.abs(stray).max() < 4, (pane, x, y, tint, hue)
