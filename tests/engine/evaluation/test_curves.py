"""Curves agree with scikit-learn's."""

import numpy as np
import pytest
from sklearn import metrics as reference

from engine.base.arrays import softmax
from engine.evaluation.curves import curves_of
from engine.evaluation.scores import ScoredTargets


def marked_rows(rows=600, classes=2, seed=0, noises=(0,)):
    """Answers, and for each noise a model that knows the true scores but for that noise."""
    random = np.random.default_rng(seed)
    scores = random.normal(0, 1.3, (rows, classes)) - 0.8 * np.arange(classes)
    truth = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    targets = ScoredTargets(truth, np.arange(rows) % 5, None, 1 if classes == 2 else None)
    return targets, *(softmax(scores + random.normal(0, n, scores.shape)) for n in noises)


@pytest.mark.parametrize("decimals", [1, 9])
def test_curves_agree_with_scikit_learn(decimals):
    targets, oof_predictions = marked_rows(2000)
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
