"""Which commands go in which menu."""

from PySide6.QtWidgets import QMenu

from linviz.ui.commands.afterwards import Afterwards
from linviz.ui.commands.datasets import Datasets
from linviz.ui.commands.documents import Documents
from linviz.ui.commands.registry import Commands

MENUS = {
    "File": "new open save save-as - lessons start-course lecture-* - quit",
    "Edit": "undo redo refit - tool-* - select-all delete snap remove-probe - add-class "
    "rename-class remove-class swap-classes - type-point table-of-points",
    "Data": "dataset-* - redraw - bundled-* - paste columns - standardise clear",
    "View": "fit zoom-in zoom-out equal-aspect - tilt tilt-beside surface-* - threshold "
    "standard-errors - "
    "conceal explain caption - larger smaller dark",
    "Compare": "beside-* - overlay remove-pane - pin unpin guess - "
    "truth draw-truth samples learning-curve overfitting",
    "Scene": "next previous next-scene previous-scene first-scene - add-scene empty-scene "
    "scene-up scene-down reset-scene - delete-scene restore-scene",
    "Beat": "add-beat write-beat record-beat duplicate-beat - beat-up beat-down - delete-beat",
    "Present": "present rehearse - swap-screens mirror-screens - jump come-back - pen wipe pointer "
    "- resume save-showing",
    "Export": "export-figure copy export-deck export-handout - export-gif export-frames "
    "export-run - export-points export-weights export-script - export-homework",
    "Help": "search shortcuts",
}


def build_menus(
    commands: Commands, documents: Documents, datasets: Datasets, afterwards: Afterwards
) -> dict[str, QMenu]:
    # Export gives up its first letter to Edit.
    menus = {
        title: commands.menu("E&xport" if title == "Export" else f"&{title}", names.split())
        for title, names in MENUS.items()
    }
    menus["File"].insertMenu(commands["save"], documents.recent_menu())
    menus["Data"].insertAction(commands["redraw"], datasets.sliders(menus["Data"]))
    menus["Data"].insertAction(commands["paste"], commands["open"])
    menus["Data"].insertMenu(commands["standardise"], commands.menu("Axes", ["project-*"]))
    menus["Present"].insertMenu(commands["save-showing"], afterwards.keep_menu())
    return menus
