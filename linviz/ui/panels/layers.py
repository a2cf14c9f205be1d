"""What the plot shows: its shading and its layers."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from linviz.figures.plot import available_layers, is_on
from linviz.figures.shading import chosen_shading, shading_options
from linviz.text import tr
from linviz.ui.commands.catalogue import chart_titles
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.state.session import Session
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.controls import Chooser, described, group
from linviz.ui.widgets.escaping import button_text
from linviz.ui.widgets.layout import column, discard
from linviz.ui.widgets.tick_box import TickBox

SWITCHES = ("conceal", "snap", "equal-aspect", "explain", "caption", "dark")


@guarded
class LayersPanel(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session, self._commands = session, commands
        self._shading = Chooser(lambda kind: session.editor.look_at(shading=kind))
        described(
            self._shading, "shading", tr("Shading"), tr("What the colour under the points shows")
        )
        self._chart = Chooser(lambda key: session.editor.look_at(enlarged=key))
        described(
            self._chart, "linked-plot", tr("Linked plot"), tr("A plot to show beside the main one")
        )
        self._offer_charts({})
        self._charts = Worker(self, self._offer_charts)  # their titles can count the mistakes
        self._boxes: dict[tuple[str, str], QCheckBox] = {}
        self._layers = column(gap=1)
        self._switches = {name: self._switch(name) for name in SWITCHES}
        self.setLayout(
            column(
                group(tr("Shading")),
                self._shading,
                group(tr("Linked plot")),
                self._chart,
                group(tr("Layers")),
                self._layers,
                group(tr("View")),
                *self._switches.values(),
                gap=1,
            )
        )
        session.panels_outdated.connect(self._present)

    def showEvent(self, event: QShowEvent) -> None:
        self._present()

    def _switch(self, name: str) -> QCheckBox:
        action = self._commands[name]
        box = TickBox(action.text())
        described(box, f"switch-{name}", action.text(), "").setToolTip(action.toolTip())
        box.clicked.connect(lambda: action.trigger())
        return box

    def _present(self) -> None:
        if not self.isVisible():
            return
        snapshot = self._session.figure.focus
        outcome = snapshot.outcome
        self._shading.present(
            shading_options(outcome), chosen_shading(outcome, snapshot.view.shading)
        )
        if not self._session.editor.dragging:
            self._charts.run(partial(chart_titles, snapshot))
        layers = {(layer.key, layer.label): layer for layer in available_layers(snapshot)}
        if list(layers) != list(self._boxes):
            for box in self._boxes.values():
                discard(box)
            self._boxes = {name: self._box(*name) for name in layers}
        for name, layer in layers.items():
            self._boxes[name].setChecked(is_on(snapshot, layer))
        for switch, box in self._switches.items():
            box.setChecked(self._commands[switch].isChecked())

    def _offer_charts(self, titles: dict[str, str]) -> None:
        chosen = self._session.editor.view.enlarged
        self._chart.present({None: tr("none"), **titles}, chosen if chosen in titles else None)

    def _box(self, key: str, text: str) -> QCheckBox:
        box = TickBox(button_text(text))
        box.clicked[bool].connect(partial(self._session.editor.show_layer, key))  # type: ignore[index]
        self._layers.addWidget(
            described(box, f"layer-{key}", text, tr("Show or hide: {layer}", layer=text))
        )
        return box
