"""Moving the playhead. The step changes at once and the animation follows, so no key is lost."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from linviz.ui.state.session import Session

FRAME_MS = 16
UPDATE_SECONDS = 1.5  # an update in three moves
STEP_SECONDS, RUN_SECONDS = 0.6, 15.0  # any other step, and the longest that a run of them takes
PAUSE = 0.35  # after each step while playing, as a share of the step
SPEEDS = (0.5, 1.0, 2.0, 4.0, 16.0, 64.0)


class Playback(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.playing, self.speed = False, 1.0
        self._progress = 0.0  # through the step on show, and past 1 through the pause
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.advance(self._clock.restart() / 1000))
        session.recast.connect(self._halt)

    @property
    def animating(self) -> bool:
        return self._timer.isActive()

    def forward(self) -> None:
        figure = self.session.figure
        if figure.step < figure.steps:
            self._set_playing(False)
            self._begin(figure.step + 1)
        elif self.animating:
            self.pause()

    def back(self) -> None:
        if not self.session.view.concealed:
            self.go_to(self.session.figure.step - 1)

    def go_to(self, step: int) -> None:
        self._halt()
        if self.session.figure.steps:
            self._show(max(step, 0), 1.0)

    def last(self) -> None:
        """The finished run, rather than its last step."""
        self._halt()
        self.session.show_step(None, None)

    def toggle(self) -> None:
        figure = self.session.figure
        if self.playing:
            self.pause()
        elif figure.steps:
            self._set_playing(True)
            self._begin(0 if figure.step == figure.steps else figure.step + 1)

    def pause(self) -> None:
        self._halt()
        if self.session.phase is not None:
            self.session.animate(1.0)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed.emit()

    def advance(self, seconds: float) -> None:
        figure = self.session.figure
        # After a stall, carry on from where it was rather than skip what nobody saw.
        self._progress += min(seconds, 0.25) * self.speed / self._step_seconds()
        if self._progress < 1:
            self.session.animate(self._progress)
        elif not self.playing or figure.step == figure.steps:
            self.pause()
        elif self._progress >= 1 + PAUSE:
            passed, progress = divmod(self._progress, 1 + PAUSE)
            self._progress = progress
            self._show(figure.step + int(passed), min(progress, 1.0))
        elif self.session.phase != 1:
            self.session.animate(1.0)

    def _step_seconds(self) -> float:
        figure = self.session.figure
        if figure.longest.model.animates_updates:
            return UPDATE_SECONDS
        return (
            min(STEP_SECONDS, RUN_SECONDS / max(figure.steps, 1)) if self.playing else STEP_SECONDS
        )

    def _begin(self, step: int) -> None:
        self._progress = 0.0 if step else 0.7  # the start has nothing to animate
        self._clock.start()
        self._timer.start()
        self._show(step, 0.0)

    def _show(self, step: int, phase: float) -> None:
        at_end = step >= self.session.figure.steps
        self.session.show_step(None if at_end else step, phase)

    def _halt(self) -> None:
        self._timer.stop()
        self._set_playing(False)

    def _set_playing(self, playing: bool) -> None:
        if playing != self.playing:
            self.playing = playing
            self.changed.emit()
