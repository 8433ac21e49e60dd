"""How long the figures of a million rows take, and how often the interval of KS holds."""

import time
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import TargetSpec, TrainSettings
from engine.evaluation.estimates import Separation
from engine.evaluation.gains import Ranking
from engine.evaluation.scores import ScoredTargets
from engine.inference.held_out import HeldOut
from engine.inference.scoring import score_table
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.workspace.validation import Figures

ROWS, DRAWS = 1_000_000, 1000
TARGETS = {
    "Two classes": lambda signal: np.where(signal > 2, "yes", "no"),
    "Seven classes": lambda signal: np.array(list("pqrstuv"))[np.digitize(signal, range(-2, 4))],
    "A number": lambda signal: np.exp(signal / 3),
}


def table(n_rows, target, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(n_rows, 10))).add_prefix("x")
    signal = frame.x0 + frame.x1 - frame.x2 + random.normal(size=n_rows)
    return Source("frame", frame=frame.assign(y=target(signal)))


def seconds_for_figures(target):
    """The table has 50,000 rows, which are repeated with their scores made all different."""
    problem = audit(read_table(table(1000, target, 0)), TargetSpec("y"))
    model = study.train(problem, TrainSettings(seconds=1, cores=1)).model
    some = HeldOut.of_scored(score_table(model, table(50_000, target, 1)))
    rows = np.arange(ROWS) % len(some.rows)
    jitter = 1 - 1e-6 * np.random.default_rng(0).random((ROWS, 1))
    predictions = some.predictions[rows] * jitter
    held_out = replace(
        some,
        rows=some.rows[rows],
        targets=some.targets.take(rows),
        predictions=predictions,
        predicted=predictions[:, 0] if model.is_number else some.predicted[rows],
        bounds=some.bounds[rows] if model.is_number else None,
    )
    started = time.process_time()
    Figures.of(held_out, Monitor())
    return time.process_time() - started


def ks_coverage(n_rows, n_positive, gap):
    random, hits = np.random.default_rng(0), np.arange(n_rows) < n_positive
    targets, true = ScoredTargets(hits, np.zeros(n_rows)), 2 * stats.norm.cdf(gap / 2) - 1
    found = (Separation.of(Ranking.of(random.normal(gap * hits)), hits) for _ in range(DRAWS))
    intervals = (each.estimates(targets)["ks"].interval for each in found)
    return np.mean([low <= true <= high for low, high in intervals])


if __name__ == "__main__":
    for name, target in TARGETS.items():
        print(f"{name}: {seconds_for_figures(target):.1f} s of one core for {ROWS:,} rows")
    for sizes in ((200, 20), (2000, 400)):
        shares = ", ".join(f"{ks_coverage(*sizes, gap):.1%}" for gap in (0, 1, 3))
        print(f"KS, {sizes[0]} rows with {sizes[1]} positive; no, some and much signal: {shares}")
