"""Which gesture a press begins, given the tool in hand and what is under the pointer."""

from collections.abc import Callable
from functools import partial

import numpy as np
from pyqtgraph import ViewBox
from PySide6.QtCore import Qt

from linviz.figures.by_model import illustration_for
from linviz.figures.points import CROWD
from linviz.figures.shapes import Handle
from linviz.scene import edits
from linviz.scene.editor import Tool
from linviz.text import message, tr
from linviz.ui.canvas import gestures
from linviz.ui.canvas.gestures import Gesture
from linviz.ui.canvas.pointer import Pointer
from linviz.ui.commands.editing import select_points
from linviz.ui.state.session import Session


class Tools:
    def __init__(self, session: Session) -> None:
        self.session, self.editor, self.playback = session, session.editor, session.playback

    def begin(
        self,
        pointer: Pointer,
        button: Qt.MouseButton,
        handles: list[Handle],
        view_box: Callable[[], ViewBox],
    ) -> Gesture:
        session, tool = self.session, self.editor.tool
        if button == Qt.MouseButton.RightButton:
            return gestures.Pan(session, pointer, view_box, click=lambda: self._remove(pointer))
        if button != Qt.MouseButton.LeftButton:
            return gestures.Pan(session, pointer, view_box)
        if tool == Tool.PEN:
            return gestures.Draw(session, pointer)
        if tool == Tool.SPRAY:
            return gestures.Spray(session, pointer)
        if tool == Tool.ERASE:
            return gestures.Erase(session, pointer)
        if tool == Tool.PROBE or self._is_on_probe(pointer):
            gesture = gestures.MoveProbe(session, pointer)
            if tool == Tool.PROBE:
                gesture.drag(pointer)
            return gesture
        add = (lambda: self._add(pointer)) if tool == Tool.POINT else None
        if knob := pointer.knob_under(handles):
            return gestures.MoveHandle(session, pointer, knob, click=add if pointer.shift else None)
        if (row := pointer.point_under(self.editor.scene.points)) is not None:
            rows = self.editor.selected if row in self.editor.selected else np.array([row])
            click = partial(self._click, pointer, row)
            return gestures.MovePoints(session, pointer, rows, click=click)
        if line := pointer.line_under(handles):
            return gestures.MoveHandle(session, pointer, line, click=add)
        if add is None:
            return gestures.Band(session, pointer)
        if session.showing.presenting:  # a drag that misses its point must not move the picture
            return Gesture(session, pointer, click=add)
        return gestures.Pan(session, pointer, view_box, click=add)

    def grabbable(self, pointer: Pointer, handles: list[Handle]) -> str | None:
        """A hint if a press here would take hold of something; empty for a point."""
        if self.editor.tool not in (Tool.POINT, Tool.SELECT):
            return None
        if self._is_on_probe(pointer):
            return tr("Drag the probe, or right-click to remove it")
        if knob := pointer.knob_under(handles):
            return knob.hint
        if pointer.point_under(self.editor.scene.points) is not None:
            return ""
        line = pointer.line_under(handles)
        return line.hint if line else None

    def _is_on_probe(self, pointer: Pointer) -> bool:
        probe = self.editor.view.probe
        return probe is not None and pointer.is_on(np.array(probe))

    def _add(self, pointer: Pointer) -> None:
        point = pointer.tidy(pointer.at[None, :])
        self.editor.edit(lambda scene: edits.add_points(scene, point, self.editor.label))

    def _remove(self, pointer: Pointer) -> None:
        if self._is_on_probe(pointer):
            self.editor.look_at(probe=None)
        elif (row := pointer.point_under(self.editor.scene.points)) is not None:
            self.editor.edit(lambda scene: edits.remove_points(scene, np.array([row])))

    def _click(self, pointer: Pointer, row: int) -> None:
        session, scene = self.session, self.editor.scene
        if self.editor.tool == Tool.SELECT:
            rows = np.array([row])
            select_points(
                session, np.setxor1d(self.editor.selected, rows) if pointer.shift else rows
            )
        elif pointer.shift or len(scene.points) > CROWD:  # in a crowd there is no empty place
            self._add(pointer)
        elif not self._pick(row):
            name = scene.classes[scene.labels[row]].name
            place = session.figure.focus.position(scene.points[row])
            self.editor.select(np.array([row]))
            text = message(
                "Point {number} of {name} is at {place}. Press Enter to type other "
                "coordinates, right-click to remove it, or Shift-click to add another here."
            )
            session.notices.tell(tr(text, number=row + 1, name=name, place=place))

    def _pick(self, row: int) -> bool:
        """Some models let a click choose what their next step is about."""
        snapshot = self.session.figure.focus
        if not (self.session.fitter.is_current and snapshot.has_answer):
            return False
        changes = illustration_for(snapshot.outcome.model).click(snapshot, row)
        if not changes:
            return False
        self.playback.pause()
        self.editor.look_at(step=snapshot.step)
        self.editor.edit(lambda scene: edits.change_settings(scene, self.editor.view.pane, changes))
        self.playback.forward()
        return True
