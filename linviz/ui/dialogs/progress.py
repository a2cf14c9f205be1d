"""Long work that the user has asked for shows how far it is, and can be cancelled."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget

from linviz.jobs import Job, any_running
from linviz.text import tr
from linviz.ui.state.garbage import collect_here_while
from linviz.ui.state.worker import ALLOWANCE
from linviz.ui.widgets.controls import label

T = TypeVar("T")

DIALOG_AFTER = 0.3  # seconds; work that is quicker shows nothing
TICK_MS, NOTCHES = 10, 1000


def with_progress(window: QWidget, doing: str, work: Callable[[], T]) -> T:
    """Does the work on another thread, while the window goes on.

    It raises Cancelled only if the work really stopped, so a file that did get written is never
    reported as cancelled.
    """
    collect_here_while(any_running)
    job = Job(work)
    if ALLOWANCE.wait_for(job):
        return job.result()
    dialog = QProgressDialog("", tr("Cancel"), 0, NOTCHES, window)
    dialog.reset()  # or it would show itself, on a clock of its own
    dialog.setObjectName("progress")
    dialog.setWindowTitle("linviz")
    dialog.setLabel(label(doing))
    dialog.setBar(bar := QProgressBar(maximum=NOTCHES))
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    loop, timer = QEventLoop(dialog), QTimer(dialog, interval=TICK_MS)

    def tick() -> None:
        if job.has_ended:
            loop.quit()
        elif not window.isVisible():
            job.cancel()
        elif job.age >= DIALOG_AFTER and not job.is_cancelled:
            bar.setValue(round(job.progress * NOTCHES))
            dialog.show()

    timer.timeout.connect(tick)
    dialog.canceled.connect(lambda: job.cancel())
    dialog.rejected.connect(lambda: job.cancel())
    timer.start()
    loop.exec()
    timer.stop()
    if not job.has_ended:  # the program is quitting
        job.cancel()
    dialog.hide()
    dialog.deleteLater()
    return job.result()
