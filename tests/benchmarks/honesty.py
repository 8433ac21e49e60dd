"""Shown scores when there is nothing to learn, and what early stopping on the scored fold adds."""

import numpy as np
import pandas as pd
import suite

from engine import study
from engine.base.settings import TrainSettings
from engine.learners.bagging import bag_folds
from engine.learners.configs import boosting
from engine.learners.costs import FoldShape
from engine.learners.features.builder import FeatureSet
from engine.learners.training import train_fold

DRAWS = 20


def shuffled(rows, columns, copies, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    return suite.problem_of(pd.concat([frame.assign(y=random.permutation(rows) % 2)] * copies))


def early_stopping_gain(rows, seed):
    """Log loss at the round that the other folds choose, less that at each fold's own best."""
    _, data = study.prepare(shuffled(rows, 10, 1, seed))
    config = boosting(
        "", FeatureSet.CODES, FoldShape.of(rows, 0, 2, data.features.levels), learning_rate=0.03
    )
    feature_builder = data.feature_builder(data.every_feature)
    quiet = {"out_of_time": lambda *_: False, "report": lambda *_: None}
    results = [
        train_fold(config, feature_builder, fold, data.labels, number, **quiet)
        for number, fold in enumerate(data.plan.folds)
    ]
    honest = data.assess(bag_folds(config, results, data.plan).oof_predictions).log_loss
    return honest - np.mean([min(result.losses) for result in results])


if __name__ == "__main__":
    rows = []
    for name, shape in (
        ("100 × 2,000", (100, 2000, 1)),
        ("200 × 10", (200, 10, 1)),
        ("200 × 10, each row five times", (200, 10, 5)),
    ):
        scores = [
            study.train(shuffled(*shape, seed), TrainSettings(seconds=1.5)).scores
            for seed in range(DRAWS)
        ]
        rows.append(
            (
                name,
                f"{np.mean([s.accuracy for s in scores]):.1%}",
                f"{np.mean([s.log_loss for s in scores]):.3f}",
            )
        )
    suite.print_table(("Shuffled labels", "Shown accuracy", "Shown log loss"), rows)
    gains = [
        (f"{n:,}", f"{np.mean([early_stopping_gain(n, seed) for seed in range(DRAWS)]):.4f}")
        for n in (100, 1000, 10_000)
    ]
    suite.print_table(("Rows", "Flattery in log loss"), gains)
