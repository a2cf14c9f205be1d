"""Any data, with any setting and every layer on, gives a sentence and finite shapes."""

from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from linviz.figures.plot import overlay_plot
from linviz.figures.shading import shading_options
from linviz.models import MODELS
from tests.figures.looking import (
    check_plot,
    check_words,
    main_plot,
    snapshot_of,
    viewed,
    with_every_layer,
)
from tests.models.samples import AWKWARD, mixtures, scene_of, short_runs, variants

pytestmark = pytest.mark.usefixtures("solving_once")

DEGENERATE = ("none", "one point", "collinear", "duplicates", "an empty class", "on an axis")


def check(model, sample, settings, turn):
    """`turn` picks the shading, the step, the beat and how far the studies have got, so that a
    sweep meets them all."""

    def so_far(study, _):
        return [
            study.result(n) for n in range(min(turn % 3, study.count) if turn % 11 else study.count)
        ]

    scene = scene_of(model, sample, **settings | short_runs(model, 6))
    probe = tuple(scene.points[-1]) if len(scene.points) else (0, 0)
    step, phase = [(None, None), (1, 0.8), (0, 1.0), (2, 0.4), (None, 1.0)][turn % 5]
    snapshot = snapshot_of(scene, (90, 60), phase, step=step, probe=probe, in_motion=True)
    snapshot = replace(snapshot, study=so_far)
    shadings = list(shading_options(snapshot.outcome))
    snapshot = with_every_layer(viewed(snapshot, shading=shadings[turn % len(shadings)]))
    check_plot(main_plot(snapshot))
    check_plot(overlay_plot([snapshot]))
    check_words(snapshot)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("model", MODELS)
def test_every_model_on_awkward_data(model, name):
    check(model, AWKWARD[name], {}, list(AWKWARD).index(name))


@pytest.mark.parametrize("name", DEGENERATE)
@pytest.mark.parametrize("model", MODELS)
def test_every_setting_on_degenerate_data(model, name):
    sample = AWKWARD[name]
    for turn, settings in enumerate(variants(model, sample[1].max(initial=1) + 1)):
        check(model, sample, settings, turn + DEGENERATE.index(name))


@pytest.mark.parametrize(
    ("model", "name", "settings"),
    [("fisher", "tinier", {"features": "cubic"}),
     ("probit", "tinier", {"features": "cubic", "penalty": 0}),
     ("perceptron", "subnormal", {"multiclass": "one-vs-rest", "rate": 1e-12})],
    ids=str,
)  # fmt: skip
def test_weights_near_the_ends_of_floating_point(model, name, settings):
    for turn in range(5):
        check(model, AWKWARD[name], settings, turn)


@pytest.mark.parametrize("model", MODELS)
def test_extreme_settings_together(model):
    random = np.random.default_rng(0)
    samples = cycle(random.permutation(list(AWKWARD)[3:]))
    for turn in range(12):
        sample = AWKWARD[next(samples)]
        settings = mixtures(model, sample[1].max() + 1, random, extreme=True)
        check(model, sample, settings | {"holdout": 0.3 * (turn % 3 == 0)}, turn)
