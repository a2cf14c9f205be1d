"""The settings of the model on show, built from what it declares."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtWidgets import QLabel, QWidget

from linviz.models.decision import DECISION_SETTINGS
from linviz.models.settings import Setting, never
from linviz.scene import edits
from linviz.scene.editor import Edit
from linviz.scene.scene import SCENE_SETTINGS
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import group
from linviz.ui.widgets.fields import Target
from linviz.ui.widgets.form import Form
from linviz.ui.widgets.layout import column, discard

GROUPS = {setting.key: "Decision" for setting in DECISION_SETTINGS} | {
    setting.key: "Test" for setting in SCENE_SETTINGS
}


class SettingsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("settings")
        self._session = session
        self._built_for: object = None
        self._shown: object = None
        self._groups: list[tuple[QLabel, Form]] = []
        self._column = column(gap=0)
        self.setLayout(self._column)
        session.panels_outdated.connect(self._present)

    def _present(self) -> None:
        session, scene = self._session, self._session.editor.scene
        subject = scene.model(session.editor.view.pane).id, scene.classes, session.appearance.dark
        if subject != self._built_for:
            self._built_for, self._shown = subject, None
            self._build()
        outcome, pane = session.figure.focus.outcome, session.editor.view.pane
        if self._shown != (scene, pane, outcome):
            self._shown = scene, pane, outcome
            rows = outcome.fit.data.rows
            labels = scene.labels[rows if outcome.scene is scene and len(rows) else ~scene.held_out]
            counts = np.bincount(labels, minlength=len(scene.classes)).tolist()
            for heading, form in self._groups:
                form.present(scene.settings(session.editor.view.pane), counts, scene.n_present)
                heading.setVisible(not form.is_empty)

    def _build(self) -> None:
        session = self._session
        for heading, form in self._groups:
            discard(heading)
            discard(form)
        grouped: dict[str, list[Setting]] = {}
        for setting in session.editor.scene.declared(session.editor.view.pane).values():
            if setting.applies is not never:
                grouped.setdefault(GROUPS.get(setting.key, "Settings"), []).append(setting)
        self._groups = [
            (group(title), Form(settings, self._target, session.figure.class_keys))
            for title, settings in grouped.items()
        ]
        for heading, form in self._groups:
            self._column.addWidget(heading)
            self._column.addWidget(form)

    def _target(self, setting: Setting) -> Target:
        session = self._session

        def through(apply: Callable[[Edit], None]) -> Callable[[Any], None]:
            return lambda raw: apply(
                lambda scene: edits.change_settings(
                    scene, session.editor.view.pane, {setting.key: raw}
                )
            )

        return Target(
            through(session.editor.edit), through(session.editor.drag), session.editor.release
        )
