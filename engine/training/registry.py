"""The plugin of each method in `MethodName`. Loading them imports every learner."""

from engine.base.settings import MethodName
from engine.learners.plugin import MethodPlugin
from engine.training.predicting import plugins_in

PLUGINS: dict[MethodName, MethodPlugin] = plugins_in("method")


def lead_method(method: MethodName) -> MethodName:
    """The method whose model a run recommends. In an automatic run, the others join it."""
    return MethodName.ENSEMBLE if method == MethodName.AUTO else method
