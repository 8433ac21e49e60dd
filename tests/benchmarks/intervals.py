"""The ranges around predicted numbers: their coverage, their width and what they cost.

    python -m tests.benchmarks.intervals coverage|timing

`coverage` is on generated tables whose means are known, so that only the ranges are on trial.
"""

import argparse
import time

import numpy as np
import pandas as pd

from engine import study
from engine.base.settings import Policy, TrainSettings
from engine.learners import costs
from engine.tables.encoding.encoders import encode
from engine.training import delivery
from tests.benchmarks.suite import print_table
from tests.helpers import problem_of
from tests.number_errors import KINDS, drawn, fitted


def measure(result, predictions, bounds, truth):
    """Of a run's ranges on test rows, against constant ones from its out-of-fold errors."""
    errors = result.targets.truth - result.oof_predictions[:, 0]
    found = _against_constant(result.model.intervals, errors, np.ravel(predictions), bounds, truth)
    return {"shown": float(_covers(result.oof_intervals, result.targets.truth).mean()), **found}


def _covers(bounds, truth):
    return (bounds[:, 0] <= truth) & (truth <= bounds[:, 1])


def _against_constant(ranges, errors, predictions, bounds, truth):
    truth, support = np.asarray(truth, dtype=float), ranges.quantiles.support
    rank = min(len(errors), int(np.ceil(ranges.coverage * (len(errors) + 1))))
    radius = np.sort(np.abs(errors))[rank - 1]
    constant = predictions[:, None] + [-radius, radius]
    is_covered = _covers(bounds, truth)
    fifths = np.array_split(np.argsort(predictions, kind="stable"), 5)
    return {
        "coverage": float(is_covered.mean()),
        "fifths": [float(is_covered[rows].mean()) for rows in fifths],
        "width": float(np.diff(bounds).mean()),
        "constant_coverage": float(_covers(constant, truth).mean()),
        "constant_width": float(2 * radius),
        # With the constant ranges cut off at the target's floor and cap too.
        "clipped_width": float(np.diff(constant.clip(support.low, support.high)).mean()),
    }


def _figures(found):
    shares = [found["shown"], found["coverage"], *found["fifths"], found["constant_coverage"]]
    widths = found["constant_width"], found["clipped_width"]
    return [*shares, *(found["width"] / width if width else np.nan for width in widths)]


def _print(figures):
    headings = "Table", "Shown", "Test", "Lowest fifth", "2", "3", "4", "Highest", "Constant"
    lines = {**figures, "Mean": np.nanmean(list(figures.values()), axis=0)}
    print_table(
        (*headings, "Width ÷ constant", "÷ clipped constant"),
        [
            (name, *(f"{v:.1%}" for v in row[:-2]), *(f"{v:.2f}" for v in row[-2:]))
            for name, row in lines.items()
        ],
    )


def print_ranges(measures):
    """From each table's name to what `measure` gave for it."""
    _print({name: _figures(found) for name, found in measures.items()})


def coverage():
    def one(kind, rows, seed):
        scored, fresh = drawn(kind, rows, seed)
        ranges, _, shown = fitted(scored)
        errors = scored.truth - scored.predictions
        bounds = ranges.bounds(fresh.matrix, fresh.predictions[:, None])
        found = _against_constant(ranges, errors, fresh.predictions, bounds, fresh.truth)
        return _figures({"shown": _covers(shown, scored.truth).mean(), **found})

    for rows, draws in ((30, 60), (300, 40), (4000, 15)):
        print(f"{rows:,} rows, means of {draws} tables\n")
        found = {kind: [one(kind, rows, seed) for seed in range(draws)] for kind in KINDS}
        _print({kind: np.nanmean(figures, axis=0) for kind, figures in found.items()})


def _seconds(work, *arguments):
    times = []
    for _ in range(3):
        started = time.process_time()
        work(*arguments)
        times.append(time.process_time() - started)
    return min(times)


def timing():
    lines = []
    for rows, columns, budget in ((300, 8, 0.35), (10_000, 20, 3), (1_000_000, 20, 30)):
        random = np.random.default_rng(0)
        values = random.standard_normal((rows, columns), dtype=np.float32)
        y = np.sin(values[:, :4]).sum(axis=1) + random.normal(0, np.exp(values[:, 4:].mean(axis=1)))
        problem = problem_of(pd.DataFrame(values).add_prefix("x").assign(y=y))
        result = study.train(problem, TrainSettings(seconds=budget))
        model, features = result.model, encode(result.model.encoders, problem.inputs, problem.rows)
        chunk = features.matrix[: model.chunk_rows]
        times = (
            costs.prediction_intervals(len(result.scored_rows), model.width),
            _seconds(delivery.choose, problem, result, model.method, None, features),
            _seconds(delivery.decide_by, result, Policy(coverage=0.8)),
        )
        bounding = _seconds(model.intervals.bounds, chunk, model.predictor.predict(chunk))
        share = bounding / _seconds(model.predictor.predict, chunk)
        cells = (f"{1000 * each:.0f} ms" for each in times)
        lines.append((f"{rows:,} × {columns}", f"{budget} s", *cells, f"{share:.1%}"))
    headings = "Table", "Budget", "Reserved", "Delivering", "Another coverage", "Added to scoring"
    print_table(headings, lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["coverage", "timing"])
    {"coverage": coverage, "timing": timing}[parser.parse_args().part]()
