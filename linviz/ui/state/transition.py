"""The clock of the move from one beat to the next. The beat itself changes at once."""

from dataclasses import replace

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from linviz.figures.figure import Figure
from linviz.figures.motion import Motion
from linviz.figures.snapshot import ease
from linviz.scene.changes import Setup
from linviz.ui.state.playback import FRAME_MS

SECONDS = 0.4


class Transition(QObject):
    beginning = Signal()  # the old picture is still on show
    moved = Signal()  # the figure has changed
    ticked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = 1.0  # from 0 to 1
        self._from: Motion | None = None
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.advance(self._clock.restart() / 1000))

    @property
    def motion(self) -> Motion | None:
        return self._from and replace(self._from, share=ease(self.progress))

    def begin(self, shown: Figure, coming: Setup) -> None:
        """From wherever the picture has got to. If nothing moves, the old one only fades."""
        self.beginning.emit()
        snapshots = map(shown.snapshot, range(len(shown.outcomes)))
        classifiers = tuple(each.classifier if each.has_answer else None for each in snapshots)
        is_still = not shown.motion and coming == (shown.scene, shown.view)
        self._from = (
            None if is_still else Motion(shown.shown_scene, shown.view, classifiers, shown.tilts)
        )
        self.progress = FRAME_MS / 1000 / SECONDS  # so that the first frame shows a change
        self._clock.start()
        self._timer.start()

    def advance(self, seconds: float) -> None:
        if self.progress < 1:
            was_moving = self._from is not None
            self.progress = min(self.progress + seconds / SECONDS, 1.0)
            if self.progress == 1:
                self.stop()
            if was_moving:
                self.moved.emit()
            self.ticked.emit()

    def stop(self) -> None:
        self.progress, self._from = 1.0, None
        self._timer.stop()

    def finish(self) -> None:
        self.advance(SECONDS)
