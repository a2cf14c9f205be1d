"""The board's lines, kept up with the session. Their values and typesetting are a job."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject, QTimer, Signal

from linviz.figures.board.lines import board_lines, board_texts, links_of, worked_line
from linviz.figures.board.markdown import plain_text
from linviz.figures.quantities import quantities_of
from linviz.figures.snapshot import Snapshot
from linviz.scene.fit_cache import FitCache
from linviz.scene.fitting import Fitting, Outcome, fit_pane, unfitted
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.ui.paint.set_lines import SetLine, set_line
from linviz.ui.paint.typesetting import typeset
from linviz.ui.state.session import Session
from linviz.ui.state.throttle import Throttle
from linviz.ui.state.worker import PATIENCE, Worker

REST_MS = 70  # in a drag, the numbers follow this often
AHEAD_MS = 450  # after a press, when its motion is over
LINES_AT_ONCE = 8  # more are worked out only if they have room, or are scrolled to
MOST_FITTED_AHEAD = 2000  # points


@dataclass(frozen=True)
class WorkedBoard:
    slide: Slide
    lines: list[SetLine]  # from the top
    fits: dict[int, Outcome]  # by line, of those that are about another fit than the one on show
    is_complete: bool = True  # or some of those fits are still to be made


def _worked(
    slide: Slide,
    prepared: Slide | None,
    present: Snapshot,
    last: WorkedBoard,
    count: int,
    cache: FitCache,
    may_fit: bool,
) -> WorkedBoard:
    fits: dict[int, Outcome] = {}
    missing = []

    def fit(number: int, scene: Scene, pane: int) -> Outcome:
        earlier = last.fits.get(number)
        if found := cache.find(scene, pane):
            fits[number] = found
        elif not may_fit:
            missing.append(number)
            is_usable = earlier and earlier.model is scene.model(pane)
            fits[number] = earlier if earlier and is_usable else unfitted(scene, pane, "")
        elif present.in_motion:
            fits[number] = fit_pane(scene, pane, earlier, preview=True)
        else:
            fits[number] = cache.fit(scene, pane)
        return fits[number]

    was = {each.line.number: each for each in last.lines}
    lines = islice(board_lines(slide, present, fit, prepared), count)
    done = [set_line(line, was.get(line.number), present.in_motion) for line in lines]
    return WorkedBoard(slide, done[::-1], fits, not missing)


def _prepare(slides: list[Slide], like: Snapshot, fit: Fitting) -> None:
    """Fits and typesets what a press may bring. Both are kept, so the press will find them."""
    for slide in slides:
        scene, pane = slide.scene, slide.view.pane
        is_small = len(scene.points) <= MOST_FITTED_AHEAD
        outcome = fit(scene, pane) if is_small else unfitted(scene, pane, "")
        snapshot = Snapshot(outcome, slide.view, like.viewport, like.theme, study=like.study)
        set_line(worked_line(slide.number, slide.beat.say if slide.beat else "", snapshot))
        known = quantities_of(outcome.model)
        for name in (name for name in links_of(slide).names if name in known):
            for each in (name, *known[name].brings):
                typeset(known[each].symbol)


class BoardState(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._history = session, session.editor.deck.history
        self.worked = WorkedBoard(session.editor.slide, [], {})
        self._count = LINES_AT_ONCE
        self._asked: object = None
        self._worker, self._ahead = Worker(self, self._land), Worker(self, lambda _: None)
        self._throttle = Throttle(self.work_out, REST_MS, self)
        self._later = QTimer(self, singleShot=True, interval=AHEAD_MS)
        self._later.timeout.connect(self._look_ahead)
        session.plot_outdated.connect(self._follow)

    @property
    def has_more(self) -> bool:
        """Whether there are lines above those that have been worked out."""
        return len(board_texts(self.worked.slide)) > len(self.worked.lines)

    @property
    def is_stale(self) -> bool:
        return self._session.fitter.is_stale or not self.worked.is_complete

    def reach_back(self) -> None:
        if self.has_more and self._count <= len(self.worked.lines):
            self._count += LINES_AT_ONCE
            self.work_out()

    def _follow(self) -> None:
        session, slide = self._session, self._session.editor.slide
        if session.editor.deck.history is not self._history:
            self._history, self._count = session.editor.deck.history, LINES_AT_ONCE
            self._clear()
        if not slide.beats and plain_text(slide.caption) is not None:
            self._clear()
        elif session.editor.dragging:
            self._ahead.cancel()
            self._throttle.later()
        else:
            self._throttle.now()

    def _clear(self) -> None:
        self._worker.cancel()
        self._asked = None
        if self.worked.lines or self.worked.slide.beats:
            self.worked = WorkedBoard(self._session.editor.slide, [], {})
            self.changed.emit()

    def work_out(self, may_fit: bool = False) -> None:
        """The words never wait for a fit: the first pass uses only those that are kept."""
        session, slide = self._session, self._session.editor.slide
        present, dragging = session.figure.focus, session.editor.dragging
        fitted = present.fit, session.fitter.is_current, session.fitter.is_stale
        asked = slide, fitted, present.theme, dragging, self._count, session.studies.landings
        if asked == self._asked and not may_fit:
            return
        self._asked = asked
        scene, pane = slide.scene, slide.view.pane
        is_another = slide.number != self.worked.slide.number
        if present.outcome.model is not scene.model(pane) or (
            is_another and not session.fitter.is_current
        ):
            present = replace(present, outcome=unfitted(scene, pane, ""))
        present = replace(present, view=slide.view)
        cache, may_fit = session.fitter.cache, may_fit or dragging
        work = partial(_worked, slide, session.prepared, present, self.worked, self._count)
        self._worker.run(partial(work, cache, may_fit), PATIENCE / 2, dragging)

    def _land(self, worked: WorkedBoard) -> None:
        self.worked = worked
        if not worked.is_complete and not self._worker.job:
            self.work_out(may_fit=True)
        self.changed.emit()
        self._later.start()

    def _look_ahead(self) -> None:
        session, deck = self._session, self._session.editor.deck
        slide = session.editor.slide
        if slide.number < len(slide.beats):
            coming = [slide.at(slide.number + 1)]
        else:
            coming = [each.at(1) for each in deck.slides[deck.index + 1 :][:1] if each.beats]
        if coming and session.fitter.is_current and not session.editor.dragging:
            self._ahead.run(
                partial(_prepare, coming, session.figure.focus, session.fitter.cache.fit), 0
            )
