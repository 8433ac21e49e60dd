"""Rows whose true chances are known, so that a campaign's true profit is too."""

import numpy as np
from scipy.special import expit

from engine.evaluation.profit import ProfitCurve
from engine.evaluation.scores import ScoredTargets


def customers(random, n_rows, level=-2.0, signal=1.2, bias=0.0, group_size=1, drift=0.0):
    """Probabilities whose log-odds are off by `bias`, their targets, and the true chances.

    The rows of a group are copies. With `drift`, each fold is a period with a level of its own.
    """
    groups = np.arange(n_rows) // group_size
    seen, luck = random.normal(size=n_rows)[groups], random.random(n_rows)[groups]
    folds = groups % 5
    chances = expit(level + signal * seen + drift * random.normal(size=5)[folds])
    scores = expit(level + bias + (signal or 0.3) * seen)
    targets = ScoredTargets(
        (luck < chances).astype(int), folds, groups if group_size > 1 else None, 1, drift > 0
    )
    return np.column_stack([1 - scores, scores]), targets, chances


def curve_of(predictions, targets, campaign, label=1):
    size = campaign.list_size or len(predictions)
    return ProfitCurve(predictions, targets, campaign, label, size)


def true_profits(scores, means, campaign, list_size):
    """Of each count from 0 to `list_size`, from a large sample's true mean outcomes."""
    gains = means[np.argsort(-scores)] * campaign.hit_value - campaign.action_cost
    running = np.append(0, np.cumsum(gains)) * list_size / len(gains)
    return np.interp(np.arange(list_size + 1), np.linspace(0, list_size, len(running)), running)
