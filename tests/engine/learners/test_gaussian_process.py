from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern

from engine.evaluation.regression import Regression
from engine.learners import gaussian_process
from engine.learners.base import KEEPS_ROWS, FoldData
from engine.learners.features.length_scales import negative_log_evidence
from engine.learners.gaussian_process import GaussianProcessLearner
from engine.parallel.threads import one_thread_per_task
from engine.tables.encoding.rarity import People

RANDOM = np.random.default_rng(0)
INPUTS, NEW = RANDOM.normal(size=(2, 200, 3)).astype(np.float32)
NOISE = RANDOM.normal(size=200)
Y = np.sin(2 * INPUTS[:, 0]) + INPUTS[:, 1] + 0.2 * NOISE


def solved(inputs, y, order=0, keeps_rows=False, task=None, **given):
    data = FoldData(inputs, y, NEW, task or Regression.of(y), (), 0, **given)
    with one_thread_per_task():
        learner = GaussianProcessLearner(data, {"order": order, KEEPS_ROWS: keeps_rows})
        while learner.advance():
            pass
    return learner.checkpoint()[1]()


@pytest.fixture
def small_regions(monkeypatch):
    for name, rows in {"REGION_ROWS": 25, "SOLVED_ROWS": 60, "ONE_REGION_ROWS": 80}.items():
        monkeypatch.setattr(gaussian_process, name, rows)


@pytest.mark.parametrize("order", [0, 1])
@pytest.mark.parametrize("own", [None, np.tile([0.2, 1.8], 30)])
def test_with_its_rows_it_is_scikit_learns_process(order, own, monkeypatch):
    lengths, noise, inputs, y = np.array([0.8, 2, 9]), 0.05, INPUTS[:60], Y[:60]
    monkeypatch.setattr(gaussian_process, "fit_kernel", lambda *_: np.log([*1 / lengths, noise]))
    model, level = solved(inputs, y, order, True, sample_weight=own), np.average(y, weights=own)
    alpha = noise if own is None else noise / own
    peer = GaussianProcessRegressor(Matern(lengths, nu=order + 0.5), alpha=alpha, optimizer=None)
    wanted = peer.fit(inputs, y - level).predict(NEW) + level
    np.testing.assert_allclose(model.predict(NEW)[:, 0], wanted, atol=1e-4)


@pytest.mark.parametrize("order", [0, 1, 2])
def test_the_evidence_is_scikit_learns_and_its_gradient_that_of_finite_differences(order):
    inputs, y, at = INPUTS[:30].astype(float), Y[:30], np.array([0.3, -1, -2, -2.5])
    value, gradient = negative_log_evidence(at, inputs, y, order)
    wanted = approx_fprime(at, lambda at: negative_log_evidence(at, inputs, y, order)[0], 1e-6)
    np.testing.assert_allclose(gradient, wanted, atol=1e-3)

    kernel, noise = Matern(np.exp(-at[:-1]), nu=order + 0.5), np.exp(at[-1])
    amplitude = y @ np.linalg.solve(kernel(inputs) + noise * np.eye(30), y) / 30
    peer = GaussianProcessRegressor(kernel, alpha=noise, optimizer=None)
    evidence = peer.fit(inputs, y / amplitude**0.5).log_marginal_likelihood()
    constant = 15 * (1 + np.log(2 * np.pi) - np.log(amplitude))
    assert value + constant == pytest.approx(-evidence, abs=1e-3)


@pytest.mark.parametrize("keeps_rows", [False, True])
def test_under_the_log_link_the_total_is_right(keeps_rows):
    y = 100 * np.exp(0.5 * INPUTS[:, 0] + 0.7 * NOISE)
    model = solved(INPUTS, y, 1, keeps_rows, Regression.of(y).on_log_scale())
    assert model.predict(INPUTS).sum() == pytest.approx(y.sum(), rel=0.07)


@pytest.mark.parametrize("keeps_rows", [False, True])
def test_where_the_columns_say_nothing_it_gives_the_weighted_mean(keeps_rows):
    own = np.where(NOISE > 0, 1.8, 0.2)
    found = solved(INPUTS, NOISE, 0, keeps_rows, sample_weight=own).predict(NEW)
    assert found.mean() == pytest.approx(np.average(NOISE, weights=own), abs=0.08)


@pytest.mark.parametrize("keeps_rows", [False, True])
def test_regions_are_about_as_good_as_one_and_a_row_scores_alike_alone(keeps_rows, small_regions):
    model = solved(INPUTS, Y, 1, keeps_rows)
    found = model.predict(NEW)
    assert len(model.levels) == 8 and model.holds_rows == keeps_rows
    assert np.std(found[:, 0] - np.sin(2 * NEW[:, 0]) - NEW[:, 1]) < 0.3
    np.testing.assert_allclose([model.predict(row[None])[0] for row in NEW], found, atol=1e-6)
    assert (cdist(model.points, INPUTS * model.scales).min(axis=1) < 1e-5).all() == keeps_rows


@pytest.mark.parametrize(
    "owners",
    [
        np.arange(200),
        np.arange(200) // 8,
        np.maximum(np.arange(200), 110),
        *(np.arange(count) for count in (1, 2, 4, 5, 10)),
        np.arange(40) // 10,
    ],
)
def test_by_default_no_point_or_centre_is_a_persons_row(owners, small_regions):
    inputs = INPUTS[owners]
    model = solved(inputs, Y[owners], people=People(len(owners), (owners,)))
    stored = np.vstack([model.points, model.centres]) / model.scales
    assert cdist(stored, inputs).min() > 1e-3
    assert len(set(owners)) >= 5 or not stored.any()
    model.check(3, 1)
    assert np.isfinite(model.predict(NEW)).all()


def test_a_cluster_that_is_left_out_does_not_follow_from_the_centre_and_the_others():
    owners = np.maximum(np.arange(50), 4)
    inputs = INPUTS[owners] + np.float32(30) * (owners == 4)[:, None]
    model = solved(inputs, Y[owners] + 30 * (owners == 4), people=People(50, (owners,)))
    assert len(model.points) == 9 * 4
    rest = (10 * model.centres[0] - model.points[:9].sum(axis=0)) / model.scales
    assert np.abs(rest - inputs[0]).min() > 1


def test_damage_is_refused_even_in_a_region_that_no_trial_row_visits(small_regions):
    model = solved(INPUTS[:100], Y[:100])
    members, duals = model.members, model.duals
    for changes in (
        {"order": 2},
        {"scales": model.scales[1:]},
        {"scales": model.scales * np.inf},
        {"centres": model.centres[1:]},
        {"levels": model.levels[:, None]},
        {"levels": model.levels.astype(np.int64)},
        {"levels": np.append(model.levels[1:], np.nan)},
        {"points": model.points[:5]},
        {"points": model.points * np.nan},
        {"members": members[1:]},
        {"members": (-1 - members[0], *members[1:])},
        {"members": (1.0 * members[0], *members[1:])},
        {"members": (members[0][None], *members[1:]), "duals": (duals[0][None], *duals[1:])},
        {"duals": (duals[0][1:], *duals[1:])},
        {"duals": (duals[0] * np.nan, *duals[1:])},
    ):
        with pytest.raises(ValueError, match="do not fit"):
            replace(model, **changes).check(3, 1)
