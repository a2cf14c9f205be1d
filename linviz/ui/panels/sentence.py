"""The one sentence under the plot. Its height is fixed, so that the plot stays put."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from linviz.figures.figure import Figure
from linviz.figures.sentence import needs_attention
from linviz.text import message, tr
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.paint.text import colour, draw_paragraph, paragraph_height, prepare
from linviz.ui.state.notices import Notice
from linviz.ui.state.session import Session
from linviz.ui.state.showing import Seating
from linviz.ui.state.throttle import Throttle
from linviz.ui.state.worker import Worker
from linviz.ui.style import scale_text
from linviz.ui.widgets.controls import described
from linviz.ui.widgets.escaping import tooltip
from linviz.ui.widgets.layout import row

HEIGHT, PADDING = 54, 12
SIZES = (17, 16, 15, 14, 13, 12, 11)
FLOATING_HEIGHT = 65
PATIENCE = 0.005  # seconds; the plot has more need of the frame's time
STOPPED = message("The fit was stopped, so the picture is out of date.")
TEXT_PAGE = message("A scene without points is a page of text. E shows the plot, to place some.")


def _about_the_fit(figure: Figure) -> Notice:
    return Notice(figure.sentence(), needs_attention(figure.focus))


@guarded
class Sentence(QLabel):
    def __init__(self, session: Session, commands: Commands, is_for_console: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("console-sentence" if is_for_console else "sentence")
        self._is_for_console = is_for_console
        self._session, self._warning = session, False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._commands = commands
        self._offer = QPushButton()
        self._offer.clicked.connect(self._accept_offer)
        self.setLayout(row(None, self._offer, margins=(0, 0, PADDING, 0)))
        self._about_the_fit = Notice("")
        self._is_quiet = False
        self._progress: float | None = None
        self._worker = Worker(self, self._land)
        self._throttle = Throttle(self._work_out, 0, self)
        session.panels_outdated.connect(self._follow)
        session.fitter.progressed.connect(self._present)
        session.notices.changed.connect(self._present)

    @property
    def _scale(self) -> float:
        return 1.0 if self._is_for_console else self._session.appearance.scale

    @property
    def _height(self) -> int:
        """A quiet one floats, and covers the title and the legend whole."""
        return FLOATING_HEIGHT if self._is_quiet else HEIGHT

    @property
    def _is_rooms_alone(self) -> bool:
        """Then news goes to the console instead."""
        return self._session.showing.seating == Seating.CONSOLE and not self._is_for_console

    def set_quiet(self, is_quiet: bool) -> None:
        """A quiet one is seen only when it has news."""
        self._is_quiet = is_quiet
        self._present()

    def _has_news(self, notice: Notice) -> bool:
        """A warning about the picture as it was prepared is for the lecturer to give."""
        slide = self._session.editor.slide
        is_edited = slide.arrival is not None and slide.arrival.scene is not slide.scene
        if self._is_rooms_alone:  # which is told only answers, and what an edit has done to the fit
            is_harmed = notice is self._about_the_fit and notice.warning and is_edited
            return notice.is_answer or is_harmed
        usual = self._about_the_fit, Notice(tr(TEXT_PAGE))
        return notice not in usual or (notice.warning and is_edited)

    def _accept_offer(self) -> None:
        if offer := self._notice.offer:
            self._commands[offer].trigger()

    def _follow(self) -> None:
        if self._is_for_console and self._session.showing.seating != Seating.CONSOLE:
            return
        self._throttle.rest_ms = self._worker.rest_ms
        (self._throttle.request if self._session.editor.dragging else self._throttle.now)()
        self._present()

    def _work_out(self) -> None:
        """It counts the mistakes, which takes a while among many points."""
        figure = self._session.figure
        if self._session.fitter.is_current:
            patience = 0 if figure.in_motion else PATIENCE
            self._worker.run(partial(_about_the_fit, figure), patience, figure.in_motion)
        else:
            self._worker.cancel()

    def _land(self, about_the_fit: Notice) -> None:
        self._about_the_fit = about_the_fit
        self._present()

    @property
    def _notice(self) -> Notice:
        fitter, notice = self._session.fitter, self._session.notices.current
        if notice and (notice.warning or notice.is_being_read or fitter.progress is None):
            return notice
        if fitter.is_stopped:
            return Notice(tr(STOPPED), warning=True, offer="refit")
        if fitter.progress is not None:
            return Notice(
                tr("Fitting… {share:.0%}. Esc stops it.", share=min(fitter.progress, 0.99))
            )
        if self._session.has_board and self._session.editor.slide.is_text:
            return Notice(tr(TEXT_PAGE))
        return Notice(tr("Fitting…")) if fitter.is_stale else self._about_the_fit

    def _present(self) -> None:
        session, notice = self._session, self._notice
        text, looks = notice.text, (notice.warning, session.fitter.progress)
        if looks != (self._warning, self._progress):
            self._warning, self._progress = looks
            self.update()
        self.setVisible(not self._is_quiet or self._has_news(notice))
        self.setFixedHeight(round(self._height * self._scale))
        if notice.offer:
            scale_text(self._offer, self._scale)
            action = self._commands[notice.offer]
            described(self._offer, "offer", action.text(), "").setToolTip(action.toolTip())
            self._offer.setText(action.text())
        self._offer.setVisible(bool(notice.offer))
        if text != self.text():
            self.setText(text)
            self.setToolTip(tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale, height = self._session.appearance.theme, self._scale, self._height
        right = self._offer.x() if self._offer.isVisible() else self.width()
        width = right / scale - 2 * PADDING
        size = next(
            (s for s in SIZES if paragraph_height(self.text(), width, s) <= height - 2), SIZES[-1]
        )
        top = max((height - paragraph_height(self.text(), width, size)) / 2, 1)
        with QPainter(self) as painter:
            prepare(painter, scale)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.warning if self._warning else theme.note))
            painter.drawRoundedRect(QRectF(0, 0, self.width() / scale, height), 8, 8)
            if self._progress is not None:
                painter.setBrush(colour(theme.classes[0]))
                length = (self.width() / scale - 2 * PADDING) * max(self._progress, 0.01)
                painter.drawRoundedRect(QRectF(PADDING, height - 8, length, 4), 2, 2)
            draw_paragraph(
                painter, QRectF(PADDING, top, width, height), self.text(), theme.ink, size
            )
