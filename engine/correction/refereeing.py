"""Learning from the two models' out-of-fold predictions. All of it is cross-fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, softmax, spread
from engine.correction.lasso import fit_lasso
from engine.correction.pair import (
    Corrected,
    Pair,
    Referee,
    in_dispute,
    pool_terms,
    pooled,
    referee_inputs,
)
from engine.evaluation.calibration import fit_factors
from engine.evaluation.chance import shows_signal
from engine.evaluation.cross_fit import Fitted
from engine.evaluation.metrics import logs_of
from engine.learners.bagging import Member
from engine.learners.data import TrainingData
from engine.learners.features.transforms import Transform
from engine.parallel.threads import in_parallel

# With fewer disputes than this there is nothing for a referee to learn from.
_FEWEST_DISPUTES = 10
_POOLED_CELLS = 60_000
_REFEREE_CELLS = 500_000
_REFEREE_COLUMNS = 150
# About 1.5 standard deviations of one row's term in a weight's gradient.
_NOISE = 0.75


@dataclass(frozen=True, eq=False)
class Attempt:
    model: Corrected
    oof_predictions: Array


class RefereeTrainer:
    """All arrays run parallel to the plan's scored rows."""

    def __init__(self, data: TrainingData, members: Sequence[Member], cores: int | None) -> None:
        self._data, self.members, self._cores = data, members, cores
        self._truth, self._cross_fit = data.truth, data.plan.cross_fit
        self.prior = data.task.baseline(data.labels[data.delivered_rows]).astype(np.float32)
        # (n_scored, n_classes): in time order, a fold knows only the class sizes of its past.
        known = [
            data.task.baseline(data.labels[fold.train]) if data.plan.in_time_order else self.prior
            for fold in data.plan.folds
        ]
        self.row_priors = np.array(known, dtype=np.float32)[data.plan.fold_of_scored]
        # (n_members, n_scored, n_classes)
        self.member_predictions = np.stack([member.oof_predictions for member in members])
        self.disputed = in_dispute(self.member_predictions, self.row_priors)
        # Whatever is fitted to nothing but luck would flatter the score, even when cross-fitted.
        self._has_signal = self._shows_signal(slice(None))
        self._signal_of_fold = self._cross_fit.summarise(self._shows_signal, default=False)

    def _shows_signal(self, rows: Array | slice) -> bool:
        groups = self._data.targets.groups
        among = None if groups is None else groups[rows]
        return any(
            shows_signal(self._data.task, each[rows], self._truth[rows], among)
            for each in self.member_predictions
        )

    def _fit_on_signal(
        self, fit: Callable[[Array], Fitted], default: Fitted
    ) -> tuple[Fitted, list[Fitted]]:
        """`fit` for new rows and for each fold, but `default` where the models show only luck."""
        of_folds = [
            fit(train) if has_signal and len(train) else default
            for (train, _), has_signal in zip(
                self._cross_fit.splits, self._signal_of_fold, strict=True
            )
        ]
        return fit(np.arange(len(self._truth))) if self._has_signal else default, of_folds

    def pool(self, trust: Sequence[float]) -> Attempt:
        """The models that have some `trust`, with factors that start from it."""
        used = np.flatnonzero(trust)
        terms, start = (
            pool_terms(self.member_predictions[used], self.row_priors),
            np.append(trust, 1.0),
        )
        start = start[start > 0]

        def fit(rows: Array) -> Array:
            some = rows[spread(len(rows), max(500, _POOLED_CELLS // len(self.prior)))]
            seen = np.ascontiguousarray(terms[:, some].transpose(0, 2, 1))
            return fit_factors(
                self._data.task, seen, self._truth[some], start, np.full(len(start), 6.0)
            )

        factors, of_folds = self._fit_on_signal(fit, default=start)
        oof_predictions = self._cross_fit.predict(
            of_folds, lambda own, rows: softmax(pooled(own, terms[:, rows]))
        )
        bags = tuple(self.members[at].bag for at in used.tolist())
        pair = Pair(bags, self.prior, factors)
        return Attempt(Corrected((pair,)), oof_predictions)

    def refereed(self, pool: Attempt) -> Attempt:
        # A fold's referee may read only the columns that the fold chose without its own labels.
        transforms = self._column_transforms()
        offsets = logs_of(pool.oof_predictions)
        # The last referee learns from every row, and is the one delivered.
        splits = [*self._cross_fit.splits, (np.arange(len(self._truth)), np.arange(0))]

        def train_referee(fold: int) -> tuple[Array, Array, Referee | None]:
            train, test = (rows[self.disputed[rows]] for rows in splits[fold])
            amended = self.member_predictions[:, train], offsets[train]
            rows = self._data.plan.scored[train]
            referee = fit_referee(self._data, transforms[fold], rows, amended)
            return test, self._decide(referee, test, offsets), referee

        oof_predictions = pool.oof_predictions.copy()
        *of_folds, (_, _, referee) = in_parallel(train_referee, range(len(splits)), self._cores)
        for test, probabilities, _ in of_folds:
            oof_predictions[test] = probabilities
        return Attempt(Corrected((replace(pool.model.pairs[0], referee=referee),)), oof_predictions)

    def _column_transforms(self) -> list[Transform]:
        data, count = self._data, len(self._data.plan.folds) + 1
        if data.allowed is None:
            return [data.feature_builder(data.every_feature).unlearned(_REFEREE_COLUMNS)] * count
        return [data.feature_builder(each).unlearned(_REFEREE_COLUMNS) for each in data.allowed]

    def _rows(self, rows: Array) -> tuple[Array, Array]:
        return self._data.features.matrix[self._data.plan.scored[rows]], self.member_predictions[
            :, rows
        ]

    def _decide(self, referee: Referee | None, rows: Array, offsets: Array) -> Array:
        if referee is None or not len(rows):
            return softmax(offsets[rows])
        return softmax(referee.scores(*self._rows(rows), offsets[rows]))


def fit_referee(
    data: TrainingData,
    transform: Transform,
    rows: Array,
    amended: tuple[Array, Array] | None = None,
) -> Referee | None:
    """A logistic layer for these disputed rows of `data`, or None if they are too few.

    As published it decides alone. By default it amends: `amended` has the members' predictions,
    (2, n_rows, n_classes), and the pool's raw scores, (n_rows, n_classes).
    """
    if len(rows) < _FEWEST_DISPUTES:
        return None
    matrix, published = data.features.matrix, amended is None
    blank = np.zeros((2, len(rows), data.n_classes), dtype=np.float32)
    predictions, offsets = amended or (blank, blank[0])
    width = referee_inputs(transform, published, matrix[rows[:1]], predictions[:, :1]).shape[1]
    work = width * max(1, data.n_classes / 4)
    some = spread(len(rows), max(300, int(_REFEREE_CELLS / work)))
    inputs = referee_inputs(transform, published, matrix[rows[some]], predictions[:, some])
    # As published C is 1. By default a weight must stand clear of the noise in its slope.
    penalties = (
        np.append(np.ones(width), 0.01)
        if published
        else _NOISE * np.sqrt(len(some)) * np.append(inputs.std(axis=0), 1)
    )
    weights, biases = fit_lasso(inputs, data.labels[rows[some]], offsets[some], penalties)
    return Referee(transform, weights, biases, published)
