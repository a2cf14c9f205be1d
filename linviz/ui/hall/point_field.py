"""The small field in which a point's coordinates are typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from linviz.errors import InputError
from linviz.models.data import Array
from linviz.text import tr
from linviz.ui.canvas.canvas import Canvas
from linviz.ui.commands.points import parse_coordinates, put_point, typed_number
from linviz.ui.guard import guarded
from linviz.ui.hall.overlay import Overlay
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import Remark, described, is_for_the_clicker, label
from linviz.ui.widgets.layout import column

WIDTH, GAP = 250, 18
SIDEWAYS = (Qt.Key.Key_Left, Qt.Key.Key_Right)


@guarded
class PointField(Overlay):
    def __init__(
        self,
        main: QWidget,
        session: Session,
        canvas: Canvas,
        on_desk: Callable[[QWidget, QPointF], QPoint],
    ) -> None:
        """`on_desk` gives where the lecturer sees a place in a widget."""
        tip = tr("Type two numbers, then Enter")
        field = described(QLineEdit(placeholderText="1, 1"), "point-place", tr("Coordinates"), tip)
        super().__init__(main, session, field)
        self.setObjectName("point-field")
        self._canvas, self._on_desk = canvas, on_desk
        self._row: int | None = None
        self._title, self._fault = Remark("point-title"), label(name="point-fault", wrapped=True)
        self.setLayout(column(self._title, field, self._fault, gap=3, margins=(8, 5, 8, 8)))
        session.edited.connect(self._follow)

    def open_over(self, window: QWidget) -> None:
        if len(self._session.editor.selected) > 1:
            text = tr("Several points are selected; click just one to type its coordinates.")
            self._session.notices.tell(text, warning=True)
        else:
            super().open_over(window)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """A clicker goes on working, though once typing has begun ← and → move the cursor."""
        if (
            isinstance(event, QKeyEvent)
            and is_for_the_clicker(self._field, event)
            and not (event.key() in SIDEWAYS and self._field.isModified())
        ):
            event.ignore()
            return True
        return super().eventFilter(field, event)

    @property
    def _chosen(self) -> int | None:
        selected = self._session.editor.selected
        return int(selected[0]) if len(selected) == 1 else None

    def _follow(self) -> None:
        if self._session.editor.dragging or self._chosen != self._row:
            self.close_up()

    def _prepare(self, window: QWidget) -> None:
        editor, scene = self._session.editor, self._session.editor.scene
        row = self._row = self._chosen
        if row is None:
            title = tr("New point of {name}", name=scene.classes[editor.label].name)
        else:
            name = scene.classes[scene.labels[row]].name
            title = tr("Point {number} of {name}", number=row + 1, name=name)
        self._field.setText("" if row is None else ", ".join(map(typed_number, scene.points[row])))
        self._field.selectAll()
        self._fault.hide()
        self.setFixedWidth(round(WIDTH * self._scale_text()))
        self._title.present(title)
        self._place(window)

    def _place(self, window: QWidget) -> None:
        """Below the point and to its right, or wherever there is room."""
        editor, frame = self._session.editor, self._canvas.frame(self._session.editor.view.pane)
        pixel = frame.corner + frame.size / 2
        if self._row is not None:
            pixel = frame.to_pixels(editor.scene.points[self._row])
        pixel = pixel.clip(frame.corner, frame.corner + frame.size) * self._session.appearance.scale
        at = self._on_desk(self._canvas.viewport(), QPointF(*pixel))
        width = self.width()
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        x, y = at.x() + GAP, at.y() + GAP
        self.setGeometry(
            x if x + width <= window.width() else max(at.x() - GAP - width, 0),
            y if y + height <= window.height() else max(at.y() - GAP - height, 0),
            width,
            height,
        )

    def _accept(self) -> None:
        if not self._field.isModified():  # what it shows is rounded, and would move the point
            self.close_up()
            return
        try:
            place = parse_coordinates(self._field.text(), 2)
        except InputError as error:
            self._fault.setText(error.in_window)
            self._fault.show()
            self._field.selectAll()
            self._place(self.window())
        else:
            self.close_up()
            put_point(self._session, self._row, place)
            self._tell_if_unseen(place)

    def _tell_if_unseen(self, place: Array) -> None:
        notices, viewport = self._session.notices, self._canvas.figure_layout.viewport
        if not (notices.current or viewport.contains(place[None, :]).all()):
            notices.tell(tr("The point is outside the view."), offer="fit")
