"""Questions about files."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from linviz.errors import refusal
from linviz.text import ENGLISH, language, tr
from linviz.ui.state.storage import prefer, preferences

OPENED = "*.linviz *.csv *.tsv *.tab *.txt *.data *.dat *.xlsx *.xls *.ods *.arff"


def file_to_open(window: QWidget) -> Path | None:
    kinds = {tr("Decks and tables"): OPENED, tr("All files"): "*"}
    filters = ";;".join(f"{kind} ({patterns})" for kind, patterns in kinds.items())
    dialog = _dialog(window, tr("Open a deck or a table"), filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _answer(dialog)


def file_to_save(window: QWidget, title: str, stem: str, formats: Mapping[str, str]) -> Path | None:
    """`formats` maps a suffix to its description. The path returned ends in one of them."""
    suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in formats.items()}
    dialog = _dialog(window, title, ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes[kind]))
    dialog.selectFile(stem + next(iter(formats)))
    path = _answer(dialog)
    if path and path.suffix.lower() not in formats:  # as in "week 4.1"
        path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
        if path.exists():  # and the dialog did not ask about this name
            raise refusal("{name} exists; type its full name to replace it.", name=path.name)
    return path


def folder_to_fill(window: QWidget, title: str, what: str) -> Path | None:
    """A folder of its own inside the one chosen, so that nothing there is replaced."""
    dialog = _dialog(window, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    if not (parent := _answer(dialog)):
        return None
    folder, number = parent / what, 1
    while folder.exists():
        number += 1
        folder = parent / f"{what}-{number}"
    return folder


def whether_to_save(window: QWidget, name: str) -> bool | None:
    """None if the user would rather not go on."""
    buttons = QMessageBox.StandardButton
    box = QMessageBox(window)
    box.setWindowTitle("linviz")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(tr("Save the changes to {name}?", name=name))
    box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
    box.setDefaultButton(buttons.Save)
    if language() != ENGLISH:  # Qt's word for it may be no more than "Ignore"
        box.button(buttons.Discard).setText(tr("Don't save"))
    answer = box.exec()
    box.deleteLater()
    return {buttons.Save.value: True, buttons.Discard.value: False}.get(answer)


def _dialog(window: QWidget, title: str, filters: str) -> QFileDialog:
    dialog = QFileDialog(window, title, str(preferences().value("folder", "")), filters)
    if language() != ENGLISH:  # Qt's catalogues are behind on these two
        # Translate as a file dialog's label for the folder on show.
        dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
        dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    return dialog


def _answer(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        prefer("folder", str(path if path.is_dir() else path.parent))
    return path
