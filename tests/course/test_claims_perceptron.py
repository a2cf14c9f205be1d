"""What the lessons on the perceptron say of their pictures (§4.1.7)."""

import numpy as np
from pytest import approx

from linviz.models.model import Status
from tests.course.trying import bend, is_separable, turn, with_ones


def signed(lesson):
    """Each point's features times its target."""
    return with_ones(lesson.x) * (1 - 2 * lesson.labels)[:, None]


def run(lesson):
    """The rows used and the weights reached, from zero, by a rule written without linviz."""
    w, rows, path, features = np.zeros(3), [], [], signed(lesson)
    while (features @ w <= 0).any():
        assert len(path) < 1000
        for row, change in enumerate(features):
            if w @ change <= 0:
                w = w + change
                rows.append(row)
                path.append(w)
    return rows, np.array(path)


def test_perceptron_criterion(lesson):
    start = lesson.at("Add up how wrong")
    leads = signed(start) @ start.weights
    assert start["mistakes"] == (leads <= 0).sum() >= 3 and (leads > 0).sum() >= 6
    assert start["E_P"] == approx(-leads[leads <= 0].sum())
    assert lesson.at("is a staircase").view.enlarged == "staircase"
    slope = lesson.at("its gradient is simply")
    assert slope["gradient"] == approx(-signed(start)[leads <= 0].sum(axis=0))
    after = lesson.at("step against")
    row = after["n"] - 1
    assert row in start.wrong and after.weights == approx(start.weights + signed(start)[row])
    assert turn(start, after) > 30 and len(after.wrong) < len(start.wrong)

    end = lesson.trying("farther to the left, and watch the update swing the line further")
    moved = [end.dragged(row, (-by, 0)) for by in (0, 0.5, 1, 1.9)]
    assert all(each["n"] == row + 1 for each in moved)
    swings = [np.angle(complex(*each.w) / complex(*start.w), deg=True) for each in moved]
    assert (np.diff(swings) > 0).all() and 0 < swings[0] < swings[-1] - 10
    # A turn can be seen only beside the line that it started from.
    assert end.scene.ghosts or "w_before" in end.figure.links.names


def test_perceptron(lesson):
    start = lesson.at("Start from")
    rows, path = run(start)
    assert not start.weights.any() and start["eta"] == 1 and (start.x % 1 == 0).all()
    words = "exactly zero", "The next mistake", "dashed old line", "now with", "a run goes on"
    beats = [lesson.at(each) for each in words]
    assert [beat["n"] - 1 for beat in beats] == rows
    assert np.array_equal([beat["w_after"] for beat in beats], path)
    for beat in beats:
        old, update, new = map(beat.printed, ("w_before", "update", "w_after"))
        assert np.array_equal(new, old + update)
    assert [beats[n]["score_before"] for n in (0, 2, 4)] == [0, 0, 0]  # each is on the line
    assert beats[1].wrong == {rows[2]} and rows[1] == rows[2] == rows[4]
    assert all("w_before" in beats[n].figure.links.names for n in (2, 4))  # the dashed line
    harm = lesson.at("can turn right points into mistakes")
    spoilt = harm.wrong - beats[1].wrong
    assert spoilt == {rows[3]} and rows[3] in rows[:3] and harm["harmed"] == len(spoilt)
    assert beats[-1]["mistakes"] == 0 and beats[-1].fit.status == Status.OK
    slow = lesson.at("only rescales")
    assert slow.printed("eta") == slow["eta"] != 1 and slow["w_tilde"] == approx(
        slow["eta"] * path[-1]
    )
    assert slow.printed("steps") == len(path)

    end = lesson.trying("Can you make it longer")
    longer = end.moved(0, (3, 0))
    assert longer.fit.status == Status.OK and longer.fit.steps > len(path)
    assert longer.on_board("steps") == len(run(longer)[0])


def test_margin(lesson):
    thin, wide = lesson.at("A thin margin"), lesson.at("Widen the margin")
    rows, path = run(thin)
    assert thin["R"] == approx(np.linalg.norm(signed(thin), axis=1).max())
    assert thin["gamma"] < thin["R"] / 30 and 40 < len(rows) == thin["steps"] <= thin["bound"]
    assert thin["R"] == approx(np.hypot(1, np.hypot(*thin.x.T).max()))  # of the farthest point
    gamma, R = lesson.at("is the margin").printed("gamma"), lesson.at("longest").printed("R")
    assert (R / gamma) ** 2 == approx(lesson.at("must end").printed("bound"), abs=0.5)
    assert {0, 1} == set(np.argsort(np.bincount(rows))[-2:])  # the two that make it hard
    mistakes = (path @ signed(thin).T <= 0).sum(axis=1)
    assert (np.diff(mistakes) > 0).sum() >= 5 and mistakes[-1] == 0
    assert wide["gamma"] > 5 * thin["gamma"] and wide["bound"] < thin["bound"] / 20
    assert wide["steps"] == len(run(wide)[0]) < thin["steps"] / 5

    end = lesson.trying("points 1 and 2 towards each other")
    towards = end.x[1] - end.x[0]
    near = end.dragged([0, 1], np.outer((0.45, -0.45), towards))
    assert near.on_board("bound") > 20 * end["bound"]


def test_xor(lesson):
    cycle = lesson.at("ends at the start")
    assert not is_separable(cycle.x, cycle.labels == 0)
    assert cycle.fit.status == Status.NOT_SEPARABLE and cycle.fit.run.cycle_start == 0
    assert cycle["steps"] == 4 and not cycle["w_tilde"].any()
    assert not signed(cycle).sum(axis=0).any()  # one update for each point
    assert not cycle.mean(0).any() and not cycle.mean(1).any()  # so each sum is twice the bias
    cured = lesson.at("the same rule solves XOR")
    assert cured.classifier.basis.names[3:] == ("x1*x2",)
    assert cured.fit.status == Status.OK and not cured.wrong and bend(cured) > 0.3
    assert not cured.classifier.has_posteriors

    end = lesson.trying("(1, 0) and (−1, 0) against (0, 1) and (0, −1)")
    # On the axes the product is zero, and so is no help.
    diamond = end.moved(np.arange(4), [(1, 0), (-1, 0), (0, -1), (0, 1)])
    assert diamond.fit.status == Status.NOT_SEPARABLE
    # A hand cannot be that exact, so it needs the grid, or an answer that a slip does not spoil.
    slipped = diamond.x + np.random.default_rng(0).uniform(-0.02, 0.02, (4, 2))
    features = np.column_stack([slipped, slipped.prod(axis=1)])
    assert end.view.snap or not is_separable(features, end.labels == 0)
