from dataclasses import replace

import numpy as np
import pytest

from engine.learners.predictors.forest import PRIOR_TREES, Forest

# One split on the first input, whose leaves hold (1, 0, 0) and (0, ¼, ¾).
STUMP = Forest(
    roots=np.array([0]),
    children=np.array([[1, 2], [1, 1], [2, 2]]),
    features=np.array([0, 0, 0]),
    thresholds=np.zeros(3, np.float32),
    share_starts=np.array([0, 0, 1, 3]),
    share_classes=np.array([0, 1, 2]),
    shares=np.array([1, 0.25, 0.75], np.float32),
    prior=np.full(3, 1 / 3),
)


def test_a_row_gets_the_shares_of_its_leaf():
    STUMP.check(1, 3)
    shares = np.array([[0, 0.25, 0.75], [1, 0, 0]])
    expected = (shares + PRIOR_TREES / 3) / (1 + PRIOR_TREES)
    assert STUMP.predict(np.array([[1], [-1]], np.float32)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("field", "values"),
    [
        *(("share_starts", each) for each in ([], [0, 1, 3], [0, 2, 1, 3], [0, 0, 1, 9])),
        ("share_starts", [-1, 0, 1, 3]),
        *(("share_classes", each) for each in ([0, 1], [0, 1, 3], [-1, 1, 2])),
        ("shares", [1, 1]),
    ],
)
def test_shares_that_do_not_fit_are_refused(field, values):
    with pytest.raises(ValueError, match="malformed"):
        replace(STUMP, **{field: np.array(values, int)}).check(1, 3)
