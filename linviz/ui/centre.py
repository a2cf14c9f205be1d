"""The plot with what stands round it: the explanation, or in a scene with beats the board."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from linviz.ui.canvas.canvas import Canvas
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.hall.trail import Trail
from linviz.ui.paint.board import BOARD_SHARE
from linviz.ui.panels.beat_editor import BeatEditor
from linviz.ui.panels.board import BoardPanel
from linviz.ui.panels.explanation import Explanation
from linviz.ui.panels.heading import Heading
from linviz.ui.panels.sentence import Sentence
from linviz.ui.panels.transport import Transport
from linviz.ui.state.board import BoardState
from linviz.ui.state.session import Session
from linviz.ui.widgets.layout import column, holding, row

WIDEST = 16_777_215  # Qt's own limit


@guarded
class Centre(QWidget):
    def __init__(self, session: Session, commands: Commands, canvas: Canvas) -> None:
        super().__init__()
        self.setObjectName("centre")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session, self.canvas = session, canvas
        self._arranged: object = None
        self.lines = BoardState(session)
        self.explanation = Explanation(session, canvas)
        self.board = BoardPanel(session, self.lines, commands)
        self.beat_editor = BeatEditor(session, self.lines, commands)
        self._sentence, self._transport = Sentence(session, commands), Transport(session, commands)
        self._below = holding(
            column(self._sentence, self._transport, gap=3, margins=(10, 0, 10, 3))
        )
        grid = self._grid = QGridLayout(self)
        grid.setSpacing(0)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addLayout(row(Heading(session, self.lines), margins=(14, 6, 12, 0)), 0, 0)
        grid.addWidget(canvas, 1, 0)
        grid.addWidget(self._below, 2, 0)
        grid.addWidget(self.explanation, 0, 1, 3, 1)
        grid.addWidget(self.board, 0, 2, 3, 1)
        grid.addWidget(self.beat_editor, 3, 0, 1, 3)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(0, 1)
        self.trail = Trail(session, self)

    @property
    def backdrops(self) -> list[QWidget]:
        """Whatever is repainted here, one of these is repainted behind it."""
        panel = self.explanation
        return [self, self.canvas.viewport(), self.board.board, *filter(None, [panel.widget()])]

    def arrange(self, is_writing: bool) -> None:
        session, grid = self._session, self._grid
        has_board, slide = session.has_board, session.editor.slide
        is_text, is_bare = has_board and slide.is_text, has_board and session.showing.presenting
        is_bare |= session.showing.is_apart
        self.explanation.setVisible(session.appearance.explained and not has_board)
        self.board.setVisible(has_board)
        self.beat_editor.setVisible(is_writing and bool(slide.beats))
        self._transport.setVisible(not (is_bare or is_text))
        self.trail.present()
        if (is_text, is_bare) == self._arranged:
            return
        self._arranged = is_text, is_bare
        self.canvas.setVisible(not is_text)
        self.board.setContentsMargins(12 * is_text, 12 * is_text, 0, 0)
        grid.addWidget(self.board, *((1, 0, 1, 1) if is_text else (0, 2, 3, 1)))
        # The room sees the plot and the board alone. A notice floats over the title, as lower
        # down it would hide an axis.
        self._sentence.set_quiet(is_bare)
        if is_bare:
            grid.addWidget(self._below, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
            self._below.stackUnder(self.trail)
        else:
            grid.addWidget(self._below, 2, 0)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.trail.present()
        self._share_width()

    def _share_width(self) -> None:
        if self.canvas.isHidden():
            self.board.setMinimumWidth(0)
            self.board.setMaximumWidth(WIDEST)
        else:
            self.board.setFixedWidth(round(BOARD_SHARE * self.width()))
