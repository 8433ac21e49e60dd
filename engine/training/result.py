"""What a training run leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from engine.base.arrays import Array
from engine.base.model_names import ModelName
from engine.base.progress import LeaderboardRow
from engine.base.schema import stored
from engine.base.settings import Metric, TrainSettings
from engine.correction.disputes import Disputes
from engine.ensemble.method import EnsembleRecord
from engine.evaluation.comparison import Compared
from engine.evaluation.decision import decide
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ClassificationScores, RegressionScores, ScoredTargets, Scores
from engine.evolution.cases import Cases
from engine.evolution.classifier import Evolved
from engine.learners.base import Predictor
from engine.learners.method import Shortfall
from engine.learners.plugin import Front
from engine.learners.scheduler import ReplayRecord
from engine.roughset.method import WordedRules
from engine.roughset.wording import WordedRule
from engine.tables.audit.holdout.parts import HeldRows, HoldoutDesign
from engine.tables.forward import TimeOrder
from engine.training.model import Model

Output = TypeVar("Output")


@stored("trace")
@dataclass(frozen=True, eq=False)
class Trace:
    """All that the clock decided in a run. Given back, it makes the same model again."""

    # The features of each fold and then of the delivered model, if those were not all of them.
    allowed: tuple[Array, ...] | None
    # The `MethodResult.record` of each method that ran, by its id.
    records: Mapping[str, object | None]


@stored("contender", oof_predictions="held_out")
@dataclass(frozen=True, eq=False)
class CandidateModel:
    """A model that is kept, so that the user can deliver it in place of the recommended one."""

    name: ModelName
    predictor: Predictor
    oof_predictions: Array
    columns_used: tuple[str, ...]


@stored("final_predictions")
@dataclass(frozen=True, eq=False)
class FinalPredictions:
    """The delivered model's, for the rows of `Problem.holdout`."""

    design: HoldoutDesign
    # Kept, so that no later audit can part the rows otherwise. None for another file.
    held_rows: HeldRows | None
    targets: ScoredTargets
    # (n_rows, n_outputs) and, of a number, each row's range: (n_rows, 2).
    predictions: Array
    bounds: Array | None

    def predicted(self, model: Model) -> Array:
        """(n_rows,): the classes that the model names, or its numbers."""
        if model.is_number:
            return self.predictions[:, 0]
        return decide(self.predictions, model.class_weights)


@stored("result", oof_predictions="held_out", targets="answers", candidates="contenders")
@dataclass(frozen=True, eq=False)
class Result:
    settings: TrainSettings
    model: Model
    scores: Scores
    # The method's own model first, then whatever it is made of or was compared with.
    leaderboard: tuple[LeaderboardRow, ...]
    # Out-of-fold predictions of shape (n_scored, n_outputs), and those rows' table positions.
    oof_predictions: Array
    scored_rows: Array
    scheme: str
    folds: int
    seconds: float
    stopped: bool
    # Why some model is missing from the ensemble, if one failed.
    failure: str | None
    # The methods' `MethodResult.outputs`, and the delivered model's `describe_model`.
    outputs: tuple[object, ...] = ()
    model_description: object | None = None
    # How many labelled rows the method could not learn from.
    rows_left_out: int = 0
    # What a published run left undone.
    cut_short: tuple[Shortfall, ...] = ()
    # Opening a project of format version 1 fills in the next three.
    targets: ScoredTargets = field(
        default_factory=lambda: ScoredTargets(np.arange(0), np.arange(0))
    )
    # The recommended model comes first in the candidates and in each metric's comparison.
    candidates: tuple[CandidateModel, ...] = ()
    comparisons: Mapping[str, tuple[Compared, ...]] = field(default_factory=dict)
    skipped: tuple[ModelName, ...] = ()
    # None if the run cannot be replayed.
    trace: Trace | None = None
    # The versions of Discern and of its libraries that made it.
    versions: tuple[str, ...] = ()
    # The change over time that the audit found, if any.
    time_order: TimeOrder | None = None
    # For a number: the scored rows' cross-fitted ranges, low and high, of shape (n_scored, 2).
    oof_intervals: Array | None = None
    # Their `ErrorScale`s, (n_scored,), from which the ranges at another coverage follow.
    oof_scales: Array | None = None
    final_test: FinalPredictions | None = None

    @property
    def class_scores(self) -> ClassificationScores:
        assert isinstance(self.scores, ClassificationScores)
        return self.scores

    @property
    def number_scores(self) -> RegressionScores:
        assert isinstance(self.scores, RegressionScores)
        return self.scores

    @property
    def lead_metric(self) -> Metric:
        """The run's, unless the user's threshold or costs have replaced the rule that it set.

        What is left to judge is then the order of the rows, which no threshold changes.
        """
        metric = self.scores.metric
        is_overruled = self.model.policy.sets_threshold and SCORERS[metric].depends_on_threshold
        return Metric.AUC if is_overruled else metric

    @property
    def comparison(self) -> tuple[Compared, ...]:
        return self.comparisons[self.lead_metric]

    def compared(self, name: str, metric: Metric) -> Compared | None:
        """A model's line in one metric's comparison, if it has one."""
        return next((row for row in self.comparisons.get(metric, ()) if row.name == name), None)

    @property
    def leaderboard_row(self) -> Compared:
        """The delivered model's line in the comparison."""
        return next(row for row in self.comparison if row.name == self.model.method)

    @property
    def chosen_instead(self) -> str | None:
        """The delivered model, if the user preferred it to the recommended one."""
        return None if self.model.method == self.comparison[0].name else self.model.method

    def output(self, kind: type[Output]) -> Output | None:
        """The output of this class, if a method left one."""
        outputs = (*self.outputs, self.model_description)
        return next((each for each in outputs if isinstance(each, kind)), None)

    @property
    def front(self) -> Front | None:
        return next((each for each in self.outputs if isinstance(each, Front)), None)

    @property
    def evolved(self) -> Evolved | None:
        return self.output(Evolved)

    @property
    def cases(self) -> Cases | None:
        return self.output(Cases)

    @property
    def disputes(self) -> Disputes | None:
        return self.output(Disputes)

    @property
    def rules(self) -> tuple[WordedRule, ...]:
        return found.rules if (found := self.output(WordedRules)) else ()

    @property
    def record(self) -> tuple[ReplayRecord, ...]:
        return found.members if (found := self.output(EnsembleRecord)) else ()

    def with_output(self, output: object) -> "Result":
        """With `output` in place of the one of its class."""
        outputs = (output if type(each) is type(output) else each for each in self.outputs)
        return replace(self, outputs=tuple(outputs))
