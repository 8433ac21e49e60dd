"""Invented populations, and samples of them that are biased in a known way."""

import numpy as np
import pandas as pd
from scipy.special import expit

from engine.base import weighting
from engine.base.settings import Role
from engine.evaluation.scores import ScoredTargets

WEIGHED = {"w": Role.WEIGHT}


def population(rows, seed=0, is_number=False):
    """`y`, and the `truth` that a perfect model would give: its chance of "yes", or its mean."""
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, rows)).round(3)
    colour = random.choice(["red", "green", "blue"], rows)
    signal = 1.2 * a - 0.8 * b + 0.7 * (colour == "red")
    frame = pd.DataFrame({"a": a, "b": b, "colour": colour})
    if is_number:
        truth = 50 + 10 * signal
        return frame.assign(truth=truth, y=(truth + random.normal(0, 10, rows)).round(2))
    truth = expit(signal - 3)
    return frame.assign(truth=truth, y=np.where(random.random(rows) < truth, "yes", "no"))


def biased_sample(rows, seed=0, is_number=False):
    """Rows of "yes", or with a high number, are far likelier to be drawn. `w` undoes that."""
    frame = population(20 * rows, seed, is_number).drop(columns="truth")
    is_high = frame.y > 65 if is_number else frame.y == "yes"
    rates = np.where(is_high, 1, 0.12) * np.where(frame.colour == "blue", 0.5, 1)
    is_drawn = np.random.default_rng([seed, 1]).random(len(frame)) < rates
    return frame.assign(w=1 / rates)[is_drawn][:rows].reset_index(drop=True)


def number_rows(rows=600, seed=0):
    random = np.random.default_rng(seed)
    predicted = random.normal(10, 3, rows)
    return ScoredTargets(random.normal(predicted, 2), np.arange(rows) % 5), predicted[:, None]


def weighted(targets, raw):
    own = weighting.normalised(raw.astype(float))
    return ScoredTargets(targets.truth, targets.folds, None, targets.positive, False, own)
