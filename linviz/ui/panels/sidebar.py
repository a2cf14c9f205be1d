"""The editing panels on the left."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTabWidget

from linviz.ui.commands.registry import Commands
from linviz.ui.panels.layers import LayersPanel
from linviz.ui.panels.models import ModelList
from linviz.ui.panels.scenes import ScenesPanel
from linviz.ui.panels.settings import SettingsPanel
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described
from linviz.ui.widgets.layout import Part, column, holding, scrolling

WIDTH = 262


class Sidebar(QFrame):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(WIDTH)
        pages: dict[str, list[Part]] = {
            "Model": [ModelList(session, commands), SettingsPanel(session), None],
            "Show": [LayersPanel(session, commands), None],
            "Scenes": [ScenesPanel(session, commands)],
        }
        tabs = self.tabs = QTabWidget()
        tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        described(
            tabs.tabBar(),
            "tabs",
            "Panels",
            "The model, what the plot shows, or the deck (Ctrl+Tab)",
        )
        tabs.tabBar().setDrawBase(False)
        for title, parts in pages.items():
            page = holding(column(*parts, gap=0, margins=(2, 0, 8, 8)), "page")
            tabs.addTab(scrolling(page), title)
        self.setLayout(column(tabs, margins=(8, 0, 1, 0)))

    @property
    def is_on_scenes(self) -> bool:
        return self.tabs.currentIndex() == self.tabs.count() - 1

    def turn_to_scenes(self) -> None:
        self.tabs.setCurrentIndex(self.tabs.count() - 1)
