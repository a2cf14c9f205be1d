"""The computation at the probe, from features or densities to the decision."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from linviz.figures.by_model import charts, illustration_for
from linviz.figures.by_model.any_model import row_cells
from linviz.figures.by_model.illustration import Sections
from linviz.figures.numerals import added_up, number, numbers, probability, vector
from linviz.figures.quantities import generative, probe
from linviz.figures.quantities.decision import expected_losses
from linviz.figures.quantities.probe import is_impossible
from linviz.figures.quantities.weights import has_one_score
from linviz.figures.sections import Block, Cell, Chart, Section, Table
from linviz.figures.shapes import Fill, Label, Lines, Markers, Plot, Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import translucent
from linviz.models.classifier import UNDECIDED
from linviz.models.data import REST, Array
from linviz.models.generative import GenerativeFit
from linviz.models.linear import LinearClassifier
from linviz.models.logistic import SIGMOID
from linviz.models.probit import PROBIT
from linviz.models.votes import Votes
from linviz.text import tr

MOST_TERMS = 13  # of φ that are written out
REACH = 6.0  # of the scores over which the link is drawn
MOST_LABELLED = 6  # bars with room for their values


def probe_sections(snapshot: Snapshot) -> Sections:
    x = snapshot.probe
    if x is None:
        return
    title = tr("Probe at {position}", position=snapshot.position(x[0]))
    if is_impossible(snapshot, x):
        yield Section("probe", title, lambda: [tr("Every class has zero density here.")])
        return
    yield Section("probe", title, lambda: list(_walk_through(snapshot, x)))
    if snapshot.classifier.has_posteriors:
        yield Chart("probe-bars", tr("Posteriors at x"), lambda: _bars(snapshot))
        if has_one_score(snapshot):
            yield Chart(
                "squashing", tr("From score to posterior"), lambda: _link(snapshot), open=False
            )


def _walk_through(snapshot: Snapshot, x: Array) -> Iterator[Block]:
    classifier = snapshot.classifier
    working = illustration_for(snapshot.outcome.model).probe(snapshot)
    if isinstance(snapshot.fit, GenerativeFit):
        yield from working
        yield _by_bayes(snapshot)
    elif not isinstance(classifier, LinearClassifier):
        yield from working
        if classifier.has_posteriors:
            yield _table(_classes(snapshot), {tr("posterior"): _posteriors(snapshot)})
        else:
            yield _table(row_cells(snapshot), {tr("score"): numbers(probe.scores(snapshot))})
    else:
        phi = probe.features(snapshot)
        is_long = len(phi) > MOST_TERMS
        yield f"φ = ({', '.join(numbers(phi[:6]))}, …)" if is_long else f"φ = {vector(phi)}"
        if len(classifier.weights) == 1:
            score = number(probe.scores(snapshot)[0])
            terms = classifier.weights[0] * phi
            written = f"{added_up(terms[:6])} + …" if is_long else added_up(terms)
            yield f"wᵀφ = {written} = {score}"
            yield from working
            if classifier.has_posteriors:
                yield _table(_classes(snapshot), {tr("posterior"): _posteriors(snapshot)})
        else:
            yield _by_scores(snapshot)
            yield from working
    if classifier.rule.loss is not None:
        losses = expected_losses(snapshot)
        yield _table(
            _classes(snapshot), {tr("expected loss"): list(map(number, losses))}, tr("choice")
        )
    label = classifier.labels(x)[0]
    yield Table(
        [], [[tr("Decision"), tr("undecided") if label == UNDECIDED else _classes(snapshot)[label]]]
    )


def _by_bayes(snapshot: Snapshot) -> Table:
    columns = {
        tr("density"): list(map(number, generative.densities(snapshot))),
        tr("× prior"): list(map(number, generative.priors(snapshot))),
        "→ ln": list(map(number, generative.log_joint(snapshot))),
        tr("→ posterior"): _posteriors(snapshot),
    }
    return _table(_classes(snapshot, named=False), columns)


def _by_scores(snapshot: Snapshot) -> Table:
    classifier = snapshot.classifier
    scores = probe.scores(snapshot)
    columns: dict[str, Sequence[str | Cell]] = {tr("score wᵀφ"): list(map(number, scores))}
    if isinstance(classifier, Votes):
        marks = _classes(snapshot, named=False)
        contests = zip(classifier.contests, scores, strict=True)
        winners = (first if score >= 0 else second for (first, second), score in contests)
        # Translate as a heading: the class that each two-class model votes for.
        columns[tr("vote")] = [tr("none") if k == REST else marks[k] for k in winners]
    elif classifier.has_posteriors:
        columns[tr("→ posterior")] = _posteriors(snapshot)
    return _table(row_cells(snapshot), columns)


def _classes(snapshot: Snapshot, named: bool = True) -> list[Cell]:
    return [snapshot.cell(label, named) for label in snapshot.fit.data.classes]


def _posteriors(snapshot: Snapshot) -> list[str]:
    return list(map(probability, probe.posteriors(snapshot)))


def _table(
    headings: list[Cell], columns: Mapping[str, Sequence[str | Cell]], corner: str = ""
) -> Table:
    return Table([corner, *columns], list(zip(headings, *columns.values(), strict=True)))


def _bars(snapshot: Snapshot) -> Plot:
    """Each stands at its class's number, which is also its key on the keyboard."""
    theme, classes = snapshot.theme, snapshot.fit.data.classes
    left, right = min(classes) + 0.4, max(classes) + 1.6
    shapes: list[Shape] = []
    if reject := snapshot.classifier.rule.reject:
        shapes.append(Lines([np.array([[left, reject], [right, reject]])], theme.muted, 1.5, True))
    for label, p in zip(classes, probe.posteriors(snapshot).tolist(), strict=True):
        outline = np.array([[-0.35, 0], [0.35, 0], [0.35, p], [-0.35, p]])
        shapes.append(Fill([outline + np.array([label + 1, 0])], snapshot.colour(label)))
        if right - left < MOST_LABELLED + 1:
            shapes.append(
                Label(np.array([label + 1, p]), f"{p:.2f}", theme.ink, (0, -1), 13, False)
            )
    return Plot((left, right, 0, 1.18), shapes, (tr("class"), ""), counted=(True, False))


