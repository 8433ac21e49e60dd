"""The charts and tables of a number's errors."""

import re

import numpy as np
import pandas as pd
import pytest
from number_results import claims, held_out_with, prices, result_with

from engine.report import svg
from engine.summaries import ranges, residuals, verdict
from engine.summaries.chart import Mark
from engine.summaries.table import figure_in


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_table_by_size_is_that_of_pandas_even_far_from_zero(offset):
    predicted, actual = np.add(prices(np.random.default_rng(0), 1000), offset)
    result = result_with(predicted, actual)
    low, high = result.oof_intervals.T
    frame = pd.DataFrame({"actual": actual, "error": predicted - actual})
    frame = frame.assign(square=frame.error**2, held=100 * frame.actual.between(low, high))
    means = frame.groupby(pd.qcut(predicted, 5), observed=True).mean()
    table = residuals.size_table(held_out_with(predicted, actual))
    assert table.figure_columns == [1, 2, 3, 4, 5, 6]
    assert len({row[0] for row in table.texts}) == 6
    rows, average, bias, rmse, held, _ = np.array(
        [list(map(figure_in, r[1:])) for r in table.texts[:5]]
    ).T
    assert (rows == 200).all()
    np.testing.assert_allclose(average, means.actual, atol=result.scores.rmse / 20)
    np.testing.assert_allclose(bias, means.error, rtol=0.05)
    np.testing.assert_allclose(rmse, means.square**0.5, rtol=0.005)
    np.testing.assert_allclose(held, means.held, atol=0.5)
    np.testing.assert_allclose(
        ranges.coverage_chart(held_out_with(predicted, actual)).series[0].x, means.held
    )


@pytest.mark.parametrize("draw", [claims, lambda random, n_rows: prices(random, n_rows, 1)])
def test_a_large_skewed_table_gives_few_dots_which_are_spread_out(draw):
    chart = residuals.fit_chart(held_out_with(*draw(np.random.default_rng(0), 20_000)))
    dots = chart.series[0].y
    heights = chart.y.positions(dots[dots > 0])
    assert len(dots) <= 1500
    assert np.ptp(np.quantile(heights, (0.1, 0.9))) > 0.3 * np.ptp(
        chart.y.positions(chart.y.limits)
    )
    assert 4 <= len(chart.y.ticks) <= 10
    assert figure_in(chart.y.text_at(heights[0])) == pytest.approx(dots[dots > 0][0], rel=0.001)


def test_the_histogram_holds_every_row_on_its_own_side_of_zero():
    errors = np.repeat([-1e6, -4, 0, 2], [1, 299, 500, 200])
    actual = np.arange(1000.0)
    tops = residuals.distribution_chart(held_out_with(actual + errors, actual)).series[1]
    assert [tops.y[side].sum() for side in (tops.x < -1, abs(tops.x) < 1e-9, tops.x > 1)] == [
        30,
        50,
        20,
    ]


@pytest.mark.parametrize("seed", range(24))
def test_odd_results_are_worded_and_drawn_in_finite_figures(seed):
    random = np.random.default_rng(seed)
    n_rows, unit = random.choice([4, 11, 60]), random.choice([1e-9, -1, 1e12])
    actual = unit * random.lognormal(0, 3, n_rows) * (random.random(n_rows) > seed % 3 / 2)
    predicted = [actual, np.full(n_rows, unit), actual[::-1], actual + unit][seed % 4]
    result = result_with(predicted, actual)
    held_out = held_out_with(predicted, actual)
    charts = [ranges.range_chart(held_out), ranges.coverage_chart(held_out)]
    charts += [*residuals.overview_charts(held_out), residuals.fit_chart(held_out, with_rows=False)]
    texts = [svg.draw(chart).svg for chart in charts]
    shown = str(
        [
            texts,
            residuals.size_table(held_out_with(predicted, actual)).texts,
            verdict.paragraphs(result),
        ]
    )
    assert not re.search(r"\b(nan|inf)\b", shown)
    assert Mark.POINTS not in {series.mark for series in charts[-1].series}
