"""How far a verdict in AUC can be trusted, and what it costs in time."""

import argparse
import time

import numpy as np
import pandas as pd
import suite
from scipy.special import expit, ndtr

from engine import study
from engine.base.settings import Metric, TrainSettings
from engine.evaluation import comparison
from engine.evaluation.scores import ScoredTargets
from engine.learners import costs

DRAWS = 400


def targets_of(rows, positives):
    return ScoredTargets((np.arange(rows) < positives).astype(int), np.arange(rows) % 5, None, 1)


def model(random, targets, shift, shared_noise=0, correlation=0):
    """Its true AUC is that of two unit normals `shift` apart."""
    own = random.normal(0, np.sqrt(1 - correlation), len(targets.truth))
    noise = own + np.sqrt(correlation) * shared_noise
    chances = expit(shift * targets.truth + noise).astype(np.float32)
    return np.column_stack([1 - chances, chances])


def true_auc(shift):
    return ndtr(shift / np.sqrt(2))


def intervals(random):
    for positives in (5, 20, 100):
        targets, covered = targets_of(1000, positives), []
        for shift in (0.7, 2.3, 0):
            models = {str(draw): model(random, targets, shift) for draw in range(DRAWS)}
            rows = comparison.compare(models, targets, Metric.AUC)[:-1]
            covered.append(np.mean([r.interval[0] < true_auc(shift) < r.interval[1] for r in rows]))
        alarms = np.mean([row.beats_guessing for row in rows])
        yield str(positives), *(f"{share:.1%}" for share in (*covered[:2], alarms))


def flattery(random):
    """Ten rivals of equal skill. Luck has most room where their lead only just shows."""
    targets = targets_of(2000, 200)
    for correlation, rivals_shift in (
        (0.9, 0.7),
        (0.9, 0.77),
        (0.9, 0.9),
        (0, 0.7),
        (0, 0.9),
        (0, 1.2),
    ):
        shifts = {"first": 0.7, **{str(rival): rivals_shift for rival in range(10)}}
        switched, by_rule, by_best = [], [], []
        for _ in range(DRAWS // 4):
            shared = random.normal(size=2000)
            models = {n: model(random, targets, s, shared, correlation) for n, s in shifts.items()}
            rows = comparison.compare_all(models, targets, Metric.AUC, may_reorder=True)[Metric.AUC]
            best = max(rows, key=lambda row: row.score)
            switched.append(rows[0].name != "first")
            by_rule.append(rows[0].score - true_auc(shifts[rows[0].name]))
            by_best.append(best.score - true_auc(shifts[best.name]))
        lead = f"{true_auc(rivals_shift) - true_auc(0.7):.3f}"
        excess = (f"{np.mean(each):.3f}" for each in (by_rule, by_best))
        yield str(correlation), lead, f"{np.mean(switched):.0%}", *excess


def closing(random):
    for rows in (10_000, 100_000):
        targets = targets_of(rows, rows // 10)
        models = {str(number): model(random, targets, 0.7) for number in range(12)}
        started = time.process_time()
        comparison.compare_all(models, targets, Metric.AUC)
        took, reserved = (
            time.process_time() - started,
            costs.comparing(rows, 2, comparison.efforts(2, Metric.AUC)),
        )
        yield f"{rows:,}", f"{took:.2f} s", f"{reserved:.2f} s"


def million(random):
    frame = pd.DataFrame(random.normal(size=(1_000_000, 20)).astype(np.float32)).add_prefix("x")
    is_rare = frame.x0 + frame.x1 * frame.x2 + random.logistic(size=len(frame)) > 3.5
    problem = suite.problem_of(frame.assign(y=is_rare.astype(int)))
    for aim in (None, Metric.LOG_LOSS):
        result = study.train(problem, TrainSettings(metric=aim))
        yield result.lead_metric, f"{result.seconds:.1f} s", str(len(result.record))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--million", action="store_true", help="also train twice on a million rows")
    given, generator = parser.parse_args(), np.random.default_rng(0)
    suite.print_table(
        ("Positives in 1,000", "Covers AUC 0.69", "Covers AUC 0.95", "Noise beats guessing"),
        list(intervals(generator)),
    )
    suite.print_table(
        ("Correlation", "Rivals' true lead", "Replaced", "Flattery", "If the highest were taken"),
        list(flattery(generator)),
    )
    suite.print_table(("Scored rows", "Comparing", "Reserved"), list(closing(generator)))
    if given.million:
        suite.print_table(("Lead", "Of a 30 s budget", "Members"), list(million(generator)))
