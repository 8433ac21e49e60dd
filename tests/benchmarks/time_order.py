"""Tables that change over time: shown scores against later rows, false alarms, and timings.

    python -m tests.benchmarks.time_order scores|alarms|timing [--draws N] [--kinds KIND ...]

Runs are on the simulated machine, so that the scores do not depend on this one's speed.
"""

import argparse
import time

import numpy as np

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, Role, TargetSpec, TrainSettings
from engine.evaluation.scorers import SCORERS
from engine.inference.scoring import score_table
from engine.tables.audit.time_order import find_time_order
from engine.tables.table import Source
from tests.dated_tables import CHANGING, HARMLESS, dated
from tests.helpers import noise_frame, problem_of
from tests.simulation import simulated_machine

PROTOCOLS = {
    "default": {},
    "any-order": {"finds_time_order": False},
    "time": {"roles": {"date": Role.TIME}},
}


def shown_and_fresh(kind, seed, given):
    table, fresh = dated(kind, given.rows, seed, fresh=3000)
    problem = problem_of(table, **PROTOCOLS[given.protocol])
    settings = TrainSettings(
        seconds=given.seconds, method=MethodName.ENSEMBLE, columns=ColumnChoice.ALL
    )
    with simulated_machine():
        result = study.train(problem, settings)
    model, row = result.model, result.leaderboard_row
    chances = score_table(model, Source("fresh", frame=fresh)).probabilities
    truth = np.array([model.classes.index(label) for label in fresh.y])
    scorer = SCORERS[result.scores.metric]
    later = scorer.score(chances, chances.argmax(axis=1), truth, result.targets.positive)
    low, high = row.interval
    return row.score, later, low <= later <= high, high - low, problem.times is not None


def scores(given):
    print("kind | shown | later | gap | covered | width | forward")
    for kind in given.kinds or [*CHANGING, "season"]:
        seeds = range(given.first, given.first + given.draws)
        runs = [shown_and_fresh(kind, seed, given) for seed in seeds]
        shown, later, covered, width, forward = 100 * np.mean(runs, axis=0)
        print(
            f"{kind} | {shown:.1f} | {later:.1f} | {shown - later:+.1f} | {covered:.0f}% | "
            f"{width:.1f} | {forward:.0f}%",
            flush=True,
        )


def alarms(given):
    for kind in given.kinds or HARMLESS:
        counts = {
            rows: sum(
                problem_of(dated(kind, rows, seed)[0]).time_order is not None
                for seed in range(given.first, given.first + given.draws)
            )
            for rows in (200, 1000, 6000)
        }
        print(f"{kind}: alarms in {given.draws} tables, by rows: {counts}", flush=True)


def timing(_):
    for rows, columns in ((2000, 0), (100_000, 30), (1_000_000, 0), (1000, 5000)):
        table = dated("rotation", rows)[0].join(noise_frame(rows, columns).drop(columns="y"))
        problem = problem_of(table, finds_time_order=False)
        started = time.process_time()
        found = find_time_order(problem, TargetSpec(), Monitor())
        took = time.process_time() - started
        print(f"{rows:,} × {table.shape[1]:,}: {took:.2f} s, found: {found is not None}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scores, alarms, timing)}
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=parts)
    parser.add_argument("--kinds", nargs="+", choices=[*CHANGING, *HARMLESS])
    parser.add_argument("--protocol", choices=PROTOCOLS, default="default")
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--first", type=int, default=200, help="the first seed")
    parser.add_argument("--rows", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=1)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
