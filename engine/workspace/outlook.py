"""How long a published run would take, found before Run is pressed."""

from engine import study
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import TrainSettings
from engine.learners.plugin import RunContext
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.problem import Problem
from engine.training import timing
from engine.training.registry import PLUGINS, lead_method
from engine.training.suitability import check_method
from engine.workspace.analyses import Analysis


def outlook(settings: TrainSettings) -> Analysis[str]:
    """Its value is a sentence: what the run needs, or why it would be refused."""

    def compute(problem: Problem, monitor: Monitor) -> str:
        plugin = PLUGINS[lead_method(settings.method)]
        monitor.begin(tr("Estimating the time"))
        try:
            check_method(settings.method, problem)
            with one_thread_per_task():
                encoders, data = study.prepare_run(problem, settings, monitor)
                needed = plugin.published_seconds(RunContext(problem, encoders, data, settings))
        except InputError as refusal:
            return str(refusal)
        return timing.outlook(needed, settings.budget)

    return Analysis("outlook", settings, compute)
