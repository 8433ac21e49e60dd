import math

import pytest

from engine.training import timing


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (math.inf, "Estimating the time"),
        (7200, "2.0 h left"),
        (170, "3 min left"),
        (42.4, "42 s left"),
        (-1, "0 s left"),
        (-60, "Taking longer than expected"),
    ],
)
def test_time_left(seconds, text):
    assert timing.time_left(seconds) == text


@pytest.mark.parametrize(
    ("budget", "ending"),
    [
        (math.inf, ". It runs to its end unless you stop it."),
        (0.5, ", so expect the limit of 0.5 s to cut it short."),
        (300, ", within the limit of 5 min."),
    ],
)
def test_the_outlook_says_whether_a_limit_will_bind(budget, ending):
    assert timing.outlook(130, budget) == "As published, this run needs about 2 min" + ending
