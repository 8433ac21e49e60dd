"""Learning from the two models' out-of-fold opinions. No row is scored by what it taught."""

from collections.abc import Sequence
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
from engine.evaluation.folds import assign_folds
from engine.evaluation.metrics import logs_of
from engine.learners.bagging import Bag, Member
from engine.learners.base import class_shares
from engine.learners.data import TrainingData
from engine.learners.features.transforms import Projected, Rectified, Transform
from engine.learners.network import Network
from engine.learners.training import FoldModel
from engine.parallel.threads import in_parallel

# With fewer disputes than this there is nothing for a referee to learn from.
FEWEST_DISPUTES = 20
_POOLED_CELLS = 60_000
_REFEREE_CELLS = 500_000
_REFEREE_COLUMNS = 150
_INNER_FOLDS = 4
# About one and a half deviations of a row's pull on a weight.
_NOISE = 0.75


@dataclass(frozen=True, eq=False)
class Attempt:
    model: Corrected
    oof_predictions: Array


class RefereeTrainer:
    """All arrays run parallel to the plan's scored rows."""

    def __init__(self, data: TrainingData, members: Sequence[Member], cores: int | None) -> None:
        self._data, self.members, self._cores = data, members, cores
        self._truth, self._folds = data.truth, data.plan.fold_of_scored
        self.prior = class_shares(data.labels, data.n_classes).astype(np.float32)
        self.member_predictions = np.stack([member.oof_predictions for member in members])
        self.disputed = in_dispute(self.member_predictions, self.prior)

    def pool(self, trust: Sequence[float], calibrated: bool = True) -> Attempt:
        """The models that have some `trust`, with factors that start from it."""
        used = np.flatnonzero(trust)
        terms, start = pool_terms(self.member_predictions[used], self.prior), np.append(trust, 1.0)
        start = start[start > 0]

        def fit(rows: Array) -> Array:
            if not (calibrated and len(rows)):
                return start
            some = rows[spread(len(rows), max(500, _POOLED_CELLS // len(self.prior)))]
            seen = np.ascontiguousarray(terms[:, some].transpose(0, 2, 1))
            return fit_factors(seen, self._truth[some], start, np.full(len(start), 6.0))

        oof_predictions = np.empty(terms.shape[1:], dtype=np.float32)
        for fold in np.unique(self._folds):
            own = self._folds == fold
            oof_predictions[own] = softmax(pooled(fit(np.flatnonzero(~own)), terms[:, own]))
        bags = tuple(self.members[at].bag for at in used.tolist())
        pair = Pair(bags, self.prior, fit(np.arange(len(self._truth))))
        return Attempt(Corrected((pair,)), oof_predictions)

    def refereed(self, pool: Attempt) -> Attempt:
        data, rows = self._data, np.flatnonzero(self.disputed)
        # A fold's referee may read only the columns that the fold chose without its own labels.
        transforms = self._column_views()
        offsets = logs_of(pool.oof_predictions)

        def hear(fold: int) -> tuple[Array, Array, Referee | None]:
            own = rows[self._folds[rows] == fold]
            referee = self._fit(transforms[fold], False, np.setdiff1d(rows, own), offsets)
            return own, self._decide(referee, own, offsets), referee

        oof_predictions = pool.oof_predictions.copy()
        *heard, (_, _, referee) = in_parallel(hear, range(len(data.plan.folds) + 1), self._cores)
        for own, probabilities, _ in heard:
            oof_predictions[own] = probabilities
        return Attempt(Corrected((replace(pool.model.pairs[0], referee=referee),)), oof_predictions)

    def refereed_as_published(self, pool: Attempt) -> Attempt:
        """Each fold's network gets its own output layer, from the disputes that it held out."""
        data, oof_predictions = self._data, pool.oof_predictions.copy()
        offsets, groups = logs_of(pool.oof_predictions), data.targets.groups

        def hear(fold: int) -> Pair:
            network, forest = (member.bag.models[fold] for member in self.members)
            transform, rows = (
                _last_hidden(network),
                np.flatnonzero(self.disputed & (self._folds == fold)),
            )
            if len(rows):
                own_units = None if groups is None else groups[rows]
                parts = assign_folds(self._truth[rows], _INNER_FOLDS, fold, own_units)
                for part in range(_INNER_FOLDS):
                    own = rows[parts == part]
                    referee = self._fit(transform, True, rows[parts != part], offsets)
                    oof_predictions[own] = self._decide(referee, own, offsets)
            models = Bag("", (network,)), Bag("", (forest,))
            referee = self._fit(transform, True, rows, offsets)
            return replace(pool.model.pairs[0], models=models, referee=referee)

        pairs = in_parallel(hear, range(len(data.plan.folds)), self._cores)
        # In time order, the earlier folds have seen few rows, and the last has seen them all.
        return Attempt(
            Corrected(tuple(pairs[-1:] if data.plan.scheme == "time" else pairs)), oof_predictions
        )

    def _column_views(self) -> list[Transform]:
        data, count = self._data, len(self._data.plan.folds) + 1
        if data.allowed is None:
            return [data.feature_builder(data.every_feature).unlearned(_REFEREE_COLUMNS)] * count
        return [data.feature_builder(each).unlearned(_REFEREE_COLUMNS) for each in data.allowed]

    def _rows(self, rows: Array) -> tuple[Array, Array]:
        return self._data.features.matrix[self._data.plan.scored[rows]], self.member_predictions[
            :, rows
        ]

    def _fit(
        self, transform: Transform, published: bool, rows: Array, offsets: Array
    ) -> Referee | None:
        if len(rows) < FEWEST_DISPUTES // 2:
            return None
        width = referee_inputs(transform, published, *self._rows(rows[:1])).shape[1]
        work = width * max(1, self._data.n_classes / 4)
        rows = rows[spread(len(rows), max(300, int(_REFEREE_CELLS / work)))]
        inputs = referee_inputs(transform, published, *self._rows(rows))
        # As published C is 1. By default a weight must stand clear of the noise in its slope.
        penalties = (
            np.append(np.ones(width), 0.01)
            if published
            else _NOISE * np.sqrt(len(rows)) * np.append(inputs.std(axis=0), 1)
        )
        start = offsets[rows] * (not published)
        return Referee(
            transform, *fit_lasso(inputs, self._truth[rows], start, penalties), published
        )

    def _decide(self, referee: Referee | None, rows: Array, offsets: Array) -> Array:
        if referee is None or not len(rows):
            return softmax(offsets[rows])
        return softmax(referee.scores(*self._rows(rows), offsets[rows]))


def _last_hidden(model: FoldModel) -> Transform:
    transform, network = model.transform, model.predictor
    assert isinstance(network, Network)
    for weights, biases in zip(network.weights[:-1], network.biases, strict=False):
        transform = Rectified(Projected(transform, weights, biases))
    return transform
