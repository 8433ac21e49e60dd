"""How far a verdict on a number can be trusted, and how long its pages take to describe."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import suite

sys.path.append(str(Path(__file__).parents[1]))

from number_results import claims, prices, result_with

from engine.base.settings import Metric
from engine.evaluation.comparison import compare
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets
from engine.summaries import ranges, residuals, verdict

DRAWS = 1000
METRICS = (Metric.RMSE, Metric.MAE, Metric.R2)


def normal(random, n_rows):
    means = random.normal(size=n_rows)
    return means, means + random.normal(0, 0.5, n_rows)


TARGETS = {
    "Normal": normal,
    "Prices": prices,
    "Heavy tail": partial(prices, noise=0.8),
    "Nine in ten zero": claims,
}


def coverage(metric, predicted, actual, n_rows):
    scorer, covered = SCORERS[metric], 0
    truth = scorer.score(predicted[:, None], predicted, actual, None)
    for rows in np.arange(DRAWS * n_rows).reshape(DRAWS, n_rows):
        given = predicted[rows, None], predicted[rows], actual[rows], None
        low, high = scorer.interval(scorer.score(*given), scorer.influences(*given), None)
        covered += low <= truth <= high
    return f"{covered / DRAWS:.0%}"


def false_alarms(random, draw, metric, n_rows=500):
    """Noise that stays very near the guess has the best chance of beating it."""
    alarms = 0
    for _ in range(DRAWS // 50):
        actual = draw(random, n_rows)[1]
        guess = SCORERS[metric].guess(actual, 1)[0]
        models = {
            str(n): guess + random.normal(0, actual.std() / 1000, guess.shape) for n in range(50)
        }
        rows = compare(models, ScoredTargets(actual, np.arange(n_rows) % 5), metric)
        alarms += sum(row.beats_guessing for row in rows)
    return alarms / DRAWS


def trust(random):
    for name, draw in TARGETS.items():
        predicted, actual = draw(random, 3000 * DRAWS)
        covers = (
            " / ".join(coverage(metric, predicted, actual, n_rows) for n_rows in (100, 500, 3000))
            for metric in METRICS
        )
        yield name, *covers, f"{max(false_alarms(random, draw, each) for each in METRICS):.1%}"


def speed(random):
    pages = (
        (verdict.paragraphs,),
        (residuals.fit_chart, residuals.distribution_chart),
        (residuals.size_chart, residuals.size_table),
        (ranges.range_chart, ranges.coverage_chart),
    )
    for n_rows in (10_000, 100_000):
        result = result_with(*prices(random, n_rows))
        seconds = (sum(suite.timed(partial(part, result))[0] for part in page) for page in pages)
        yield f"{n_rows:,}", *(f"{1000 * each:.0f} ms" for each in seconds)


if __name__ == "__main__":
    generator = np.random.default_rng(0)
    covers = (f"{SCORERS[metric].name} covered at 100 / 500 / 3,000 rows" for metric in METRICS)
    suite.print_table(("Target", *covers, "Noise beats guessing"), list(trust(generator)))
    suite.print_table(
        ("Scored rows", "Verdict", "Overview", "Errors by size", "Ranges"), list(speed(generator))
    )
