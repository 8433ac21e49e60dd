"""Curves agree with scikit-learn's."""

import numpy as np
import pytest
from helpers import scored_rows
from sklearn import metrics as reference

from engine.evaluation.curves import curves_of


@pytest.mark.parametrize("decimals", [1, 9])
def test_curves_agree_with_scikit_learn(decimals):
    targets, oof_predictions = scored_rows(2000)
    chances, truth = oof_predictions[:, 1].round(decimals), targets.truth
    curves = curves_of(chances, truth == 1)
    assert curves["roc"].figure == pytest.approx(reference.roc_auc_score(truth, chances))
    assert curves["precision"].figure == pytest.approx(
        reference.average_precision_score(truth, chances)
    )
    points = set(
        zip(*reference.roc_curve(truth, chances, drop_intermediate=False)[:2], strict=True)
    )
    assert set(zip(curves["roc"].x, curves["roc"].y, strict=True)) <= points
    top = truth[np.argsort(-chances)[:200]].mean() / truth.mean()
    assert curves["lift"].figure == pytest.approx(top, rel=0.05)
    assert (
        curves["calibration"].figure
        < 0.04
        < curves_of(chances**2, truth == 1)["calibration"].figure
    )
    assert curves_of(chances, truth == 7) == {}
