"""Gradient-boosted trees, by LightGBM."""

import math
import re
import threading
from collections.abc import Callable
from typing import Any

import lightgbm
import numpy as np

from engine.base.arrays import Array, spread
from engine.learners.base import KEEPS_ROWS, FoldData, Predictor, Settings
from engine.learners.predictors.boosted_trees import BoostedTrees

_TREE, _END = "\nTree={}\n", "\nend of trees\n"  # not translated: LightGBM's format
_BINNED_AT_ONCE = 4_000_000
_SAMPLED_ROWS = 30_000
_THREAD = threading.local()
_NOT_LIGHTGBMS = "screen", "log", "pairs", KEEPS_ROWS
_WHOLE = {"num_leaves", "min_data_in_leaf", "max_bin", "max_depth", "min_data_per_group"}
_ROUNDED_L1: dict[str, Any] = {"objective": "fair", "fair_c": 0.05}


def _first_trees(text: str, count: int) -> str:
    """Truncating the text is far quicker than having LightGBM write it for each checkpoint."""
    start, end = text.index(_TREE.format(0)), text.find(_TREE.format(count))
    header = re.sub(r"tree_sizes=.*\n", "", text[:start])
    return header + text[start : end if end >= 0 else text.index(_END)] + _END


def _monotone(directions: Array, objective: str) -> dict[str, Any]:
    # Only the basic method bounds each leaf once and for all; the advanced one is known to slip.
    parameters = {
        "monotone_constraints": directions.tolist(),
        "monotone_constraints_method": "basic",
    }
    # LightGBM refuses to constrain "l1", whose leaves it replaces by medians afterwards.
    return parameters | (_ROUNDED_L1 if objective == "l1" else {})


def _silence() -> None:
    """LightGBM's log level belongs to a thread, and its warnings would spoil `--json`.

    Making any dataset sets the level. Reading rows in batches, or going on from a pause, does not.
    """
    if not hasattr(_THREAD, "is_silent"):
        lightgbm.Dataset(np.eye(2), params={"verbosity": -1}).construct()
        _THREAD.is_silent = True


class _InBatches(lightgbm.Sequence):
    """LightGBM takes seconds to bin a million rows, and in one call it cannot be stopped."""

    batch_size = 16_384

    def __init__(self, fold_data: FoldData) -> None:
        self._fold_data, source = fold_data, fold_data.source
        self._sample = source[
            spread(len(source), _SAMPLED_ROWS) if fold_data.is_lazy else slice(None)
        ]

    def __len__(self) -> int:
        return len(self._fold_data.labels)

    def __getitem__(self, rows: Any) -> Array:
        if not isinstance(rows, slice):
            # Single rows only set the bins, so a neighbour will do. They must be doubles.
            near: Array = self._sample[int(rows) * len(self._sample) // len(self)]
            return near.astype(np.float64)
        self._fold_data.check()
        return self._fold_data.source[rows]


class BoostingLearner:
    first_checkpoint = 8

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        _silence()
        parameters: dict[str, Any] = {
            **fold_data.task.lightgbm_objective,
            "num_class": fold_data.task.n_free_outputs,
            "metric": "none",
            "verbosity": -1,
            "num_threads": 1,
            "seed": fold_data.seed,
            # Left to itself LightGBM times both layouts, and the clock would shape the model.
            # By rows takes a second copy of the bins, and on many rows is no quicker.
            "force_col_wise" if fold_data.is_lazy else "force_row_wise": True,
            "deterministic": True,
            "bin_construct_sample_cnt": 10_000,
            "feature_pre_filter": False,
            "min_data_in_bin": 1 if len(fold_data.labels) < 500 else 3,
            "max_delta_step": 4,
            **{name: int(value) if name in _WHOLE else value for name, value in settings.items()},
        }
        parameters["extra_trees"] = bool(settings.get("extra_trees"))
        for name in _NOT_LIGHTGBMS:
            parameters.pop(name, None)
        if fold_data.directions is not None:
            parameters |= _monotone(fold_data.directions, parameters["objective"])
        if parameters.pop("goss", 0):
            parameters["data_sample_strategy"] = "goss"
        elif settings.get("bagging_fraction", 1) < 1 and len(fold_data.labels) >= 20:
            parameters["bagging_freq"] = 1
        shared: dict[str, Any] = {
            "categorical_feature": list(fold_data.categorical),
            "params": parameters,
        }
        is_large = math.prod(fold_data.source.shape) > _BINNED_AT_ONCE
        inputs = _InBatches(fold_data) if is_large else fold_data.inputs
        labels = fold_data.task.lightgbm_labels(fold_data.labels)
        train = lightgbm.Dataset(inputs, labels, weight=fold_data.sample_weight, **shared)
        self._booster = lightgbm.Booster(parameters, train)
        self._task = fold_data.task
        if len(fold_data.test_inputs):
            unlabelled = np.zeros(len(fold_data.test_inputs))
            valid = lightgbm.Dataset(fold_data.test_inputs, unlabelled, reference=train, **shared)
            self._booster.add_valid(valid, "held_out")
        self._rounds, self._text = 0, ""

    def advance(self) -> bool:
        _silence()
        # A round may find no split by chance, among the rows and columns that it drew.
        self._booster.update()
        self._rounds, self._text = self._rounds + 1, ""
        return self._rounds < 20 or self._booster.current_iteration() > self._rounds // 4

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        seen = [np.empty((0, self._task.n_outputs), dtype=np.float32)]

        def capture(outputs: Array, _: object) -> tuple[str, float, bool]:
            seen.append(self._task.from_lightgbm(outputs.reshape(len(outputs), -1)))
            return "", 0.0, False

        self._booster.eval_valid(capture)
        count = self._booster.current_iteration() * self._task.n_free_outputs
        return seen[-1], lambda: BoostedTrees(self._text_of(count), self._task.link)

    def _text_of(self, count: int) -> str:
        self._text = self._text or self._booster.model_to_string()
        return _first_trees(self._text, count)
