"""The members that share weights, cross columns or solve a Gaussian process, on one fold."""

from dataclasses import replace

import numpy as np

from engine.base.model_names import NAMES
from engine.ensemble.portfolio import Candidate
from engine.evaluation.folds import Fold
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.learners import configs
from engine.learners.base import KEEPS_ROWS
from engine.learners.costs import FoldShape
from engine.learners.features.builder import FeatureBuilder, FeatureSet
from engine.learners.training import Family, LearnerConfig, train_fold
from engine.parallel.threads import one_thread_per_task
from engine.tables.encoding.encoders import Features

CONFIGS = {
    "crosses": lambda shape: configs.crosses("", shape, min_data_in_leaf=2),
    "networks": lambda shape: configs.shared_networks("", shape, width=8, members=3),
    "process": lambda _: configs.gaussian_process("", 0, log=False),
    "smooth process": lambda _: configs.gaussian_process("", 1, log=False),
}


def fold_model(kind, matrix, y, levels=None, keeps_rows=False, rounds=16, **builder):
    """Trained on every row."""
    features = Features.of(matrix.astype(np.float32), levels)
    task = Regression.of(y) if y.dtype.kind == "f" else Classification(int(y.max()) + 1)
    rows, allowed = np.arange(len(y)), np.arange(matrix.shape[1])
    config = CONFIGS[kind](FoldShape.of(len(y), 0, task.n_outputs, features.levels))
    if keeps_rows:
        config = configs.changed(config, **{KEEPS_ROWS: 1})
    with one_thread_per_task():
        found = train_fold(
            config, FeatureBuilder(features, y, task, allowed, **builder), Fold(rows, rows[:0]), y,
            0, out_of_time=lambda *_: False, report=lambda *_: None, rounds=rounds,
        )  # fmt: skip
    return found.at(99).model


def only_members(monkeypatch, *ids):
    """Runs on a number try just these, untuned."""

    def portfolio(shape, *_):
        usual = {
            "linear_model": LearnerConfig(
                "", Family.LEAST_SQUARES, FeatureSet.STRAIGHT, {"penalty": 1}, 2
            ),
            "boosted_trees": configs.boosting("", FeatureSet.CODES, shape, num_leaves=3),
            "boosted_trees_on_crosses": CONFIGS["crosses"](shape),
            "gaussian_process": CONFIGS["process"](shape),
        }
        return [
            Candidate(replace(usual[each], name=NAMES[each], max_rounds=16), 0.4) for each in ids
        ]

    monkeypatch.setattr("engine.ensemble.classifier.number_portfolio", portfolio)
    monkeypatch.setattr("engine.ensemble.planner.PATIENCE", 0)
