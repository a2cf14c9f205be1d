"""The explanation on the right. It follows the plot, and never holds it up."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QSizePolicy, QWidget

from linviz.figures.sections import plain_text
from linviz.figures.shapes import Plot
from linviz.text import tr
from linviz.ui.canvas.canvas import Canvas
from linviz.ui.canvas.pane import STALE_OPACITY
from linviz.ui.guard import guarded
from linviz.ui.paint.page import COLUMN
from linviz.ui.paint.sections import WorkedSection, section_box, worked_out
from linviz.ui.paint.shapes import pen
from linviz.ui.paint.text import colour, draw_paragraph, paragraph_height, prepare
from linviz.ui.state.session import Session
from linviz.ui.state.throttle import Throttle
from linviz.ui.state.worker import Worker
from linviz.ui.style import ICON, icon
from linviz.ui.widgets.box_view import BoxView
from linviz.ui.widgets.controls import described, tool_button
from linviz.ui.widgets.layout import column, discard, holding, row

REST_MS = 200
LARGEST_SHARE = 0.34  # of the width that it shares with the plot
MARGIN, TITLE_SIZE, INDENT, KNOB = 12, 13, 14, 24


@guarded
class Fold(QAbstractButton):
    """A section's title, which opens and closes it."""

    def __init__(self, session: Session) -> None:
        super().__init__(checkable=True)
        self._session, self._title, self._scale = session, "", 1.0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def present(self, title: str, opened: bool, scale: float) -> None:
        self._title, self._scale = title, scale
        self.setChecked(opened)
        self.setAccessibleName(title)
        height = paragraph_height(title, COLUMN - INDENT - KNOB, TITLE_SIZE, True) + 8
        self.setFixedHeight(round(height * scale))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        appearance = self._session.appearance
        corners = [(1, 10), (5, 14), (9, 10)] if self.isChecked() else [(3, 8), (7, 12), (3, 16)]
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.fillRect(self.rect(), colour(appearance.theme.highlight))
            prepare(painter, self._scale)
            painter.setPen(pen(appearance.theme.muted, 1.5))
            painter.drawPolyline(QPolygonF([QPointF(*corner) for corner in corners]))
            rect = QRectF(INDENT, 4, COLUMN - INDENT - KNOB, 1)
            draw_paragraph(painter, rect, self._title, appearance.theme.muted, TITLE_SIZE, True)


class SectionView(QWidget):
    def __init__(self, session: Session, key: str) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._fold = described(
            Fold(session), f"section-{key}", "", tr("Fold or unfold this section")
        )
        self._fold.clicked.connect(
            lambda: session.editor.show_layer(f"section-{key}", self._fold.isChecked())
        )
        self._body = BoxView()
        self._body.setObjectName(f"body-{key}")
        tip = tr("Show this plot large, beside the main one")
        self._enlarge = described(tool_button(), f"enlarge-{key}", tr("Enlarge"), tip)
        self._enlarge.setCheckable(True)
        self._enlarge.clicked.connect(
            lambda: session.editor.look_at(enlarged=key if self._enlarge.isChecked() else None)
        )
        # A chart's knobs work only when it is large, so reaching for one makes it so.
        self._body.pressed.connect(
            lambda: self._enlarge.click() if self._enlarge.isVisible() else None
        )
        self.setLayout(column(row(self._fold, self._enlarge, gap=0), self._body, gap=1))

    def present(self, section: WorkedSection, scale: float) -> None:
        theme = self._session.appearance.theme
        if (section, scale, theme) == self._shown:
            return
        self._shown, content = (section, scale, theme), section.content
        self._fold.present(section.title, content is not None, scale)
        self._body.setAccessibleName(section.title)
        self._body.setVisible(content is not None)
        self._enlarge.setVisible(section.is_chart)
        if section.is_chart:
            self._enlarge.setChecked(section.is_enlarged)
            self._enlarge.setIcon(icon("enlarge", theme.muted))
            self._enlarge.setIconSize(QSize(ICON, ICON) * 0.7 * scale)
        if content is not None:
            spoken = "" if isinstance(content, Plot) else "\n".join(map(plain_text, content))
            self._body.present(section_box(section, COLUMN, theme), scale, spoken)

    def fade(self, faded: bool) -> None:
        self._body.set_opacity(STALE_OPACITY if faded else 1)


class Explanation(QScrollArea):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("explanation")
        self._session, self._canvas, self._scale = session, canvas, 1.0
        self._views: dict[str, SectionView] = {}
        self._sections: dict[str, WorkedSection] = {}  # which those show
        self._column = column(None, gap=6, margins=(MARGIN // 2, 6, 0, 8))
        self.setWidget(holding(self._column, "sections"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._resize(session.appearance.scale)
        self._stale = True
        self._folds: object = None
        self._worker = Worker(self, self._land)
        self._throttle = Throttle(self.present, REST_MS, self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._throttle.request)
        session.panels_outdated.connect(self._outdate)
        canvas.painted.connect(self._catch_up)

    def _outdate(self) -> None:
        self._stale, view = True, self._session.editor.view
        if (view.layers, view.enlarged) != self._folds:  # a click on a title is answered at once
            self._folds = view.layers, view.enlarged
            self._throttle.forget()

    def _catch_up(self) -> None:
        if self.isVisible() and (self._stale or self._scale != self._fitting_scale()):
            self._soon.start()

    def _fitting_scale(self) -> float:
        """It grows with the rest, but not so far as to crowd out the plot."""
        room = LARGEST_SHARE * (self._canvas.width() + self.width()) / COLUMN
        return min(self._session.appearance.scale, max(round(room * 20) / 20, 0.9))

    def _resize(self, scale: float) -> None:
        self._scale = scale
        self.setFixedWidth(round(COLUMN * scale) + MARGIN // 2 + MARGIN)
        for key, view in self._views.items():  # at once, as a slow fit holds new working back
            view.present(self._sections[key], scale)

    def present(self) -> None:
        """The working is done on another thread, and shown when it is ready."""
        self._stale = False
        self._resize(self._fitting_scale())
        session = self._session
        if session.fitter.is_current or not self._views or not session.figure.focus.has_answer:
            self._worker.run(partial(worked_out, session.figure.focus), 0, session.figure.in_motion)
        for view in self._views.values():
            view.fade(session.fitter.is_stale)

    def _land(self, worked: list[WorkedSection]) -> None:
        self._throttle.rest_ms = max(REST_MS, self._worker.rest_ms * self._session.editor.dragging)
        self._sections = sections = {section.key: section for section in worked}
        if list(sections) != list(self._views):
            self._arrange(sections)
        for key, section in sections.items():
            self._views[key].present(section, self._scale)

    def _arrange(self, sections: dict[str, WorkedSection]) -> None:
        for key in self._views.keys() - sections.keys():
            discard(self._views[key])
        self._views = {
            key: self._views.get(key) or SectionView(self._session, key) for key in sections
        }
        for position, view in enumerate(self._views.values()):
            self._column.removeWidget(view)
            self._column.insertWidget(position, view)
