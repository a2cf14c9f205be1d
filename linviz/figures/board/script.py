"""Which fit a beat's words are about. After a change by hand, it may not be the one on show."""

from dataclasses import replace
from functools import lru_cache

from linviz.figures.board import latex
from linviz.figures.quantities import quantities_of
from linviz.models.model import Model
from linviz.models.settings import Values
from linviz.scene.changes import MadeChanges, Setup
from linviz.scene.edits import choose_model, with_pane
from linviz.scene.scene import Pane, Scene
from linviz.scene.slide import Slide
from linviz.text import tr


class Script:
    def __init__(self, slide: Slide, prepared: Slide | None) -> None:
        """In a showing, `prepared` is the slide that the words were written about."""
        self._slide = slide
        self._prepared = _played(prepared) if prepared and _is_copy(slide, prepared) else ()
        self._setups = [made.after for made in self._prepared or slide.played]

    def setup_for(self, text: str, then: Slide) -> Setup:
        """What a line's numbers are worked out from. `then` is the slide at that line's beat."""
        slide, meant = self._slide, self._setups[then.number - 1]
        scene, view = then.scene, replace(then.view, pane=_pane_in(then.scene, meant))
        if not (then.number == slide.number and self._can_follow(text)):
            scene = choose_model(scene, view.pane, _pane(meant).model)
            view = replace(view, step=meant.view.step)
        # A setting that was changed by hand counts only while its fit is on show.
        if self._prepared and not (
            _fit_in(scene, meant) == _fit_in(slide.scene, self._newest)
            and _pane(meant) == _pane(self._newest)
        ):
            scene = with_pane(scene, view.pane, _pane(meant))
        return Setup(scene, view)

    def remark(self, text: str) -> str:
        """Under the newest line, if its words are about another fit than the one on show."""
        slide, meant = self._slide, self._newest
        (own, prepared), (shown, now) = _fit_in(meant.scene, meant), _fit_in(slide.scene, meant)
        if own is not shown and not latex.mentions(text):
            return tr("(The plot is now of this model: {model}.)", model=shown.title)
        if own is not shown and self._can_follow(text):
            return tr("(These numbers are now for this model: {model}.)", model=shown.title)
        if own is not shown:
            return tr("(These numbers are still for this model: {model}.)", model=own.title)
        # A change that is made under this line is seen being made, so only an earlier one is named.
        _, found = _fit_in(slide.played[-1].after.scene, meant)
        changed = ", ".join(
            setting.label
            for key, setting in meant.scene.declared(meant.view.pane).items()
            if setting.applies(now, slide.scene.n_present)
            and prepared[key] not in (found.get(key), now[key])
        )
        return changed and tr("(Changed by hand: {settings}.)", settings=changed)

    @property
    def _newest(self) -> Setup:
        return self._setups[self._slide.number - 1]

    def _can_follow(self, text: str) -> bool:
        """The newest line follows a change of model or step, if its names still mean the same."""
        scene, meant, names = self._slide.scene, self._newest, set(latex.names(text))
        before = quantities_of(meant.scene.model(meant.view.pane))
        now = quantities_of(scene.model(_pane_in(scene, meant)))
        return not names <= before.keys() or all(
            name in now and now[name].meaning == before[name].meaning for name in names
        )


def pane_of(slide: Slide) -> int:
    """The one that the beat on show is about, whichever was touched last."""
    return _pane_in(slide.scene, slide.played[-1].after if slide.played else slide.setup)


@lru_cache(maxsize=1)
def _played(prepared: Slide) -> tuple[MadeChanges, ...]:
    return prepared.at_end().played


def _is_copy(slide: Slide, prepared: Slide) -> bool:
    """Whether it still has those lines, and the classes that their settings refer to."""
    first, second = (
        ([beat.say for beat in each.beats], [k.style for k in each.scene.classes])
        for each in (slide, prepared)
    )
    return first == second


def _pane_in(scene: Scene, meant: Setup) -> int:
    return min(meant.view.pane, len(scene.panes) - 1)


def _pane(setup: Setup) -> Pane:
    return setup.scene.panes[setup.view.pane]


def _fit_in(scene: Scene, meant: Setup) -> tuple[Model, Values]:
    pane = _pane_in(scene, meant)
    return scene.model(pane), scene.settings(pane)
