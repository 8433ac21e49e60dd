"""Small tables and shortcuts that many tests share."""

import numpy as np
import pandas as pd

from engine.base.arrays import softmax
from engine.base.settings import ReadOptions, TargetSpec
from engine.evaluation.scores import ScoredTargets
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source


def problem_of(frame, target="y", kinds=None, **target_spec):
    table = read_table(Source("frame", frame=frame), ReadOptions(kinds=kinds or {}))
    return audit(table, TargetSpec(target, **target_spec))


def mixed_frame(rows=300, seed=0):
    """Numbers, a category and gaps. `y` follows `a`, `b` and `colour`, with some noise."""
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, rows)).round(3)
    colour = random.choice(["red", "green", "blue"], rows)
    signal = 2 * a - b + 1.5 * (colour == "red") + random.normal(0, 0.4, rows)
    frame = pd.DataFrame({"a": a, "b": b, "noise": noise, "colour": colour})
    frame.loc[random.random(rows) < 0.05, "b"] = np.nan
    return frame.assign(y=np.where(signal > 0.5, "yes", "no"))


def priced_frame(rows=300, seed=0):
    """`y` is a skewed price that follows `a`, `b` and `colour`, and is noisier where it is high."""
    frame = mixed_frame(rows, seed)
    noise = np.random.default_rng([seed, 1]).normal(0, 0.12, rows)
    logs = 0.4 * frame.a - 0.2 * frame.b.fillna(0) + 0.3 * (frame.colour == "red") + noise
    return frame.assign(y=(200_000 * np.exp(logs)).round(-1))


def noise_frame(rows, columns, seed=0, classes=2):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    return frame.assign(y=random.permutation(np.arange(rows) % classes))


def scored_rows(rows=600, classes=2, seed=0, noises=(0,)):
    """Targets, and for each noise a model that knows the true scores but for that noise."""
    random = np.random.default_rng(seed)
    scores = random.normal(0, 1.3, (rows, classes)) - 0.8 * np.arange(classes)
    truth = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    targets = ScoredTargets(truth, np.arange(rows) % 5, None, 1 if classes == 2 else None)
    return targets, *(softmax(scores + random.normal(0, n, scores.shape)) for n in noises)


def contents(table):
    """Names, kinds and values, in a form that compares equal across file formats."""

    def values(column):
        if column.is_coded:
            labels = [*column.labels.to_pylist(), None]
            return [labels[code] for code in column.values]
        return [None if np.isnan(value) else round(float(value), 6) for value in column.values]

    return [(column.name, column.kind.value, values(column)) for column in table.columns]


def topics(holder):
    return {notice.topic for notice in holder.notices}
