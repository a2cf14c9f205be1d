"""The few options of an export."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from linviz.errors import InputError
from linviz.models.settings import Setting, Values
from linviz.text import tr
from linviz.ui.widgets.controls import described, label
from linviz.ui.widgets.fields import Target
from linviz.ui.widgets.form import Form
from linviz.ui.widgets.layout import column


def ask_options(
    window: QWidget, title: str, settings: Sequence[Setting], earlier: Values
) -> Values | None:
    values = {setting.key: setting.default for setting in settings} | dict(earlier)
    dialog = QDialog(window)
    dialog.setObjectName("options")
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(320)
    problem = label(name="aside", wrapped=True)
    unread: list[InputError] = []

    def target(setting: Setting) -> Target:
        def change(raw: Any) -> None:
            try:
                values[setting.key] = setting.parse(raw, ())
                problem.clear()
                unread.clear()
            except InputError as error:
                problem.setText(str(error))
                unread.append(error)
            form.present(values)

        return Target(change, change)

    form = Form(settings, target, label_width=120)
    form.present(values)

    def accept() -> None:
        """A value that is still being typed counts, and keeps the dialog open if it is refused."""
        if focused := dialog.focusWidget():
            focused.clearFocus()
        if not unread:
            dialog.accept()
        unread.clear()

    foot = buttons(dialog, tr("Export…"), accept)
    dialog.setLayout(column(form, problem, None, foot, gap=8, margins=(16,) * 4))
    accepted = dialog.exec()
    dialog.deleteLater()
    return values if accepted else None


def buttons(dialog: QDialog, verb: str, accept: Callable[[], None]) -> QDialogButtonBox:
    box, kinds = QDialogButtonBox(), QDialogButtonBox.ButtonRole
    agree = box.addButton(verb, kinds.AcceptRole)
    described(agree, "accept", verb, tr("Go ahead (Enter)")).setDefault(True)
    cancel = box.addButton(tr("Cancel"), kinds.RejectRole)
    described(cancel, "cancel", cancel.text(), tr("Change nothing (Esc)"))
    box.accepted.connect(accept)
    box.rejected.connect(dialog.reject)
    return box
