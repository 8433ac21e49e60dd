"""Choosing a card's columns and their bins, by forward selection with backfitting."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.scorecard.candidates import Source, fine_bins
from engine.scorecard.curves import Curve, FineColumn
from engine.scorecard.merging import Term, merge
from engine.scorecard.sample import Sample

MAX_CANDIDATES = 60
SCREENED_CELLS, LEAST_SCREENED_ROWS = 3_000_000, 1500
_SCREENING_QUANTILES = np.array([0, 0.25, 0.5, 0.75, 0.95])
# In log-likelihood, plus a share of all that the card gains: what a column must add.
_COLUMN_PRICE = 0.02, 0.001
# Newton's step overshoots where a class is rare.
_LONGEST_STEP = 1.5
_SWEEP_EVERY = 3


def search(
    sample: Sample, sources: Sequence[Source], allowed: Array, max_columns: int, monitor: Monitor
) -> list[Term]:
    directions, model = sample.data.output_directions, _AdditiveModel(sample, monitor)
    waiting = []
    for feature in _screen(sample, allowed, monitor):
        monitor.check()
        values = sample.values(feature)
        waiting.append(FineColumn(fine_bins(sources[feature], values), values, directions[feature]))
    # The more columns there are, the more evidence the luckiest of them has.
    least = max(_COLUMN_PRICE[0], np.log(max(1, len(allowed)) / 25))
    evidence = np.full(len(waiting), np.inf)
    while waiting and len(model.columns) < max_columns:
        price = least + _COLUMN_PRICE[1] * model.gain
        best = model.best_addition(waiting, evidence, price)
        if evidence[best] < price:
            break
        model.gain += evidence[best]
        evidence = np.delete(evidence, best)
        model.refit(waiting.pop(best))
        if len(model.columns) % _SWEEP_EVERY == 1:
            model.sweep()
    model.sweep()
    # Later columns may have made one needless.
    return [term for term, curve in model.sweep() if curve.evidence > 0]


class _AdditiveModel:
    def __init__(self, sample: Sample, monitor: Monitor) -> None:
        self.columns: dict[FineColumn, Array] = {}
        # The evidence with which they joined, summed.
        self.gain = 0.0
        self._sample, self._monitor = sample, monitor
        self._raw = np.repeat(sample.baseline[:, None], len(sample.rows), 1).astype(np.float32)
        # Each of many classes steps as if the others stood still.
        self._damping = 1.0 if sample.n_scores == 1 else 0.7

    def best_addition(self, waiting: list[FineColumn], evidence: Array, price: float) -> int:
        """Evidence mostly falls as a card grows, so only the leading figures are renewed.

        All are, before the best is found to be under the `price`.
        """
        derivatives = self._sample.derivatives(self._raw)
        is_stale = np.ones(len(waiting), dtype=bool)
        while is_stale[best := int(evidence.argmax())] or (
            evidence[best] < price and is_stale.any()
        ):
            self._monitor.check()
            at = best if is_stale[best] else int(is_stale.argmax())
            curve, is_stale[at] = waiting[at].fit(*derivatives), False
            evidence[at] = waiting[at].simplified(curve, self.gain)[1]
        return best

    def refit(self, column: FineColumn) -> tuple[Term, Curve]:
        """The model holds the merged bins, so that other columns can add what merging loses."""
        self._monitor.check()
        current = self.columns.get(column, 0.0)
        curve = column.fit(*self._sample.derivatives(self._raw), current)
        term, values = merge(column, curve, self.gain)
        step = (self._damping * (values - current)).clip(-_LONGEST_STEP, _LONGEST_STEP)
        self._raw += step.T.astype(np.float32).take(column.codes, axis=1)
        self.columns[column] = current + step
        return term, curve

    def sweep(self) -> list[tuple[Term, Curve]]:
        return [self.refit(column) for column in self.columns]


def _screen(sample: Sample, allowed: Array, monitor: Monitor) -> list[int]:
    """Of many features, those with the best single split: at a quantile, or gap from value."""
    if len(allowed) <= MAX_CANDIDATES:
        return list(map(int, allowed))
    limit = max(LEAST_SCREENED_ROWS, SCREENED_CELLS // len(allowed))
    few = Sample.of(sample.data, sample.rows, limit)
    block = sample.data.features.matrix[few.rows]
    block = block if len(allowed) == block.shape[1] else block[:, allowed]
    ranked = np.sort(block[spread(len(block), 200)], axis=0)
    places = np.outer(_SCREENING_QUANTILES, (~np.isnan(ranked)).sum(axis=0)).astype(np.int64)
    centred = few.targets - few.targets.mean(axis=1, keepdims=True)
    terms, gains = np.vstack([centred, np.ones_like(centred[0])]), np.zeros(len(allowed))
    for threshold in (-np.inf, *np.take_along_axis(ranked, places, axis=0)):
        monitor.check()
        *sums, sizes = terms @ (block > threshold).astype(np.float32)
        gains = np.maximum(gains, np.square(sums).sum(0) / (sizes * (1 - sizes / len(block)) + 1))
    return sorted(allowed[np.argsort(-gains, kind="stable")[:MAX_CANDIDATES]].tolist())
