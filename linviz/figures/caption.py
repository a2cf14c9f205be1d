"""The sentence under the plot, and the read-out under the pointer."""

import numpy as np

from linviz.figures.by_model import illustration_for
from linviz.figures.numerals import counted, number, percent, probability
from linviz.figures.points import MOST_RINGS
from linviz.figures.probe import is_impossible
from linviz.figures.snapshot import Snapshot
from linviz.models.classifier import UNDECIDED
from linviz.models.data import Array
from linviz.models.model import Status

MOST_READ_OUT = 4  # classes in the read-out


def sentence(snapshot: Snapshot) -> str:
    fit = snapshot.fit
    if not len(snapshot.scene.points):
        return "Click the plot to place points; the number keys choose their class."
    if fit.classifier is None:
        return fit.sentence
    if snapshot.view.concealed:
        return "Where will the boundary go? H or PageDown reveals it."
    illustration = illustration_for(snapshot.outcome.model)
    if snapshot.is_stepping:
        parts = [illustration.step_caption(snapshot)]
        if snapshot.step == 0:
            parts.append(_scheme(snapshot))
        if snapshot.step == fit.steps:
            parts += [fit.sentence, illustration.remark(snapshot)]
    elif fit.status != Status.OK:
        parts = [fit.sentence, _scheme(snapshot), illustration.remark(snapshot)]
    else:
        parts = [illustration.summary(snapshot), _score(snapshot), illustration.remark(snapshot)]
        if snapshot.classifier.rule.loss is not None:
            parts.append("The loss matrix places the boundary.")
        parts += [_scheme(snapshot)] if _scheme(snapshot) else fit.notes
    return " ".join(filter(None, parts))


def needs_attention(snapshot: Snapshot) -> bool:
    at_end = snapshot.has_answer and snapshot.step == snapshot.fit.steps
    return at_end and snapshot.fit.status != Status.OK


def readout(snapshot: Snapshot, point: Array) -> str:
    """The position, then the leading classes with their scores and posteriors."""
    lines = [snapshot.position(point)]
    if not snapshot.has_answer:
        return lines[0]
    classifier, x, names = snapshot.classifier, point[None, :], snapshot.outcome.class_names
    if snapshot.fit.support and not snapshot.fit.support(x)[0]:
        return f"{lines[0]}  outside the support"
    if is_impossible(snapshot, x):
        return f"{lines[0]}  impossible under every class"
    label, scores = classifier.labels(x)[0], classifier.shown_scores(x)[:, 0]
    lines[0] += "  →  " + ("undecided" if label == UNDECIDED else names[label])
    if classifier.rule.loss is not None and label != UNDECIDED:
        lines[0] += " (least expected loss)"
    posteriors = classifier.posteriors(x)[:, 0] if classifier.link else None
    rows = classifier.row_names(names)
    for row in np.sort(np.argsort(-scores)[:MOST_READ_OUT]):
        line = f"{rows[row]}:  score {number(scores[row])}"
        if posteriors is not None:
            shown = posteriors if len(rows) == 1 else posteriors[row : row + 1]
            line += ",  posterior " + " vs ".join(map(probability, shown))
        lines.append(line)
    return "\n".join(lines)


def _score(snapshot: Snapshot) -> str:
    tally = snapshot.tally
    total, wrong = len(tally.rows), len(tally.wrong_rows)
    if snapshot.scene.held_out.any() and (test := snapshot.test_tally).accuracy is not None:
        training = counted(total, "training point")
        return (
            f"The error is {percent(1 - tally.correct / total)} on the {training} and "
            f"{percent(1 - test.accuracy)} on the {len(test.rows):,} held out (hollow)."
        )
    if tally.correct == total:
        return f"All {total:,} points are classified correctly."
    parts = [f"{tally.correct:,} of {total:,} points are classified correctly"]
    overlaid = snapshot.view.overlay and len(snapshot.scene.panes) > 1  # then nothing is ringed
    if 0 < wrong <= MOST_RINGS and snapshot.shows("rings") and not overlaid:
        parts.append(f"{counted(wrong, 'mistake')} {'is' if wrong == 1 else 'are'} ringed")
    if tally.undecided:
        parts.append(f"{tally.undecided:,} undecided")
    return "; ".join(parts) + "."


def _scheme(snapshot: Snapshot) -> str:
    scheme = snapshot.outcome.settings.get("multiclass")
    if scheme is None or snapshot.scene.n_present <= 2:
        return ""
    if scheme == "pair":
        return "One pair: {} against {}; the rest are grey.".format(*snapshot.outcome.class_names)
    if scheme == "joint":
        return "Its joint K-class rule goes beyond the book."
    return f"{scheme.capitalize()}: the votes are ambiguous where it is hatched."
