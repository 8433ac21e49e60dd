"""How the corrected network takes part in a run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.correction.classifier import CorrectionClassifier, expected_seconds, unlimited_seconds
from engine.correction.disputes import Disputes
from engine.correction.feature_split import FeatureSplit, correlated_features, feature_split_for
from engine.correction.scoring import CorrectionScoring
from engine.learners.method import MethodResult
from engine.learners.plugin import MethodPlugin, RunContext
from engine.learners.scheduler import ReplayRecord
from engine.parallel.executor import current_executor
from engine.tables.audit.problem import Problem


@stored("correction_record")
@dataclass(frozen=True)
class CorrectionRecord:
    # The network, the forest and any forest with smaller leaves.
    parts: tuple[ReplayRecord, ...]


class CorrectionPlugin(CorrectionScoring, MethodPlugin):
    description = marked("A network and a forest, with a referee for the rows that they dispute.")
    phase = marked("Training the network and the forest")
    record_type = CorrectionRecord
    # It splits the columns between its two models.
    tries_reduct = False

    def expected_seconds(self, context: RunContext) -> float:
        return expected_seconds(context.data, current_executor(context.settings.cores).size)

    def published_seconds(self, context: RunContext) -> float:
        cores = current_executor(context.settings.cores).size
        return unlimited_seconds(context.data, _feature_split(context), True, cores)

    def check_settings(self, context: RunContext) -> None:
        _feature_split(context)

    def select_features(self, context: RunContext) -> tuple[Array, ...] | None:
        least = context.settings.correction.correlation
        return None if least is None else correlated_features(context.data, least)

    def learn(self, context: RunContext, monitor: Monitor, deadline: float) -> MethodResult:
        settings = context.settings
        estimator = CorrectionClassifier(
            settings.budget,
            settings.cores,
            settings.seed,
            settings.published,
            _feature_split(context),
            context.replay and context.replay.parts,
        )
        result = estimator.learn(context.data, monitor, deadline)
        outputs = (estimator.disputes_,) if estimator.disputes_ else ()
        return replace(result, record=CorrectionRecord(estimator.record_), outputs=outputs)

    def index_ranges(
        self, output: object, problem: Problem, n_scored: int
    ) -> Iterator[tuple[Array, int]]:
        if isinstance(output, Disputes):
            for rows in (output.rows, output.plotted):
                yield rows, n_scored
            for labels in (output.network, output.forest, output.referee):
                yield labels, len(problem.classes)


def _feature_split(context: RunContext) -> FeatureSplit:
    return feature_split_for(context.settings.correction, context.encoders, context.data.features)


PLUGIN = CorrectionPlugin()
