"""Shown scores against the truth: with nothing to learn, and with related rows."""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import suite

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import TargetSpec, TaskKind, TrainSettings
from engine.evaluation.scorers import SCORERS
from engine.inference.scoring import score_table
from engine.learners.bagging import bag_folds
from engine.learners.configs import boosting
from engine.learners.costs import FoldShape
from engine.learners.features.builder import FeatureSet
from engine.learners.training import train_fold
from engine.tables.audit.problem import audit
from engine.tables.audit.relatives.finder import find_relatives
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

sys.path.append(str(Path(__file__).parents[1]))
from related_rows import KINDS, subjects
from simulation import simulated_machine

DRAWS, NUMBER_DRAWS = 20, 12
RELATED_DRAWS, FRESH_SUBJECTS = 12, 4000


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


def print_shuffled(_):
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


def shuffled_number(rows, columns, copies, draw, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    frame = pd.concat([frame.assign(y=draw(random, rows))] * copies)
    return audit(read_table(Source("table", frame=frame)), TargetSpec("y", task=TaskKind.NUMBER))


def print_shuffled_numbers(_):
    rows = []
    for name, shape, draw in (
        ("100 × 2,000, normal", (100, 2000, 1), lambda r, n: r.normal(size=n)),
        ("200 × 10, normal", (200, 10, 1), lambda r, n: r.normal(size=n)),
        ("200 × 10, each row five times", (200, 10, 5), lambda r, n: r.normal(size=n)),
        ("200 × 10, skewed", (200, 10, 1), lambda r, n: r.lognormal(10, 1.5, n)),
        (
            "1,000 × 10, mostly zero",
            (1000, 10, 1),
            lambda r, n: r.gamma(1, 900, n) * (r.random(n) < 0.1),
        ),
    ):
        results = [
            study.train(shuffled_number(*shape, draw, seed), TrainSettings(seconds=1))
            for seed in range(NUMBER_DRAWS)
        ]
        shown = np.array([result.number_scores.r2 for result in results])
        mean = f"{shown.mean():.4f} ± {shown.std(ddof=1) / np.sqrt(len(shown)):.4f}"
        claims = sum(result.leaderboard_row.beats_guessing for result in results)
        rows.append((name, mean, f"{shown.max():.4f}", f"{claims} of {len(results)}"))
    suite.print_table(("Shuffled number", "Shown R²", "Highest", "Said to beat guessing"), rows)


def shown_and_fresh(kind, seed, finds_relatives=True):
    """In the lead measure: the shown score, its interval, and the score on new subjects."""
    table = read_table(Source("table", frame=subjects(seed, **kind)[0]))
    problem = audit(table, TargetSpec("y", finds_relatives=finds_relatives))
    with simulated_machine():
        result = study.train(problem, TrainSettings(seconds=2))
    frame, _ = subjects(seed + 100, **kind | {"count": FRESH_SUBJECTS, "size": 1})
    model, scores = result.model, result.scores
    probabilities = score_table(model, Source("fresh", frame=frame.drop(columns="y"))).probabilities
    labels = np.array([model.classes.index(name) for name in frame.y])
    predicted = (probabilities * model.class_weights).argmax(axis=1)
    fresh = SCORERS[scores.metric].score(probabilities, predicted, labels, result.targets.positive)
    interval = next(row.interval for row in result.comparison if row.name == model.method)
    return scores.score, *interval, fresh, problem.keeps_relatives


def print_relatives(_):
    rows = []
    for name, kind in KINDS.items():
        # One table of a few subjects can be 20 points off, so its mean needs many more.
        count = RELATED_DRAWS * (5 if kind.get("count", 100) <= 25 else 1)
        draws = [shown_and_fresh(kind, seed) for seed in range(31, 31 + count)]
        shown, low, high, fresh, found = np.array(draws).T
        covered = np.count_nonzero((low <= fresh) & (fresh <= high))
        unaware = shown_and_fresh(kind, 31, finds_relatives=False)[0]
        means = (f"{each:.1%}" for each in (unaware, shown.mean(), fresh.mean()))
        rows.append((name, count, int(found.sum()), *means, covered))
    headings = "Found", "Shown if split at random (one table)", "Shown", "Fresh", "Covered"
    suite.print_table(("Relatives", "Tables", *headings), rows)


def search_seconds(problem):
    inputs = [column for column in problem.table.columns if column is not problem.target]
    started = time.process_time()
    find_relatives(
        inputs, inputs, problem.rows, problem.labels, problem.copies.sets, None, Monitor()
    )
    return time.process_time() - started


def print_false_alarms(data):
    paths = [*suite.suite_paths(data).values(), *sorted(data.glob("arena/*.train.csv"))]
    rows = []
    for path in paths:
        table = read_table(Source.file(path))
        target = table.columns[-1]
        ranges = 3 if not target.is_coded and target.distinct > 20 else None
        problem = audit(table, TargetSpec(target.name, ranges=ranges))
        rows.append((path.stem, len(problem.relatives.sizes), f"{search_seconds(problem):.2f}"))
    suite.print_table(("Table", "Sets of relatives", "Core-seconds"), rows)


def print_search_times(_):
    rows = []
    for name, size, kind in (
        ("20 columns, no relatives", 1, {"measured": 20}),
        ("20 columns and a code", 4, {"measured": 20, "code": "number"}),
        ("20 columns, noisy pairs", 2, {"measured": 20}),
        ("4 static columns of 20", 4, {"static": 4, "measured": 0, "varying": 16}),
        ("5,000 columns", 4, {"measured": 5000}),
    ):
        for n_rows in (200,) if kind["measured"] > 20 else (10_000, 100_000, 1_000_000):
            problem = suite.problem_of(subjects(1, n_rows // size, size, **kind)[0])
            seconds = f"{search_seconds(problem):.2f}"
            rows.append((name, f"{n_rows:,}", f"{len(problem.relatives.sizes):,}", seconds))
    suite.print_table(("Table", "Rows", "Sets of relatives", "Core-seconds"), rows)


PARTS = {
    "shuffled": print_shuffled,
    "numbers": print_shuffled_numbers,
    "relatives": print_relatives,
    "alarms": print_false_alarms,
    "times": print_search_times,
}

if __name__ == "__main__":
    given, chosen = suite.arguments(__doc__, list(PARTS))
    for part in chosen:
        PARTS[part](given.data)
