"""Generated point sets, and edits to all the points at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QMenu, QWidgetAction

from linviz.errors import InputError
from linviz.models.settings import Setting
from linviz.scene import edits
from linviz.scene.datasets import DATASETS, NOISE, SIZE
from linviz.scene.editor import Edit
from linviz.scene.scene import FROM_TRUTH, Recipe, Scene
from linviz.text import tr
from linviz.ui.commands.registry import Command
from linviz.ui.commands.tables import show_data
from linviz.ui.state.session import Session
from linviz.ui.widgets.fields import Target
from linviz.ui.widgets.form import Form


class Datasets:
    def __init__(self, session: Session) -> None:
        self.session = session
        # What the sliders say when the points on show were not generated.
        self._values: dict[str, Any] = {SIZE.key: SIZE.default, NOISE.key: NOISE.default}
        self._form = Form((SIZE, NOISE), self._target, label_width=52)

    def declared(self) -> Iterator[Command]:
        session, editor = self.session, self.session.editor

        def can_standardise() -> bool:
            """The points of a later beat would stay in the old units."""
            later = editor.slide.beats[editor.slide.number :]
            return len(editor.scene.points) > 0 and not any(beat.changes.moves for beat in later)

        for name, dataset in DATASETS.items():
            tip = tr("Replace the points with this generated set")
            yield Command(f"dataset-{name}", dataset.title, tip, partial(self._show, name))
        yield from (
            Command(
                # Translate as drawing another sample, not a picture.
                "redraw", tr("Draw again"), tr("Draw another sample from the same distribution"),
                self._redraw, "R", enabled=lambda: bool(editor.scene.recipe or editor.scene.truth),
            ),
            Command(
                "standardise", tr("Standardise"),
                tr("Give each axis mean 0 and standard deviation 1"),
                lambda: show_data(session, edits.standardise(editor.scene)),
                enabled=can_standardise,
            ),
            Command(
                "clear", tr("Clear the points"),
                tr("Remove every point, and keep the classes and models"),
                lambda: editor.edit(lambda s: edits.remove_points(s, np.arange(len(s.points)))),
                enabled=lambda: len(editor.scene.points) > 0,
            ),
        )  # fmt: skip

    def sliders(self, menu: QMenu) -> QWidgetAction:
        action = QWidgetAction(menu)
        self._form.setContentsMargins(8, 4, 8, 4)
        self._form.setMinimumWidth(250)
        self._form.setFocusProxy(self._form.fields[0].entry)
        menu.aboutToShow.connect(lambda: self._form.present(self._sliders))
        action.setDefaultWidget(self._form)
        return action

    @property
    def _sliders(self) -> dict[str, Any]:
        recipe = self.session.editor.scene.recipe
        return vars(recipe) if recipe else self._values

    def _size_of(self, scene: Scene) -> int:
        """As many as there are, unless that is too few to make a set."""
        return len(scene.points) if len(scene.points) >= SIZE.limits[0] else self._values[SIZE.key]

    def _show(self, name: str) -> None:
        recipe = Recipe(name, self._sliders[SIZE.key], self._sliders[NOISE.key])
        show_data(self.session, edits.generate_points(self.session.editor.scene, recipe))

    def _redraw(self) -> None:
        def redrawn(scene: Scene) -> Scene:
            recipe = scene.recipe or Recipe(FROM_TRUTH, self._size_of(scene), NOISE.default)
            seed = {"seed": (scene.shared.get("seed", 0) + 1) % 2**32}
            return edits.regenerate_points(edits.change_settings(scene, 0, seed), recipe)

        self.session.editor.edit(redrawn)

    def _target(self, setting: Setting) -> Target:
        editor = self.session.editor

        def change(apply: Callable[[Edit], None], raw: Any) -> None:
            try:
                values = self._sliders | {setting.key: setting.parse(raw, ())}
            except InputError as error:
                self.session.notices.tell(error.in_window, warning=True)
                return
            self._values = {key: values[key] for key in self._values}
            self._form.present(values)
            if recipe := editor.scene.recipe:  # edited points are never thrown away unasked
                apply(partial(edits.regenerate_points, recipe=replace(recipe, **self._values)))

        return Target(partial(change, editor.edit), partial(change, editor.drag), editor.release)
