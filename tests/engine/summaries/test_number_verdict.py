"""What is said of a predicted number is true of its rows."""

import re

import numpy as np
import pytest
from number_results import claims, prices, result_with
from sklearn import metrics as reference

from engine.base.settings import Metric
from engine.summaries import verdict
from engine.summaries.advice import advice
from engine.summaries.models import comparison_table


@pytest.fixture
def random():
    return np.random.default_rng(0)


def figures(pattern, text):
    found = re.search(re.escape(pattern).replace(r"\#", r"(-?[\d,]+(?:\.\d+)?)"), text)
    assert found, text
    return [float(each.replace(",", "")) for each in found.groups()]


def about(*values):
    return pytest.approx(values, rel=0.006)


@pytest.mark.parametrize("metric", [Metric.RMSE, Metric.MAE, Metric.R2])
def test_the_verdict_compares_like_with_like_and_follows_the_aim(random, metric):
    predicted, actual = prices(random, 2000)
    result = result_with(predicted, actual, metric)
    name, guess, error = "average", actual.mean(), reference.root_mean_squared_error
    if metric is Metric.MAE:
        name, guess, error = "median", np.median(actual), reference.mean_absolute_error
    own, guessed = error(actual, predicted), error(actual, np.full(2000, guess))
    lead = f"typically off by $#; guessing the {name} is off by $#"
    assert figures(lead, verdict.headline(result)) == about(own, guessed)
    text, r2 = verdict.detail(result), reference.r2_score(actual, predicted)
    assert ("(MAE)" if metric is Metric.MAE else "the RMSE") in text
    said, low, high = figures(": $#, 95% interval $# to $#.", text)
    assert low < said == pytest.approx(own, rel=0.006)
    assert said < high
    assert figures("within $#.", text) == about(np.median(np.abs(predicted - actual)))
    assert figures("explains #% of the variation in “y” (R² #", text) == about(round(100 * r2), r2)
    assert text.count("95% interval") == 1 + (metric is Metric.R2)
    assert figures("add up to #% of", text) == about(100 * predicted.sum() / actual.sum())
    width = np.ptp(result.oof_intervals[0])
    assert figures(
        "#% of rows fall within their #% range, whose median width is $#", text
    ) == about(90, 90, width)
    assert verdict.cautions(result) == []

    table = comparison_table(result)
    last = dict(zip(table.headings, table.texts[-1], strict=True))
    assert last["Model"] == f"Always the {name}"
    assert figures("#", last["MAE ($)"]) == about(np.abs(actual - guess).mean())
    assert "Accuracy" not in last


def test_a_shuffled_target_is_called_guessing(random):
    predicted, actual = prices(random, 2000)
    result = result_with(predicted, random.permutation(actual))
    assert verdict.headline(result) == "Nothing beats guessing on this table"
    assert figures("Guessing is off by $#.", verdict.detail(result)) == about(actual.std())
    assert "explains none of the variation" in verdict.detail(result)
    assert advice(result).startswith("Do not rely on any of these models")


def test_a_slight_gain_is_called_slight_and_is_for_groups_of_rows(random):
    predicted, actual = claims(random, 50_000)
    result = result_with(predicted, actual)
    own, guess = figures(
        "barely beats guessing: typically off by $#, against $#", verdict.headline(result)
    )
    assert guess - own == pytest.approx(actual.std() - result.scores.rmse, rel=0.2)
    ranked = actual[np.argsort(predicted)]
    said = figures(
        "the #% that it puts highest average $#, and those that it puts lowest $#", advice(result)
    )
    assert said == about(20, ranked[-10_000:].mean(), ranked[:10_000].mean())
    squares = np.sort((predicted - actual) ** 2)
    said = figures(
        "#% of the squared error comes from the worst # rows", verdict.cautions(result)[0]
    )
    assert said == pytest.approx([100 * squares[-500:].sum() / squares.sum(), 500], abs=0.5)


def test_aiming_for_mae_on_mostly_zeros_is_advised_against(random):
    result = result_with(np.zeros(2000), claims(random, 2000)[1], Metric.MAE)
    assert verdict.headline(result).startswith("Nothing beats guessing")
    assert "add up to 0.0% of the actual total" in verdict.detail(result)
    assert advice(result).startswith("Most rows have the same value")
    assert any("do not add up to totals" in caution for caution in verdict.cautions(result))


def test_one_wild_value_does_not_bury_a_good_model(random):
    predicted, actual = prices(random, 500)
    predicted[0], actual[0] = predicted.min(), 1e8
    result = result_with(predicted, actual)
    assert "is not clearly better than guessing" in verdict.headline(result)
    assert "aim for MAE" in advice(result)
    assert verdict.cautions(result)[0].startswith("100% of the squared error")


def test_a_wrong_total_and_ranges_that_fail_are_cautioned(random):
    predicted, actual = prices(random, 2000)
    total, ranges = verdict.cautions(result_with(0.9 * predicted, actual, coverage=0.8))
    assert total.startswith("The total is off")
    assert figures("held for #% of rows, short of the #%", ranges) == [80, 90]


def test_gains_and_losses_that_cancel_have_a_bias_and_no_share_of_the_total(random):
    actual = random.normal(0, 100, 500)
    assert "predictions are $12 too low" in verdict.detail(result_with(actual - 12, actual))
