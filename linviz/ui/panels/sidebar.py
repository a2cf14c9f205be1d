"""The editing panels on the left."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from linviz.text import IS_MAC, tr
from linviz.ui.commands.registry import Commands
from linviz.ui.panels.layers import LayersPanel
from linviz.ui.panels.models import ModelList
from linviz.ui.panels.point_table import PointTable
from linviz.ui.panels.scenes import ScenesPanel
from linviz.ui.panels.settings import SettingsPanel
from linviz.ui.state.session import Session
from linviz.ui.style import icon
from linviz.ui.widgets.controls import described, group, tool_button
from linviz.ui.widgets.layout import Part, column, holding, row, scrolling

WIDTH, TABLE_WIDTH = 262, 440


class Sidebar(QFrame):
    turned = Signal()  # to the table of points, or back

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(WIDTH)
        self._session, self._commands, self._settings = session, commands, SettingsPanel(session)
        self._table: QWidget | None = None  # made when it is first asked for
        self._close_table = tool_button()
        self.has_table = False  # in place of the tabs
        pages: dict[str, list[Part]] = {
            tr("Model"): [ModelList(session, commands), self._settings, None],
            # Translate as a tab's name: what the plot shows.
            tr("Show"): [LayersPanel(session, commands), None],
            tr("Scenes"): [ScenesPanel(session, commands)],
        }
        tabs = self.tabs = QTabWidget()
        tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tip = tr("The model, what the plot shows, or the deck (Ctrl+Tab)")
        if IS_MAC:  # which keeps Cmd+Tab for itself
            tip = tr("The model, what the plot shows, or the deck")
        described(tabs.tabBar(), "tabs", tr("Panels"), tip)
        tabs.tabBar().setDrawBase(False)
        for title, parts in pages.items():
            page = holding(column(*parts, gap=0, margins=(2, 0, 8, 8)), "page")
            tabs.addTab(scrolling(page), title)
        self._column = column(tabs, margins=(8, 0, 1, 0))
        self.setLayout(self._column)
        session.appearance.changed.connect(self._restyle)

    @property
    def is_on_scenes(self) -> bool:
        return self.tabs.currentIndex() == self.tabs.count() - 1

    def turn_to_scenes(self) -> None:
        self.show_table(False)
        self.tabs.setCurrentIndex(self.tabs.count() - 1)

    def turn_to_setting(self, key: str) -> bool:
        """Whether its field now has the cursor."""
        self.tabs.setCurrentIndex(0)
        control, page = self._settings.focus_on(key), self.tabs.widget(0)
        if control and isinstance(page, QScrollArea):
            QTimer.singleShot(0, control, lambda: page.ensureWidgetVisible(control))  # once placed
        return control is not None

    def show_table(self, is_shown: bool) -> None:
        if is_shown == self.has_table:
            return
        self.has_table, self._table = is_shown, self._table or self._make_table()
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            focused.clearFocus()  # or it would pass to a neighbour
        self.tabs.setVisible(not is_shown)
        self._table.setVisible(is_shown)
        self._restyle()
        self.turned.emit()
        self._commands["table-of-points"].setChecked(is_shown)

    def _make_table(self) -> QWidget:
        text, close = tr("Close the table"), self._close_table
        described(close, "close-table", text, text).clicked.connect(lambda: self.show_table(False))
        heading = row(group(tr("Points")), None, close)
        page = holding(column(heading, PointTable(self._session), gap=2, margins=(0, 2, 7, 8)))
        self._column.addWidget(page)
        return page

    def _restyle(self) -> None:
        appearance, width = self._session.appearance, WIDTH
        if self.has_table:
            self._close_table.setIcon(icon("remove", appearance.theme.ink))
            width = round(TABLE_WIDTH * appearance.control_scale)
        self.setFixedWidth(width)
