"""What a model's directions promise, and which models they kept out of its run."""

from engine.base.language import marked, tr
from engine.base.model_names import NAMES
from engine.base.settings import Direction, MethodName
from engine.tables.audit.directions import bound_quantity
from engine.tables.notices import quoted
from engine.training.model import Model
from engine.training.registry import lead_method
from engine.training.result import Result
from engine.training.suitability import unable_to_obey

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


def left_out(result: Result) -> list[str]:
    """The marked names of what the run could have tried, but for its directions."""
    model, method = result.model, result.settings.method
    has_portfolio = lead_method(method) is MethodName.ENSEMBLE and not result.settings.published
    if not (model.directions and has_portfolio):
        return []
    methods = unable_to_obey(model.labelling.task) if method is MethodName.AUTO else []
    return [*methods, NAMES["kernel_model"]]
