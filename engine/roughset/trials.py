"""Trying sets of features on held-out rows, with a small likeness of the model that Run makes.

Quick trees alone are hurt by weak columns from which the ensemble gains, so they would call too
few columns enough. They are blended with a linear model, which gains from those columns too.
Neither finds what several columns tell only together, so a network gives a second opinion.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Monitor, Phase
from engine.evaluation.calibration import stack
from engine.evaluation.folds import Fold
from engine.evaluation.metrics import logs_of
from engine.learners import costs
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.proxy import MANY_CLASSES, SCORED_ROWS, TRAINING_ROWS, ProxyModel
from engine.learners.training import Family, LearnerConfig
from engine.parallel.threads import in_parallel
from engine.roughset.discriminant import predict_nested
from engine.roughset.evidence import Trial
from engine.roughset.thinning import Thinning

_BLENDING_CELLS = 20_000
# The pull of the weights towards an even blend.
_EVENNESS = 5.0
# Of two predictions of a number: the first one's share, and how far both are trusted over a guess.
_SHARES, _TRUSTS = np.mgrid[0:1:11j, 0.2:1:5j].reshape(2, -1)
_NETWORK = LearnerConfig(
    "", Family.NETWORK, FeatureSet.WHITENED,
    {"width": 64, "depth": 2, "batch": 128, "rate": 0.03, "decay": 0.2, "dropout": 0, "gain": 2},
    max_rounds=170, max_rows=2 * TRAINING_ROWS,
)  # fmt: skip
# With fewer rows or more features, a network finds nothing that the other two miss.
_NETWORK_ROWS, _ROWS_A_FEATURE, _NETWORK_FEATURES = 500, 30, 150


class TrialRunner:
    def __init__(self, data: TrainingData, monitor: Monitor, effort: float = 1) -> None:
        self._data, self._monitor = data, monitor
        self._thinning = thinning = Thinning(data, data.plan.scored, SCORED_ROWS)
        folds = tuple(
            Fold(thinning.apply(f.train), thinning.apply(f.test)) for f in data.plan.folds
        )
        thinned = replace(data, plan=replace(data.plan, folds=folds))
        self._proxy = proxy = ProxyModel(thinned, monitor, effort)
        # With more classes, quick trees get too few rows of each to earn their time.
        self._uses_trees = data.n_classes <= MANY_CLASSES
        self._targets = proxy.targets
        n_features, n_rows = len(data.every_feature), len(folds[-1].train)
        self.has_network = (
            self._uses_trees
            and effort == 1
            and n_features <= min(_NETWORK_FEATURES, n_rows / _ROWS_A_FEATURE)
            and n_rows >= _NETWORK_ROWS
        )

    def seconds(self, lengths: Sequence[int]) -> float:
        """Roughly what trials of so many features cost on one core."""
        data, rows = self._data, len(self._proxy.rows)
        cells = len(data.plan.folds) * min(len(data.labels), 15_000) * min(max(lengths), 40)
        nested = costs.reduct_trials(cells, len(lengths), rows, data.n_classes)
        network = self.has_network * self._proxy.seconds(max(lengths), _NETWORK)
        return nested + network + self._uses_trees * sum(map(self._proxy.seconds, lengths))

    def run(self, nested: Sequence[Sequence[list[int]]], cores: int | None) -> list[Trial]:
        """A trial for each entry, which has each fold's features and extends the entry before."""
        folds, finished = self._proxy.folds, []

        def discriminate(number: int) -> list[Array]:
            self._monitor.check()
            lengths = [len(features[number]) for features in nested]
            return predict_nested(self._data, folds[number], nested[-1][number], lengths)

        of_fold = in_parallel(discriminate, range(len(folds)), cores)

        def attempt(at: int) -> Trial:
            self._monitor.check()
            members = [self._targets.cross_fit.predict(of_fold, lambda found, _: found[at])]
            if self._uses_trees:
                members.append(self._proxy.predict_oof(nested[at]))
            predictions = self._blend(members)
            finished.append(at)
            done = len(finished) / len(nested)
            self._monitor.report(Phase(tr("Testing columns on held-out rows"), done))
            return Trial(predictions, self._targets, self._data.metric, self._thinning.rates)

        return in_parallel(attempt, range(len(nested))[::-1], cores)[::-1]

    def with_network(
        self, trial: Trial, features_of_fold: Sequence[list[int]], cores: int | None
    ) -> Trial:
        """The trial of those features, blended with a network's predictions from them."""
        # Its loss stays flat for a while before it finds what columns tell only together.
        network = self._proxy.predict_oof(features_of_fold, cores, _NETWORK, stops_early=False)
        return replace(trial, predictions=self._blend([trial.predictions, network]))

    def _blend(self, members: list[Array]) -> Array:
        """Each fold's weights are fitted on the others."""
        return self._blend_numbers(*members) if self._data.is_number else self._stack(members)

    @cached_property
    def _guesses(self) -> Array:
        """(n_scored, 1): each fold's prediction without any column."""
        data = self._data
        guesses = [data.baseline_of(fold.train) for fold in self._proxy.folds]
        return self._targets.cross_fit.predict(guesses, lambda g, rows: np.tile(g, (len(rows), 1)))

    def _blend_numbers(self, first: Array, second: Array) -> Array:
        """A weighted mean of the two and the guess, from a grid that serves either loss."""
        task, cross_fit = self._data.task, self._targets.cross_fit
        members = np.stack([first, second, self._guesses])
        # (n_choices, 3) and (3, n_rows)
        weights = np.column_stack([_TRUSTS * _SHARES, _TRUSTS * (1 - _SHARES), 1 - _TRUSTS])
        margins = np.stack([task.margins(each, self._targets.truth) for each in members])
        penalties = _EVENNESS * ((weights[:, :2] - 0.5) ** 2).sum(axis=1) / 2

        def fit(rows: Array) -> Array:
            own = weighting.take(self._targets.sample_weight, rows)
            losses = task.summed_losses(weights.astype(np.float32) @ margins[:, rows], 1, own)
            best: Array = weights[(losses + penalties).argmin()]
            return best

        chosen = cross_fit.fit(fit, default=weights[penalties.argmin()])
        return cross_fit.predict(chosen, lambda own, rows: np.tensordot(own, members[:, rows], 1))

    def _stack(self, members: list[Array]) -> Array:
        """A weighted sum of their logarithms."""
        task, truth, cross_fit = self._data.task, self._targets.truth, self._targets.cross_fit
        # (n_members, n_rows, n_classes)
        logs, even = logs_of(np.stack(members)), np.full(len(members), 1 / len(members))
        penalties = np.full(len(members), _EVENNESS)
        own = self._targets.sample_weight
        return stack(task, logs, truth, cross_fit, even, penalties, _BLENDING_CELLS, own)
