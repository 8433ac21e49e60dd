"""Row weights: whether intervals cover, and whether a biased sample tells the population's story.

python tests/benchmarks/weights.py [RUNS]

Runs are on the tests' simulated clock, so that a busy machine does as much work as a quiet one.
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
sys.path.append(str(Path(__file__).parents[2]))

import numpy as np
from helpers import problem_of, scored_rows
from simulation import simulated_machine
from weighted_tables import WEIGHED, biased_sample, number_rows, population, weighted

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import Metric, Role, TaskKind, TrainSettings
from engine.inference.held_out import HeldOut
from engine.inference.scoring import score_table
from engine.inference.weak_segments import weak_segments
from engine.tables.table import Source

POPULATION, SAMPLE, DRAWS = 200_000, 1000, 1000
# The spread of the weights' logarithms, and how much likelier a high target is to be drawn.
DESIGNS = {"mild": (0.5, 1), "uneven": (1.0, 1), "very uneven": (1.5, 1), "by outcome": (0, 10)}


def coverage(metric, sigma, favour):
    is_number = metric.task is TaskKind.NUMBER
    everyone, outputs = (number_rows if is_number else scored_rows)(POPULATION)
    random, predicted = np.random.default_rng(0), outputs[:, 0] if is_number else outputs.argmax(1)
    truth, is_high = (
        everyone.score(metric, outputs, predicted),
        everyone.truth > everyone.truth.mean(),
    )
    rates = random.lognormal(0, sigma, POPULATION) * np.where(is_high, favour, 1)
    covered = 0
    for rows in random.choice(POPULATION, (DRAWS, SAMPLE), p=rates / rates.sum()):
        targets = weighted(everyone.take(rows), 1 / rates[rows])
        given = metric, outputs[rows], predicted[rows]
        low, high = targets.interval(metric, targets.score(*given), targets.influences(*given))
        covered += low <= truth <= high
    return covered / DRAWS


def against_population(seed, is_number, roles):
    problem = problem_of(biased_sample(2000, seed, is_number), roles=roles)
    metric = Metric.RMSE if is_number else Metric.LOG_LOSS
    with simulated_machine():
        result = study.train(problem, TrainSettings(seconds=2, metric=metric, cores=1))
    everyone = population(20_000, 1000 + seed, is_number)
    source = Source("new", frame=everyone.drop(columns="truth"))
    fresh = HeldOut.of_scored(score_table(result.model, source, None, Monitor()))
    score, shown = (
        fresh.targets.score(metric, fresh.predictions, fresh.predicted),
        result.leaderboard_row,
    )
    errors = fresh.predictions[:, -1] - everyone.truth
    found = {
        "shown": shown.score,
        "true": score,
        "interval covers": shown.interval[0] <= score <= shown.interval[1],
        "bias": errors.mean(),
        "distance from truth": errors.abs().mean(),
        "weak segments": len(weak_segments(HeldOut.of_run(problem, result))),
    }
    if is_number:
        found["in 90% range"] = everyone.y.between(*fresh.bounds.T).mean()
    return found


def main(n_runs):
    for name, design in DESIGNS.items():
        print(f"{name}:", ", ".join(f"{each} {coverage(each, *design):.1%}" for each in Metric))
    for is_number in (False, True):
        for name, roles in (("weighted", WEIGHED), ("ignored", {"w": Role.IGNORED})):
            runs = [against_population(seed, is_number, roles) for seed in range(n_runs)]
            means = (f"{key} {np.mean([run[key] for run in runs]):.3f}" for key in runs[0])
            print(f"{'number' if is_number else 'classes'}, {name}:", ", ".join(means))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
