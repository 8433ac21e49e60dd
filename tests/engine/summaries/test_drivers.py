"""The charts of a column's effect on a number."""

import numpy as np
import pytest

from engine.inference.explanation import Effect, plotted_class
from engine.summaries.drivers import effect_chart, importance_chart


@pytest.mark.parametrize(
    ("unit", "factor", "name"), [("", 1, "y"), ("$", 1, "y ($)"), ("fraction", 100, "y (%)")]
)
def test_effects_are_drawn_in_the_targets_units(unit, factor, name):
    heights = np.array([-0.004, 0.001, 0.002])
    line, dots = (
        Effect("x", 0.002, ("1", "2", "3"), heights[:, None], values, "y", unit)
        for values in (np.arange(3.0), np.empty(0))
    )
    bars = importance_chart([line])
    assert (bars.x.label, bars.x.limits) == (f"Mean change in {name}", (0, factor * 0.002))
    curve, listed = (effect_chart(each, plotted_class(each, None), ()) for each in (line, dots))
    assert curve.y.label == listed.x.label == f"Predicted {name}"
    np.testing.assert_allclose([curve.series[0].y, listed.series[0].x], [factor * heights] * 2)
    assert listed.x.limits is None
