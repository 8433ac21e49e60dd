"""Fit the forecast's range on generated and bundled tables, and write its reference file.

Each table is diagnosed and trained on; the truth is that model's scores on rows kept back.
The argument `classes` or `numbers` refits that part alone. Each takes about five minutes.
"""

import json
import sys

import numpy as np
import pandas as pd
from sklearn import datasets

from engine import study
from engine.base.catalogue import SAMPLES
from engine.base.progress import Monitor
from engine.base.settings import (
    ColumnChoice,
    MethodName,
    Metric,
    TargetSpec,
    TaskKind,
    TrainSettings,
)
from engine.difficulty import forecast
from engine.difficulty.learning_curve import LearningCurve, error_of
from engine.difficulty.measures import measure
from engine.difficulty.quick_models import predict_quickly
from engine.difficulty.space import Space
from engine.difficulty.wording import GLOSSES
from engine.evaluation.scores import ScoredTargets
from engine.inference.scoring import matched, score_table
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.problem import audit
from engine.tables.encoding.encoders import encode
from engine.tables.reading.reader import read_table
from engine.tables.samples import sample_source
from engine.tables.table import Source

GENERATED_TABLES = 100
NUMERIC_TABLES = 36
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


def smooth(random, rows, columns, outputs):
    """Correlated columns, and scores that are anything from straight to well bent."""
    hidden = random.normal(size=(rows, int(random.integers(2, min(columns, 10) + 1))))
    inputs = hidden @ random.normal(size=(hidden.shape[1], columns))
    inputs += random.normal(0, random.choice([0.05, 0.5]), inputs.shape)
    bent = np.tanh(hidden @ random.normal(0, random.uniform(0.1, 1.5), (hidden.shape[1], 12)))
    return inputs, bent @ random.normal(size=(12, outputs))


def rules(random, rows, columns, outputs):
    """Effects of a few columns at a time, each above or below a threshold."""
    inputs, scores = random.normal(size=(rows, columns)), np.zeros((rows, outputs))
    if random.random() < 0.6:
        inputs = inputs.round().clip(-1, 2)
    for rank in range(1, int(random.integers(4, 30))):
        chosen = random.choice(min(columns, 12), int(random.integers(1, 4)))
        holds = (inputs[:, chosen] > random.normal(-0.3, 0.5, len(chosen))).all(axis=1)
        scores += np.outer(holds, random.normal(size=outputs)) / rank**0.5
    return inputs, scores


def waves(random, rows, columns, outputs):
    """A smooth surface over a few independent columns, as a simulation gives."""
    inputs, telling = random.uniform(-1, 1, (rows, columns)), min(columns, random.integers(2, 8))
    angles = inputs[:, :telling] @ random.normal(0, random.uniform(0.4, 1.2), (telling, 6))
    return inputs, np.sin(angles + random.uniform(0, 6, 6)) @ random.normal(size=(6, outputs))


def number_from(scores, random):
    """A measurement, a price, a count or an amount that is mostly zero."""
    scores = (scores - scores.mean()) / (scores.std() + 1e-9)
    noise = np.exp(random.uniform(np.log(0.03), np.log(2.5)))
    noisy = (scores + random.normal(0, noise, len(scores))) / np.hypot(1, noise)
    price, count = np.exp(0.6 * noisy), random.poisson(np.exp(2.5 + 0.7 * noisy))
    return (noisy, noisy, price, count, np.expm1(noisy.clip(0.3) - 0.3))[random.integers(5)]


def frame_of(inputs, target, random):
    """With some of the columns as categories, and the target last."""
    frame = pd.DataFrame(inputs).add_prefix("x")
    for name in frame.columns[random.random(inputs.shape[1]) < random.choice([0, 0, 0.4, 1])]:
        frame[name] = "c" + pd.cut(frame[name], int(random.integers(3, 9)), labels=False).astype(
            str
        )
    return frame.assign(y=target)


