"""The lecturer's own screen: the room's picture, the notes, what comes next, and the time."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QElapsedTimer, QLocale, QRectF, QSize, QTime, QTimer
from PySide6.QtGui import QHideEvent, QImage, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton

from linviz.figures.board.lines import Line, board_lines, worked_line
from linviz.figures.board.markdown import escaped
from linviz.figures.figure import Figure
from linviz.figures.snapshot import Snapshot
from linviz.scene.fit_cache import FitCache
from linviz.scene.slide import Slide
from linviz.scene.studies import STUDIES
from linviz.text import message, tr
from linviz.ui.centre import Centre
from linviz.ui.commands.registry import Commands
from linviz.ui.export import render
from linviz.ui.guard import guarded
from linviz.ui.hall.mirror import Mirror
from linviz.ui.language import locale
from linviz.ui.paint.box import Box, stacked
from linviz.ui.paint.page import Page
from linviz.ui.paint.prose import prose_box
from linviz.ui.paint.set_lines import SetLine, set_line
from linviz.ui.panels.sentence import Sentence
from linviz.ui.panels.transport import Transport
from linviz.ui.state.detours import Detours
from linviz.ui.state.session import Session
from linviz.ui.state.showing import Seating
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.box_view import BoxView
from linviz.ui.widgets.controls import described, group, label, push_button, tool_button
from linviz.ui.widgets.layout import column, holding, row, scrolling

TOOLS = ("jump", "pen", "wipe", "pointer", "blank", "reset-scene", "swap-screens")
ASIDE_SHARE = 0.3  # of the width, for what comes next and the notes
NOTES_SIZES, NEXT_SIZE = (19, 17, 15), 15  # notes shrink first, as a clicker cannot scroll
REST_MS = 450  # the next picture is drawn once a press or an edit has settled


def _notes(slide: Slide, snapshot: Snapshot) -> SetLine:
    return set_line(worked_line(slide.number, slide.beat.notes if slide.beat else "", snapshot))


def _preview(
    slide: Slide, prepared: Slide | None, like: Figure, cache: FitCache, size: QSize
) -> tuple[QImage, SetLine]:
    """Its picture, and what it says, which would be too small to read in that."""
    figure = Figure.of(slide, cache.fit)
    # A study can take a minute, which the preview must not.
    figure = replace(figure, theme=like.theme, study=lambda study, _: STUDIES.so_far(study))
    lines = board_lines(slide, figure.focus, lambda _, *problem: cache.fit(*problem), prepared)
    title = Line(0, "" if slide.beats else escaped(slide.title))
    line = set_line(next((each for each in lines if 0 < each.number == slide.number), title))
    return render.image(Page.of(slide, figure=figure), size.toTuple()), line


@guarded
class Clock(QPushButton):
    def __init__(self) -> None:
        super().__init__(flat=True)
        described(
            self, "clock", tr("Time elapsed"), tr("Time since the start; click to start again")
        )
        self._elapsed, self._timer = QElapsedTimer(), QTimer(self, interval=500)
        self._timer.timeout.connect(self._present)
        self.clicked.connect(self.restart)
        self.restart()

    def restart(self) -> None:
        self._elapsed.start()
        self._present()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _present(self) -> None:
        minutes, seconds = divmod(self._elapsed.elapsed() // 1000, 60)
        now = locale().toString(QTime.currentTime(), QLocale.FormatType.ShortFormat)
        text = message("{minutes}:{seconds:02} elapsed · {now}")
        self.setText(tr(text, minutes=minutes, seconds=seconds, now=now))


@guarded
class Console(QFrame):
    def __init__(
        self, session: Session, commands: Commands, centre: Centre, detours: Detours
    ) -> None:
        super().__init__()
        self.setObjectName("console")
        self._session, self._detours = session, detours
        self.mirror, self._clock = Mirror(session, centre), Clock()
        self._copy: object = None  # whose time the clock shows
        self._place, self._coming = label(name="console-place"), group("")
        self._way_back = push_button(
            "way-back", tr("Back to the script (U)"), "", detours.come_back
        )
        self._way_back.setToolTip(commands["come-back"].toolTip())
        self._notes, self._next = BoxView(), BoxView()
        described(self._notes, "notes", tr("Notes"), "")
        described(self._next, "next-beat", tr("What comes next"), "")
        self._notes_title = group(tr("Notes"))
        self._asked: object = None
        self._noting, self._drawing = Worker(self, self._show_notes), Worker(self, self._show_next)
        self._later = QTimer(self, singleShot=True, interval=REST_MS)
        self._later.timeout.connect(self.draw_next)
        tools = [tool_button(commands[name]) for name in (*TOOLS, "escape")]
        tools[TOOLS.index("blank")].setObjectName("blank-screen")  # the black screen has that name
        steppers = [tool_button(commands[name]) for name in ("previous", "next")]
        top = holding(row(*steppers, self._place, None, self._way_back, None, self._clock, gap=3))
        below = column(
            row(None, *tools, None, gap=8),
            Sentence(session, commands, is_for_console=True),
            Transport(session, commands, is_for_console=True),
            gap=3,
        )
        notes = scrolling(holding(column(self._notes, None), "page"))
        self._aside = holding(column(self._coming, self._next, self._notes_title, notes, gap=3))
        self._round = [top, holding(below), self._aside]
        left = column(self.mirror, self._round[1])
        self.setLayout(column(top, row(left, self._aside, gap=12)))
        session.panels_outdated.connect(self._follow)
        session.showing.changed.connect(self._arrange)

    def _arrange(self) -> None:
        showing = self._session.showing
        has_panels = showing.seating == Seating.CONSOLE
        for part in self._round:
            part.setVisible(has_panels)
        self.setContentsMargins(*[8 * has_panels] * 4)
        if showing.copy is not self._copy:
            self._copy = showing.copy
            self._clock.restart()
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._aside.setFixedWidth(round(ASIDE_SHARE * self.width()))
        self._follow()

    def _follow(self) -> None:
        session, deck, slide = self._session, self._session.editor.deck, self._session.editor.slide
        if session.showing.seating != Seating.CONSOLE or session.editor.dragging:
            self._later.stop()
            self._drawing.cancel()
            self._asked = None
            return
        figure, width = session.figure, self._aside.width()
        place = deck.index, len(deck), self._detours.last
        if (asked := (slide, place, figure.focus.fit, figure.theme, width)) == self._asked:
            return
        self._asked = asked
        self._way_back.setVisible(bool(self._detours.last) or self._detours.has_strayed)
        text = message("Scene {scene} of {scenes}")
        if slide.beats:
            text = message("Scene {scene} of {scenes}, beat {beat} of {beats}")
        scenes = {"scene": deck.index + 1, "scenes": len(deck)}
        self._place.setText(tr(text, **scenes, beat=slide.number, beats=len(slide.beats)))
        self._noting.run(partial(_notes, slide, figure.focus), 0)
        self._later.start()

    def _show_notes(self, notes: SetLine) -> None:
        theme, width = self._session.appearance.theme, self._aside.width() - 14
        room = self._aside.height() - self._next.y() - self._next.minimumHeight() - 40
        boxes = [prose_box(notes, width, size, theme) for size in NOTES_SIZES]
        box = next((box for box in boxes if box.height <= room), boxes[-1])
        self._notes_title.setVisible(bool(notes.spoken))
        self._notes.present(box, 1, notes.spoken)

    def draw_next(self) -> None:
        session, deck, slide = self._session, self._session.editor.deck, self._session.editor.slide
        if slide.number < len(slide.beats):
            title, coming = tr("Next beat"), slide.at(slide.number + 1)
        elif not slide.beats and slide.view.concealed:
            title = tr("Next, the answer")
            coming = replace(slide, view=replace(slide.view, concealed=False))
        elif not slide.beats and session.figure.step < session.figure.steps:
            title = tr("Next, the run to its end")
            coming = replace(slide, view=replace(slide.view, step=None))
        elif self._detours.is_in_lesson and (detour := self._detours.last):
            title, coming = tr("Next, back to the lecture"), detour.origin.now.at(detour.beat)
        elif deck.index + 1 < len(deck):
            title, coming = tr("Next scene"), deck.slides[deck.index + 1].at(1)
        else:
            self._drawing.cancel()
            self._coming.setText(tr("This is the last scene").upper())
            self._next.present(stacked([]), 1, "")
            return
        self._coming.setText(title.upper())
        width = 2 * max(self._aside.width(), 50)  # twice, for a dense screen
        size = QSize(width, round(0.62 * width))
        draw = partial(_preview, coming, session.prepared, session.figure, session.fitter.cache)
        self._drawing.run(partial(draw, size), 0)

    def _show_next(self, preview: tuple[QImage, SetLine]) -> None:
        (picture, line), theme = preview, self._session.appearance.theme
        rect = QRectF(0, 0, picture.width() / 2, picture.height() / 2)
        plot = Box(rect.width(), rect.height(), lambda painter: painter.drawImage(rect, picture))
        words = prose_box(line, self._aside.width(), NEXT_SIZE, theme)
        words = words.no_taller_than(self.height() / 4)
        self._next.present(stacked([plot, words]), 1, line.spoken)
        self._noting.run(partial(_notes, self._session.editor.slide, self._session.figure.focus), 0)
