"""The bar under the sentence: the playhead, and the little that a presenter needs besides."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from linviz.text import tr
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.paint.text import text_width
from linviz.ui.state.session import Session
from linviz.ui.style import ICON, icon, scale_text
from linviz.ui.widgets.controls import Slider, described, label, tool_button
from linviz.ui.widgets.escaping import button_text
from linviz.ui.widgets.layout import row

HEIGHT, GAP, INDENT = 34, 2, 6
RUN = ("first", "back", "play", "forward", "last")
VIEW, PRESENTER = ("conceal", "fit"), ("smaller", "larger", "escape")
# Each of these has a key or another place, so they give way first when room is short.
SPARE = ("fit", "smaller", "larger", "last", "first", "conceal")


@guarded
class Transport(QWidget):
    def __init__(self, session: Session, commands: Commands, is_for_console: bool = False) -> None:
        super().__init__()
        self.setObjectName("transport")
        playback, self._is_for_console = session.playback, is_for_console
        self._session, self._playback, self._play = session, playback, commands["play"]

        self._buttons = {name: tool_button(commands[name]) for name in (*RUN, *VIEW, *PRESENTER)}
        self._slider = described(Slider(0), "playhead", tr("Step"), tr("Drag through the run"))
        self._slider.setMinimumWidth(48)
        self._slider.valueChanged.connect(playback.go_to)
        self._step = label(name="step")
        self._no_run, self._scene = label(name="aside"), label(name="aside")
        self._no_run.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._step.setIndent(INDENT)
        self._speed = described(tool_button(), "speed", tr("Speed"), tr("How fast the run plays"))
        self._speed.setMenu(commands.menu("", ["speed-*"]))
        self._model = tool_button(commands["tune"])

        def buttons(names: Iterable[str]) -> list[QWidget]:
            return [self._buttons[name] for name in names]

        self._run = [*buttons(RUN), self._speed, self._slider, self._step]
        self._presenter = [self._model, *buttons(PRESENTER)]
        self._parts = [*self._run, self._no_run, self._scene, *buttons(VIEW), *self._presenter]
        self._spare = [*buttons(SPARE), self._scene, self._speed, self._model]
        layout = row(*self._parts, gap=GAP)
        layout.setStretchFactor(self._slider, 1)
        layout.setStretchFactor(self._no_run, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        session.panels_outdated.connect(self._present)
        session.appearance.changed.connect(self._restyle)
        playback.changed.connect(self._present_playback)
        self._restyle()

    @property
    def _scale(self) -> float:
        return 1.0 if self._is_for_console else self._session.appearance.control_scale

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._present()

    def _present(self) -> None:
        session, figure, deck = self._session, self._session.figure, self._session.editor.deck
        has_remark = figure.focus.has_answer and not session.showing.presenting
        self._no_run.setText(tr("No steps to play for this fit.") if has_remark else "")
        self._slider.present(figure.step, figure.steps)
        self._step.setText(figure.step_text())
        widest = re.sub(r"\d", "0", figure.step_text(figure.steps)) + "0"
        self._step.setFixedWidth(round(text_width(widest, 14) * self._scale) + INDENT)
        place = tr("Scene {number} of {count} ", number=deck.index + 1, count=len(deck))
        self._scene.setText(place if len(deck) > 1 else "")
        self._model.defaultAction().setIconText(
            button_text(session.editor.scene.model(session.editor.view.pane).title)
        )

        has_run = figure.steps > 0 and not session.editor.view.concealed
        hidden: list[QWidget] = [self._no_run] if has_run else list(self._run)
        hidden += [] if session.showing.presenting else self._presenter
        if self._is_for_console:  # which has these elsewhere
            hidden += [self._model, self._scene, self._buttons["escape"]]
        widths = {part: _least_width(part) + GAP for part in self._parts if part not in hidden}
        for part in self._spare:
            if sum(widths.values()) > self.width():
                widths.pop(part, None)
        for part in self._parts:
            part.setVisible(part in widths)

    def _present_playback(self) -> None:
        playback = self._playback
        self._play.setIcon(
            icon("pause" if playback.playing else "play", self._session.appearance.theme.ink)
        )
        self._speed.setText(f"{playback.speed:g}×")

    def _restyle(self) -> None:
        scale_text(self, self._scale)
        self.setFixedHeight(round(HEIGHT * self._scale))
        for button in self.findChildren(QToolButton):
            button.setIconSize(QSize(ICON, ICON) * self._scale)
        self._present_playback()


def _least_width(part: QWidget) -> int:
    return part.minimumWidth() or part.sizeHint().width()
