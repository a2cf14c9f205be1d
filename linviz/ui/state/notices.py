"""A message that stands in for the sentence under the plot until the next change."""

import time
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

READING_SECONDS = 5


@dataclass(frozen=True)
class Notice:
    text: str
    warning: bool = False
    offer: str = ""  # the name of a command that may help
    is_answer: bool = False  # to the room's question, so the room sees it too
    given: float = field(default_factory=time.monotonic)

    @property
    def is_being_read(self) -> bool:
        return time.monotonic() < self.given + READING_SECONDS


class Notices(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.current: Notice | None = None

    def tell(
        self, text: str, warning: bool = False, offer: str = "", is_answer: bool = False
    ) -> None:
        self.current = Notice(text, warning, offer, is_answer)
        self.changed.emit()

    def clear(self, sparing_warnings: bool = False) -> None:
        """A run that is playing must not sweep a warning away before it can be read."""
        notice = self.current
        if not (sparing_warnings and notice and notice.warning and notice.is_being_read):
            self.current = None
