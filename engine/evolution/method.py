"""How evolution takes part in a run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.evolution.cases import Cases, typical_cases
from engine.evolution.classifier import EvolutionClassifier, Evolved, expected_seconds
from engine.evolution.cost import published_seconds
from engine.evolution.fold_searches import published_rows
from engine.evolution.prototypes import PrototypeEnsemble
from engine.evolution.scoring import EvolutionScoring
from engine.learners.data import TrainingData
from engine.learners.method import MethodResult
from engine.learners.plugin import MethodPlugin, RunContext
from engine.parallel.executor import current_executor
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import ColumnEncoder


@stored("evolution_record")
@dataclass(frozen=True)
class EvolutionRecord:
    # How far each search got.
    generations: tuple[int, ...]


class EvolutionPlugin(EvolutionScoring, MethodPlugin):
    description = marked("A few typical cases of each class, found by an evolutionary search.")
    phase = marked("Evolving")
    record_type = EvolutionRecord
    # It weighs the columns itself.
    tries_reduct = False
    uses_published_reduct = False

    def expected_seconds(self, context: RunContext) -> float:
        return expected_seconds(context.data, current_executor(context.settings.cores).size)

    def published_seconds(self, context: RunContext) -> float:
        settings, resume = context.settings, context.resume
        reached = resume.generations if isinstance(resume, Evolved) else 0
        cores = current_executor(settings.cores).size
        return published_seconds(context.data, settings.evolution, cores, reached)

    def learn(self, context: RunContext, monitor: Monitor, deadline: float) -> MethodResult:
        settings = context.settings
        estimator = EvolutionClassifier(
            settings.budget, settings.cores, settings.seed, settings.published, settings.evolution
        )
        estimator.set_params(
            resume=context.resume, replay=context.replay and context.replay.generations
        )
        result = estimator.learn(context.data, monitor, deadline)
        front = replace(estimator.evolved_, encoders=context.encoders)
        return replace(
            result,
            record=EvolutionRecord(estimator.record_),
            # Only an evolution that was the whole run can be continued, or picked from.
            outputs=() if context.is_extra else (front,),
            rows_left_out=_rows_left_out(context.data) if settings.published else 0,
        )

    def describe_model(
        self,
        predictor: PrototypeEnsemble,
        problem: Problem,
        encoders: Sequence[ColumnEncoder],
        columns_used: Sequence[str],
    ) -> Cases:
        return typical_cases(predictor, encoders, problem, set(columns_used))


def _rows_left_out(data: TrainingData) -> int:
    """As published, it learns from a limited number of rows, and only from complete ones."""
    rows = data.delivered_rows
    return len(rows) - len(published_rows(data, rows, data.allowed_in(-1)))


PLUGIN = EvolutionPlugin()
