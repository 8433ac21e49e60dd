"""How often Predict warns of a file labelled with numbers: unchanged, and changed in known ways."""

import numpy as np
import suite
from lightgbm import LGBMRegressor
from sklearn.model_selection import cross_val_predict

from engine.base.settings import Metric
from engine.evaluation.expectation import LeadScore, expect_numbers
from engine.evaluation.scores import ScoredTargets
from engine.inference.error_tally import ErrorTally
from engine.inference.number_judgement import judge_numbers

DRAWS = 100
MOST_ROWS = 20_000
# The most rows in the file, and how its labels change, given them and their predictions.
FILES = {
    "20 rows": (20, lambda labels, predicted: labels),
    "200 rows": (200, lambda labels, predicted: labels),
    "Half the table": (MOST_ROWS, lambda labels, predicted: labels),
    "Errors × 1.5": (MOST_ROWS, lambda labels, predicted: predicted + 1.5 * (labels - predicted)),
    "Labels × 1.2": (MOST_ROWS, lambda labels, predicted: 1.2 * labels),
}


def warns(predicted, labels, random, most_rows, change):
    """Half the rows stand for the held-out ones, and the file is drawn from the others."""
    held_out, new = np.array_split(random.permutation(len(labels)), 2)
    new = new[:most_rows]
    targets = ScoredTargets(labels[held_out], np.arange(len(held_out)) % 5)
    lead = LeadScore(Metric.RMSE, 1, (1, 1))
    expectation = expect_numbers(predicted[held_out, None], targets, lead)
    offsets = np.quantile((labels - predicted)[held_out], [0.05, 0.95])
    tally, bounds = ErrorTally(expectation.cap), predicted[new, None] + offsets
    tally.add(predicted[new], bounds, change(labels[new], predicted[new]), new)
    found = judge_numbers(expectation, 0.9, tally, None)
    return any(
        (found.errors_larger, found.is_biased, found.ranges_too_narrow, found.may_be_training_rows)
    )


def shares_warned(path):
    frame = suite.load(path, numeric=True)
    frame = frame.sample(min(len(frame), MOST_ROWS), random_state=0)
    inputs = frame.iloc[:, :-1].select_dtypes("number").to_numpy(dtype=float)
    labels, random = frame.iloc[:, -1].to_numpy(), np.random.default_rng(0)
    trees = LGBMRegressor(n_estimators=40, learning_rate=0.15, n_jobs=1, verbose=-1)
    predicted = cross_val_predict(trees, inputs, labels, cv=3)
    return [
        np.mean([warns(predicted, labels, random, *file) for _ in range(DRAWS)])
        for file in FILES.values()
    ]


if __name__ == "__main__":
    given, _ = suite.arguments(__doc__, ["all"])
    shares = {name: shares_warned(path) for name, path in suite.numeric_paths(given.data).items()}
    shares["Mean"] = np.mean(list(shares.values()), axis=0)
    rows = [(name, *(f"{share:.1%}" for share in own)) for name, own in shares.items()]
    suite.print_table(("Files with a warning", *FILES), rows)
