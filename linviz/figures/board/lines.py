"""What is on a slide's board: a line for each beat so far, with the values that it mentions."""

import difflib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from linviz.figures.board import latex
from linviz.figures.board.latex import Mention
from linviz.figures.board.markdown import Text, escaped, formulas, paragraphs, summary
from linviz.figures.board.script import Script
from linviz.figures.board.values import COMING, HIDDEN, MISSING, WrittenValue, written
from linviz.figures.quantities import quantities_of
from linviz.figures.quantities.quantity import Quantity
from linviz.figures.quantities.studies import SAMPLES_KEY
from linviz.figures.snapshot import Links, Snapshot
from linviz.figures.theme import Colour
from linviz.jobs import checkpoint
from linviz.models import MODELS
from linviz.scene.fitting import Outcome, is_same_problem, unfitted
from linviz.scene.limits import MAX_LETTERS
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.view import View
from linviz.text import message, tr

CAPTION, TRY_THIS = 0, -1  # the numbers of the lines that are no beat's
LONGEST_GIST = 400
ANSWERS = ("truth", SAMPLES_KEY)  # layers

# Given a line's number, and the scene and pane as its beat has them.
FitFor = Callable[[int, Scene, int], Outcome]


@dataclass(frozen=True)
class Line:
    number: int  # of its beat
    text: str  # Markdown
    values: Mapping[Mention, WrittenValue] = field(default_factory=dict)
    colours: Mapping[str, Colour] = field(default_factory=dict)  # of the quantities that it links
    unknown: Mapping[str, str] = field(default_factory=dict)  # name → what to tell the writer

    def fault(self, formula: str) -> str:
        """About a name in one of its formulas that no model has."""
        wrong = (name for name in latex.names(formula) if name in self.unknown)
        return next((self.unknown[name] for name in wrong if not _is_anyones(name)), "")


def links_of(slide: Slide) -> Links:
    """The plot follows the newest line alone, unless that would dim an answer just called up."""
    text = slide.beat.say if slide.beat else slide.caption
    now, then = slide.view.layers, (slide.arrival or slide).view.layers
    is_answering = any(now.get(layer) and not then.get(layer) for layer in ANSWERS)
    return Links(() if is_answering else latex.linked_names(text), is_sparse=bool(slide.beats))


def board_texts(slide: Slide) -> dict[int, str]:
    """By number, from the top. A caption opens the board, and the question to try closes it."""
    said = {CAPTION: slide.caption}
    for number, beat in enumerate(slide.beats[: slide.number], start=1):
        said = {**({} if beat.clears else said), number: beat.say}
    if 0 < slide.number == len(slide.beats):
        said[TRY_THIS] = escaped(try_this(slide))
    return {number: text for number, text in said.items() if text.strip()}


def gist(slide: Slide) -> str:
    """Its caption, or else the first beat that is more than a formula, in plain words."""
    for said in (slide.caption, *(beat.say for beat in slide.beats)):
        runs = (run for paragraph in paragraphs(said[:MAX_LETTERS]) for run in paragraph.runs)
        if any(isinstance(run, Text) and run.text.strip() for run in runs):
            return summary(said, LONGEST_GIST)
    return ""


def try_this(slide: Slide) -> str:
    """In plain words; empty if it has no such question."""
    question = slide.try_this.strip()
    return question and tr("Try this: {question}", question=question)


def board_lines(
    slide: Slide, present: Snapshot, fit: FitFor, prepared: Slide | None = None
) -> Iterator[Line]:
    """From the bottom up. `prepared` is as in Script.

    An earlier line has the model, settings and step of its own beat, on the points as they are
    now. So it follows a drag, yet stays true when the lecture moves on to another model.
    """
    then, outcome, script = slide, present.outcome, Script(slide, prepared)
    for number, text in reversed(board_texts(slide).items()):
        snapshot = present
        if slide.beats and formulas(text):
            then = then.at(slide.number if number == TRY_THIS else max(number, 1))
            scene, view = script.setup_for(text, then)
            if scene is not slide.scene or view != slide.view:
                outcome = _outcome(scene, view.pane, number, outcome, fit, text)
                snapshot = _beside(present, outcome, view)
        if 0 < number == slide.number and not slide.is_text and (remark := script.remark(text)):
            text += f"\n\n{escaped(remark)}"
        yield worked_line(number, text, snapshot)


def _beside(present: Snapshot, outcome: Outcome, view: View) -> Snapshot:
    """For an earlier line. An answer that has been revealed since fills that in too."""
    is_same = is_same_problem(present.outcome, outcome.scene, outcome.model, outcome.settings)
    gives_away = is_same and view.step == present.view.step
    view = replace(view, concealed=present.view.concealed and (view.concealed or gives_away))
    return Snapshot(outcome, view, present.viewport, present.theme, study=present.study)


def worked_line(number: int, text: str, snapshot: Snapshot) -> Line:
    """A quantity that only other models have is a dash."""
    model, sources = snapshot.outcome.model, [each.latex for each in formulas(text)]
    known = quantities_of(model)
    parts = [
        part for source in sources for row in latex.rows(source) for part in (row.left, row.right)
    ]
    mentioned = {each for source in (*sources, *parts) for each in latex.mentions(source)}
    linked = {name for source in sources for name in latex.linked_names(source)}
    names = dict.fromkeys(name for source in sources for name in latex.names(source))
    return Line(
        number,
        text,
        {m: _value(known.get(m.name), snapshot, m) for m in mentioned},
        {name: known[name].colour(snapshot) for name in linked if name in known},
        {name: _complaint(name, model.title, list(known)) for name in names if name not in known},
    )


def _value(quantity: Quantity | None, snapshot: Snapshot, mention: Mention) -> WrittenValue:
    value = value_of(quantity, snapshot, mention.decimals) if quantity else MISSING
    value = replace(value, is_snug=True) if mention.is_alone and not value.is_matrix else value
    return value.bracketed if mention.is_operand else value


def value_of(quantity: Quantity, snapshot: Snapshot, decimals: int | None = None) -> WrittenValue:
    checkpoint()
    if not quantity.can_exist(snapshot):
        return MISSING
    if quantity.is_hidden(snapshot):
        return HIDDEN
    return COMING if quantity.is_coming(snapshot) else written(quantity.value(snapshot), decimals)


def _outcome(
    scene: Scene, pane: int, number: int, later: Outcome, fit: FitFor, text: str
) -> Outcome:
    settings = scene.settings(pane)
    if is_same_problem(later, scene, scene.model(pane), settings) and later.fit.classifier:
        return Outcome(scene, pane, settings, later.best, later.is_preview)
    return fit(number, scene, pane) if latex.mentions(text) else unfitted(scene, pane, "")


def _is_anyones(name: str) -> bool:
    return any(name in quantities_of(model) for model in MODELS.values())


def _complaint(name: str, model: str, known: list[str]) -> str:
    by_case = [each for each in known if each.casefold() == name.casefold()]
    if close := by_case or difflib.get_close_matches(name, known, 1):
        text = message("{model} has no quantity {name}; it has {close}.")
        return tr(text, model=model, name=name, close=close[0])
    return tr("{model} has no quantity {name}.", model=model, name=name)
