"""Whether the best cut's profit is honest and its interval holds, and how long a redraw takes."""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import suite

sys.path.append(str(Path(__file__).parents[1]))

from campaigns import curve_of, customers, true_profits
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.settings import Campaign, Policy, TrainSettings
from engine.evaluation.scores import ScoredTargets
from engine.summaries.decision import BandSummary, ThresholdSummary
from engine.summaries.profit import ProfitSummary
from engine.training.delivery import decide_by

ROWS, DRAWS, POPULATION, TIMED_ROWS = 3000, 300, 400_000, 100_000
CALLS = Campaign(10, 200, 0.25)
HEADINGS = "Rows", "The most", "Earned", "Stated", "The curve's peak", "Interval holds", "Nobody"


def sales(random, n_rows):
    """Amounts of which four in five are zero."""
    means = 100 * np.exp(random.normal(0, 0.8, n_rows))
    amounts = means * (random.random(n_rows) < 0.2) * random.gamma(2, 2.5, n_rows)
    return means[:, None], ScoredTargets(amounts, np.arange(n_rows) % 5), means


def with_options(**options):
    return lambda random, n_rows: customers(random, n_rows, **options)


CASES = {
    "True probabilities": (with_options(), CALLS),
    "A budget for 100": (with_options(), replace(CALLS, budget=1000)),
    "A class of 1%": (with_options(level=-5.3), replace(CALLS, action_cost=1)),
    "Probabilities too high": (with_options(bias=1.5), CALLS),
    "Groups of 5 copies": (with_options(group_size=5), CALLS),
    "Periods that differ": (with_options(drift=0.3), CALLS),
    "Noise": (with_options(signal=0), replace(CALLS, action_cost=7)),
    "Amounts, mostly zero": (sales, Campaign(15, 0.1)),
}


def honesty(draw, campaign):
    random = np.random.default_rng(0)
    # Many draws, so that the truth is an average over periods too.
    parts = [draw(random, POPULATION // 200) for _ in range(200)]
    scores, means = np.concatenate([p[0][:, -1] for p in parts]), np.hstack([p[2] for p in parts])
    truth, found = true_profits(scores, means, campaign, ROWS), []
    for _ in range(DRAWS):
        predictions, targets, _ = draw(random, ROWS)
        curve = curve_of(predictions, targets, campaign, targets.positive)
        best, peak = curve.fit()[0].best, curve.profits(np.arange(curve.affordable + 1)).max()
        earned = truth[best.contacted]
        found.append(
            (earned, best.profit, peak, best.low <= earned <= best.high, not best.contacted)
        )
    *profits, holds, nobody = np.mean(found, axis=0)
    most = truth[: curve.affordable + 1].max()
    return *(f"{each:z,.0f}" for each in (most, *profits)), f"{holds:.0%}", f"{nobody:.1%}"


def timings():
    result = study.train(problem_of(mixed_frame()), TrainSettings(seconds=0.2, cores=1))
    policy = Policy(campaign=replace(CALLS, top=500), best_cut=True)

    def profit():
        summary = ProfitSummary(result)
        return summary.chart(), summary.beside_chart

    def threshold():
        return ThresholdSummary(result, 1).chart(), BandSummary(result).chart()

    for name, options in (("Independent", {}), ("In groups", {"group_size": 5})):
        predictions, targets, _ = customers(np.random.default_rng(0), TIMED_ROWS, **options)
        rows = np.arange(TIMED_ROWS)
        result = replace(result, oof_predictions=predictions, targets=targets, scored_rows=rows)
        marks = [time.process_time()]
        result = decide_by(result, policy)
        marks.append(time.process_time())
        for view in (profit, threshold):
            view()
            marks.append(time.process_time())
        yield name, *(f"{1000 * seconds:.0f} ms" for seconds in np.diff(marks))


def main():
    suite.print_table(HEADINGS, [(name, *honesty(*case)) for name, case in CASES.items()])
    headings = f"{TIMED_ROWS:,} rows", "Finding the cut", "Profit view", "Threshold view"
    suite.print_table(headings, list(timings()))


if __name__ == "__main__":
    main()
