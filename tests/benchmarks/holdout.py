"""What a final test adds to the audit and to a run, and how often it is wrongly called worse."""

import sys
import time
from pathlib import Path

import numpy as np
import suite

sys.path.append(str(Path(__file__).parents[1]))

from helpers import mixed_frame, priced_frame, problem_of

from engine import study
from engine.base.settings import HoldoutSpec, MethodName, TargetSpec, TrainSettings
from engine.summaries.final_test import FinalScore
from engine.tables.audit.problem import audit

FIFTH, ROWS, BUDGET, DRAWS = HoldoutSpec(0.2), 200_000, 5, 30


def rare_frame(rows, seed):
    frame = mixed_frame(rows, seed)
    chances = 1 / (1 + np.exp(3 - frame.a))
    return frame.assign(y=np.random.default_rng([seed, 2]).random(rows) < chances)


def timings():
    table = problem_of(mixed_frame(ROWS)).table
    for name, holdout in (("None", None), ("A fifth", FIFTH)):
        started = time.perf_counter()
        problem = audit(table, TargetSpec("y", holdout=holdout))
        auditing = time.perf_counter() - started
        run = study.train(problem, TrainSettings(seconds=BUDGET))
        yield name, f"{auditing:.2f}", f"{run.seconds:.2f}"


def false_alarms():
    settings = TrainSettings(MethodName.ENSEMBLE, 0.15)
    for name, make in (("Even", mixed_frame), ("Rare", rare_frame), ("Number", priced_frame)):
        problems = (problem_of(make(800, seed), holdout=FIFTH) for seed in range(DRAWS))
        found = [FinalScore.of(study.train(problem, settings)) for problem in problems]
        yield name, f"{sum(each.is_worse for each in found)} of {DRAWS}"


if __name__ == "__main__":
    headings = "Final test", f"Audit of {ROWS:,} rows, s", f"Run of {BUDGET} s"
    suite.print_table(headings, list(timings()))
    suite.print_table(("Target", "Called clearly worse"), list(false_alarms()))
