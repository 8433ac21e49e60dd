"""What a card says of each bin: its count, rate and weight of evidence.

The count is of rows, and all else is weighted.
"""

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, cross_count, nonzero
from engine.learners.data import TrainingData
from engine.scorecard.card import Bins, Characteristic

# Added to the rows of each class in a bin that lacks one, whose weight would be infinite.
_HALF_A_ROW = 0.5


def shared_bins(data: TrainingData, rows: Array, codes: Array, n_bins: int) -> Array:
    """Which bins enough people share for a model to hold anything about them."""
    return data.people_in(rows).count(codes, np.arange(len(rows)), n_bins)[1]


def characteristic(data: TrainingData, rows: Array, bins: Bins, points: Array) -> Characteristic:
    codes, labels = bins.assign(data.features.matrix[rows, bins.feature]), data.labels[rows]
    largest = np.bincount(codes).argmax()
    codes = np.where(shared_bins(data, rows, codes, bins.n_bins)[codes], codes, largest)
    counts = np.bincount(codes, minlength=bins.n_bins)
    own = data.weights_of(rows)
    sizes = np.where(counts > 0, np.bincount(codes, own, bins.n_bins), np.nan)[:, None]
    if data.is_number:
        rates = np.bincount(codes, weighting.times(labels, own), bins.n_bins)[:, None] / sizes
        evidence = rates - weighting.mean(labels, own)
        value = np.nansum(sizes * (evidence / (weighting.deviation(labels, own) or 1)) ** 2) / len(
            rows
        )
        return Characteristic(bins, points, counts, rates, evidence, float(value))
    hits = cross_count(codes, bins.n_bins, labels, data.n_classes, own)
    if data.n_classes == 2:
        hits = hits[:, [1 if data.positive is None else data.positive]]
    misses = sizes - hits
    added = _HALF_A_ROW * (1 if own is None else own.min()) * (hits * misses == 0)
    of_hits, of_misses = ((each + added) / nonzero(np.nansum(each, 0)) for each in (hits, misses))
    evidence = np.log(of_hits / of_misses)
    value = np.nansum((of_hits - of_misses) * evidence, axis=0).mean()
    sign = -1 if data.n_classes == 2 else 1
    return Characteristic(bins, points, counts, hits / sizes, sign * evidence, float(value))
