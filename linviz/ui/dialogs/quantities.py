"""The list that a quantity is picked from, with each one's symbol and present value."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QHideEvent, QIcon, QInputMethodEvent, QKeyEvent, QMouseEvent, QPixmap
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from linviz.figures.board.lines import value_of
from linviz.figures.board.script import pane_of
from linviz.figures.quantities import quantities_of
from linviz.figures.quantities.quantity import Quantity
from linviz.figures.snapshot import Snapshot
from linviz.text import message, tr
from linviz.ui.guard import guarded
from linviz.ui.paint.blocks import formula_box
from linviz.ui.paint.text import painted
from linviz.ui.paint.typesetting import typeset
from linviz.ui.state.session import Session
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.controls import described
from linviz.ui.widgets.escaping import tooltip
from linviz.ui.widgets.matching import match

SIZE, SYMBOL = QSize(900, 420), QSize(116, 24)
INVITATION = message("Name: type to find")
COLUMNS = {
    INVITATION: 150,
    message("Symbol"): SYMBOL.width() + 12,
    message("Value"): 190,
    message("Meaning"): 0,
}


def _values(snapshot: Snapshot) -> list[str]:
    known = quantities_of(snapshot.outcome.model).values()
    for quantity in known:
        typeset(quantity.symbol)  # kept, so that painting finds it
    return [value_of(quantity, snapshot).plain for quantity in known]


@guarded
class QuantityList(QTreeWidget):
    """Typing a name, or words of its meaning, leaves the rows that fit, and goes to the best."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setRootIsDecorated(False)
        self.setMouseTracking(True)
        self.setWindowFlag(Qt.WindowType.Popup)
        described(self, "quantities", tr("Quantities"), "")
        self._session = session
        self._known: list[Quantity] = []
        self._pick: Callable[[Quantity], None] = lambda quantity: None
        self._worker = Worker(self, self._land)
        self._typed = ""
        self.setIconSize(SYMBOL)
        self.setHeaderLabels([tr(title) for title in COLUMNS])
        for position, width in enumerate(COLUMNS.values()):
            self.setColumnWidth(position, width)
        self.currentItemChanged.connect(self._allow_composing)
        self.itemEntered.connect(self.setCurrentItem)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    @property
    def _snapshot(self) -> Snapshot:
        return self._session.figure.snapshot(pane_of(self._session.editor.slide))

    def offer(self, button: QWidget, pick: Callable[[Quantity], None]) -> None:
        snapshot, window = self._snapshot, button.window()
        self._known, self._pick = list(quantities_of(snapshot.outcome.model).values()), pick
        self.clear()
        for quantity in self._known:
            item = QTreeWidgetItem(self, [quantity.name, "", "", quantity.meaning])
            item.setToolTip(3, tooltip(quantity.meaning))
            item.setSizeHint(1, SYMBOL + QSize(0, 4))
        self._narrow("")
        size = SIZE.boundedTo(window.size() * 0.9)
        above = button.mapTo(window, QPoint(0, -size.height()))
        corner = QPoint(min(above.x(), window.width() - size.width()), max(above.y(), 0))
        self.move(window.mapToGlobal(corner))
        self.resize(size)
        self.show()
        self.setFocus()
        self._allow_composing()
        self._worker.run(lambda: _values(snapshot))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
        elif event.key() == Qt.Key.Key_Backspace:
            self._narrow(self._typed[:-1])
        elif event.text() and event.text().isprintable():
            self._narrow(self._typed + event.text())
        else:
            super().keyPressEvent(event)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        return query == Qt.InputMethodQuery.ImEnabled or super().inputMethodQuery(query)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._narrow(self._typed + event.commitString(), event.preeditString())

    def _allow_composing(self) -> None:
        """Qt switches the input method off at each row that cannot be edited."""
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)

    def _narrow(self, typed: str, composing: str = "") -> None:
        self._typed, words = typed, typed + composing
        self.headerItem().setText(0, words if words.strip() else tr(INVITATION))
        scores = [match(words, each.name, each.meaning) for each in self._known]
        for position, score in enumerate(scores):
            self.setRowHidden(position, self.rootIndex(), not score)
        # Of equals, the one whose meaning comes to the words soonest is most likely about them.
        ranks = [
            (score, -f"{each.meaning} {words}".lower().find(words.lower()), -len(each.name))
            for score, each in zip(scores, self._known, strict=True)
        ]
        if any(scores) and (best := self.topLevelItem(ranks.index(max(ranks)) if words else 0)):
            self.setCurrentItem(best)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.viewport().rect().contains(event.position().toPoint()):
            super().mousePressEvent(event)
        else:
            self.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()

    def _choose(self, item: QTreeWidgetItem) -> None:
        if self.isVisible() and not item.isHidden():
            self.hide()
            self._pick(self._known[self.indexOfTopLevelItem(item)])

    def _land(self, values: list[str]) -> None:
        for position, (quantity, value) in enumerate(zip(self._known, values, strict=True)):
            if item := self.topLevelItem(position):
                item.setIcon(1, self._symbol(quantity))
                item.setText(2, value)

    def _symbol(self, quantity: Quantity) -> QIcon:
        snapshot, ratio = self._snapshot, self.devicePixelRatio()
        ink = quantity.colour(snapshot) if quantity.draw else snapshot.theme.ink
        box = formula_box(quantity.symbol, 18, ink).within(SYMBOL.width())
        box = box.no_taller_than(SYMBOL.height())
        centred = partial(box.paint_at, x=0, y=(SYMBOL.height() - box.height) / 2)
        picture = QPixmap(painted(SYMBOL.width(), SYMBOL.height(), centred, ratio))
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
        return icon
