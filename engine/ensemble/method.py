"""How the ensemble takes part in a run."""

from dataclasses import dataclass, replace

from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import TrainSettings
from engine.ensemble.classifier import EnsembleClassifier
from engine.ensemble.portfolio import SIMPLE
from engine.ensemble.published import published_configs, seconds_for
from engine.ensemble.scoring import EnsembleScoring
from engine.evaluation.folds import FOLDS
from engine.evaluation.scorers import SCORERS
from engine.learners.additive import collapsed
from engine.learners.features.builder import FeatureSet
from engine.learners.method import MethodResult
from engine.learners.plugin import MethodPlugin, RunContext
from engine.learners.scheduler import ReplayRecord
from engine.learners.training import Family
from engine.parallel.executor import current_executor
from engine.tables.audit.problem import Problem


@stored("ensemble_record")
@dataclass(frozen=True)
class EnsembleRecord:
    members: tuple[ReplayRecord, ...]


class EnsemblePlugin(EnsembleScoring, MethodPlugin):
    description = marked("Boosted trees, networks, forests and linear models, weighted into one.")
    # Its members obey, and no blend gives a member a negative weight.
    obeys_directions = True
    takes_weights = True
    record_type = EnsembleRecord

    def fold_count(self, problem: Problem, settings: TrainSettings) -> int:
        """With time to spare, more folds let each member learn from more rows."""
        work = len(problem.rows) * (len(problem.inputs) + 20) * max(1, len(problem.classes) / 2)
        has_time = settings.budget >= 10 and work <= 7000 * settings.budget
        return 8 if has_time and not settings.published else FOLDS

    def published_seconds(self, context: RunContext) -> float:
        data, settings = context.data, context.settings
        configs = published_configs(data, settings.seed)
        return seconds_for(configs, data, current_executor(settings.cores).size)

    def learn(self, context: RunContext, monitor: Monitor, deadline: float) -> MethodResult:
        return _learn(context, monitor, deadline)

    def learn_fallback(
        self, context: RunContext, monitor: Monitor, deadline: float
    ) -> MethodResult:
        return _learn(context, monitor, deadline, max_members=1)


def _learn(context: RunContext, monitor: Monitor, deadline: float, **params: int) -> MethodResult:
    settings = context.settings
    estimator = EnsembleClassifier(
        settings.budget,
        settings.cores,
        settings.seed,
        settings.published,
        keeps_rows=settings.keeps_rows,
    )
    estimator.set_params(replay=context.replay and context.replay.members, **params)
    result = estimator.learn(context.data, monitor, deadline, context.extra_models)
    record = EnsembleRecord(estimator.record_)
    # Of the members, only the simple ones are worth their room in a project file, and the best
    # boosted one, as the nearest to the ensemble that SQL can hold. It cannot hold crosses.
    configs = {member.config.name: member.config for member in record.members}
    scores = {row.name: row.score for row in result.members}
    boosted = [
        each.name
        for each in result.alternatives
        if (config := configs.get(each.name))
        and config.family is Family.BOOSTING
        and config.feature_set is not FeatureSet.CROSSES
    ]
    boosted.sort(key=scores.__getitem__, reverse=SCORERS[context.data.metric].greater_is_better)
    dropped = configs.keys() - SIMPLE - set(boosted[:1])
    alternatives = tuple(
        replace(each, model=collapsed(each.model), is_deliverable=each.name not in dropped)
        for each in result.alternatives
    )
    return replace(result, alternatives=alternatives, record=record, outputs=(record,))


PLUGIN = EnsemblePlugin()
