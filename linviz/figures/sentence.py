"""The sentence under the plot, and the read-out under the pointer."""

import numpy as np

from linviz.figures import guess
from linviz.figures.answers import BY_THE_LOSS, answer
from linviz.figures.by_model import illustration_for
from linviz.figures.numerals import number, percent, probability
from linviz.figures.points import MOST_RINGS
from linviz.figures.quantities.geometry import is_line
from linviz.figures.quantities.probe import is_impossible
from linviz.figures.snapshot import Snapshot
from linviz.models.classifier import UNDECIDED, versus
from linviz.models.data import Array
from linviz.models.model import Status
from linviz.text import message, plural, tr

MOST_READ_OUT = 4  # classes in the read-out
MOST_SKEW = 10  # degrees by which a right angle may look wrong before that is explained
SCHEMES = {
    "joint": message("Its joint K-class rule goes beyond the book."),
    "one-vs-rest": message("One-vs-rest: the votes are ambiguous where it is hatched."),
    "one-vs-one": message("One-vs-one: the votes are ambiguous where it is hatched."),
}


def sentence(snapshot: Snapshot) -> str:
    fit = snapshot.fit
    if not len(snapshot.scene.points):
        return tr("Click the plot to place points; the number keys choose their class.")
    if fit.classifier is None:
        return fit.sentence
    if fit.is_guess:
        return guess.sentence(snapshot)
    if snapshot.view.concealed:
        if snapshot.links.is_sparse:  # the next beat need not reveal it
            return tr("The boundary is hidden; H reveals it.")
        return tr("Where will the boundary go? H or PageDown reveals it.")
    illustration = illustration_for(snapshot.outcome.model)
    if snapshot.is_stepping:
        parts = [illustration.step_caption(snapshot)]
        if snapshot.step == 0:
            parts.append(_scheme(snapshot))
        if snapshot.step == fit.steps:
            parts += [fit.sentence, illustration.remark(snapshot)]
    elif fit.status != Status.OK:
        parts = [fit.sentence, _scheme(snapshot), illustration.remark(snapshot)]
    elif text := answer(snapshot):
        return text
    else:
        parts = [illustration.summary(snapshot), _score(snapshot), illustration.remark(snapshot)]
        if snapshot.classifier.rule.loss is not None:
            parts.append(tr(BY_THE_LOSS))
        parts += [_scheme(snapshot), fit.hint] if _scheme(snapshot) else fit.notes
    if not snapshot.is_stepping:
        parts += [snapshot.outcome.bumps_hint(), skew_hint(snapshot)]
    return " ".join(filter(None, parts))


def needs_attention(snapshot: Snapshot) -> bool:
    at_end = snapshot.has_answer and snapshot.step == snapshot.fit.steps
    return at_end and snapshot.fit.status != Status.OK


def readout(snapshot: Snapshot, point: Array) -> str:
    """The position, then the leading classes with their scores and posteriors."""
    position = snapshot.position(point)
    if not snapshot.has_answer:
        return position
    classifier, x, names = snapshot.classifier, point[None, :], snapshot.outcome.class_names
    if snapshot.fit.support and not snapshot.fit.support(x)[0]:
        return tr("{position}  outside the support", position=position)
    if is_impossible(snapshot, x):
        return tr("{position}  impossible under every class", position=position)
    label, scores = classifier.labels(x)[0], classifier.shown_scores(x)[:, 0]
    if label == UNDECIDED:
        lines = [tr("{position}  →  undecided", position=position)]
    elif classifier.rule.loss is not None:
        lines = [
            tr("{position}  →  {name} (least expected loss)", position=position, name=names[label])
        ]
    else:
        lines = [f"{position}  →  {names[label]}"]
    posteriors = classifier.posteriors(x)[:, 0] if classifier.has_posteriors else None
    rows = classifier.row_names(names)
    for row in np.sort(np.argsort(-scores)[:MOST_READ_OUT]):
        values = {"name": rows[row], "score": number(scores[row])}
        if posteriors is None:
            lines.append(tr("{name}:  score {score}", **values))
        else:
            shown = (
                versus(*map(probability, posteriors))
                if len(rows) == 1
                else probability(posteriors[row])
            )
            lines.append(
                tr("{name}:  score {score},  posterior {posterior}", **values, posterior=shown)
            )
    return "\n".join(lines)


def _score(snapshot: Snapshot) -> str:
    tally = snapshot.tally
    total, wrong = len(tally.rows), len(tally.wrong_rows)
    if snapshot.scene.held_out.any() and (test := snapshot.test_tally).accuracy is not None:
        return tr(
            "The error is {error} on the {total:,} training points and {test_error} on the "
            "{held_out:,} held out (hollow).",
            error=percent(1 - tally.correct / total),
            total=total,
            test_error=percent(1 - test.accuracy),
            held_out=len(test.rows),
        )
    if tally.correct == total:
        return tr("All {total:,} points are classified correctly.", total=total)
    counts = {"correct": tally.correct, "total": total, "undecided": tally.undecided}
    ringed = 0 < wrong <= MOST_RINGS and snapshot.shows("rings") and not snapshot.is_overlaid
    if ringed and tally.undecided:
        return plural(
            "{correct:,} of {total:,} points are classified correctly; {count:,} mistake is "
            "ringed; {undecided:,} undecided.",
            "{correct:,} of {total:,} points are classified correctly; {count:,} mistakes are "
            "ringed; {undecided:,} undecided.",
            wrong,
            **counts,
        )
    if ringed:
        return plural(
            "{correct:,} of {total:,} points are classified correctly; {count:,} mistake is "
            "ringed.",
            "{correct:,} of {total:,} points are classified correctly; {count:,} mistakes are "
            "ringed.",
            wrong,
            **counts,
        )
    if tally.undecided:
        return tr(
            "{correct:,} of {total:,} points are classified correctly; {undecided:,} undecided.",
            **counts,
        )
    return tr("{correct:,} of {total:,} points are classified correctly.", **counts)


def _scheme(snapshot: Snapshot) -> str:
    scheme = snapshot.outcome.settings.get("multiclass")
    if scheme is None or snapshot.scene.n_present <= 2:
        return ""
    if scheme == "pair":
        first, second = snapshot.outcome.class_names
        return tr(
            "One pair: {first} against {second}; the rest are grey.", first=first, second=second
        )
    return tr(SCHEMES[scheme]) if scheme in SCHEMES else ""


def skew_hint(snapshot: Snapshot) -> str:
    if snapshot.fit.classifier is None or snapshot.view.concealed:
        return ""
    layer = illustration_for(snapshot.outcome.model).normal_layer
    if snapshot.view.equal_aspect or layer is None or not snapshot.shows(layer):
        return ""
    weights, pixel = snapshot.linear.weights, snapshot.viewport.pixel
    if len(weights) > 1 or not snapshot.linear.basis.is_linear or not is_line(weights[0]):
        return ""
    # On the screen, w is divided by a pixel's size and the boundary's true normal multiplied.
    w = weights[0, 1:] / np.abs(weights[0, 1:]).max()
    drawn, normal = (np.arctan2(*v) for v in (w / pixel, w * pixel))
    if np.degrees(abs(drawn - normal)) <= MOST_SKEW:
        return ""
    return tr(
        "The axes have unequal scales, so w does not look perpendicular to the boundary; "
        "standardise the points to see that it is."
    )
