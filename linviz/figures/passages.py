"""A slide taken press by press, for a hand-out: the words that each adds, and its picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from linviz.figures.board.lines import CAPTION, TRY_THIS, Line, try_this, worked_line
from linviz.figures.board.markdown import escaped
from linviz.figures.figure import Figure
from linviz.figures.names import pane_name
from linviz.figures.numerals import percent
from linviz.figures.quantities import quantities_of
from linviz.jobs import tracked
from linviz.scene.changes import Changes, Setup
from linviz.scene.fitting import Fitting
from linviz.scene.slide import Slide
from linviz.text import plural, tr

LONG_RUN, IN_FULL = 30, 10  # a long run shows its first few steps, then every power of two
SENTENCE = -2  # the number of a line that says what a step did


@dataclass(frozen=True, eq=False)
class Passage:
    slide: Slide  # at that beat, or step
    figure: Figure
    lines: tuple[Line, ...]
    notes: Line | None = None

    @property
    def has_picture(self) -> bool:
        return bool(len(self.slide.scene.points))

    def has_scene_of(self, other: "Passage") -> bool:
        """Whether their pictures differ at most in what is lit."""
        return not Changes.between(*(Setup(p.figure.scene, p.figure.view) for p in (other, self)))

    def looks_like(self, other: "Passage") -> bool:
        return self.figure.links == other.figure.links and self.has_scene_of(other)

    @property
    def description(self) -> str:
        """Of the picture, for those who cannot see it."""
        scene, snapshot = self.figure.scene, self.figure.focus
        models = ", ".join(pane_name(scene, pane) for pane in range(len(scene.panes)))
        sentences = [
            plural(
                "A plot of {count} point: {models}.",
                "A plot of {count:,} points: {models}.",
                len(scene.points),
                models=models,
            )
        ]
        if snapshot.has_answer:
            share = percent(snapshot.tally.accuracy or 0)
            sentences.append(tr("It classifies {share} of them correctly.", share=share))
        known = quantities_of(snapshot.outcome.model)
        lit = (known[name].meaning for name in self.figure.links.names if name in known)
        sentences += (tr("Marked: {meaning}.", meaning=meaning) for meaning in lit)
        sentences += (tr("Chart: {title}.", title=each.title) for each in self.figure.enlarged())
        return " ".join(sentences)


def stops(steps: int) -> list[int]:
    """The steps of a run that a press visits."""
    if steps <= LONG_RUN:
        return list(range(steps + 1))
    doublings = (2**power for power in range(IN_FULL.bit_length(), (steps - 1).bit_length()))
    return [*range(IN_FULL + 1), *doublings, steps]


def title_of(slide: Slide, number: int) -> str:
    return " ".join(slide.heading.split()) or tr("Scene {number}", number=number)


def by_beat(slide: Slide, fit: Fitting) -> Iterator[Passage]:
    """Up to the beat on show. A scene without beats is one passage, with its answer revealed."""
    then = slide.at(1) if slide.beats else slide.revealed()
    for number in tracked(range(1, max(slide.number, 1) + 1)):
        then = then.at(number)
        beat, figure = then.beat, Figure.of(then, fit)
        said = {CAPTION: slide.caption * (number == 1), number: beat.say if beat else ""}
        said[TRY_THIS] = escaped(try_this(slide)) * (then.number == len(slide.beats))
        lines = (worked_line(n, text, figure.focus) for n, text in said.items() if text.strip())
        notes = worked_line(0, beat.notes, figure.focus) if beat and beat.notes.strip() else None
        yield Passage(then, figure, tuple(lines), notes)


def by_press(slide: Slide, fit: Fitting) -> Iterator[Passage]:
    """Also through a run that a beat plays, and through what the clicker does without beats."""
    for passage in by_beat(slide, fit):
        then, figure = passage.slide, passage.figure
        if not then.beat:
            yield from _without_beats(slide, passage, fit)
        elif then.beat.plays:
            start = then.at(then.number - 1).view.step or 0
            steps = [step for step in stops(figure.steps)[:-1] if step > start]
            yield from (_at(then, fit, step=step) for step in tracked(steps))
            yield passage
        else:
            yield passage


def _without_beats(slide: Slide, whole: Passage, fit: Fitting) -> Iterator[Passage]:
    """The caption comes with the first press, and the question to try with the last."""
    figure, view = whole.figure, slide.view
    views: list[dict[str, object]] = [{}] * view.concealed
    starts_over = figure.longest.model.animates_updates and not view.concealed
    if figure.steps and (view.step is not None or starts_over):
        steps = [step for step in stops(figure.steps) if step >= min(view.step or 0, figure.steps)]
        views += [{"concealed": False, "step": step} for step in steps]
    else:
        views.append({"concealed": False})
    for index, changes in enumerate(tracked(views)):
        passage = _at(slide, fit, **changes)
        opening = [line for line in whole.lines if line.number == CAPTION and index == 0]
        closing = [ln for ln in whole.lines if ln.number == TRY_THIS and index == len(views) - 1]
        yield replace(passage, lines=(*opening, *passage.lines, *closing))


def _at(slide: Slide, fit: Fitting, **view: object) -> Passage:
    slide = replace(slide, view=replace(slide.view, **view))  # type: ignore[arg-type]
    figure = Figure.of(slide, fit)
    is_stepping = figure.focus.has_answer and figure.focus.is_stepping
    return Passage(slide, figure, (Line(SENTENCE, escaped(figure.sentence())),) * is_stepping)
