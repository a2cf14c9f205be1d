"""What is on a slide's board: a line for each beat so far, with the values that it mentions."""

import difflib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from linviz.figures.board import latex
from linviz.figures.board.latex import Mention
from linviz.figures.board.markdown import escaped, formulas
from linviz.figures.board.values import HIDDEN, Written, written
from linviz.figures.quantities import quantities_of
from linviz.figures.quantities.quantity import Quantity
from linviz.figures.snapshot import Links, Snapshot
from linviz.figures.theme import Colour
from linviz.jobs import checkpoint
from linviz.scene.fitting import Outcome, is_same_problem, unfitted
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.text import tr

CAPTION, TRY_THIS = 0, -1  # the numbers of the lines that are no beat's

# Given a line's number, and the scene and pane as its beat has them.
FitFor = Callable[[int, Scene, int], Outcome]


@dataclass(frozen=True)
class Line:
    number: int  # of its beat
    text: str  # Markdown
    values: Mapping[Mention, Written] = field(default_factory=dict)
    colours: Mapping[str, Colour] = field(default_factory=dict)  # of the quantities that it links
    unknown: Mapping[str, str] = field(default_factory=dict)  # name → what to tell the writer

    def fault(self, formula: str) -> str:
        """About the names in one of its formulas."""
        return next((self.unknown[name] for name in _names(formula) if name in self.unknown), "")


def links_of(slide: Slide) -> Links:
    """The plot follows the newest line alone."""
    text = slide.beat.say if slide.beat else slide.caption
    return Links(latex.linked_names(text), is_sparse=bool(slide.beats))


def board_texts(slide: Slide) -> dict[int, str]:
    """By number, from the top. A caption opens the board, and the question to try closes it."""
    said = {CAPTION: slide.caption}
    for number, beat in enumerate(slide.beats[: slide.number], start=1):
        said = {**({} if beat.clears else said), number: beat.say}
    if slide.try_this and 0 < slide.number == len(slide.beats):
        said[TRY_THIS] = escaped(tr("Try this: {question}", question=slide.try_this))
    return {number: text for number, text in said.items() if text.strip()}


def board_lines(slide: Slide, present: Snapshot, fit: FitFor) -> Iterator[Line]:
    """From the bottom up.

    A line has the model and settings of its own beat, on the points as they are now. So it
    follows a drag, yet stays true when a later beat moves on to another model.
    """
    then, snapshot = slide, present
    for number, text in reversed(board_texts(slide).items()):
        if 0 < number < then.number or (number == CAPTION and then.number > 1):
            then = then.at(max(number, 1))
        if then is not slide and formulas(text):
            # An answer that has been revealed since fills in the earlier lines too.
            view = replace(then.view, concealed=then.view.concealed and present.view.concealed)
            outcome = _outcome(then, number, snapshot.outcome, fit, bool(latex.mentions(text)))
            snapshot = Snapshot(outcome, view, present.viewport, present.theme)
        yield worked_line(number, text, snapshot)


def worked_line(number: int, text: str, snapshot: Snapshot) -> Line:
    model, sources = snapshot.outcome.model, [each.latex for each in formulas(text)]
    known = quantities_of(model)
    mentioned = {each for source in sources for each in latex.mentions(source)}
    linked = {name for source in sources for name in latex.linked_names(source)}
    return Line(
        number,
        text,
        {m: value_of(known[m.name], snapshot, m.decimals) for m in mentioned if m.name in known},
        {name: known[name].colour(snapshot) for name in linked if name in known},
        {
            name: _complaint(name, model.title, list(known))
            for source in sources
            for name in _names(source)
            if name not in known
        },
    )


def value_of(quantity: Quantity, snapshot: Snapshot, decimals: int | None = None) -> Written:
    checkpoint()
    if quantity.is_hidden(snapshot) and quantity.can_exist(snapshot):
        return HIDDEN
    return written(quantity.value(snapshot), decimals)


def _outcome(slide: Slide, number: int, later: Outcome, fit: FitFor, has_values: bool) -> Outcome:
    scene, pane = slide.scene, slide.view.pane
    settings = scene.settings(pane)
    is_same = later.model is scene.model(pane) and is_same_problem(later, scene, settings)
    if is_same and later.fit.classifier:
        return Outcome(scene, pane, settings, later.fit, later.is_preview)
    return fit(number, scene, pane) if has_values else unfitted(scene, pane, "")


def _names(formula: str) -> list[str]:
    return [*(each.name for each in latex.mentions(formula)), *latex.linked_names(formula)]


def _complaint(name: str, model: str, known: list[str]) -> str:
    by_case = [each for each in known if each.casefold() == name.casefold()]
    if close := by_case or difflib.get_close_matches(name, known, 1):
        text = "{model} has no quantity {name}; it has {close}."
        return tr(text, model=model, name=name, close=close[0])
    return tr("{model} has no quantity {name}.", model=model, name=name)
