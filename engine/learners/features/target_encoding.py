"""Categories' class rates or means (target encoding), cross-fitted: no row sees its own label."""

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, cross_count, nonzero
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Task
from engine.learners.features.transforms import TargetEncoding, combined_codes

INNER_FOLDS = 5
MAX_RATE_CLASSES = 12


def fit_encoding(
    values: Array,
    feature: int,
    n_levels: int,
    labels: Array,
    task: Task,
    groups: Array,
    sample_weight: Array | None = None,
) -> tuple[TargetEncoding, Array]:
    """The transform for new rows, and the cross-fitted encoding of the training rows."""
    levels = np.array([n_levels])
    codes = combined_codes(values[:, None], np.arange(1), levels)
    table, encoded = encode_codes(codes, n_levels + 1, labels, task, groups, sample_weight)
    return TargetEncoding(np.array([feature]), levels, table), encoded


def encode_codes(
    codes: Array, size: int, labels: Array, task: Task, groups: Array, sample_weight: Array | None
) -> tuple[Array, Array]:
    """A table with a row for each code under `size`, and the cross-fitted encoding of `codes`."""
    # Mixed by multiplication, so that the order of the file cannot line up with the folds.
    inner = (groups * 0.6180339887498949 % 1 * INNER_FOLDS).astype(np.int64)
    cells, worth = inner * size + codes, None
    if sample_weight is not None:
        worth = weighting.as_evidence(sample_weight, task.encode(labels))
    if isinstance(task, Regression):
        table, without_fold = _means(cells, size, task.encode(labels)[:, 0], worth)
    else:
        table, without_fold = _rates(cells, size, labels, task.n_outputs, worth)
    return table, without_fold[inner, codes]


def _means(cells: Array, size: int, scores: Array, worth: Array | None) -> tuple[Array, Array]:
    """As `_rates`: each code's mean less the overall one, shrunk as a random effect would be."""
    scores = scores.clip(*np.quantile(scores, [0.005, 0.995]))
    scores = (scores - weighting.mean(scores, worth)) / (weighting.deviation(scores, worth) or 1)
    sizes, sums = (
        np.bincount(cells, weights, INNER_FOLDS * size).reshape(INNER_FOLDS, size, 1)
        for weights in (worth, weighting.times(scores, worth))
    )
    all_sizes, all_sums = sizes.sum(axis=0), sums.sum(axis=0)
    between = (all_sums**2 / nonzero(all_sizes)).sum()
    strength = _strength(between, (all_sizes > 0).sum(), all_sizes.sum())

    def lifts(sizes: Array, sums: Array) -> Array:
        centred = sums - sizes * sums.sum() / max(1, sizes.sum())
        result: Array = (2 * centred / (sizes + strength)).clip(-4, 4).astype(np.float32)
        return result

    return lifts(all_sizes, all_sums), np.stack(
        list(map(lifts, all_sizes - sizes, all_sums - sums))
    )


def _rates(
    cells: Array, size: int, labels: Array, n_classes: int, worth: Array | None
) -> tuple[Array, Array]:
    """From each row's inner fold × `size` + code: a table by code, and one without each fold.

    `worth` is how many rows each counts as, if they are weighted.
    """
    class_sizes = np.bincount(labels, minlength=n_classes)
    encoded = np.array([1]) if n_classes == 2 else np.argsort(-class_sizes)[:MAX_RATE_CLASSES]
    slot = np.full(n_classes, len(encoded))
    slot[encoded] = np.arange(len(encoded))
    counts = cross_count(cells, INNER_FOLDS * size, slot[labels], len(encoded) + 1, worth)
    counts = counts.reshape(INNER_FOLDS, size, -1).astype(np.float32)
    total = counts.sum(axis=0)
    strength = _prior_strength(total)
    return _lifts(total, strength), np.stack([_lifts(total - own, strength) for own in counts])


def _prior(counts: Array) -> Array:
    class_sizes = counts.sum(axis=0) + 0.5
    result: Array = class_sizes / class_sizes.sum()
    return result


def _prior_strength(counts: Array) -> float:
    sizes = counts.sum(axis=1)
    counts, sizes = counts[sizes > 0][:, counts.any(axis=0)], sizes[sizes > 0]
    expected = sizes[:, None] * _prior(counts)
    spread_per_class = ((counts - expected) ** 2 / expected).sum() / max(1, counts.shape[1] - 1)
    return _strength(spread_per_class, len(sizes), sizes.sum())


def _strength(chi_squared: float, n_codes: float, n_rows: float) -> float:
    """How many rows the overall figure is worth: few if categories differ more than by chance."""
    likeness = (chi_squared - n_codes) / max(1, n_rows - n_codes)
    return float(np.clip(1 / max(likeness, 1e-3) - 1, 1, 300))


def _lifts(counts: Array, strength: float) -> Array:
    """Smoothed rates less the overall rate, in deviations, so that an unseen category is 0."""
    prior = _prior(counts)
    sizes = counts.sum(axis=1, keepdims=True)
    lifts = (counts - sizes * prior) / (sizes + strength) / np.sqrt(prior * (1 - prior))
    result: Array = (2 * lifts[:, :-1]).clip(-4, 4).astype(np.float32)
    return result
