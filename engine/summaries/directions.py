"""What a model's directions promise."""

from engine.base.language import marked, tr
from engine.base.settings import Direction
from engine.tables.audit.directions import bound_quantity
from engine.tables.notices import quoted
from engine.training.model import Model

_PROMISES = {
    Direction.INCREASING: marked("All else equal, {quantity} never falls with a rise in {names}."),
    Direction.DECREASING: marked("All else equal, {quantity} never rises with a rise in {names}."),
}
_NAMED_COLUMNS = 6


def promises(model: Model) -> list[str]:
    quantity = bound_quantity(model.labelling)
    return [
        tr(text, quantity=quantity, names=quoted(names, _NAMED_COLUMNS))
        for direction, text in _PROMISES.items()
        if (names := [name for name, own in model.directions.items() if own is direction])
    ]
