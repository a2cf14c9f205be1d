"""Everything that can be asked for by name. All of it is read from what is declared elsewhere."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLocale

from linviz.figures.board.lines import gist
from linviz.figures.by_model import illustration_for
from linviz.figures.explanation import linked_charts
from linviz.figures.plot import available_layers, is_on
from linviz.figures.shading import chosen_shading, shading_options
from linviz.figures.snapshot import Snapshot
from linviz.files.lessons import lesson_ids, load_lesson
from linviz.models import DEFAULT_MODEL, MODELS
from linviz.models.model import Model
from linviz.models.settings import Choice, Setting, Toggle, never
from linviz.scene import edits
from linviz.scene.scene import Scene
from linviz.text import language, message, tr
from linviz.ui.commands.modelling import show_model
from linviz.ui.commands.registry import Commands
from linviz.ui.language import language_choices
from linviz.ui.state.detours import Detours
from linviz.ui.state.session import Session


@dataclass(frozen=True)
class Offer:
    name: str
    kind: str
    tip: str
    run: Callable[[], object]
    also: str = ""  # more words that find it
    key: str = ""
    is_on: bool | None = None  # None for what is neither on nor off
    is_enabled: bool = True
    is_elsewhere: bool = False  # it changes to another model, or leaves the scene


def chart_titles(snapshot: Snapshot) -> dict[str, str]:
    return {key: chart.title for key, chart in linked_charts(snapshot).items()}


class Catalogue:
    def __init__(
        self,
        session: Session,
        commands: Commands,
        detours: Detours,
        open_lesson: Callable[[str], None],
        edit_setting: Callable[[str], None],
        choose_language: Callable[[str], None],
    ) -> None:
        """`edit_setting` puts the cursor in the field of the setting with that key."""
        self._session, self._editor, self._commands = session, session.editor, commands
        self._detours, self._open_lesson, self._edit_setting = detours, open_lesson, edit_setting
        self._choose_language = choose_language

    def offers(self) -> list[Offer]:
        """All but the linked plots. Of two equal matches, the earlier is the better."""
        shown = self._editor.scene.model(self._editor.view.pane)
        own = [*self._layers(shown), *self._settings(shown)]
        names = {offer.name for offer in own if offer.is_enabled}
        others = (
            offer
            for model in sorted(MODELS.values(), key=lambda each: each.id != DEFAULT_MODEL)
            if model is not shown
            for offer in (*self._layers(model), *self._settings(model))
            if offer.name not in names and offer.is_enabled
        )
        return [
            *self._models(), *self._declared_commands(), *own, *self._shadings(), *self._lessons(),
            *others, *self._languages(),
        ]  # fmt: skip

    def charts(self, titles: Mapping[str, str]) -> Iterator[Offer]:
        tip = tr("Show this plot large, beside the main one, or put it away")
        for key, title in titles.items():
            is_shown = self._editor.view.enlarged == key
            run = partial(self._editor.look_at, enlarged=None if is_shown else key)
            yield Offer(title, tr("Linked plot"), tip, run, f"{key} chart", is_on=is_shown)

    def take(self, offer: Offer) -> None:
        self._commands.attempt(offer.run)

    def _is_shown(self, model: Model) -> bool:
        return model is self._editor.scene.model(self._editor.view.pane)

    def _declared_commands(self) -> list[Offer]:
        offers: dict[str, Offer] = {}  # by text, so that two commands with one name show once
        for command in self._commands.declared:
            action = self._commands[command.name]
            if command.text not in offers or not offers[command.text].is_enabled:
                offers[command.text] = Offer(
                    command.text, tr("Command"), command.tip, action.trigger, command.name,
                    self._commands.key(command.name),
                    action.isChecked() if action.isCheckable() else None, action.isEnabled(),
                )  # fmt: skip
        return list(offers.values())

    def _models(self) -> Iterator[Offer]:
        for model in MODELS.values():
            yield Offer(
                model.title, tr("Model"), tr("Fit this model to the points"),
                partial(show_model, self._session, model.id),
                " ".join([model.id, tr(model.approach), model.formula.remark]),
                is_on=self._is_shown(model) or None,
            )  # fmt: skip

    def _languages(self) -> Iterator[Offer]:
        """The English word finds them too, for someone who cannot read the window."""
        if self._session.showing.presenting:  # a new window would end the showing
            return
        for code, name in language_choices().items():
            yield Offer(
                tr("{setting}: {choice}", setting=tr("Language"), choice=name), tr("Command"),
                tr("Change the language of the window"), partial(self._choose_language, code),
                f"language {code} {QLocale(code).language().name * bool(code)}",
                is_on=code == language() or None,
            )  # fmt: skip

    def _shadings(self) -> Iterator[Offer]:
        outcome = self._session.figure.focus.outcome
        chosen = chosen_shading(outcome, self._editor.view.shading)
        for key, text in shading_options(outcome).items():
            yield Offer(
                tr("Shading: {kind}", kind=text), tr("Shading"),
                tr("What the colour under the points shows"),
                partial(self._editor.look_at, shading=key), key, is_on=key == chosen or None,
            )  # fmt: skip

    def _layers(self, model: Model) -> Iterator[Offer]:
        snapshot, is_own = self._session.figure.focus, self._is_shown(model)
        available = available_layers(snapshot) if is_own else []
        for layer in available:
            is_shown = is_on(snapshot, layer)
            yield Offer(
                layer.label, tr("Layer"), tr("Show or hide this on the plot"),
                partial(self._editor.show_layer, layer.key, not is_shown), layer.key,
                is_on=is_shown,
            )  # fmt: skip
        labels = {layer.label for layer in available}
        for layer in illustration_for(model).layers:
            if layer.label not in labels:
                labels.add(layer.label)
                yield Offer(
                    layer.label, tr("Layer of {model}", model=model.title),
                    tr("Show this on the plot of {model}", model=model.title),
                    partial(self._show_layer, model, layer.key), layer.key,
                    is_enabled=not is_own, is_elsewhere=not is_own,
                )  # fmt: skip

    def _show_layer(self, model: Model, key: str) -> None:
        show_model(self._session, model.id)
        self._editor.show_layer(key, True)

    def _settings(self, model: Model) -> Iterator[Offer]:
        pane, is_own = self._editor.view.pane, self._is_shown(model)
        scene = edits.choose_model(self._editor.scene, pane, model.id)
        values = scene.settings(pane)
        kind = tr("Setting") if is_own else tr("Setting of {model}", model=model.title)
        for setting in scene.declared(pane).values():
            if setting.applies is never:
                continue
            offer = partial(Offer, kind=kind, tip=setting.help, is_elsewhere=not is_own)
            value, change = values[setting.key], partial(self._set, model, setting)
            if isinstance(setting, Choice):
                for option, text in setting.options.items():
                    yield offer(
                        tr("{setting}: {choice}", setting=setting.label, choice=text),
                        run=partial(change, option), also=f"{setting.key} {option}",
                        is_on=(is_own and option == value) or None,
                    )  # fmt: skip
            elif isinstance(setting, Toggle):
                yield offer(
                    setting.label, run=partial(change, not (is_own and value)), also=setting.key,
                    is_on=value if is_own else None,
                )  # fmt: skip
            else:
                yield offer(
                    setting.label, run=partial(self._go_to_field, model, setting), also=setting.key,
                    is_enabled=setting.applies(values, scene.n_present),
                )  # fmt: skip

    def _set(self, model: Model, setting: Setting, value: object) -> None:
        """The model and its setting change in one step."""
        editor, pane = self._editor, self._editor.view.pane

        def changed(scene: Scene) -> Scene:
            scene = edits.choose_model(scene, pane, model.id)
            return edits.change_settings(scene, pane, {setting.key: value})

        editor.edit(changed, **({} if self._is_shown(model) else {"step": None}))
        if not setting.applies(editor.scene.settings(pane), editor.scene.n_present):
            text = message(
                "“{setting}” is set, but makes no difference with these classes and settings."
            )
            self._session.notices.tell(tr(text, setting=setting.label))

    def _go_to_field(self, model: Model, setting: Setting) -> None:
        show_model(self._session, model.id)
        self._edit_setting(setting.key)

    def _lessons(self) -> Iterator[Offer]:
        for name in lesson_ids():
            slide = load_lesson(name)
            kind = tr("Lesson {section}", section=slide.section)
            tip, show = gist(slide) or tr("Open this lesson"), partial(self._show_lesson, name)
            yield Offer(slide.title, kind, tip, show, name, is_elsewhere=True)

    def _show_lesson(self, name: str) -> None:
        """In a showing it is a detour: to the deck's own copy, if there is one."""
        if not self._session.showing.presenting:
            self._open_lesson(name)
            return
        lesson, histories = load_lesson(name), self._editor.deck.histories
        self._detours.jump(next((h for h in histories if h.now.title == lesson.title), lesson))
