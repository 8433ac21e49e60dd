"""Spending the remaining time near the members that the ensemble leans on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.arrays import Array
from engine.base.model_names import lineage, tuned_name
from engine.ensemble.portfolio import Candidate
from engine.learners.bagging import Member
from engine.learners.base import Settings
from engine.learners.training import Family, LearnerConfig

# Per setting: its bounds, and the deviation of a step in its logarithm.
_SPACE: dict[Family, dict[str, tuple[float, float, float]]] = {
    Family.BOOSTING: {
        "num_leaves": (2, 160, 0.6),
        "min_data_in_leaf": (1, 200, 0.8),
        "feature_fraction": (0.08, 1, 0.4),
        "lambda_l2": (0.01, 100, 1.5),
        "cat_smooth": (1, 100, 0.8),
    },
    Family.NETWORK: {
        "width": (48, 320, 0.3),
        "rate": (0.001, 0.02, 0.4),
        "decay": (0.01, 8, 0.9),
        "gain": (0.2, 4, 0.5),
    },
    Family.FOREST: {"breadth": (0.35, 1, 0.25), "leaf": (1, 30, 0.5)},
    Family.LOGISTIC: {"penalty": (0.3, 3, 0.5)},
    Family.RIDGE: {
        "frequency": (0.3, 6, 0.5),
        "smoothness": (1, 30, 0.8),
        "penalty": (0.2, 8, 0.5),
    },
    Family.LEAST_SQUARES: {"frequency": (0.3, 3, 0.4), "smoothness": (1, 30, 0.8)},
    Family.GAUSSIAN_PROCESS: {},
}
_CHOICES: dict[Family, dict[str, tuple[float, ...]]] = {
    Family.BOOSTING: {"extra_trees": (0, 1), "bagging_fraction": (0.6, 0.8, 1)},
    Family.NETWORK: {"depth": (1, 2, 3, 3), "dropout": (0, 0.1, 0.2, 0.4)},
    Family.RIDGE: {"whiten": (0, 1)},
    Family.GAUSSIAN_PROCESS: {"order": (0, 1)},
}
_WHOLE = {"num_leaves", "min_data_in_leaf", "width", "leaf"}
# A forest or a linear model has little to tune, whatever its weight.
_ROOM = {
    Family.BOOSTING: 1,
    Family.NETWORK: 1.3,
    Family.RIDGE: 0.6,
    Family.LEAST_SQUARES: 0.4,
    Family.GAUSSIAN_PROCESS: 0.4,
    Family.FOREST: 0.3,
    Family.LOGISTIC: 0.05,
}


def varied(config: LearnerConfig, random: np.random.Generator, daring: float) -> Settings:
    """Its settings after a random step, whose size `daring` scales."""
    settings = dict(config.settings)
    for name, (low, high, step) in _SPACE[config.family].items():
        if name in settings and random.random() < 0.7:
            value = max(settings[name], low) * np.exp(random.normal(0, step * daring))
            value = min(high, max(low, value))
            settings[name] = round(value) if name in _WHOLE else float(f"{value:.3g}")
    for name, options in _CHOICES.get(config.family, {}).items():
        if random.random() < 0.3 * daring:
            settings[name] = float(random.choice(options))
    if config.family is Family.BOOSTING:
        # Slower learning is better whenever there is time for it.
        settings["learning_rate"] = max(0.025, round(settings["learning_rate"] * 0.6, 3))
    if "screen" in settings:
        settings["screen"] = max(10, round(settings["screen"] * random.lognormal(-0.3, 1)))
    if "waves" in settings:
        settings["waves"] = 1500
    if "probe" in settings:
        settings["probe"] = 600
    takes_zeros = config.family not in (Family.LEAST_SQUARES, Family.GAUSSIAN_PROCESS)
    if "log" in settings and takes_zeros and random.random() < 0.3:
        settings["log"] = 1 - settings["log"]
    return settings


def _room(config: LearnerConfig) -> float:
    is_linear = config.family is Family.LEAST_SQUARES and "waves" not in config.settings
    return 1e-9 if is_linear else _ROOM[config.family]


class Tuner:
    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._tries: Counter[str] = Counter()

    def propose(self, members: Sequence[Member], weights: Array, seconds: float) -> Candidate:
        """A variation on a member drawn by weight, given the `seconds` of all cores that remain."""
        odds = (weights + 0.1 / len(members)) * [_room(m.config) for m in members]
        parent = members[self._random.choice(len(members), p=odds / odds.sum())]
        config = parent.config
        # A member that was still improving when its time ran out needs time more than changes.
        was_cut_short = parent.rounds_chosen >= min(parent.rounds_run) or config.max_rows
        settings = varied(config, self._random, 0.4 if was_cut_short else 1)
        origin = lineage(config.name)
        self._tries[origin] += 1
        child = replace(
            config,
            name=tuned_name(origin, self._tries[origin]),
            settings=settings,
            max_rounds=200 if config.family is Family.FOREST else config.max_rounds,
            max_rows=None,
        )
        return Candidate(child, min(1, max(0.15, 3 * parent.seconds / seconds)))
