from types import SimpleNamespace

import numpy as np
import pytest
from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import Kind
from engine.difficulty.advice import Step
from engine.difficulty.ranges import TargetRange
from engine.report import svg
from engine.summaries import difficulty, difficulty_numbers
from engine.tables.column import Format


def test_nothing_is_promised_for_a_shuffled_number():
    frame = priced_frame(200)
    found = study.diagnose(
        problem_of(frame.assign(y=np.random.default_rng(0).permutation(frame.y)))
    )
    assert "nothing can be predicted" in difficulty.headline(found, ())
    assert found.forecast.expected == pytest.approx(frame.y.std(), rel=0.02)
    assert difficulty.findings(found, ())[0].step is Step.OTHER_COLUMNS
    chart = difficulty.learning_chart(found)
    drawn = np.concatenate([series.y for series in chart.series])
    assert 0 < chart.y.limits[0] <= drawn.min() <= drawn.max() <= chart.y.limits[1]
    assert "nan" not in svg.draw(chart).svg


@pytest.mark.parametrize(
    ("ends", "unit", "names"),
    [
        (
            [(0, 0), (12.34, 180), (187.34, 950), (961.2, 88_123)],
            "$",
            ["$0", "$12.3 to under $190", "$190 to under $960", "$960 or more"],
        ),
        ([(1990, 2003), (2004, 2011)], "", ["under 2,004", "2,004 or more"]),
    ],
)
def test_ranges_are_named_by_short_cuts_and_never_by_an_extreme(ends, unit, names):
    ranges = [TargetRange(low, high, 0.25, None) for low, high in ends]
    found = SimpleNamespace(ranges=ranges, target_format=Format(Kind.NUMBER, unit=unit))
    assert difficulty_numbers.range_names(found) == names
