"""What compared panes are called."""

from linviz.figures.numerals import number
from linviz.models.guessing import GUESS_KEYS
from linviz.models.settings import Choice, Number, Toggle
from linviz.scene.scene import Scene
from linviz.text import message, tr


def pane_name(scene: Scene, pane: int, is_numbered: bool = True) -> str:
    """Panes with the same model are told apart by the first choice in which they differ."""
    model = scene.model(pane)
    title = (len(scene.classes) == 2 and model.two_class_title) or model.title
    twins = [scene.settings(p) for p in range(len(scene.panes)) if scene.model(p) is model]
    if len(twins) > 1 and any(scene.settings(pane).get(key) for key in GUESS_KEYS):
        return tr("{model}: a guess", model=title)
    for setting in model.settings:
        if len({values[setting.key] for values in twins}) > 1:
            value = scene.settings(pane)[setting.key]
            names = {"model": title, "setting": setting.label}
            if isinstance(setting, Choice):
                return tr("{model}: {choice}", choice=setting.options[value], **names)
            if isinstance(setting, Toggle):
                text = (
                    message("{model}: {setting} on") if value else message("{model}: {setting} off")
                )
                return tr(text, **names)
            if isinstance(setting, Number):
                shown = tr("auto") if value is None else number(value)
                return tr("{model}: {setting} {value}", value=shown, **names)
    return f"{title} ({pane + 1})" if len(twins) > 1 and is_numbered else title
