import numpy as np

from engine.evaluation.chance import shows_signal
from engine.evaluation.tasks import Classification

TASK = Classification(2)
GROUPS = np.repeat(np.arange(20), 40)


def two_columns(chances):
    return np.column_stack([1 - chances, chances])


def test_the_luck_of_a_few_large_groups_is_no_signal():
    random = np.random.default_rng(0)
    draws = [
        (two_columns(random.random(20)[GROUPS]), random.integers(2, size=20)[GROUPS])
        for _ in range(100)
    ]
    assert sum(shows_signal(TASK, *draw) for draw in draws) > 15
    assert not any(shows_signal(TASK, *draw, GROUPS) for draw in draws)


def test_a_signal_within_the_groups_still_shows():
    random = np.random.default_rng(0)
    chances = random.uniform(0.2, 0.8, len(GROUPS))
    y = (random.random(len(GROUPS)) < chances).astype(int)
    assert shows_signal(TASK, two_columns(chances), y, GROUPS)
