"""A scene as an exercise and its key: two slides, whose beats are the parts and the working."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from string import ascii_lowercase

import numpy as np

from linviz.errors import refusal
from linviz.figures.board.markdown import escaped
from linviz.figures.numerals import unbroken
from linviz.figures.viewport import Viewport
from linviz.files.homework.exact import exact
from linviz.files.homework.notation import (
    QUERY,
    ROUNDED_DIGITS,
    Notation,
    class_symbol,
    in_full,
    plain,
)
from linviz.files.homework.working import WORKINGS, any_model
from linviz.files.homework.working.problem import Problem, Working
from linviz.jobs import tracked
from linviz.models.data import Array, Data
from linviz.models.guessing import GUESS_KEYS
from linviz.models.linear import LinearClassifier
from linviz.models.manual import LINE
from linviz.scene.edits import with_classes
from linviz.scene.fitting import Outcome, fit_pane, training_data
from linviz.scene.limits import MAX_LETTERS
from linviz.scene.scene import DEFAULT_AXES, Pane, Scene
from linviz.scene.slide import Beat, Slide
from linviz.scene.truth import TRUTH
from linviz.scene.view import View
from linviz.text import message, plural, tr

REACH = 4  # of invented points, which all share one squared plot
BY_HAND, LARGEST = 20, 9999  # the most points, and the largest numerator or denominator
MOST_LISTED, MOST_WORKED = 200, 2000  # points
LONGEST_NAME, LONGEST_POINT = 60, 32  # letters
FARTHEST_LINE = 5  # times the points' spread; with a farther one on the sheet they would be a speck
CROSS = 0.04  # the reach of the new point's mark, as a share of the plot
_NO_MODEL = Pane("manual", {"manual": {"multiclass": "scores"}})  # fits nothing, leaves none out
_NOT_ASKED = {"holdout", TRUTH.key, *GUESS_KEYS}


@dataclass(frozen=True, eq=False)
class Exercise:
    sheet: Slide
    key: Slide
    outcome: Outcome  # of the points on the sheet
    by_hand: bool


def stem(number: int) -> str:
    return f"exercise-{number:02}"


def scene_exercises(slides: Sequence[Slide]) -> tuple[list[Exercise], list[str]]:
    """One for each slide that has something to fit, and what the lecturer should know of them."""
    made: list[Exercise] = []
    skipped: list[int] = []
    for number, slide in enumerate(tracked(slides), start=1):
        if exercise := exercise_of(slide, len(made) + 1):
            made.append(exercise)
        else:
            skipped.append(number)
    if not made:
        raise refusal("An exercise needs a scene with points of at least two classes.")
    hard = [number for number, each in enumerate(made, start=1) if not each.by_hand]
    notes = []
    if skipped:
        notes.append(
            plural(
                "Scene {numbers} has nothing to fit, so it was left out.",
                "Scenes {numbers} have nothing to fit, so they were left out.",
                len(skipped),
                numbers=_ranges(skipped),
            )
        )
    if hard:
        notes.append(
            plural(
                "Exercise {numbers} cannot be done by hand, and its sheet says so.",
                "Exercises {numbers} cannot be done by hand, and their sheets say so.",
                len(hard),
                numbers=_ranges(hard),
            )
        )
    return made, notes


def exercise_of(slide: Slide, number: int) -> Exercise | None:
    """Of its first pane. None if there is nothing to fit."""
    outcome = fit_pane(_as_asked(slide.scene))
    scene, data = outcome.scene, outcome.fit.data
    is_partial = len(data) < len(scene.points) or data.n_classes < len(scene.classes)
    if outcome.fit.classifier and is_partial:
        outcome = fit_pane(_as_fitted(scene, data))
    if outcome.fit.classifier is None:
        return None
    scene, query = outcome.scene, _query(outcome, slide.view)
    working, by_hand = _worked(outcome, query)
    view = _view(scene.points, query if working.has_query else None)
    if by_hand:
        view = _holding_the_line(view, working.solved)

    topic = " ".join(slide.title.split())
    titles = (message("Exercise {number}"), message("Key to exercise {number}"))
    if topic:
        titles = (
            message("Exercise {number}: {topic}"),
            message("Key to exercise {number}: {topic}"),
        )
    title, key_title = (tr(each, number=number, topic=topic) for each in titles)
    parts = list(zip(ascii_lowercase, working.parts, strict=False))
    questions = [f"**({letter})** {part.question}" for letter, part in parts]
    givens = [*_points(outcome, number), *_notices(scene, view, by_hand), working.conventions]
    bare = replace(scene, panes=(_NO_MODEL,), shared={})
    sheet = _slide(bare, replace(view, concealed=True), title, [*givens, *questions])

    rounding = tr("Values are rounded to {count} significant figures.", count=ROUNDED_DIGITS)
    lines = [] if by_hand else [rounding]
    for question, (_, part) in zip(questions, parts, strict=True):
        lines += [question, *part.lines]
    solved = replace(view, layers=view.layers | working.layers)
    return Exercise(sheet, _slide(working.solved, solved, key_title, lines), outcome, by_hand)


def _slide(scene: Scene, view: View, title: str, lines: list[str]) -> Slide:
    return Slide(scene, view, title, beats=tuple(Beat(line.strip()) for line in lines)).at_end()


def _as_asked(scene: Scene) -> Scene:
    """The training points and one model, with no guess, truth or pinned boundary."""
    model = scene.panes[0].model
    own, shared = (
        {key: value for key, value in values.items() if key not in _NOT_ASKED}
        for values in (scene.panes[0].settings.get(model, {}), scene.shared)
    )
    return scene.only(Pane(model, {model: own}), shared).keeping(training_data(scene).rows)


def _as_fitted(scene: Scene, data: Data) -> Scene:
    """Without what a fit left out, so that the sheet numbers its points and classes in a row."""
    kept = with_classes(scene.keeping(data.rows), tuple(scene.classes[k] for k in data.classes))
    # A line that was drawn for a pair already has the pair's order.
    line = {key: value for key, value in scene.shared.items() if key == LINE.key}
    return replace(kept, shared={**kept.shared, **line})


def _worked(outcome: Outcome, query: Array) -> tuple[Working, bool]:
    """Exactly if that is short work, or else rounded, or else by the result alone."""
    data, settings = outcome.fit.data, outcome.settings
    is_plain = (
        data.n_classes == 2
        and settings.get("features", "linear") == "linear"
        and not (settings.get("loss") or settings.get("reject"))
    )
    if (work := WORKINGS.get(outcome.model.id)) and is_plain and len(data) <= MOST_WORKED:
        x = exact(data.x)
        if len(data) <= BY_HAND:
            write = Notation(decimals=bool((data.x % 1).any()))
            write.row(x.ravel())
            working = work(Problem(outcome, x, exact(query), write))
            if working and write.largest <= LARGEST:
                return working, True
        if working := work(Problem(outcome, x, exact(query), Notation(is_exact=False))):
            return working, False
    return any_model.working(outcome, query), False


def _query(outcome: Outcome, view: View) -> Array:
    """The probe, or else a free place near the middle; in round numbers either way."""
    points = outcome.scene.points
    spans = np.ptp(points, axis=0)
    powers = np.floor(np.log10(np.where(spans > 0, spans, 4) / 2)).astype(int)

    def rounded(place: Array, more: int = 0) -> Array:
        pairs = zip(place.tolist(), powers.tolist(), strict=True)
        return np.array(
            [round(value, max(more - power, 0 if more else -power)) for value, power in pairs]
        )

    def hides_a_point(place: Array) -> bool:
        return bool((np.abs(points - place).max(axis=1) < CROSS * spans.max()).any())

    places = [] if view.probe is None else [rounded(np.array(view.probe), 1)]
    middle = points.mean(axis=0)
    steps = (*product((1, 0, -1), repeat=2), *product((2, 0, -2), repeat=2))
    places += sorted((rounded(middle + 10.0**powers * step) for step in steps), key=hides_a_point)
    allowed = outcome.fit.support or (lambda x: np.ones(len(x), dtype=bool))
    free = (p for p in places if allowed(p[None])[0] and not (points == p).all(axis=1).any())
    return next(free, points[0])


def _view(points: Array, query: Array | None) -> View:
    places = points if query is None else np.vstack([points, query])
    is_whole = not (2 * places % 1).any()
    has_squares = bool(3 <= np.ptp(places, axis=0).max() <= 30)
    probe = None if query is None else (float(query[0]), float(query[1]))
    layers = {"numbers": len(points) <= BY_HAND, "grid": is_whole or has_squares}
    view = View(layers=layers, probe=probe)
    if is_whole and np.abs(places).max() <= REACH:
        return replace(view, limits=(-REACH - 1.0, REACH + 1.0, -REACH - 1.0, REACH + 1.0))
    return view.framing(places)


def _holding_the_line(view: View, solved: Scene) -> View:
    """One step from w = 0 can leave the line beside the points, and it has to be drawn."""
    classifier, centre = fit_pane(solved).classifier(), solved.points.mean(axis=0)
    if not isinstance(classifier, LinearClassifier) or not classifier.weights[0, 1:].any():
        return view
    bias, w = classifier.weights[0, 0], classifier.weights[0, 1:]
    foot = centre - (bias + w @ centre) / (w @ w) * w
    is_near = np.abs(foot - centre).max() < FARTHEST_LINE * np.ptp(solved.points, axis=0).max()
    if Viewport(view.limits).contains(foot) or not (is_near and classifier.basis.is_linear):
        return view
    return view.framing(np.vstack([solved.points, foot, *filter(None, [view.probe])]))


def _points(outcome: Outcome, number: int) -> Iterator[str]:
    data = outcome.fit.data
    for k, name in enumerate(outcome.class_names):
        rows = np.flatnonzero(data.y == k)
        values = {"symbol": f"${class_symbol(k)}$", "name": _as_text(name)}
        listing = ";  ".join(
            unbroken(f"{n + 1}: {plain(data.x[n])}") for n in rows[:MOST_LISTED].tolist()
        )
        room = min(MAX_LETTERS - 500, LONGEST_POINT * len(rows))
        if len(data) <= MOST_LISTED and len(listing) < room:
            opening = plural(
                "{symbol} is the class “{name}”, with {count} point:",
                "{symbol} is the class “{name}”, with {count} points:",
                len(rows),
                **values,
            )
            yield f"{opening}\n{listing}"
        else:
            yield plural(
                "{symbol} is the class “{name}”, with {count} point, which is in {file}.",
                "{symbol} is the class “{name}”, with {count:,} points, which are in {file}.",
                len(rows),
                file=f"{stem(number)}.csv",
                **values,
            )


def _notices(scene: Scene, view: View, by_hand: bool) -> Iterator[str]:
    if scene.axes != DEFAULT_AXES:
        first, second = map(_as_text, scene.axes)
        yield tr("$x_1$ is “{first}”, and $x_2$ is “{second}”.", first=first, second=second)
    if view.probe:
        query = f"${QUERY} = ({', '.join(map(in_full, view.probe))})$"
        yield tr("The cross marks a new point, {query}.", query=query)
    if not by_hand:
        yield "**" + tr("This arithmetic is not for doing by hand: use a computer.") + "**"


def _as_text(name: str) -> str:
    name = " ".join(name.split())
    return escaped(name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME] + "…")


def _ranges(numbers: list[int]) -> str:
    """`1–3, 5`."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
