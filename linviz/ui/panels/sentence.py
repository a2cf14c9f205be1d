"""The one sentence under the plot. Its height is fixed, so that the plot stays put."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from linviz.figures.caption import needs_attention
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.paint.page import prepare
from linviz.ui.paint.text import colour, draw_paragraph, paragraph_height
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described
from linviz.ui.widgets.layout import row
from linviz.ui.widgets.words import tooltip

HEIGHT, PADDING = 54, 12
SIZES = (17, 16, 15, 14, 13, 12, 11)


@guarded
class Sentence(QLabel):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("sentence")
        self._session, self._warning = session, False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._commands = commands
        self._offer = QPushButton()
        self._offer.clicked.connect(self._accept_offer)
        self.setLayout(row(None, self._offer, margins=(0, 0, PADDING, 0)))
        session.settled.connect(self._present)
        session.noticed.connect(self._present)

    def _accept_offer(self) -> None:
        if notice := self._session.notice:
            self._commands[notice.offer].trigger()

    def _present(self) -> None:
        session, notice = self._session, self._session.notice
        text = notice.text if notice else session.figure.sentence
        self._warning = notice.warning if notice else needs_attention(session.figure.focus)
        self.setFixedHeight(round(HEIGHT * session.look.scale))
        if notice and notice.offer:
            action = self._commands[notice.offer]
            described(self._offer, "offer", action.text(), "").setToolTip(action.toolTip())
            self._offer.setText(action.text())
        self._offer.setVisible(bool(notice and notice.offer))
        if text != self.text():
            self.setText(text)
            self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = self._session.look.theme, self._session.look.scale
        right = self._offer.x() if self._offer.isVisible() else self.width()
        width = right / scale - 2 * PADDING
        size = next(
            (s for s in SIZES if paragraph_height(self.text(), width, s) <= HEIGHT - 2), SIZES[-1]
        )
        top = max((HEIGHT - paragraph_height(self.text(), width, size)) / 2, 1)
        with QPainter(self) as painter:
            prepare(painter, scale)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.warning if self._warning else theme.note))
            painter.drawRoundedRect(QRectF(0, 0, self.width() / scale, HEIGHT), 8, 8)
            draw_paragraph(
                painter, QRectF(PADDING, top, width, HEIGHT), self.text(), theme.ink, size
            )
