"""The task for a fit that has no working: state the model, and give its result."""

import re
from collections.abc import Iterator

import numpy as np

from linviz.figures.board.markdown import escaped
from linviz.figures.explanation import formula_of
from linviz.figures.numerals import feature_name, number, numbers, vector
from linviz.figures.snapshot import Snapshot
from linviz.figures.viewport import Viewport
from linviz.files.homework.notation import SYMBOLS, class_symbol, in_full, plain, shown
from linviz.files.homework.working.problem import Part, Working
from linviz.models.classifier import UNDECIDED, Classifier
from linviz.models.data import Array
from linviz.models.features import Bumps
from linviz.models.likelihood import DescentFit
from linviz.models.linear import LinearClassifier
from linviz.models.naive_bayes import Bits
from linviz.models.settings import Choice, Number, Setting, Toggle
from linviz.models.votes import Votes
from linviz.scene.fitting import Outcome
from linviz.scene.view import View
from linviz.text import message, plural, tr

DIGITS = 5
_LIKELIHOOD = message("Minimise the cross-entropy, summed over the points, plus the penalty.")
# What a model's formula and settings leave unsaid.
CONVENTIONS = {
    "least-squares": message(
        "With one-hot targets and two classes, the score is the first output less the second."
    ),
    "fisher": message(
        "With two classes, w has length 1, and the boundary is where prior × density is "
        "equal for two Gaussians fitted to the projections. With more, the projected classes are "
        "Gaussians with one covariance. Variances are those of maximum likelihood, and the "
        "priors are the classes' shares."
    ),
    "perceptron": message(
        "The target is 1 for the first class and −1 for the second. Visit the points "
        "round and round, and update whenever t wᵀφ ≤ 0. Under the joint rule, ηφ is added to the "
        "true class's weights and taken from its best rival's."
    ),
    "gaussian": message("The means and covariances are those of maximum likelihood."),
    "naive-bayes": message("Each μ is (count + α)/(the class's size + 2α)."),
    "exponential-family": message(
        "The two coordinates are independent within a class, and the parameters "
        "are those of maximum likelihood."
    ),
    "logistic": _LIKELIHOOD,
    "probit": _LIKELIHOOD,
    "bayesian-logistic": message(
        "Use the Laplace approximation, and give the most probable weights."
    ),
    "svm": message(
        "Minimise this, with t = 1 for the first class and −1 for the second, and with the "
        "bias left out of ‖w‖."
    ),
    "neighbours": message(
        "Distance is Euclidean. Of two points that are equally near, the earlier counts. "
        "A point of the data is its own nearest neighbour."
    ),
}
_CLAUSE_END = re.compile(r"[;；。]|\.(?: |$)")  # a translation may make two sentences of it
_RANDOM = {"order": "shuffled", "solver": "stochastic"}
_STATED_WITH_THE_FEATURES = {"features", "bumps", "width", "weights", "threshold1", "threshold2"}


def working(outcome: Outcome, query: Array) -> Working:
    model, classifier = outcome.model, outcome.classifier()
    assert classifier is not None
    view = View()
    formula = formula_of(Snapshot(outcome, view, Viewport(view.limits)))
    conventions = [
        tr("Fit this model: {model}.", model=model.title)
        + shown(formula.latex, tag=formula.equation),
        escaped(tr(CONVENTIONS.get(model.id, ""))),
        *_features(outcome, classifier),
        "\n".join(f"- {escaped(line)}" for line in _settings(outcome)),
    ]
    if classifier.rule.loss is not None:
        conventions.append(tr("Choose the class whose expected loss is least."))
    tally = outcome.training_tally(classifier)
    wrong = plural(
        "It misclassifies {count} of the {total:,} points.",
        "It misclassifies {count:,} of the {total:,} points.",
        len(tally.wrong_rows),
        total=len(tally.rows),
    )
    counting = [wrong]
    if tally.undecided:
        counting.append(
            plural(
                "It leaves {count} point undecided.",
                "It leaves {count:,} points undecided.",
                tally.undecided,
            )
        )
    parts = [
        *_weights_part(outcome, classifier),
        Part(tr("Draw the boundaries. How many of the points are misclassified?"), counting),
        _query_part(classifier, query),
    ]
    return Working("\n\n".join(filter(None, conventions)), parts, outcome.scene)


