"""What every method is given to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, even_cuts
from engine.base.progress import LeaderboardRow
from engine.base.settings import Metric
from engine.evaluation.folds import FoldPlan, plan_folds
from engine.evaluation.lead import lead_metric
from engine.evaluation.regression import Regression
from engine.evaluation.scores import (
    ClassificationScores,
    ScoredTargets,
    Scores,
    assess,
    assess_classes,
)
from engine.evaluation.tasks import Classification, Task
from engine.learners.costs import FoldShape
from engine.learners.features.builder import FeatureBuilder
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import N_RANGES
from engine.tables.encoding.encoders import ColumnEncoder, Features
from engine.tables.encoding.rarity import People


def delivered_rows_of(problem: Problem) -> Array:
    """`TrainingData.delivered_rows`, where the rows have not been encoded."""
    if problem.time_order is None or problem.times is None:
        return np.arange(len(problem.rows))
    return problem.time_order.plan.delivered(problem.times)


def directions_of(problem: Problem, encoders: Sequence[ColumnEncoder]) -> Array | None:
    """`TrainingData.directions`."""
    if not problem.directions:
        return None
    signs = {name: direction.sign for name, direction in problem.directions.items()}
    return np.array([signs.get(each.name, 0) for each in encoders for _ in each.levels])


def towards_last_output(directions: Array, positive: int | None) -> Array:
    return -directions if positive == 0 else directions


@dataclass(frozen=True, eq=False)
class TrainingData:
    """Encoded rows, their labels, and the folds on which they are learned and scored."""

    features: Features
    # Class numbers or, of a number, its values.
    labels: Array
    task: Task
    plan: FoldPlan
    metric: Metric = Metric.LOG_LOSS
    positive: int | None = None
    # The features that each fold may use and, last, those of the delivered model. None: all.
    allowed: tuple[Array, ...] | None = None
    # None: every row is another person's.
    people: People | None = None
    # (n_features,): 1 where the number or the positive class's probability may never fall as the
    # feature grows, -1 where it may never rise, and otherwise 0. None: no feature is bound.
    directions: Array | None = None
    # See `engine.base.weighting`.
    sample_weight: Array | None = None

    @staticmethod
    def of(matrix: Array, labels: Array, seed: int = 0, levels: Any = None) -> "TrainingData":
        n_classes = int(labels.max()) + 1
        if n_classes < 2:
            raise ValueError("There is only one class, so there is nothing to tell apart.")
        task = Classification(n_classes)
        plan = plan_folds(task.strata(labels), seed)
        return TrainingData(Features.of(matrix, levels), labels, task, plan)

    @property
    def is_number(self) -> bool:
        return isinstance(self.task, Regression)

    @property
    def n_classes(self) -> int:
        """1 for a number."""
        return self.task.n_outputs

    def in_ranges(self, count: int = N_RANGES) -> "TrainingData":
        """On the same folds, with a number cut into classes as by `Problem.in_ranges`."""
        if not self.is_number:
            return self
        cuts = even_cuts(self.labels, count)
        labels, task = cuts.searchsorted(self.labels, "right"), Classification(len(cuts) + 1)
        metric = lead_metric(None, labels)
        return replace(self, labels=labels, task=task, metric=metric, directions=None)

    @property
    def output_directions(self) -> Array:
        """`directions` for the last output: the number, or class 1 whichever class is positive."""
        if self.directions is None:
            return np.zeros(len(self.features.levels), dtype=np.int64)
        return towards_last_output(self.directions, self.positive)

    @property
    def every_feature(self) -> Array:
        return np.arange(len(self.features.levels))

    def allowed_in(self, fold: int) -> Array:
        return self.every_feature if self.allowed is None else self.allowed[fold]

    def allowed_among(self, features: Sequence[int], fold: int) -> Array:
        """Those of `features` that a fold may use or, if there are none, all that it may."""
        own = np.intersect1d(self.allowed_in(fold), np.array(features, dtype=np.int64))
        return own if len(own) else self.allowed_in(fold)

    @cached_property
    def delivered_rows(self) -> Array:
        """What the delivered model learns from: every row, unless old ones are forgotten."""
        return self.plan.with_whole[-1].train

    @property
    def needs_refit(self) -> bool:
        """Whether the fold models miss some rows, or use other columns than the final model may."""
        return self.plan.in_time_order or self.allowed is not None

    @cached_property
    def targets(self) -> ScoredTargets:
        plan, rows = self.plan, self.plan.scored
        groups = None if plan.groups is None else plan.groups[rows]
        return ScoredTargets(
            self.labels[rows],
            plan.fold_of_scored,
            groups,
            self.positive,
            plan.in_time_order,
            self.weights_of(rows),
        )

    @property
    def truth(self) -> Array:
        """The labels of the rows that are scored."""
        return self.targets.truth

    def weights_of(self, rows: Array) -> Array | None:
        return weighting.take(self.sample_weight, rows)

    def baseline_of(self, rows: Array) -> Array:
        """(n_outputs,): what these rows predict without any column."""
        return self.task.baseline(self.labels[rows], self.weights_of(rows))

    def oof_loss(self, oof_predictions: Array) -> float:
        return self.task.loss(oof_predictions, self.truth, self.targets.sample_weight)

    def people_in(self, rows: Array) -> People:
        return People(len(rows)) if self.people is None else self.people.take(rows)

    def shape(self, features: Array) -> FoldShape:
        fold, levels = self.plan.folds[-1], self.features.levels[features]
        return FoldShape.of(len(fold.train), len(fold.test), self.n_classes, levels)

    def feature_builder(self, allowed: Array) -> FeatureBuilder:
        return FeatureBuilder(
            self.features,
            self.labels,
            self.task,
            allowed,
            self.plan.groups,
            self.output_directions,
            self.sample_weight,
            self.people,
        )

    def assess(self, oof_predictions: Array) -> Scores:
        return assess(oof_predictions, self.targets, self.metric)

    def assess_classes(self, oof_predictions: Array) -> ClassificationScores:
        return assess_classes(oof_predictions, self.targets, self.metric)

    def leaderboard_row(
        self, name: str, oof_predictions: Array, seconds: float, weight: float = 0
    ) -> LeaderboardRow:
        scores = self.assess(oof_predictions)
        accuracy = scores.accuracy if isinstance(scores, ClassificationScores) else None
        loss = self.task.in_units(self.oof_loss(oof_predictions))
        return LeaderboardRow(name, scores.score, accuracy, loss, weight, seconds)
