"""The board beside the plot, and the row under it that says which beat is on show."""

import math

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linviz.scene.editor import Tool
from linviz.text import tr
from linviz.ui.canvas.pane import STALE_OPACITY
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.paint.board import (
    LINES_TO_A_SCREEN,
    TEXT_PAGE_SCALE,
    BoardLayout,
    Entry,
    dot_places,
    paint_dots,
)
from linviz.ui.paint.text import colour, painted, prepare
from linviz.ui.state.board import BoardState
from linviz.ui.state.session import Session
from linviz.ui.state.transition import SECONDS
from linviz.ui.widgets.controls import described, tool_button
from linviz.ui.widgets.layout import column, row

LEAST_SIZE, FEWEST_EMS = 15, 11  # the text's size in pixels, and the board's width in that size
AT_A_DESK = 0.88  # of the size for a room
BLEED = 6  # pixels round a line that its letters may reach


def text_size(session: Session, widget: QWidget) -> int:
    """It goes by the window's height, which is the screen's while presenting."""
    usual, chosen = widget.window().height() / LINES_TO_A_SCREEN, session.appearance.size
    wanted = usual * (max(chosen, 1) if session.showing.presenting else AT_A_DESK * chosen)
    wanted *= TEXT_PAGE_SCALE if session.editor.slide.is_text else 1
    return math.ceil(max(min(wanted, max(widget.width() / FEWEST_EMS, usual)), LEAST_SIZE))


