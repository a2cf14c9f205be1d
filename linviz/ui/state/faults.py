"""An unexpected error goes to a log and to the sentence under the plot, and the app carries on."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from functools import partial
from types import TracebackType

from PySide6.QtCore import QTimer

from linviz.text import message, tr
from linviz.ui.state.session import Session
from linviz.ui.state.storage import data_folder

LONGEST_LOG = 1_000_000  # bytes, after which it starts again


class FaultReporter:
    """The exception hook, for as long as any window is open."""

    def __init__(self) -> None:
        self._sessions: list[Session] = []
        self._earlier, self._last = sys.excepthook, ""

    def watch(self, session: Session) -> None:
        if sys.excepthook != self._report:
            self._earlier, sys.excepthook = sys.excepthook, self._report
        if session not in self._sessions:
            self._sessions.append(session)

    def forget(self, session: Session) -> None:
        self._sessions = [other for other in self._sessions if other is not session]
        if not self._sessions and sys.excepthook == self._report:
            sys.excepthook = self._earlier

    def _report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        self._earlier(kind, error, trace)
        details, log = "".join(traceback.format_exception(error)), data_folder() / "errors.log"
        if details != self._last:
            self._last = details
            with suppress(OSError):
                log.parent.mkdir(parents=True, exist_ok=True)
                mode = "w" if log.exists() and log.stat().st_size > LONGEST_LOG else "a"
                with log.open(mode, encoding="utf-8", errors="replace") as stream:
                    stream.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
        template = message("Something went wrong ({error}), but your scene is intact. See {log}.")
        text = tr(template, error=kind.__name__, log=log)
        for session in self._sessions:  # later, as this may be the middle of a paint
            QTimer.singleShot(0, session, partial(session.notices.tell, text, warning=True))


FAULTS = FaultReporter()