def tables():
    """Pairs of training and test frames, with the target last."""
    for seed in range(GENERATED_TABLES):
        random = np.random.default_rng(seed)
        rows = int(np.exp(random.uniform(np.log(120), np.log(12_000))))
        columns = int(np.exp(random.uniform(np.log(4), np.log(60))))
        classes = int(random.choice([2, 2, 2, 2, 3, 4, 6, 12]))
        family = (clusters, smooth, rules)[seed % 3]
        inputs, made = family(random, rows + TEST_ROWS, columns, classes)
        frame = frame_of(inputs, made if family is clusters else drawn_from(made, random), random)
        yield frame[:rows], frame[rows:]
    for name in (name for name in SAMPLES if name != "homes"):
        for seed in range(2):
            frame = sample_source(name).frame.sample(frac=1, random_state=seed)
            yield frame[: len(frame) * 6 // 10], frame[len(frame) * 6 // 10 :]


def numeric_tables():
    """As `tables`, each with the aim of its run."""
    for seed in range(NUMERIC_TABLES):
        random = np.random.default_rng([seed, 1])
        rows = int(np.exp(random.uniform(np.log(150), np.log(8000))))
        columns = int(np.exp(random.uniform(np.log(4), np.log(30))))
        inputs, scores = (waves, smooth, rules)[seed % 3](random, rows + TEST_ROWS, columns, 1)
        frame = frame_of(inputs, number_from(scores[:, 0], random), random)
        yield frame[:rows], frame[rows:], Metric.MAE if seed % 4 == 3 else Metric.RMSE


def trained_errors(problem, test):
    """By metric, the error of a trained ensemble on the test rows."""
    seconds = 0.8 + len(problem.rows) * (2 + len(problem.classes)) ** 0.5 / 4000
    settings = TrainSettings(
        MethodName.ENSEMBLE, seconds, metric=Metric.LOG_LOSS, columns=ColumnChoice.ALL
    )
    scored = score_table(study.train(problem, settings).model, Source("test", frame=test))
    labels = problem.labelling.labels(scored.table.column(problem.target.name))
    known = np.flatnonzero(labels >= 0)
    targets = ScoredTargets(labels[known], known % 5, None, problem.labelling.positive)
    metrics = [metric for metric in Metric if metric.task is TaskKind.CLASSES]
    return {metric: error_of(metric, scored.probabilities[known], targets)[0] for metric in metrics}


def observe():
    """For each table, its quick predictions, its measures and its trained errors."""
    for train, test in tables():
        problem = audit(read_table(Source("train", frame=train)), TargetSpec(train.columns[-1]))
        if problem.obstacle or problem.is_number:
            continue
        with one_thread_per_task():
            _, data = study.prepare(problem)
            quick = predict_quickly(data, Monitor(), None)
            found = measure(Space.of(data, quick.rows, data.every_feature), Monitor())
        yield quick, found.measures, trained_errors(problem, test)
        print(".", end="", file=sys.stderr, flush=True)


def observe_numbers():
    """For each table, the quick models' headroom and a trained ensemble's test error."""
    for train, test, aim in numeric_tables():
        table = read_table(Source("train", frame=train))
        problem = audit(table, TargetSpec("y", task=TaskKind.NUMBER))
        with one_thread_per_task():
            encoders, data = study.prepare(problem, metric=aim)
            quick = predict_quickly(data, Monitor(), None)
        settings = TrainSettings(
            MethodName.ENSEMBLE, 4 + len(train) / 1000, metric=aim, columns=ColumnChoice.ALL
        )
        model = study.train(problem, settings, encoders=encoders).model
        unseen = read_table(Source("test", frame=test), None, None, model.expected)
        matrix = encode(encoders, matched(model, unseen), np.arange(len(test))).matrix
        targets = ScoredTargets(test.y.to_numpy(float), np.zeros(len(test)))
        error, _ = error_of(aim, model.predictor.predict(matrix), targets)
        yield forecast.headroom(LearningCurve.of(quick, aim), data, quick), error
        print(".", end="", file=sys.stderr, flush=True)


def reach_of(misses):
    """Towards a lower error, then towards a higher one."""
    return (
        (np.quantile(misses, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2]) * [-1, 1]).round(3).tolist()
    )


def fit_numbers():
    """The gain is in units of the headroom's `room`, and the reach in those of its `scale`."""
    rooms, scales, gains = np.transpose(
        [(h.room, h.scale, np.log(h.error / error)) for h, error in observe_numbers() if h.scale]
    )
    gain = np.sum(gains * rooms / scales**2) / np.sum((rooms / scales) ** 2)
    return {"numbers": {"gain": round(gain, 3), "reach": reach_of((gain * rooms - gains) / scales)}}


def fit_classes():
    """The reach is in units of `error_scale`."""
    observations, misses = list(observe()), []
    for quick, _, errors in observations:
        for metric, error in errors.items():
            curve = LearningCurve.of(quick, metric)
            misses.append(
                (error - curve.error_at(1)) / forecast.error_scale(curve, quick.targets.truth)
            )
    return {
        "reach": reach_of(misses),
        "measures": {
            name: [round(measures[name].value, 3) for _, measures, _ in observations]
            for name in GLOSSES
        },
    }


if __name__ == "__main__":
    parts, fitted = {"classes": fit_classes, "numbers": fit_numbers}, dict(forecast.reference())
    for part in sys.argv[1:] or parts:
        fitted |= parts[part]()
    forecast.REFERENCE_FILE.write_text(json.dumps(fitted) + "\n", encoding="utf-8")