def _link(snapshot: Snapshot) -> Plot:
    """The probe is carried up from its score, and across to its posterior."""
    theme, link, colour = snapshot.theme, snapshot.linear.link, probe.PROBED(snapshot)
    assert link is not None
    a, limits = np.linspace(-REACH, REACH, 121), (-REACH, REACH, -0.08, 1.08)
    score = np.clip(np.nan_to_num(snapshot.linear.activations(probe.place(snapshot))), *limits[:2])
    at = charts.curve(score[0], link.posteriors(score)[0])
    guides = [charts.upright(0, limits), *(charts.level(y, limits) for y in (0, 0.5, 1))]
    way = np.array([[at[0, 0], limits[2]], at[0], [limits[0], at[0, 1]]])
    shapes: list[Shape] = [
        Lines(guides, theme.faint),
        Lines([charts.curve(a, link.posteriors(a[None, :])[0])], theme.ink, 2.5),
        Lines([way], colour, 2, dashed=True),
        Markers(at, colour, theme.paper, 15, 5),
    ]
    if link == PROBIT:  # whose posterior is an area under the threshold's density (4.113)
        bell = charts.curve(a, np.exp(-(a**2) / 2) / np.sqrt(2 * np.pi))
        edge = [[at[0, 0], np.interp(at[0, 0], *bell.T)], [at[0, 0], 0]]
        area = Fill([np.vstack([bell[a < at[0, 0]], edge])], translucent(colour, 0.3))
        sigmoid = charts.curve(a, SIGMOID.posteriors(a[None, :] * np.sqrt(8 / np.pi))[0])
        shapes[1:1] = [area, Lines([bell], colour, 2), Lines([sigmoid], theme.muted, 1.5, True)]
        name = tr("grey: a matching sigmoid")
        shapes.append(Label(np.array([-REACH, 0.92]), name, theme.muted, (4, 0), 12))
    return Plot(limits, shapes, (tr("score a"), tr("posterior")))
