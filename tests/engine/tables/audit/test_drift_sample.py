"""Change over time, where the target is a number."""

import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error

from engine.base.settings import Metric, Role
from engine.tables.audit.drift_sample import NumberSample
from tests.amount_tables import CHANGING, HARMLESS, dated_amounts
from tests.helpers import problem_of


@pytest.mark.parametrize("kind", CHANGING)
def test_a_change_is_found_and_only_a_new_pattern_makes_rows_be_forgotten(kind):
    problem = problem_of(dated_amounts(kind, 1500)[0])
    found = problem.time_order
    assert found.forward > found.at_random
    assert problem.roles["date"] is Role.INPUT
    assert (found.plan.memory is not None) == ("pattern" in kind or kind == "rotation")


@pytest.mark.parametrize("kind", HARMLESS)
def test_a_harmless_date_changes_nothing(kind):
    assert problem_of(dated_amounts(kind, 1000)[0]).times is None


def test_the_notice_gives_errors_in_the_targets_units():
    frame = dated_amounts("trend", 1000)[0]
    problem = problem_of(frame.assign(y=[f"${value:.2f}" for value in frame.y]))
    found = problem.time_order
    # The noise alone is 4, and guessing is off by 12.
    assert 4 < found.at_random < 8
    assert f"off by ${found.at_random:.2f} on a random split" in problem.notices[-1].text


def test_a_wild_value_does_not_hide_a_change():
    frame = dated_amounts("trend", 1000)[0]
    assert problem_of(frame.assign(y=frame.y.mask(frame.index == 700, 1e9))).time_order


def test_the_quick_rmse_of_a_skewed_number_is_scikit_learns():
    rows = np.arange(200)
    # Tied at both ends, so that none is pulled in.
    values = np.repeat(np.random.default_rng(0).lognormal(8, 1, 100), 2)
    sample = NumberSample([], rows, values, rows.astype(float), None)
    score = sample.measure(sample.probe.targets[::-1], rows, Metric.RMSE)[0]
    expected = root_mean_squared_error(values, values[::-1])
    assert sample.figure(score) == pytest.approx(expected, rel=1e-4)
