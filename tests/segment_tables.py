"""Held-out rows with chosen predictions: of models that are equally good everywhere, or are not."""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from engine.base.arrays import softmax
from engine.base.settings import Kind, Metric, ReadOptions, TaskKind
from engine.evaluation.scores import ScoredTargets
from engine.inference.held_out import HeldOut, Origin
from engine.tables.audit.target import Labelling
from engine.tables.column import Column, Format
from engine.tables.table import Source, Table
from engine.training.model import Model


def column_of(name, values):
    values = np.asarray(values)
    if values.dtype.kind == "M":
        days = np.where(np.isnat(values), np.nan, values.astype("datetime64[D]").astype(float))
        return Column(name, Format(Kind.DATE), None, days)
    if values.dtype.kind in "fi":
        return Column(name, Format(Kind.NUMBER), None, values.astype(float))
    codes, labels = pd.factorize(values)
    labels = pa.array(labels.tolist(), pa.string())
    return Column(name, Format(Kind.CATEGORY), None, codes, labels, labels)


def held_out_of(columns, truth, outputs, groups=None, inputs=None):
    """`outputs` are numbers, chances of "yes", or (n_rows, n_classes). A range is ±1."""
    is_number, n_rows = truth.dtype.kind == "f", len(truth)
    if is_number:
        labelling = Labelling("y", (), task=TaskKind.NUMBER)
        predicted, outputs = outputs, outputs[:, None]
    elif outputs.ndim == 1:
        labelling = Labelling("y", ("no", "yes"), positive=1)
        predicted, outputs = (outputs > 0.5).astype(int), np.column_stack([1 - outputs, outputs])
    else:
        labelling = Labelling("y", tuple("abcdefghij"[: outputs.shape[1]]))
        predicted = outputs.argmax(axis=1)
    made = tuple(column_of(*each) for each in {**columns, "y": truth.astype(float)}.items())
    table, used = Table(Source("t"), made, ReadOptions(), (), {}, ()), tuple(inputs or columns)
    return HeldOut(
        Origin.FILE,
        Model("linear", tuple(table.names), (), labelling, Format(Kind.NUMBER), (), used, None),
        Metric.RMSE if is_number else Metric.AUC,
        table,
        np.arange(n_rows),
        ScoredTargets(truth.astype(float if is_number else int), None, groups, labelling.positive),
        outputs,
        predicted,
        outputs + np.array([-1, 1]) if is_number else None,
    )


def inputs_of(random, n_rows, n_numbers=6):
    columns = {f"x{at}": random.normal(size=n_rows) for at in range(n_numbers)}
    columns["region"] = np.array(list("ABCDEFGHIJ"))[random.integers(10, size=n_rows)]
    columns["channel"] = np.array(["web", "shop", "phone"])[random.integers(3, size=n_rows)]
    return columns


def signal_of(columns):
    """It has a variance of about 1."""
    return 0.7 * columns["x0"] + 0.5 * columns["x1"] + 0.5 * columns["x2"]


def two_classes(random, log_odds, hidden=0):
    """Labels, and the chances of a model that knows all but the `hidden` log-odds."""
    return random.random(len(log_odds)) < expit(log_odds + hidden), expit(log_odds)


def four_classes(random, columns, strength=2.0):
    scores = np.column_stack([columns[f"x{at}"] for at in range(4)]) * np.c_[strength]
    return (scores + random.gumbel(size=scores.shape)).argmax(axis=1), softmax(scores)


def prices(random, signal, noise=0.25):
    """Values whose noise grows with their size, and their true means."""
    means = 1000 * np.exp(0.6 * signal)
    return means * np.exp(random.normal(-np.square(noise) / 2, noise, len(signal))), means


def _skewed(random, columns, signal):
    return two_classes(random, np.exp(columns["x0"]) - 4)


def _heavy_tail(random, columns, signal):
    return signal + random.standard_t(1.5, len(signal)), signal


def _claims(random, columns, signal):
    means, n_rows = 100 * np.exp(0.4 * signal), len(signal)
    return means * (random.random(n_rows) < 0.1) * random.gamma(0.7, 10 / 0.7, n_rows), means


def _too_sure(random, columns, signal):
    return two_classes(random, 3 * signal, -1.8 * signal - 1)


