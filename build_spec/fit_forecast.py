"""Fit the accuracy forecast on generated and bundled tables, and write its reference file.

Each table is diagnosed and trained on; the truth is that model's accuracy on rows kept back.
Takes about five minutes.
"""

import json
import sys

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.linear_model import RidgeCV

from engine import study
from engine.base.catalogue import SAMPLES
from engine.base.settings import ColumnChoice, MethodName, TargetSpec, TrainSettings
from engine.difficulty import forecast
from engine.difficulty.wording import GLOSSES
from engine.inference.scoring import score_table
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.samples import sample_source
from engine.tables.table import Source

GENERATED_TABLES = 100
TEST_ROWS = 3000
COVERAGE = 0.95


def clusters(random, rows, columns, classes):
    telling = int(random.integers(min(5, columns), min(columns, 20) + 1))
    classes = min(classes, 2**telling // 3)
    return datasets.make_classification(
        rows,
        columns,
        n_informative=telling,
        n_redundant=int(random.integers(columns - telling + 1)),
        n_classes=classes,
        n_clusters_per_class=int(random.integers(1, 4)),
        weights=random.dirichlet([4] * classes).tolist(),
        flip_y=random.choice([0, 0.02, 0.1, 0.3]),
        class_sep=random.uniform(0.5, 2.5),
        random_state=int(random.integers(1 << 30)),
    )


def drawn_from(scores, random):
    scores = (scores - scores.mean(axis=0)) / (scores.std(axis=0) + 1e-9)
    sharpness = np.exp(random.uniform(-1.2, 3.5))
    tilt = random.normal(0, 0.5, scores.shape[1])
    return (sharpness * (scores + tilt) + random.gumbel(size=scores.shape)).argmax(axis=1)


def smooth(random, rows, columns, classes):
    """Correlated columns, and a boundary that is anything from straight to well bent."""
    hidden = random.normal(size=(rows, int(random.integers(2, min(columns, 10) + 1))))
    inputs = hidden @ random.normal(size=(hidden.shape[1], columns))
    inputs += random.normal(0, random.choice([0.05, 0.5]), inputs.shape)
    bent = np.tanh(hidden @ random.normal(0, random.uniform(0.1, 1.5), (hidden.shape[1], 12)))
    return inputs, drawn_from(bent @ random.normal(size=(12, classes)), random)


def rules(random, rows, columns, classes):
    """Effects of a few columns at a time, each above or below a threshold."""
    inputs, scores = random.normal(size=(rows, columns)), np.zeros((rows, classes))
    if random.random() < 0.6:
        inputs = inputs.round().clip(-1, 2)
    for rank in range(1, int(random.integers(4, 30))):
        chosen = random.choice(min(columns, 12), int(random.integers(1, 4)))
        holds = (inputs[:, chosen] > random.normal(-0.3, 0.5, len(chosen))).all(axis=1)
        scores += np.outer(holds, random.normal(size=classes)) / rank**0.5
    return inputs, drawn_from(scores, random)


def tables():
    """Pairs of training and test frames, with the target last."""
    for seed in range(GENERATED_TABLES):
        random = np.random.default_rng(seed)
        rows = int(np.exp(random.uniform(np.log(120), np.log(12_000))))
        columns = int(np.exp(random.uniform(np.log(4), np.log(60))))
        classes = int(random.choice([2, 2, 2, 2, 3, 4, 6, 12]))
        inputs, labels = (clusters, smooth, rules)[seed % 3](
            random, rows + TEST_ROWS, columns, classes
        )
        frame = pd.DataFrame(inputs).add_prefix("x")
        for name in frame.columns[random.random(columns) < random.choice([0, 0, 0.4, 1])]:
            frame[name] = "c" + pd.cut(
                frame[name], int(random.integers(3, 9)), labels=False
            ).astype(str)
        frame["y"] = labels
        yield frame[:rows], frame[rows:]
    for name in SAMPLES:
        for seed in range(2):
            frame = sample_source(name).frame.sample(frac=1, random_state=seed)
            yield frame[: len(frame) * 6 // 10], frame[len(frame) * 6 // 10 :]


def observe():
    for train, test in tables():
        problem = audit(read_table(Source("train", frame=train)), TargetSpec(train.columns[-1]))
        if problem.obstacle:
            continue
        seconds = 0.8 + len(train) * (2 + len(problem.classes)) ** 0.5 / 4000
        settings = TrainSettings(MethodName.ENSEMBLE, seconds, columns=ColumnChoice.ALL)
        model = study.train(problem, settings).model
        truth = score_table(model, Source("test", frame=test)).summary.accuracy
        yield {**study.diagnose(problem).clues, "truth": truth}
        print(".", end="", file=sys.stderr, flush=True)


def fit(observations):
    terms = np.array([forecast.terms(clues) for clues in observations])
    errors = np.array([1 - clues["truth"] for clues in observations])
    # A small table's clues are noisy, and should not pull as hard as a large one's.
    weights = np.array([min(1, clues["rows"] / 1000) for clues in observations])

    def coefficients(kept):
        ridge = RidgeCV(alphas=(0.003, 0.01, 0.03, 0.1, 0.3, 1), fit_intercept=False)
        gains = forecast.logged(errors[kept]) - terms[kept, 0]
        return ridge.fit(terms[kept, 1:], gains, weights[kept]).coef_

    everything = np.arange(len(errors))
    misses, doubts = [], []
    for index, clues in enumerate(observations):
        expected = forecast.expected_error(clues, coefficients(everything != index))
        misses.append(abs(expected - errors[index]))
        doubts.append(forecast.error_scale(expected, clues))
    print(f"\nMean miss, each table left out: {100 * np.mean(misses):.1f} points.")
    return {
        "coefficients": coefficients(everything).round(4).tolist(),
        "reach": round(float(np.quantile(np.divide(misses, doubts), COVERAGE)), 3),
        "measures": {name: [round(clues[name], 3) for clues in observations] for name in GLOSSES},
    }


if __name__ == "__main__":
    forecast.REFERENCE_FILE.write_text(json.dumps(fit(list(observe()))) + "\n", encoding="utf-8")