@guarded
class Board(QWidget):
    """Each line is kept as a picture, and only its values are painted again in a drag."""

    def __init__(self, session: Session, state: BoardState) -> None:
        super().__init__()
        self.setObjectName("board")
        self.setAccessibleName(tr("Board"))
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._session, self._state = session, state
        self._lines = state.worked.lines
        self.laid = BoardLayout([], 0, 100, 100, LEAST_SIZE)
        self.scrolled = self._scrolled_from = 0.0
        self._laid_for: object = None
        self._number, self._looks = 0, self._present_looks
        self._is_writing = False  # the newest line fades in
        self._pen: list[tuple[float, float]] = []  # the stroke that is being drawn
        self._pictures: dict[Entry, QPixmap] = {}
        self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.setDuration(round(1000 * SECONDS))
        self._motion.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._motion.valueChanged.connect(lambda _: self.update())
        state.changed.connect(self._present)
        session.appearance.changed.connect(self._present)
        session.pointing.connect(self._present)
        session.leaving.connect(lambda: self._pen.clear())

    @property
    def _present_looks(self) -> object:
        session = self._session
        colours = [each.line.colours for each in self._state.worked.lines]
        return session.appearance.theme, session.pointed, self.devicePixelRatio(), colours

    @property
    def _share(self) -> float:
        is_moving = self._motion.state() == QVariantAnimation.State.Running
        return self._motion.currentValue() if is_moving else 1.0

    @property
    def _offset(self) -> QPointF:
        start = self._scrolled_from
        return QPointF(0, BLEED - round(start + self._share * (self.scrolled - start)))

    def finish(self) -> None:
        self._motion.stop()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._present()

    def _present(self) -> None:
        worked, old = self._state.worked, self._lines
        self._lines, size = worked.lines, text_size(self._session, self)
        wanted = worked.slide.number, self.size(), size, worked.slide.ink
        is_alike = len(old) == len(self._lines) and all(
            before.is_set_like(now) for before, now in zip(old, self._lines, strict=True)
        )
        if wanted != self._laid_for or not is_alike:
            self._laid_for = wanted
            self._lay_out(worked.slide.number, size)
        elif self._looks != self._present_looks:
            self._pictures = {}
            self.update()
        else:
            for entry in self.laid.entries:
                for _, rect, _, _ in entry.prose.places:
                    place = rect.translated(entry.corner + self._offset)
                    self.update(place.toAlignedRect().adjusted(-2, -4, 2, 4))
        self._looks = self._present_looks
        self.setAccessibleDescription("\n".join(each.spoken for each in self._lines))

    def _lay_out(self, number: int, size: int) -> None:
        old, shown = self.laid, BLEED - self._offset.y()
        room = self.width() - BLEED, self.height() - 2 * BLEED
        self.laid = BoardLayout(self._lines, number, *room, size, self._state.worked.slide.ink)
        self._pictures = {}
        # Lines come and go at the top too, so positions are compared by a line that both have.
        tops = {entry.line.line.number: entry.corner.y() for entry in old.entries}
        shifts = [
            e.corner.y() - tops[n] for e in self.laid.entries if (n := e.line.line.number) in tops
        ]
        is_by_hand = self.scrolled != old.scroll and number == self._number and bool(shifts)
        self._scrolled_from = shown + shifts[0] if shifts else self.laid.scroll
        self.scrolled = max(self.scrolled + shifts[0], 0) if is_by_hand else self.laid.scroll
        if number != self._number and self._session.transition.progress < 1:
            self._is_writing = number > self._number
            self._motion.stop()
            self._motion.start()
        self._number = number
        self.update()
        if self.scrolled == 0 and self.isVisible():
            self._state.reach_back()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, pointed, share = self._session.appearance.theme, self._session.pointed, self._share
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour(theme.paper))
            painter.setClipRect(event.rect())
            prepare(painter, 1)
            painter.translate(self._offset)
            painter.save()
            if share == 1:
                painter.setClipRect(self.laid.seen(self.scrolled), Qt.ClipOperation.IntersectClip)
            seen = painter.clipBoundingRect()
            for entry, line in zip(self.laid.entries, self._lines, strict=True):
                if not entry.rect.adjusted(-1e3, -BLEED, BLEED, BLEED).intersects(seen):
                    continue
                painter.save()
                if entry.is_newest and self._is_writing:
                    painter.setOpacity(0.3 + 0.7 * share)
                self.laid.paint_mark(painter, entry, theme)
                painter.translate(entry.corner)
                shown = Entry(line, entry.prose, entry.corner, entry.is_newest)
                if entry not in self._pictures:
                    self._pictures[entry] = self._picture(shown)
                painter.drawPixmap(-BLEED, -BLEED, self._pictures[entry])
                if self._state.is_stale:
                    painter.setOpacity(STALE_OPACITY)
                ink, colours = shown.ink(theme), shown.colours(pointed)
                entry.prose.paint_values(painter, line.line.values, ink, colours)
                painter.restore()
            painter.restore()
            self.laid.paint_ink(painter, theme, np.array(self._pen) if self._pen else None)

    def _picture(self, entry: Entry) -> QPixmap:
        def paint(painter: QPainter) -> None:
            painter.translate(BLEED, BLEED)
            entry.paint(painter, self._session.appearance.theme, self._session.pointed)

        sides = entry.prose.width + 2 * BLEED, entry.prose.height + 2 * BLEED
        return QPixmap(painted(*sides, paint, self.devicePixelRatio()))

    def spots(self) -> list[tuple[str, QRectF]]:
        """Where each quantity stands on the board, a link before whatever is inside it."""
        return [
            (name, rect.translated(entry.corner + self._offset).adjusted(-3, -3, 3, 3))
            for entry in self.laid.entries
            for name, rect in entry.prose.spots
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._session.editor.tool == Tool.PEN and event.button() == Qt.MouseButton.LeftButton:
            self.finish()
            self._pen = [(event.position() - self._offset).toTuple()]

    mouseDoubleClickEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pixels, self._pen = self._pen, []
        if pixels and (stroke := self.laid.stroke_through(np.array(pixels))):
            self._session.editor.draw(stroke)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_pen = self._session.editor.tool == Tool.PEN
        self.setCursor(Qt.CursorShape.CrossCursor if is_pen else Qt.CursorShape.ArrowCursor)
        if self._pen:
            self._pen.append((event.position() - self._offset).toTuple())
            self.update()
        if is_pen:
            return
        under = [name for name, rect in self.spots() if rect.contains(event.position())]
        self._session.point_at(under[-1] if under else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._session.point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A row at a time, so that none is cut."""
        laid, turn = self.laid, event.angleDelta().y()
        stops = [y for y in laid.breaks if laid.bottom - y > laid.height]
        stops = [*stops, *[y for y in laid.breaks if y not in stops][:1], laid.scroll]
        further = [y for y in stops if (y - self.scrolled) * turn < -2 * abs(turn)]
        if further:
            self.finish()
            self.scrolled = min(further, key=lambda y: abs(y - self.scrolled))
        if self.scrolled == 0 and turn > 0:
            self._state.reach_back()


@guarded
class Dots(QWidget):
    def __init__(self, session: Session, board: Board) -> None:
        super().__init__()
        self._session, self._board = session, board
        self._shown = (0, 0)
        described(self, "beat-dots", tr("Beats"), tr("Click a dot to go to that beat"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(30)
        session.panels_outdated.connect(self._present)

    def _present(self) -> None:
        slide = self._session.editor.slide
        if (shown := (slide.number, len(slide.beats))) != self._shown:
            self._shown = number, count = shown
            self.setAccessibleDescription(
                tr("Beat {number} of {count}", number=number, count=count)
            )
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, theme = text_size(self._session, self._board), self._session.appearance.theme
        with QPainter(self) as painter:
            prepare(painter, 1)
            paint_dots(painter, QRectF(self.rect()), *self._shown, min(size, 34), theme)

    def places(self) -> list[QPointF]:
        size = min(text_size(self._session, self._board), 34)
        return dot_places(QRectF(self.rect()), self._shown[1], size)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gaps = [abs(place.x() - event.position().x()) for place in self.places()]
        if gaps and min(gaps) < self.height() / 2:
            self._session.show_beat(gaps.index(min(gaps)) + 1)


class BoardPanel(QWidget):
    def __init__(self, session: Session, state: BoardState, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("board-panel")
        self._session, self.board = session, Board(session, state)
        self._steppers = [tool_button(commands[name]) for name in ("previous", "next")]
        for button, text in zip(self._steppers, (tr("Back"), tr("Next")), strict=True):
            button.defaultAction().setIconText(text)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._steppers[1].setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # its arrow follows
        foot = row(*self._steppers, Dots(session, self.board), gap=2)
        self.setLayout(column(self.board, foot, gap=0, margins=(4, 8, 10, 4)))
        self.layout().setStretchFactor(self.board, 1)  # type: ignore[union-attr]
        session.showing.changed.connect(self._present)

    def _present(self) -> None:
        for button in self._steppers:
            button.setVisible(not self._session.showing.presenting)
