"""The plugin of each method in `MethodName`. Loading them declares their parts of a file."""

from importlib import import_module

from engine.base.arrays import Array
from engine.base.model_names import NAMES
from engine.base.settings import MethodName
from engine.learners.base import Predictor
from engine.learners.plugin import MethodPlugin, Predictions

# Any other method's package is named for its id.
_PACKAGES = {MethodName.RULES: "roughset"}

PLUGINS: dict[MethodName, MethodPlugin] = {
    method: import_module(f"engine.{_PACKAGES.get(method, method)}.method").PLUGIN
    for method in MethodName
    if method is not MethodName.AUTO
}
NAMES.update({method.value: plugin.name for method, plugin in PLUGINS.items()})


def lead_method(method: MethodName) -> MethodName:
    """The method whose model a run recommends. In an automatic run, the others join it."""
    return MethodName.ENSEMBLE if method == MethodName.AUTO else method


def plugin_of(predictor: Predictor) -> MethodPlugin | None:
    """None for a plain learner's model, such as one member of the ensemble."""
    return next((p for p in PLUGINS.values() if isinstance(predictor, p.predictor_type)), None)


def run_predictor(predictor: Predictor, matrix: Array) -> Predictions:
    """Its predictions, with whatever its method adds."""
    if plugin := plugin_of(predictor):
        return plugin.predict(predictor, matrix)
    return Predictions(predictor.predict(matrix))
