"""The list of models, under the three approaches."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from linviz.figures.names import pane_name
from linviz.models import MODELS
from linviz.models.model import Approach
from linviz.text import tr
from linviz.ui.commands.modelling import add_beside, show_model
from linviz.ui.commands.registry import Commands
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import Chooser, described, group, tool_button
from linviz.ui.widgets.escaping import button_text
from linviz.ui.widgets.layout import column, holding, row


class ModelList(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self._panes = Chooser(lambda pane: session.editor.look_at(pane=pane))
        tip = tr("The compared model that this panel edits")
        described(self._panes, "pane", tr("Compared model"), tip)
        remove = tool_button(commands["remove-pane"])
        self._comparing = holding(row(self._panes, remove, margins=(0, 6, 0, 0)))
        self._buttons: dict[str, QPushButton] = {}
        layout = column(gap=0)
        for approach in Approach:
            layout.addWidget(group(tr(approach)))
            for model in (model for model in MODELS.values() if model.approach == approach):
                button = QPushButton(button_text(model.title), flat=True)
                button.setCheckable(True)
                button.clicked.connect(partial(self._choose, model.id))
                tip = tr("Fit this model. Shift-click to add it beside the one on show")
                self._buttons[model.id] = described(button, f"model-{model.id}", model.title, tip)
                layout.addWidget(button)
        layout.addWidget(self._comparing)  # below, so that the list stays under the pointer
        self.setLayout(layout)
        session.panels_outdated.connect(self._present)

    def _choose(self, model_id: str, _: bool = False) -> None:
        beside = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        (add_beside if beside else show_model)(self._session, model_id)
        self._present()

    def _present(self) -> None:
        scene, pane = self._session.editor.scene, self._session.editor.view.pane
        for model_id, button in self._buttons.items():
            button.setChecked(model_id == scene.panes[pane].model)
        self._comparing.setVisible(len(scene.panes) > 1)
        if len(scene.panes) > 1:
            self._panes.present({p: pane_name(scene, p) for p in range(len(scene.panes))}, pane)
