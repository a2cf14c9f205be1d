"""A check box whose words take another line rather than be cut short."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from linviz.ui.guard import guarded


@guarded
class TickBox(QCheckBox):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._words = text.split(" ")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        advance = self.fontMetrics().horizontalAdvance
        mark = self.sizeHint().width() - max(map(advance, self.text().split("\n")))
        lines = self._words[:1]
        for word in self._words[1:]:
            if mark + advance(longer := f"{lines[-1]} {word}") <= self.width():
                lines[-1] = longer
            else:
                lines.append(word)
        self.setText("\n".join(lines))
