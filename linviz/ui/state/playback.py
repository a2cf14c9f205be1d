"""Moving the playhead. The step changes at once and the animation follows, so no key is lost."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from linviz.figures.figure import Figure
from linviz.scene.editor import Editor

FRAME_MS = 16
UPDATE_SECONDS = 1.5  # an update in three moves
STEP_SECONDS, RUN_SECONDS = 0.6, 15.0  # any other step, and the longest that a run of them takes
PAUSE = 0.35  # after each step while playing, as a share of the step
SPEEDS = (0.5, 1.0, 2.0, 4.0, 16.0, 64.0)


class Playback(QObject):
    changed = Signal()  # whether it is playing, or how fast
    animated = Signal()  # only the picture moves within a step

    def __init__(self, parent: QObject, editor: Editor, figure: Callable[[], Figure]) -> None:
        super().__init__(parent)
        self._editor, self._figure = editor, figure
        self.phase: float | None = None  # as in Snapshot
        self.playing, self.speed = False, 1.0
        self._progress = 0.0  # through the step on show, and past 1 through the pause
        self._is_beats = False  # a beat began the run that is playing
        self._awaited_from: int | None = None  # where a beat's run will start once it is fitted
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.advance(self._clock.restart() / 1000))

    @property
    def animating(self) -> bool:
        return self._timer.isActive()

    def forward(self) -> None:
        figure = self._figure()
        if figure.step < figure.steps:
            self._set_playing(False)
            self._begin(figure.step + 1)
        elif self.animating:
            self.pause()

    def back(self) -> None:
        if not self._editor.view.concealed:
            self.go_to(self._figure().step - 1)

    def go_to(self, step: int) -> None:
        self._halt()
        if self._figure().steps:
            self._show(max(step, 0), 1.0)

    def last(self) -> None:
        """The finished run, rather than its last step."""
        self._halt()
        self._set_step(None, None)

    def toggle(self) -> None:
        figure = self._figure()
        if self.playing:
            self.pause()
        elif figure.steps:
            self._set_playing(True)
            self._begin(0 if figure.step == figure.steps else figure.step + 1)

    def replay(self) -> None:
        """The animation of the step on show."""
        self._progress = 0.0
        self._clock.start()
        self._timer.start()
        self._animate(0.0)

    def play_beat(self, after: int | None, is_fitted: bool) -> None:
        """The rest of the run after that step, or all of it."""
        self._awaited_from = 0 if after is None else after + 1
        self.resume_beat(is_fitted)

    def resume_beat(self, is_fitted: bool) -> None:
        if is_fitted and (step := self._awaited_from) is not None:
            self._awaited_from = None
            if steps := self._figure().steps:
                self._set_playing(True)
                self._is_beats = True
                self._begin(step if step <= steps else 0)

    def leave_beat(self) -> None:
        """A run that a beat is playing goes to its end, which the next beat expects."""
        if self._is_beats:
            self.last()
        self.abandon()

    def pause(self) -> None:
        self._halt()
        if self.phase is not None:
            self._animate(1.0)

    def abandon(self) -> None:
        """Another slide or model is on show, so the run that was playing is gone."""
        self._halt()
        self.phase = None

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed.emit()

    def advance(self, seconds: float) -> None:
        figure = self._figure()
        # After a stall, carry on from where it was rather than skip what nobody saw.
        self._progress += min(seconds, 0.25) * self.speed / self._step_seconds()
        if self._progress < 1:
            self._animate(self._progress)
        elif not self.playing or figure.step == figure.steps:
            self.pause()
        elif self._progress >= 1 + PAUSE:
            passed, progress = divmod(self._progress, 1 + PAUSE)
            self._progress = progress
            self._show(figure.step + int(passed), min(progress, 1.0))
        elif self.phase != 1:
            self._animate(1.0)

    def _step_seconds(self) -> float:
        figure = self._figure()
        if figure.longest.model.animates_updates:
            return UPDATE_SECONDS
        in_a_run = min(STEP_SECONDS, RUN_SECONDS / max(figure.steps, 1))
        return in_a_run if self.playing else STEP_SECONDS

    def _begin(self, step: int) -> None:
        self._progress = 0.0 if step else 0.7  # the start has nothing to animate
        self._clock.start()
        self._timer.start()
        self._show(step, 0.0)

    def _show(self, step: int, phase: float) -> None:
        at_end = step >= self._figure().steps
        self._set_step(None if at_end else step, phase)

    def _set_step(self, step: int | None, phase: float | None) -> None:
        self.phase = phase
        self._editor.look_at(step=step, concealed=False)

    def _animate(self, phase: float) -> None:
        self.phase = phase
        self.animated.emit()

    def _halt(self) -> None:
        self._timer.stop()
        self._is_beats, self._awaited_from = False, None
        self._set_playing(False)

    def _set_playing(self, playing: bool) -> None:
        if playing != self.playing:
            self.playing = playing
            self.changed.emit()
