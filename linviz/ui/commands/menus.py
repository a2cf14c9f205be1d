"""Which commands go in which menu."""

from PySide6.QtWidgets import QMenu

from linviz.text import message, tr
from linviz.ui.commands.afterwards import Afterwards
from linviz.ui.commands.datasets import Datasets
from linviz.ui.commands.documents import Documents
from linviz.ui.commands.registry import Commands

TITLES = {
    # Translate as a menu's title. & comes before the letter that opens it with Alt.
    "file": message("&File"),
    "edit": message("&Edit"),
    "data": message("&Data"),
    "view": message("&View"),
    "compare": message("&Compare"),
    "scene": message("&Scene"),
    "beat": message("&Beat"),
    "present": message("&Present"),
    "export": message("E&xport"),  # it gives up its first letter to Edit
    "help": message("&Help"),
}
MENUS = {
    "file": "new open save save-as - lessons start-course lecture-* - quit",
    "edit": "undo redo refit - tool-* - select-all delete snap remove-probe - add-class "
    "rename-class remove-class swap-classes - type-point table-of-points",
    "data": "dataset-* - redraw - bundled-* - paste columns - standardise clear",
    "view": "fit zoom-in zoom-out equal-aspect - tilt tilt-beside surface-* - threshold "
    "standard-errors - "
    "conceal explain caption - larger smaller dark",
    "compare": "beside-* - overlay remove-pane - pin unpin guess - "
    "truth draw-truth samples learning-curve overfitting",
    "scene": "next previous next-scene previous-scene first-scene - add-scene empty-scene "
    "scene-up scene-down reset-scene - delete-scene restore-scene",
    "beat": "add-beat write-beat record-beat duplicate-beat - beat-up beat-down - delete-beat",
    "present": "present rehearse - swap-screens mirror-screens - jump come-back - pen wipe pointer "
    "- resume save-showing",
    "export": "export-figure copy export-handout - export-gif export-frames "
    "export-run - export-points export-weights - export-homework",
    "help": "search shortcuts",
}


def build_menus(
    commands: Commands, documents: Documents, datasets: Datasets, afterwards: Afterwards
) -> dict[str, QMenu]:
    menus = {key: commands.menu(tr(TITLES[key]), names.split()) for key, names in MENUS.items()}
    menus["file"].insertMenu(commands["save"], documents.recent_menu())
    menus["data"].insertAction(commands["redraw"], datasets.sliders(menus["data"]))
    menus["data"].insertAction(commands["paste"], commands["open"])
    menus["data"].insertMenu(commands["standardise"], commands.menu(tr("Axes"), ["project-*"]))
    menus["present"].insertMenu(commands["save-showing"], afterwards.keep_menu())
    return menus
