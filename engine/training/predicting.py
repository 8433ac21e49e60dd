"""What each method declares about its saved model. Nothing here imports a learner."""

from importlib import import_module
from typing import Any

from engine.base.arrays import Array
from engine.base.model_names import NAMES
from engine.base.settings import MethodName
from engine.learners.base import Predictor
from engine.learners.scoring import Predictions, ScoringPlugin

# Any other method's package is named for its id.
_PACKAGES = {MethodName.RULES: "roughset"}


def plugins_in(module: str) -> dict[MethodName, Any]:
    """The `PLUGIN` in this module of each method's package. Loading declares its stored parts."""
    return {
        method: import_module(f"engine.{_PACKAGES.get(method, method)}.{module}").PLUGIN
        for method in MethodName
        if method is not MethodName.AUTO
    }


SCORING: dict[MethodName, ScoringPlugin] = plugins_in("scoring")
NAMES.update({method.value: plugin.name for method, plugin in SCORING.items()})


def method_of(part: object) -> MethodName | None:
    """None for a plain learner's model, such as one member of the ensemble."""
    return next((m for m, each in SCORING.items() if isinstance(part, each.predictor_type)), None)


def run_predictor(predictor: Predictor, matrix: Array) -> Predictions:
    """Its predictions, with whatever its method adds."""
    if method := method_of(predictor):
        return SCORING[method].predict(predictor, matrix)
    return Predictions(predictor.predict(matrix))