def _features(outcome: Outcome, classifier: Classifier) -> Iterator[str]:
    if isinstance(classifier, LinearClassifier):
        basis = classifier.basis
        names = ", ".join(map(feature_name, basis.names))
        yield tr("The weights are for the features ({names}), in that order.", names=names)
        if isinstance(basis, Bumps):
            yield tr(
                "Each φ is exp(−‖x − centre‖² / 2s²), with s = {width} and the centres {centres}.",
                width=number(basis.width, 7),
                centres=", ".join(vector(centre, 7) for centre in basis.centres),
            )
        if isinstance(basis, Bits):
            text = message(
                "Each bit is 1 where its coordinate is above its threshold: {thresholds}."
            )
            yield tr(text, thresholds=plain(basis.thresholds))
        if outcome.model.id == "manual":
            yield tr("They are given: {weights}.", weights="; ".join(_rows(classifier, 7)))
        start = outcome.fit.at(0) if outcome.fit.is_iterative else None
        if isinstance(start, LinearClassifier) and start.weights.any():
            yield tr("They start as {weights}.", weights="; ".join(_rows(start, 7)))
    if isinstance(classifier, Votes):
        yield tr(
            "Each pair's score votes for the first of the pair if it is at least 0, and otherwise "
            "for the second. A point is undecided unless one class has the most votes."
        )
    if any(
        _RANDOM.get(each.key) == outcome.settings[each.key]
        for each in _in_use(outcome)
        if each.key in _RANDOM
    ):
        yield tr("This run makes random choices, so your weights may differ from the key's.")


def _rows(classifier: LinearClassifier, digits: int) -> list[str]:
    symbols = [f"${class_symbol(k)}$" for k in range(classifier.n_classes)]
    rows = zip(classifier.row_names(symbols), classifier.weights, strict=True)
    return [tr("{row}: w = {weights}", row=row, weights=vector(w, digits)) for row, w in rows]


def _in_use(outcome: Outcome) -> list[Setting]:
    n_classes = outcome.scene.n_present
    return [each for each in outcome.model.settings if each.applies(outcome.settings, n_classes)]


def _settings(outcome: Outcome) -> Iterator[str]:
    for setting in _in_use(outcome):
        value = outcome.settings[setting.key]
        is_idle = setting.shared and value == setting.default
        if is_idle or setting.key in _STATED_WITH_THE_FEATURES:
            continue
        if isinstance(setting, Choice):
            yield tr("{setting}: {value}.", setting=setting.label, value=setting.options[value])
            continue
        if setting.key == "rate" and isinstance(outcome.fit, DescentFit):
            value = outcome.fit.descent.rate  # which the model may have chosen
        # After its first clause, a setting's help is about auto, or about the window.
        meaning = setting.help if value is None else _CLAUSE_END.split(setting.help)[0]
        if value is None:
            text = tr("auto")
        elif isinstance(setting, Toggle):
            text = tr("yes") if value else tr("no")
        elif isinstance(setting, Number):
            text = in_full(value)
        else:
            text = ", ".join(map(plain, np.atleast_2d(value)))
        yield tr(
            "{setting}: {value}. {meaning}.", setting=setting.label, value=text, meaning=meaning
        )


def _weights_part(outcome: Outcome, classifier: Classifier) -> Iterator[Part]:
    if not isinstance(classifier, LinearClassifier) or outcome.model.id == "manual":
        return
    lines = _rows(classifier, DIGITS)
    # The fit's own sentence is advice about the window, but its notes say what was done.
    lines += map(escaped, (note for note in outcome.fit.notes if note != outcome.fit.hint))
    question = tr("Find the weights. A positive score favours the first class of a pair.")
    if len(classifier.weights) == classifier.n_classes and not isinstance(classifier, Votes):
        question = tr("Find each class's weights. Adding one vector to them all changes nothing.")
    yield Part(question, lines)


def _query_part(classifier: Classifier, query: Array) -> Part:
    (chosen,) = classifier.labels(query[None]).tolist()
    if chosen == UNDECIDED:
        result = tr("No class is chosen for {query}.", **SYMBOLS)
    else:
        result = tr("So {query} goes to {chosen}.", chosen=f"${class_symbol(chosen)}$", **SYMBOLS)
    if classifier.has_posteriors:
        values = ", ".join(numbers(classifier.posteriors(query[None])[:, 0], DIGITS))
        return Part(
            tr("Find each class's posterior at {query}, and classify it.", **SYMBOLS),
            [
                tr("In the order of the classes, the posteriors are {values}.", values=values),
                result,
            ],
        )
    values = ", ".join(numbers(classifier.shown_scores(query[None])[:, 0], DIGITS))
    return Part(
        tr("Score {query}, and classify it.", **SYMBOLS),
        [tr("The weights give {values}.", values=values), result],
    )
