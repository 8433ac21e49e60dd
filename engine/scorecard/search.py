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
# In log-likelihood, plus a share of all that the card gains: what a column and a cut must add.
_COLUMN_PRICE = 0.25, 0.001
_CUT_PRICE = 0.1, 0.0002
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
    least = max(_COLUMN_PRICE[0], np.log(max(1, len(allowed)) / 15))
    evidence, gain = np.full(len(waiting), np.inf), 0.0
    while waiting and len(model.columns) < max_columns:
        price = least + _COLUMN_PRICE[1] * gain
        best = model.best_addition(waiting, evidence, price)
        if evidence[best] < price:
            break
        gain, evidence = gain + evidence[best], np.delete(evidence, best)
        model.refit(waiting.pop(best))
        if len(model.columns) % _SWEEP_EVERY == 1:
            model.sweep()
    model.sweep()
    terms = []
    for column in model.columns:
        curve = model.refit(column)
        term, values = merge(column, curve, _CUT_PRICE[0] + _CUT_PRICE[1] * gain)
        model.move(column, values)
        # Later columns may have made it needless.
        if curve.evidence > 0:
            terms.append(term)
    return terms


class _AdditiveModel:
    def __init__(self, sample: Sample, monitor: Monitor) -> None:
        self.columns: dict[FineColumn, Array] = {}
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
            evidence[at], is_stale[at] = waiting[at].fit(*derivatives).evidence, False
        return best

    def refit(self, column: FineColumn) -> Curve:
        self._monitor.check()
        current = self.columns.get(column, 0.0)
        curve = column.fit(*self._sample.derivatives(self._raw), current)
        step = self._damping * (curve.values - current)
        self.move(column, current + step.clip(-_LONGEST_STEP, _LONGEST_STEP))
        return curve

    def move(self, column: FineColumn, values: Array) -> None:
        change = values - self.columns.get(column, 0.0)
        self._raw += change.T.astype(np.float32).take(column.codes, axis=1)
        self.columns[column] = values

    def sweep(self) -> None:
        for column in self.columns:
            self.refit(column)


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
