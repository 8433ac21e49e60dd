"""How the rules take part in a run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.progress import Monitor, Stopped
from engine.base.schema import stored
from engine.learners.method import MethodResult, Shortfall
from engine.learners.plugin import MethodPlugin, RunContext
from engine.parallel.threads import usable_cores
from engine.roughset.classifier import RuleClassifier, expected_seconds, fewest_rules
from engine.roughset.reduction import search_for
from engine.roughset.rules import RuleBook
from engine.roughset.scoring import RulesScoring
from engine.roughset.wording import WordedRule, word_rules
from engine.tables.audit.problem import Problem


@stored("rules_record")
@dataclass(frozen=True)
class RulesRecord:
    max_rules: int


@stored("worded_rules")
@dataclass(frozen=True, eq=False)
class WordedRules:
    rules: tuple[WordedRule, ...]


class RulesPlugin(RulesScoring, MethodPlugin):
    description = marked("A short list of if-then rules that a person can read.")
    phase = marked("Learning rules")
    record_type = RulesRecord
    # Rules explain a table whichever model is delivered.
    greatest_share = 0.2

    def expected_seconds(self, context: RunContext) -> float:
        return expected_seconds(context.data, usable_cores(context.settings.cores))

    def published_seconds(self, context: RunContext) -> float:
        return 3 * self.expected_seconds(context)

    def learn(self, context: RunContext, monitor: Monitor, deadline: float) -> MethodResult:
        data, settings = context.data, context.settings
        search = search_for(settings.reduce, context.encoders, data.features.sources)
        estimator = RuleClassifier(cores=settings.cores, discretisation=search.discretisation)
        if context.replay:
            estimator.set_params(max_rules=context.replay.max_rules)
        if context.is_extra:
            estimator.set_params(min_rules=fewest_rules(data))
        result = estimator.learn(data, monitor, deadline)
        if estimator.was_cut_short_ and estimator.record_ < estimator.min_rules:
            raise Stopped
        if settings.published and estimator.was_cut_short_:
            shortfall = Shortfall(marked("rules"), estimator.record_, estimator.max_rules)
            result = replace(result, cut_short=(shortfall,))
        worded = word_rules(cast(RuleBook, result.model), data, context.problem, context.encoders)
        return replace(
            result, record=RulesRecord(estimator.record_), outputs=(WordedRules(tuple(worded)),)
        )

    def index_ranges(
        self, output: object, problem: Problem, n_scored: int
    ) -> Iterator[tuple[Array, int]]:
        if isinstance(output, WordedRules):
            for rule in output.rules:
                yield rule.rows, problem.table.rows


PLUGIN = RulesPlugin()