# Each takes a generator, the columns and their signal, and gives the truth and the outputs.
EVEN = {
    "Noise": lambda r, c, s: two_classes(r, 0.3 * s, -0.3 * s),
    "Two classes": lambda r, c, s: two_classes(r, 2 * s),
    "A class of 3%": lambda r, c, s: two_classes(r, 1.3 * s - 4.3),
    "One strong predictor": lambda r, c, s: two_classes(r, 3 * c["x0"]),
    "One skewed predictor": _skewed,
    "A higher base rate": lambda r, c, s: two_classes(r, 1.5 * s - 3 + 3 * (c["region"] == "C")),
    "Too sure everywhere": _too_sure,
    "Four classes": lambda r, c, s: four_classes(r, c),
    "A number: noise": lambda r, c, s: (r.normal(size=len(s)), 0.1 * s),
    "Prices": lambda r, c, s: prices(r, s),
    "Prices, one dear region": lambda r, c, s: prices(r, s + 4 * (c["region"] == "C")),
    "A heavy tail": _heavy_tail,
    "Nine in ten zero": _claims,
}


def even_table(name, seed, n_rows, n_numbers=6):
    random = np.random.default_rng(seed)
    columns = inputs_of(random, n_rows, n_numbers)
    return held_out_of(columns, *EVEN[name](random, columns, signal_of(columns)))


def grouped_table(seed, n_rows, is_number, size=20):
    """The rows of a group share all but one column, and a large effect that the model lacks."""
    random = np.random.default_rng(seed)
    groups = random.integers(n_rows // size, size=n_rows)
    columns = {name: own[groups] for name, own in inputs_of(random, n_rows // size).items()}
    columns["x2"] = random.normal(size=n_rows)
    signal, hidden = signal_of(columns), random.normal(size=n_rows // size)[groups]
    if is_number:
        return held_out_of(columns, signal + hidden + random.normal(0, 0.3, n_rows), signal, groups)
    return held_out_of(
        columns, *two_classes(random, 1.5 * signal, 1.5 * signal + 3 * hidden), groups
    )


# As above, given also which rows are weak. "Unseen": the model's outputs do not show the weakness.
WEAK = {
    "Random labels, unseen": lambda r, c, s, w: two_classes(r, 2 * s, -2 * s * w),
    "Random labels, seen": lambda r, c, s, w: two_classes(r, np.where(w, 0.1, 2) * s, -0.1 * s * w),
    "Random labels, a class of 10%": lambda r, c, s, w: two_classes(
        r, 2 * s - 3.4, (1.2 - 2 * s) * w
    ),
    "Log-odds off by 1.5": lambda r, c, s, w: two_classes(r, 2 * s - 1, 1.5 * w),
    "Four classes, random labels": lambda r, c, s, w: four_classes(r, c, np.where(w, 0.01, 2)),
    "Prices, 2.5 times the noise": lambda r, c, s, w: prices(r, s, np.where(w, 0.625, 0.25)),
    "Prices, a third too low": lambda r, c, s, w: prices(r, s) * np.array([1 + w / 2, 1 + 0 * w]),
    "A number, unpredictable": lambda r, c, s, w: (
        s * ~w + r.normal(0, np.where(w, 1.1, 0.4)),
        s * ~w,
    ),
}
SHAPES = {
    "5%: a tail": lambda c: c["x4"] > 1.645,
    "10%: a category": lambda c: c["region"] == "C",
    "10%: a pair": lambda c: (c["channel"] == "web") & (c["x4"] > 0.5),
    "20%: a band of an input": lambda c: (c["x1"] > 0) & (c["x1"] < 0.52),
}


def weak_table(name, shape, seed, n_rows, n_numbers=6):
    """With the flags of the weak rows."""
    random = np.random.default_rng(seed)
    columns = inputs_of(random, n_rows, n_numbers)
    is_weak = SHAPES[shape](columns)
    return held_out_of(columns, *WEAK[name](random, columns, signal_of(columns), is_weak)), is_weak


def overlap(found, is_weak):
    """Jaccard's index."""
    shared = is_weak[found.positions].sum()
    return shared / (is_weak.sum() + len(found.positions) - shared)
