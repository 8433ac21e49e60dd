import math

import pytest

from engine.base import clock
from engine.base.countdown import Countdown
from engine.base.progress import TimeLeft


@pytest.mark.parametrize(
    ("budget", "estimate", "left", "done"),
    [
        (40, None, 30, 0.25),
        (40, 90, 30, 0.25),
        (40, 10, 10, 0.5),
        (math.inf, 90, 90, 0.1),
        (math.inf, None, math.inf, 0),
        (4, None, -6, 1),
    ],
)
def test_it_ends_with_the_budget_or_the_work_whichever_is_first(budget, estimate, left, done):
    with clock.replaced_by(lambda: 110):
        countdown = Countdown(budget, started=100)
        if estimate is not None:
            countdown.update(TimeLeft(estimate))
        assert (countdown.left, countdown.done) == (left, done)
