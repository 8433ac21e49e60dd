"""Written numbers lose their noise and nothing else."""

from dataclasses import replace

import numpy as np
import pytest

from engine.inference.precision import shown, shown_change, written


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (184312.5678912, 2e4, "184312.6"),
        (0.1 + 0.2, 0.05, "0.3"),
        (3.512345678, 1e6, "3.512346"),
        (123456789.4, 1e7, "123456789.0"),
        (1700000000.123456, 0.5, "1700000000.1235"),
        (1.23456789e-9, 1e-10, "1.234568e-09"),
        (-0.0, 0.0, "0.0"),
    ],
)
def test_worked_examples(value, error, text):
    assert repr(float(written(np.array([value]), error)[0])) == text


@pytest.mark.parametrize("size", [1e-12, 1e-3, 1, 1e5, 1e13, 1e20])
def test_order_totals_and_ranges_survive(size):
    values = np.sort(size * np.random.default_rng(0).standard_cauchy(5000))
    low, near, high = (written(values, size, direction) for direction in (-1, 0, 1))
    assert (np.diff(near) >= 0).all()
    assert ((low <= np.minimum(near, values)) & (np.maximum(near, values) <= high)).all()
    np.testing.assert_allclose(near, values, rtol=5e-7)
    np.testing.assert_array_equal(written(near, size, -1), near)


@pytest.mark.parametrize(
    ("value", "error", "unit", "text", "change"),
    [
        (184312, 18400, "$", "$184,000", "-$18,400"),
        (2013.44, 2, "", "2,013.4", "-2.00"),
        (13.52, 1.2, "%", "13.5%", "-1.20 points"),
        (0.1352, 0.012, "fraction", "13.5%", "-1.20 points"),
    ],
)
def test_a_figure_is_shown_as_finely_as_the_errors_call_for(
    priced, value, error, unit, text, change
):
    model = priced[1].model
    model = replace(
        model,
        expectation=replace(model.expectation, mae=error),
        target_format=replace(model.target_format, unit=unit),
    )
    assert (shown(value, model), shown_change(-error, model)) == (text, change)
