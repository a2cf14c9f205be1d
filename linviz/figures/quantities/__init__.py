"""What each model can put on the board, declared as data. A name is only ever looked up here."""

from functools import cache

from linviz.figures.quantities import common, fisher
from linviz.figures.quantities.quantity import Quantity
from linviz.models.model import Model

# A model's own quantities. One of these replaces a common one that has the same name.
OWN: dict[str, tuple[Quantity, ...]] = {
    "fisher": fisher.QUANTITIES,
}


def quantities_of(model: Model) -> dict[str, Quantity]:
    """By name, the model's own first."""
    return _by_name(model.id)


@cache
def _by_name(model_id: str) -> dict[str, Quantity]:
    own = {quantity.name: quantity for quantity in OWN.get(model_id, ())}
    return own | {each.name: each for each in common.QUANTITIES if each.name not in own}
