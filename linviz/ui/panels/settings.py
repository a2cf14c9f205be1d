"""The settings of the model on show, built from what it declares."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from linviz.models.decision import DECISION_SETTINGS
from linviz.models.settings import Setting, Values, never
from linviz.scene import edits
from linviz.scene.editor import Edit
from linviz.scene.scene import SCENE_SETTINGS
from linviz.text import message, tr
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described, group
from linviz.ui.widgets.fields import Target
from linviz.ui.widgets.form import Form
from linviz.ui.widgets.layout import column, discard

GROUPS = {setting.key: message("Decision") for setting in DECISION_SETTINGS} | {
    # Translate as a heading over the settings of the test set.
    setting.key: message("Test")
    for setting in SCENE_SETTINGS
}
# Few people need these, so each is out of sight until it is asked for or in use. A solver's own
# settings apply only once it has been changed.
FOLDED = frozenset({"solver", "reject", "loss", "holdout", "seed"})


class SettingsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("settings")
        self._session = session
        self._built_for: object = None
        self._shown: object = None
        self._groups: list[tuple[QLabel, Form]] = []
        self._column = column(gap=0)
        self._is_unfolded = False
        self._out: set[str] = set()  # stay on show, or a slider would vanish at its default
        self._history = session.editor.deck.history  # the scene for which they came out
        self._more = described(QPushButton(flat=True), "more-settings", tr("More settings"), "")
        self._more.clicked.connect(self._turn)
        self.setLayout(column(self._column, self._more, gap=4))
        session.panels_outdated.connect(self._present)

    def focus_on(self, key: str) -> QWidget | None:
        """Gives the control that now has the cursor, if that setting is on show."""
        self._out.add(key)
        self._shown = None
        self._present()
        fields = (field for _, form in self._groups for field in form.fields)
        return next(
            (f.take_focus() for f in fields if f.setting.key == key and f.isVisible()), None
        )

    def _turn(self) -> None:
        self._is_unfolded, self._shown = not self._is_unfolded, None
        self._out.clear()
        self._present()

    def _fold(self, values: Values) -> set[str]:
        """Gives the keys of the settings that are out of sight, and names them on the button."""
        editor = self._session.editor
        declared = editor.scene.declared(editor.view.pane)
        if editor.deck.history is not self._history:
            self._history, self._out = editor.deck.history, set()
        foldable = [setting for key, setting in declared.items() if key in FOLDED]
        self._out |= {each.key for each in foldable if values[each.key] != each.default}
        unused = [setting for setting in foldable if setting.key not in self._out]
        text = tr("Fewer settings") if self._is_unfolded else tr("More settings…")
        self._more.setText(text)
        described(self._more, "more-settings", text, ", ".join(each.label for each in unused))
        self._more.setVisible(bool(unused) or self._is_unfolded)
        return set() if self._is_unfolded else {setting.key for setting in unused}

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
            values = scene.settings(pane)
            folded = self._fold(values)
            for heading, form in self._groups:
                form.present(values, counts, scene.n_present, folded)
                heading.setVisible(not form.is_empty)

    def _build(self) -> None:
        session = self._session
        for heading, form in self._groups:
            discard(heading)
            discard(form)
        grouped: dict[str, list[Setting]] = {}
        for setting in session.editor.scene.declared(session.editor.view.pane).values():
            if setting.applies is not never:
                grouped.setdefault(GROUPS.get(setting.key, message("Settings")), []).append(setting)
        self._groups = [
            (group(tr(title)), Form(settings, self._target, session.figure.class_keys))
            for title, settings in grouped.items()
        ]
        for heading, form in self._groups:
            self._column.addWidget(heading)
            self._column.addWidget(form)

    def _target(self, setting: Setting) -> Target:
        editor = self._session.editor

        def change(apply: Callable[[Edit], None], raw: Any) -> None:
            apply(lambda scene: edits.change_settings(scene, editor.view.pane, {setting.key: raw}))

        return Target(partial(change, editor.edit), partial(change, editor.drag), editor.release)
