"""Which methods and models a run could not try."""

from engine.base.model_names import NAMES
from engine.base.settings import MethodName
from engine.training.registry import lead_method
from engine.training.result import Result
from engine.training.suitability import unable_to_obey, unable_to_weigh


def left_out_by_directions(result: Result) -> list[str]:
    """The marked names of what the run could have tried, but for its directions."""
    model, method = result.model, result.settings.method
    has_portfolio = lead_method(method) is MethodName.ENSEMBLE and not result.settings.published
    if not (model.directions and has_portfolio):
        return []
    methods = unable_to_obey(model.labelling.task) if method is MethodName.AUTO else []
    return [*methods, NAMES["kernel_model"]]


def left_out_by_weights(result: Result) -> list[str]:
    """The marked names of the methods that the run could have tried, but for its weights."""
    is_automatic = result.settings.method is MethodName.AUTO and not result.settings.published
    is_weighted = result.model.weight_column is not None
    return unable_to_weigh(result.model.labelling.task) if is_automatic and is_weighted else []
