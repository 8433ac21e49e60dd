"""Generated rows whose numbers are predicted by their known means, with errors of many kinds."""

from typing import NamedTuple

import numpy as np

from engine.evaluation.scores import ScoredTargets
from engine.tables.encoding.encoders import Features
from engine.training.conformal import Support
from engine.training.intervals import cross_fitted_bounds, fit_intervals

IN_TIME_ORDER = ("steady", "noisier", "growing", "shifting")
KINDS = ("even", "uneven", "prices", "counts", "zeros", "capped", "groups", *IN_TIME_ORDER)


class Rows(NamedTuple):
    matrix: np.ndarray
    predictions: np.ndarray
    targets: ScoredTargets

    @property
    def truth(self):
        return self.targets.truth


def drawn(kind, rows, seed=0, fresh=3000):
    """Scored rows, and fresh ones: of new groups, or of the next block in time."""
    random, total = np.random.default_rng([seed, rows]), rows + fresh
    matrix = random.standard_normal((total, 6), dtype=np.float32)
    mean, noise = matrix[:, 0].astype(float), random.normal(size=total)
    times = np.append(np.arange(rows) / rows, 1 + np.arange(fresh) / fresh / 4)
    folds = (4 * times).astype(int) if kind in IN_TIME_ORDER else np.arange(total) % 5
    groups = np.append(np.arange(rows) % 20, 20 + np.arange(fresh)) if kind == "groups" else None
    match kind:
        case "even" | "steady":
            truth = mean + noise
        case "uneven":
            truth = mean + noise * np.exp(0.7 * matrix[:, 1])
        case "prices":
            mean, truth = np.exp(mean + 0.32), np.exp(mean + 0.8 * noise)
        case "counts":
            truth = random.poisson(mean := np.exp(0.5 + 0.6 * mean)).astype(float)
        case "zeros":
            chance = 0.06 * np.exp(0.5 * mean)
            mean = 2000 * chance
            truth = (random.random(total) < chance) * random.exponential(2000, total)
        case "capped":
            mean, truth = mean.clip(None, 1), (mean + noise / 2).clip(None, 1)
        case "groups":
            truth = mean + random.normal(size=groups.max() + 1)[groups] + 0.3 * noise
        case "noisier":
            truth = mean + noise * (1 + times)
        case "growing":
            mean = np.exp(0.4 * mean + times)
            truth = mean * np.exp(0.1 + 0.2 * noise)
        case "shifting":
            truth = mean + noise + random.normal(0, 0.7, 5)[folds]
    targets = ScoredTargets(truth, folds, groups, in_time_order=kind in IN_TIME_ORDER)
    parts = np.split(np.arange(total), [rows])
    return tuple(Rows(matrix[part], mean[part], targets.take(part)) for part in parts)


def fitted(scored, allowed=None):
    """The intervals, and the scored rows' own scales and bounds."""
    features, predictions = Features.of(scored.matrix), scored.predictions[:, None]
    allowed = np.arange(scored.matrix.shape[1]) if allowed is None else np.array(allowed)
    support = Support.of(scored.truth)
    ranges, scales = fit_intervals(features, allowed, predictions, scored.targets, support)
    return ranges, scales, cross_fitted_bounds(ranges, predictions, scales, scored.targets)
