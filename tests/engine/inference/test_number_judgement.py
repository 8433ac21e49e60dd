"""A changed file is told from an unchanged one, however heavy the tails."""

import numpy as np
import pytest

from engine.base.settings import Metric
from engine.evaluation.expectation import LeadScore, expect_numbers
from engine.evaluation.scores import ScoredTargets
from engine.inference.error_tally import ErrorTally
from engine.inference.number_judgement import judge_numbers

# Errors with a mean of zero.
NOISES = {
    "normal": lambda random, n: random.normal(size=n),
    "infinite variance": lambda random, n: random.standard_t(1.5, n),
    "skewed": lambda random, n: random.lognormal(0, 1.5, n) - np.exp(1.125),
    "rare claims": lambda random, n: (random.random(n) < 0.04) * random.exponential(25, n) - 1,
}


def judged(held_out, new, groups=None):
    """The model always says 10, and the labels are off by the given amounts."""
    targets = ScoredTargets(10 + held_out, np.arange(len(held_out)) % 5, groups)
    lead = LeadScore(Metric.RMSE, 1, (1, 1))
    expectation = expect_numbers(np.full((len(held_out), 1), 10.0), targets, lead)
    tally, bounds = ErrorTally(expectation.cap), np.quantile(targets.truth, [0.05, 0.95])
    predicted = np.full(len(new), 10.0)
    tally.add(predicted, np.tile(bounds, (len(new), 1)), 10 + new, np.arange(len(new)))
    return judge_numbers(expectation, 0.9, tally, None)


def alarms(found):
    return found.errors_larger, found.is_biased, found.ranges_too_narrow, found.may_be_training_rows


@pytest.mark.parametrize("noise", NOISES.values(), ids=NOISES)
def test_an_unchanged_file_seldom_raises_an_alarm(noise):
    random = np.random.default_rng(0)
    sizes = [(held_out, new) for held_out in (150, 2000) for new in (3, 12, 100, 3000)] * 25
    raised = [any(alarms(judged(noise(random, n), noise(random, m)))) for n, m in sizes]
    assert sum(raised) <= 4


def test_rows_that_err_in_groups_raise_no_alarm():
    random, groups = np.random.default_rng(0), np.arange(1000) // 25
    files = random.normal(size=(60, 2, 40))[..., groups] + random.normal(0, 0.3, (60, 2, 1000))
    assert sum(any(alarms(judged(*pair, groups))) for pair in files) <= 1
    assert sum(any(alarms(judged(*pair))) for pair in files) > 20


@pytest.mark.parametrize(
    ("scale", "shift", "expected"),
    [
        (1.5, 0, (True, False, True, False)),
        (1, 0.25, (False, True, False, False)),
        (0.4, 0, (False, False, False, True)),
    ],
)
def test_each_change_gets_its_own_finding(scale, shift, expected):
    held_out, new = np.random.default_rng(0).normal(size=(2, 2000))
    assert alarms(judged(held_out, scale * new + shift)) == expected


def test_one_wild_label_is_named_and_raises_no_alarm():
    held_out, new = np.random.default_rng(0).normal(size=(2, 500))
    assert judged(held_out, new).dominant_row is None
    new[77] = 1e4
    found = judged(held_out, new)
    assert (found.dominant_row[0], any(alarms(found))) == (77, False)
