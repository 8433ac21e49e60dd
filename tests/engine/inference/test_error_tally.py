"""Errors that are added up in pieces are those of the whole."""

import numpy as np
import pytest
from sklearn import metrics

from engine.inference.error_tally import ErrorTally


def tallied(predicted, labels, cuts=()):
    tally = ErrorTally(cap=1.5)
    for rows in np.split(np.arange(len(labels)), cuts):
        tally.add(predicted[rows], predicted[rows, None] + [-1, 1], labels[rows], rows)
    return tally


@pytest.mark.parametrize("offset", [0, 1e9])
def test_pieces_give_scikit_learns_scores(offset):
    signal, noise = np.random.default_rng(0).normal(size=(2, 500))
    predicted = offset + np.sort(2 * signal)
    labels = predicted + noise + 0.3
    tally, sizes = tallied(predicted, labels, [1, 40, 333]), np.abs(predicted - labels)
    assert tally.rmse == pytest.approx(metrics.root_mean_squared_error(labels, predicted))
    assert tally.mae == pytest.approx(metrics.mean_absolute_error(labels, predicted))
    assert tally.r2 == pytest.approx(metrics.r2_score(labels, predicted))
    assert tally.capped_sizes.error == pytest.approx(sizes.clip(0, 1.5).std() / 500**0.5)
    assert (tally.n_inside, tally.worst_row) == ((sizes <= 1).sum(), sizes.argmax())


def test_labels_that_never_vary_have_no_r2():
    assert tallied(np.arange(30.0), np.full(30, 0.1), [7]).r2 is None
