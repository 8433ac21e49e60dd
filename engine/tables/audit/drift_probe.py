"""A model that fits in milliseconds, to ask how a sample of the rows changes over time.

It is ridge regression on the classes' indicators, or on a number. The sample's rows are in time
order, and `train` and `test` are ascending positions among them. Predictions are
(n_test, n_outputs).
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
import scipy

from engine.base.arrays import Array, class_differences, spread
from engine.tables.audit.groups import design_effect
from engine.tables.audit.ranks import midranks
from engine.tables.audit.row_times import YEAR_DAYS
from engine.tables.column import Column

_SCREENED_COLUMNS, _SCREENING_ROWS = 2000, 600
_COLUMNS, _PAIRED_COLUMNS, _LEVELS = 30, 8, 12
_FEATURES, _PENALTY = 60, 10.0
_PERIODS, _LEVEL_ROWS = 14, 25
# How many rows to either side count as neighbours in time.
_REACH = 48


class DriftProbe:
    def __init__(
        self,
        columns: Sequence[Column],
        rows: Array,
        targets: Array,
        strata: Array,
        days: Array,
        groups: Array | None = None,
    ) -> None:
        self.days = days
        self._groups = np.arange(len(days)) if groups is None else pd.factorize(groups)[0]
        # (n_rows, n_outputs)
        self.targets = targets.astype(np.float32)
        # (n_rows, n_features), each of unit variance.
        self._features = _expand(_most_telling(columns, rows, strata), rows)
        # From 0 to 1, and equal for rows of one date.
        self._progress = midranks(days) / len(days)

    def steady(self, train: Array, test: Array, with_date: bool = False) -> Array:
        """By one pattern for all times or, `with_date`, that and a trend and seasons."""
        features = self._with_date if with_date else self._features
        return self._ridge(features, self.targets[train], train, test)

    def levelled(self, train: Array, test: Array) -> Array:
        """By one pattern, on top of each period's true level."""
        levels = self._levels
        found: Array = self._ridge(self._features, (self.targets - levels)[train], train, test)
        return found + levels[test]

    def steady_and_local(self, train: Array, test: Array) -> tuple[Array, Array]:
        """By one pattern with seasons, and by that corrected with the rows nearest in time.

        The second gains from a random split as a flexible model does, by looking its period up.
        """
        both = np.concatenate([train, test])
        seasonal = self._ridge(self._with_seasons, self.targets[train], train, both)
        fitted, steady = np.split(seasonal, [len(train)])
        residuals = self.targets[train] - fitted
        local = steady.copy()
        periods = (self._progress[test] * _PERIODS).astype(int)
        for period in np.unique(periods):
            own = periods == period
            distances = np.abs(self._progress[train] - self._progress[test[own]].mean())
            near = np.argsort(distances, kind="stable")[: max(40, len(train) // 8)]
            local[own] += self._ridge(self._features, residuals[near], train[near], test[own], 2)
        # Neighbours are judged on the steady residuals, so they replace part of that correction.
        echoes = self._echoes(train, both, residuals)
        known = echoes[: len(train)].reshape(-1, 2)
        factors = np.linalg.solve(known.T @ known + np.eye(2), known.T @ residuals.ravel())
        factors = factors.clip(0, 1)
        kept = max(0.0, 1 - factors.sum())
        return steady, steady + kept * (local - steady) + echoes[len(train) :] @ factors

    def gradients(self) -> Array:
        """How each row pulls on the steady pattern, (n_rows, n_directions), whitened.

        If nothing changes, every direction is noise of unit variance around zero.
        """
        everything, residuals = np.arange(len(self.days)), self._residuals
        features = np.column_stack([np.ones(len(residuals), np.float32), self._features])
        sizes = np.sqrt((features**2).T @ residuals**2) + 1e-9
        # (n_features, n_outputs): how much each pull differs between periods.
        unrest = sum(
            (features[part].T @ residuals[part] / sizes) ** 2
            for part in np.array_split(everything, _PERIODS)
        )
        chosen = np.argsort(-np.ravel(unrest), kind="stable")[:24]
        chosen = chosen[np.ravel(unrest)[chosen] - 1 >= (np.max(unrest) - 1) / 4]
        feature, label = np.divmod(chosen, residuals.shape[1])
        pulls = (features[:, feature] * residuals[:, label]).astype(np.float64)
        pulls -= pulls.mean(axis=0)
        axes, lengths, _ = np.linalg.svd(pulls, full_matrices=False)
        whitened: Array = axes[:, lengths > 0.05 * lengths.max(initial=0)] * np.sqrt(len(pulls))
        return whitened

    def _ridge(
        self, features: Array, targets: Array, train: Array, test: Array, caution: int = 1
    ) -> Array:
        """On the features that clearly go with `targets`, which are (n_train, n_outputs)."""
        inputs, level = features[train], targets.mean(axis=0)
        centre = inputs.mean(axis=0)
        inputs -= centre
        products = inputs.T @ (targets - level)
        noise = (np.einsum("ij,ij->j", inputs, inputs) + _PENALTY) * (
            targets.var(axis=0).sum() + 1e-9
        )
        noise *= design_effect(targets, self._groups[train])
        # About 1 where a feature says nothing, and less variable the more classes there are.
        merits = (products**2).sum(axis=1) / noise
        least = 1 + 3 * caution / np.sqrt(max(1, targets.shape[1] - 1))
        chosen = np.argsort(-merits, kind="stable")[: min(_FEATURES, len(train) // 8)]
        chosen = chosen[merits[chosen] > least]
        inputs = inputs[:, chosen]
        gram = inputs.T @ inputs + _PENALTY * np.eye(len(chosen))
        weights = np.linalg.solve(gram, products[chosen])
        predictions: Array = (features[:, chosen][test] - centre[chosen]) @ weights + level
        return predictions

    @cached_property
    def _residuals(self) -> Array:
        everything = np.arange(len(self.days))
        residuals: Array = self.targets - self.steady(everything, everything)
        return residuals

    @cached_property
    def _levels(self) -> Array:
        """The mean residual of each row's period, (n_rows, n_outputs)."""
        parts = np.array_split(self._residuals, max(1, len(self.days) // _LEVEL_ROWS))
        return np.concatenate([np.broadcast_to(part.mean(axis=0), part.shape) for part in parts])

    @cached_property
    def _with_date(self) -> Array:
        return np.column_stack([self._with_seasons, _standardised(self.days[:, None])])

    @cached_property
    def _with_seasons(self) -> Array:
        angles = 2 * np.pi * np.column_stack([self.days / YEAR_DAYS, self.days % 1])
        months = self.days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64) % 12
        weekdays = np.floor(self.days).astype(np.int64) % 7
        parts = [np.sin(angles), np.cos(angles), np.eye(12)[months], np.eye(7)[weekdays]]
        return np.column_stack([self._features, _standardised(np.column_stack(parts))])

    @cached_property
    def _neighbours(self) -> tuple[Array, Array]:
        """Each row's neighbours in time and how unlike it they are, both (n_rows, 2 × reach)."""
        count, features = len(self.days), self._features
        steps = np.concatenate([np.arange(-_REACH, 0), np.arange(1, _REACH + 1)])
        places = np.arange(count)[:, None] + steps
        neighbours = places.clip(0, count - 1)
        unlikeness = np.einsum("ij,ij->i", features, features)[neighbours]
        for start in range(0, count, 4 * _REACH):
            own, first = slice(start, start + 4 * _REACH), max(0, start - _REACH)
            products = features[own] @ features[first : start + 5 * _REACH].T
            unlikeness[own] -= 2 * np.take_along_axis(products, neighbours[own] - first, axis=1)
        # No split parts a group, so a row's relatives are never there to be looked up.
        is_usable = (places == neighbours) & (self._groups[neighbours] != self._groups[:, None])
        return neighbours, np.where(is_usable, unlikeness, np.inf)

    def _echoes(self, train: Array, rows: Array, residuals: Array) -> Array:
        """The residuals of the nearest training rows, and of the one most alike among those near.

        The shape is (n_rows, n_outputs, 2).
        """
        known = np.zeros_like(self.targets)
        known[train] = residuals
        penalty = np.full(len(known), np.inf, dtype=np.float32)
        penalty[train] = 0
        neighbours, unlikeness = (each[rows] for each in self._neighbours)
        closest = (unlikeness + penalty[neighbours]).argmin(axis=1)
        alike = neighbours[np.arange(len(rows)), closest]
        beside = neighbours[:, _REACH - 5 : _REACH + 5]
        own = self._groups[rows, None]
        is_other = self._groups[beside] != own
        counts = ((penalty[beside] == 0) & is_other).sum(axis=1, keepdims=True)
        mean = np.einsum("rnc,rn->rc", known[beside], is_other) / (counts + 1)
        return np.stack([mean, known[alike] * (self._groups[alike, None] != own)], axis=2)


def _most_telling(columns: Sequence[Column], rows: Array, labels: Array) -> list[Column]:
    """By the earliest rows, which are never scored."""
    columns = [columns[at] for at in spread(len(columns), _SCREENED_COLUMNS)]
    some = spread(len(rows) * 2 // 5, _SCREENING_ROWS)
    values = np.array([column.values[rows[some]] for column in columns], dtype=np.float64)
    values = values.reshape(len(columns), len(some)).T
    merits = class_differences(values, labels[some], labels.max() + 1)
    return [columns[at] for at in np.argsort(-merits, kind="stable")[:_COLUMNS]]


def _expand(columns: Sequence[Column], rows: Array) -> Array:
    """Flags for gaps and common categories; normal scores, their sizes and their products."""
    flags, scores = [np.zeros((len(rows), 0))], []
    for column in columns:
        values = column.values[rows]
        if column.is_coded:
            codes, counts = np.unique(values, return_counts=True)
            common = np.argsort(-counts, kind="stable")[:_LEVELS]
            flags.append(values[:, None] == codes[common[counts[common] >= 10]])
            continue
        gaps = np.isnan(values)
        scores.append(np.zeros(len(rows)))
        scores[-1][~gaps] = scipy.special.ndtri(midranks(values[~gaps]) / np.count_nonzero(~gaps))
        flags.append(gaps)
    products = [left * right for left, right in combinations(scores[:_PAIRED_COLUMNS], 2)]
    return _standardised(np.column_stack([*flags, *scores, *map(np.abs, scores), *products]))


def _standardised(values: Array) -> Array:
    deviations = values.std(axis=0)
    # The season of dates that all fall on New Year's Day varies too, but only by the leap years.
    varies = deviations > 0.02
    scaled: Array = (values[:, varies] - values.mean(axis=0)[varies]) / deviations[varies]
    return scaled.astype(np.float32)
