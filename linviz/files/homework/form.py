"""The window's questions about a pack, declared as settings."""

from functools import partial

from linviz.files.homework import options
from linviz.files.homework.options import PERCEPTRON, HomeworkOptions
from linviz.models import MODELS
from linviz.models.settings import Choice, Number, Values, when

INVENTED, SCENE, DECK = "invented", "scene", "deck"
_USUAL = HomeworkOptions()
_count = partial(Number, whole=True)
_is_invented = when("source", INVENTED)


def _is_a_run(values: Values, n_classes: int) -> bool:
    return values["source"] == INVENTED and values["model"] == PERCEPTRON


def _is_no_run(values: Values, n_classes: int) -> bool:
    return values["source"] == INVENTED and values["model"] != PERCEPTRON


FORM = (
    Choice(
        "source", "Made from", INVENTED,
        "Invented points can be worked by hand; a scene keeps the points and model on show",
        {INVENTED: "invented points", SCENE: "this scene, as it is on show", DECK: "every scene"},
    ),
    Choice(
        "model", "Model", _USUAL.model, "What the exercises are about",
        {name: MODELS[name].two_class_title or MODELS[name].title for name in options.USUAL_POINTS},
        applies=_is_invented,
    ),
    _count(
        "count", "Exercises", _USUAL.count, "How many different exercises", options.COUNTS,
        applies=_is_invented,
    ),
    _count(
        "points", "Points in each", _USUAL.size, "How many points an exercise has",
        options.RUN_POINTS, applies=_is_a_run,
    ),
    _count(
        "size", "Points in each", None, "How many points an exercise has; auto suits the model",
        options.OTHER_POINTS, applies=_is_no_run,
    ),
    _count(
        "fewest", "Fewest updates", _USUAL.run_lengths[0], "The shortest run allowed",
        options.UPDATES, applies=_is_a_run,
    ),
    _count(
        "most", "Most updates", _USUAL.run_lengths[1], "The longest run allowed",
        options.UPDATES, applies=_is_a_run,
    ),
    _count(
        "seed", "First seed", _USUAL.seed, "Another seed gives other exercises", options.SEEDS,
        applies=_is_invented,
    ),
)  # fmt: skip


def options_of(given: Values) -> HomeworkOptions:
    count, seed, model = given["count"], given["seed"], given["model"]
    if model == PERCEPTRON:
        return HomeworkOptions(count, (given["fewest"], given["most"]), given["points"], seed)
    return HomeworkOptions(count, None, given["size"], seed, model)
