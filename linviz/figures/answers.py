"""What the sentence under the plot says while a picture answers a question from the room."""

from collections.abc import Callable

from linviz.figures import truth
from linviz.figures.by_model.any_model import weight_names
from linviz.figures.explanation import enlarged_charts
from linviz.figures.numerals import number, percent, probability, unbroken
from linviz.figures.quantities import decision, margin, roc, studies
from linviz.figures.quantities.common import is_two_class
from linviz.figures.quantities.likelihood import standard_errors
from linviz.figures.quantities.truth import is_known
from linviz.figures.quantities.weights import has_one_score
from linviz.figures.snapshot import Snapshot
from linviz.figures.surface.panes import shown_surface
from linviz.models.model import Status
from linviz.scene.studies import REPEATS, sample_size
from linviz.scene.view import View
from linviz.text import CTRL, message, tr

SURFACES = {
    "posterior": message(
        "The height is the posterior. Points stand at their targets, so the stems are residuals."
    ),
    "density": message(
        "The height is density × prior, and the boundary runs where the bells meet."
    ),
    "scores": message(
        "The height is the score y(x), and the boundary is where it crosses the floor."
    ),
}
BY_THE_LOSS = message("The loss matrix places the boundary.")
ENVELOPE = message("The height is the largest score, and the boundaries are its creases.")
VOTES = message("The height is the winner's lead in votes, so on the floor nobody wins.")
ERROR = message("The surface is the error over two of the weights, and the line is the run.")
SEPARABLE = message(
    "These classes do not overlap, so without a penalty the weights grow for ever and have no "
    "standard errors. {ctrl}+Z goes back."
)


def _threshold(snapshot: Snapshot) -> str:
    if not is_two_class(snapshot):
        return ""
    first, second = snapshot.outcome.class_names
    false, found = map(percent, roc.rates(snapshot))
    values = {"first": first, "second": second, "false": false, "found": found}
    if snapshot.classifier.has_posteriors and (level := decision.threshold(snapshot)):
        text = message(
            "A threshold of {level} finds {found} of {first}, but takes in {false} of {second}."
        )
        return tr(text, level=probability(level), **values)
    return tr("This boundary finds {found} of {first}, but takes in {false} of {second}.", **values)


def _learning(snapshot: Snapshot) -> str:
    text = message(
        "The curve is the mean true error of {count} samples of each size; 80% lie in its band."
    )
    return tr(text, count=REPEATS) if is_known(snapshot) else ""


def _overfitting(snapshot: Snapshot) -> str:
    """Held-out points are in the usual sentence."""
    if not is_known(snapshot):
        return ""
    return tr(
        "The error is {training} on the training points, and {true} on new ones.",
        training=percent(1 - (snapshot.tally.accuracy or 0)),
        true=percent(snapshot.true_error),
    )


def _losses(snapshot: Snapshot) -> str:
    if not has_one_score(snapshot):
        return ""
    text = message(
        "Each point lies at its t·y, and is a mistake to the left of 0; the worst is at {lead}."
    )
    return tr(text, lead=number(margin.leads(snapshot.linear, snapshot.fit.data).min()))


# By the key of the linked plot that is enlarged.
CHARTS: dict[str, Callable[[Snapshot], str]] = {
    "threshold": _threshold,
    "roc": _threshold,
    "learning": _learning,
    "degree": _overfitting,
    "penalty": _overfitting,
    "losses": _losses,
}


def certainty(snapshot: Snapshot) -> str:
    """The first few weights, each with its standard error."""
    if snapshot.fit.status == Status.SEPARABLE:
        return tr(SEPARABLE, ctrl=CTRL)
    if (errors := standard_errors(snapshot)) is None:
        text = message("Standard errors need a maximum of the likelihood. {reason}")
        return tr(text, reason=snapshot.fit.sentence or tr("A guess is not one."))
    rows = zip(weight_names(snapshot.linear.basis), snapshot.linear.weights[0], errors, strict=True)
    terms = [unbroken(f"{name}: {number(w)} ± {number(error, 2)}") for name, w, error in rows]
    listed = ", ".join(terms[:3] + ["…"] * (len(terms) > 3))
    return tr("Without a penalty, the weights ± standard errors are {weights}.", weights=listed)


def needs_room(view: View, n_panes: int) -> bool:
    """Whether the answer is a second picture, to which the explanation should give way."""
    is_tilted = any(view.surfaces[:n_panes]) and n_panes > 1 and not view.overlay
    return is_tilted or view.enlarged in CHARTS or bool(view.enlarged and view.tilted_chart)


def answer(snapshot: Snapshot) -> str:
    """Empty if no such picture is on show."""
    text = _answer(snapshot)
    is_said = CHARTS.get(snapshot.view.enlarged or "") is _threshold and is_two_class(snapshot)
    if text and snapshot.classifier.rule.loss is not None and not is_said:
        return " ".join([text, tr(BY_THE_LOSS)])
    return text


def _answer(snapshot: Snapshot) -> str:
    if (about := CHARTS.get(snapshot.view.enlarged or "")) and (text := about(snapshot)):
        return text
    if snapshot.view.tilted_chart and any(c.can_tilt for c in enlarged_charts(snapshot)):
        return tr(ERROR)
    if snapshot.tilt:
        if snapshot.is_vote:
            return tr(VOTES)
        kind = shown_surface(snapshot.outcome, snapshot.tilt.kind)
        is_envelope = kind == "scores" and not is_two_class(snapshot)
        return tr(ENVELOPE if is_envelope else SURFACES[kind])
    if studies.shows_samples(snapshot):
        text = message(
            "Each faint line is the fit to another sample of {size:,} points from the truth."
        )
        return tr(text, size=sample_size(snapshot.scene))
    return truth.comparison(snapshot) if truth.is_shown(snapshot) else ""
