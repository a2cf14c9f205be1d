"""What the lessons on decisions (§1.5) and on doubt (§4.4, §4.5) say of their pictures."""

import numpy as np
from pytest import approx
from scipy.special import expit, logit

from linviz.figures.quantities.bayesian_logistic import samples
from linviz.models.classifier import UNDECIDED
from tests.course.trying import angle, with_ones


def posterior(lesson, x):
    return expit(with_ones(x) @ lesson.weights)


def sampled_lines(lesson):
    assert lesson.view.layers["samples"]
    return samples(lesson.figure.focus).weights


def fan(lesson):
    """How far the sampled lines lean from the best one, on average, in degrees."""
    return np.mean([angle(line[1:], lesson.w) for line in sampled_lines(lesson)])


def test_threshold(lesson):
    half, low = lesson.at("A threshold of a half"), lesson.at("Move the threshold")
    is_sick, p = half.labels == 0, posterior(half, half.x)
    assert np.array_equal(low.weights, half.weights) and low["threshold"] < 0.3
    for beat, level in ((half, 0.5), (low, low["threshold"])):
        assert beat["false_negatives"] == (p[is_sick] < level).sum() > 0
        assert beat["false_positives"] == (p[~is_sick] >= level).sum() > 0
    assert low["false_positives"] >= half["false_positives"] + 3
    area = (p[is_sick][:, None] > p[~is_sick]).mean()
    assert lesson.at("The area under it")["auc"] == approx(area) and 0.8 < area < 0.99

    end = lesson.trying("on the ROC curve until no sick person is missed")
    rates = (end["false_positive_rate"], end["true_positive_rate"])
    (knob,) = (k for k in end.handles("threshold") if k.where[0] == approx(rates))
    safe = end.pulled(knob, ((p[~is_sick] >= p[is_sick].min()).mean(), 1))
    assert safe.on_board("false_negatives") == 0
    assert end["false_positives"] < safe.on_board("false_positives") < (~is_sick).sum() / 2
    assert low["false_negatives"] <= half["false_negatives"] - 2


def test_loss_reject(lesson):
    start, treat = lesson.at("probably healthy"), lesson.at("take the smaller")
    assert start["posterior1"] < 0.2 and start.classifier.labels(start.cross) == 1
    (_, missed), (alarm, _) = treat["L"]
    p = start["posterior1"]
    assert treat["expected_loss"] == approx([alarm * (1 - p), missed * p])
    costs, shown = lesson.at("costs far more"), start.printed("posterior1")
    assert missed >= 10 * alarm and costs["posterior1"] == p and not costs.view.concealed
    assert treat.printed("expected_loss") == approx([shown, 1 - shown] @ costs.printed("L"))
    assert missed * p > 2 * alarm * (1 - p) and treat.classifier.labels(treat.cross) == 0
    assert np.array_equal(treat.pinned.labels(start.grid()), start.regions)
    level = lesson.at("the costs set the threshold")["threshold"]
    assert np.array_equal(treat.regions == 0, posterior(treat, treat.grid()) > level)
    assert (treat.regions != start.regions).mean() > 0.1

    end = lesson.trying("on to the solid line")
    on_line = end.with_cross(end.foot(end.cross[0]) + logit(level) * end.w / (end.w @ end.w))
    treating, sending_home = on_line.on_board("expected_loss")
    assert treating == approx(sending_home)


def test_rejection(lesson):
    plain, few, many = map(lesson.at, ("must we decide", "A few referrals", "refers more"))
    p = posterior(plain, plain.x)
    sureness = np.maximum(p, 1 - p)
    assert plain["mistakes"] >= 5 and np.median(sureness[list(plain.wrong)]) < 0.7
    assert np.median(sureness) > 0.9
    for beat in (few, many):
        assert beat["undecided"] == (sureness < beat["theta"]).sum()
        assert beat["mistakes"] <= (1 - beat["theta"]) * (len(p) - beat["undecided"])  # the risk
    assert few["undecided"] <= len(p) / 5 and few["mistakes"] <= plain["mistakes"] / 2
    assert many["undecided"] >= 2 * few["undecided"] and many["mistakes"] < few["mistakes"]

    end = lesson.trying("the band widen")
    moved = end.moved(end.rows(0)[:4], [end.mean(1)] * 4)
    assert (moved.regions == UNDECIDED).mean() > 1.3 * (end.regions == UNDECIDED).mean()


def test_laplace(lesson):
    start = lesson.at("many lines plausible")
    assert len(start.x) == 16 and fan(start) > 15
    right = (with_ones(start.x) @ sampled_lines(start).T > 0) == (start.labels == 0)[:, None]
    assert np.median(right.mean(axis=0)) > 0.9
    peak = lesson.at("the Laplace approximation")
    phi, y = with_ones(peak.x), posterior(peak, peak.x)
    assert (y - (peak.labels == 0)) @ phi + peak["alpha"] * peak.weights == approx(0, abs=1e-6)
    curvature = peak["alpha"] * np.eye(3) + phi.T * (y * (1 - y)) @ phi
    assert peak["S_N"] == approx(np.linalg.inv(curvature))

    assert lesson.at("Newton's path ends").weights == approx(peak.weights)

    end = more = lesson.trying("far apart, just left of the line; click Class 2 in the key")
    on_line = [end.foot(np.array([0, height])) for height in (-2, 0, 2)]
    for label, side in enumerate((-0.6, 0.6)):
        more = more.added(np.add(on_line, (side, 0)), label)
    areas = [np.sqrt(np.linalg.det(each["S_N"][1:, 1:])) for each in (end, more)]
    assert end.w[0] < 0  # so Class 1 is on the left
    assert areas[1] < 0.6 * areas[0] and fan(more) < 0.6 * fan(end)


def test_bayesian(lesson):
    def band(lesson, height):
        """How wide the stretch is where neither posterior reaches 0.75."""
        across = np.column_stack([np.linspace(-6, 6, 1200), np.full(1200, height)])
        return (lesson.classifier.posteriors(across).max(axis=0) < 0.75).sum() / 100

    start, shrunk = lesson.at("the plausible lines disagree"), lesson.at("shrinks the score")
    assert start["y_map"] > 0.8
    assert 0.25 < (with_ones(start.cross) @ sampled_lines(start).T > 0).mean() < 0.75
    assert shrunk["kappa"] < 0.4 and 0.5 < shrunk["predictive"] < 0.65
    mean, variance = map(lesson.at("is Gaussian too").printed, ("mu_a", "sigma_a_squared"))
    assert expit(mean).round(2) == start.printed("y_map")
    assert ((1 + np.pi * variance / 8) ** -0.5).round(3) == shrunk.printed("kappa")
    assert expit(shrunk.printed("kappa") * mean).round(2) == shrunk.printed("predictive")
    wide = lesson.at("fan out into caution")
    averaged, plain = wide.classifier.posteriors(wide.grid())[0], posterior(wide, wide.grid())
    assert np.array_equal(averaged > 0.5, plain > 0.5)
    assert (np.abs(averaged - 0.5) <= np.abs(plain - 0.5)).all()
    assert min(band(wide, 5), band(wide, -5)) > 2 * band(wide, 0)

    end = more = lesson.trying("The fan closes")
    w0, w1, w2 = end.weights
    heights = np.array([4.5, 5, 5.4])
    for label, side in enumerate((-0.8, 0.8)):
        more = more.added(np.column_stack([side - (w0 + w2 * heights) / w1, heights]), label)
    assert band(more, 5) < 0.5 * band(end, 5)
