"""One box that finds a command, a layer, a model, a setting or a lesson by its name."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from linviz.text import tr
from linviz.ui.commands.catalogue import Catalogue, Offer, chart_titles
from linviz.ui.hall.overlay import UP_AND_DOWN, Overlay
from linviz.ui.paint.text import colour
from linviz.ui.state.session import Session
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.controls import Remark, described
from linviz.ui.widgets.layout import column
from linviz.ui.widgets.matching import match

WIDTH, HEIGHT, MARGIN = 760, 400, 10
NAME, KIND, STATE, KEYS = range(4)
# What a match loses if it needs another model or scene, and if it cannot be done now.
ELSEWHERE, UNAVAILABLE = 0.6, 1.0


class SearchBox(Overlay):
    moves = UP_AND_DOWN

    def __init__(self, main: QWidget, session: Session, catalogue: Catalogue) -> None:
        hint = tr("Find a command, layer, model, setting or lesson")
        field = described(QLineEdit(placeholderText=hint), "search-field", tr("Search"), hint)
        super().__init__(main, session, field)
        self.setObjectName("search-box")
        self._catalogue = catalogue
        self._offers: list[Offer] = []
        self._found: list[Offer] = []
        self._charts = Worker(self, self._add_charts)
        self._list = self._choices = described(QTreeWidget(), "search-results", tr("Results"), "")
        self._list.setColumnCount(KEYS + 1)
        self._list.setRootIsDecorated(False)
        self._list.setUniformRowHeights(True)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self._list.header()
        header.hide()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self._tip = Remark("search-tip")
        self.setLayout(column(field, self._list, self._tip, margins=(MARGIN,) * 4))
        field.textEdited.connect(self._fill)
        self._list.currentItemChanged.connect(self._show_tip)
        self._list.itemClicked.connect(self._accept)

    def _prepare(self, window: QWidget) -> None:
        scale, top = self._scale_text(), window.height() // 9
        width = min(round(WIDTH * scale), window.width() - 2 * MARGIN)
        height = min(round(HEIGHT * scale), window.height() - top - MARGIN)
        self.setGeometry((window.width() - width) // 2, top, width, height)
        self._field.clear()
        self._offers, self._found = self._catalogue.offers(), []
        # Their titles count the mistakes, which takes a while among many points.
        self._charts.run(partial(chart_titles, self._session.figure.focus))
        if not self._found:  # or else they came at once, and the list is filled already
            self._fill()

    def _add_charts(self, titles: dict[str, str]) -> None:
        chosen = self._current if self._list.currentIndex().row() > 0 else None
        self._offers += self._catalogue.charts(titles)
        self._fill()
        if chosen and (item := self._list.topLevelItem(self._found.index(chosen))):
            self._list.setCurrentItem(item)

    def _fill(self) -> None:
        typed, muted = self._field.text(), colour(self._session.appearance.theme.muted)
        scored = [
            (score - ELSEWHERE * offer.is_elsewhere - UNAVAILABLE * (not offer.is_enabled), offer)
            for offer in self._offers
            if (score := match(typed, offer.name, f"{offer.kind} {offer.tip} {offer.also}"))
        ]
        self._list.clear()
        self._found = [offer for _, offer in sorted(scored, key=lambda pair: -pair[0])]
        for offer in self._found:
            item = QTreeWidgetItem(self._list, [offer.name, offer.kind, _state(offer), offer.key])
            for position in (KIND, KEYS) if offer.is_enabled else range(KEYS + 1):
                item.setForeground(position, muted)
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)
        self._show_tip()

    @property
    def _current(self) -> Offer | None:
        row = self._list.currentIndex().row()
        return self._found[row] if 0 <= row < len(self._found) else None

    def _show_tip(self) -> None:
        offer = self._current
        self._tip.present(offer.tip if offer else tr("Nothing has those words."))

    def _accept(self) -> None:
        if (offer := self._current) and offer.is_enabled:
            self.close_up()
            self._catalogue.take(offer)
        elif offer:
            self._tip.present(tr("This does not apply to the scene as it is now."))


def _state(offer: Offer) -> str:
    if not offer.is_enabled:
        # Translate as the state of a command that cannot be used at present.
        return tr("not now")
    # Translate as the state of a switch, like "off".
    return "" if offer.is_on is None else tr("on") if offer.is_on else tr("off")
