"""A number's reduct has the columns that matter anywhere in its range."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import noise_frame, problem_of
from sklearn.linear_model import LinearRegression

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import Metric
from engine.evaluation.scores import ScoredTargets
from engine.roughset import ranking, selection, unasked
from engine.roughset.decision_table import DecisionTable, Discretisation
from engine.roughset.discriminant import predict_nested
from engine.roughset.evidence import Cost, Trial, Verdict, judge, smallest_as_good

SEARCH = selection.ReductSearch()
TARGETS = {
    "product": lambda a, b, noise: a * b + 0.5 * noise,
    "within the top range": lambda a, b, noise: a + (a > 1) * abs(b) + 0.1 * noise,
    "under a long tail": lambda a, b, noise: np.exp(2 * a + 0.3 * noise) + (a < 0) * (b > 0),
    "in the tail alone": lambda a, b, noise: a + 0.1 * noise + (noise > 1.3) * (b > 0) * 20,
    "mostly zero": lambda a, b, noise: (a + noise > 1) * np.exp(b),
}


def data_of(target, rows=450, columns=8):
    frame = noise_frame(rows, columns)
    noise = np.random.default_rng(1).normal(size=rows)
    return study.prepare(problem_of(frame.assign(y=target(frame, noise))))[1]


def table_of(data):
    cuts = Discretisation().cuts(data, data.delivered_rows, Monitor())
    return DecisionTable.of(data, data.delivered_rows, cuts, Monitor())


def trials(truth, *predictions, metric=Metric.RMSE):
    targets = ScoredTargets(truth, np.arange(len(truth)) % 5)
    return [Trial(each[:, None], targets, metric) for each in predictions]


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_columns_that_matter_are_ranked_first(target):
    data = data_of(lambda x, noise: target(x.x5, x.x2, noise), 1500)
    assert set(ranking.rank(table_of(data), range(8), (), Monitor()).order[:2]) == {2, 5}


@pytest.mark.parametrize("metric", [Metric.RMSE, Metric.MAE, Metric.R2])
def test_verdicts_do_not_depend_on_the_unit(metric):
    a, b, c, noise = np.random.default_rng(0).normal(size=(4, 5000)) * [[1], [0.5], [0.02], [1]]
    for unit in (1e-6, 1e6):
        each = trials(*unit * np.array([a + b + c + noise, a, a + b, a + b + c]), metric=metric)
        verdicts = [judge(trial, each[-1])[-1].verdict for trial in each[:2]]
        assert verdicts == [Verdict.COSTS, Verdict.AS_GOOD]
        assert smallest_as_good(each, each[-1]) == 1


def test_losing_all_of_a_faint_signal_is_a_cost_even_within_one_percent():
    a, noise = np.random.default_rng(0).normal(size=(2, 50_000))
    cost = Cost.of(*trials(0.08 * a + noise, 0 * a, 0.08 * a))
    assert cost.most < 0.01 * cost.full_score
    assert cost.verdict is Verdict.COSTS


def test_a_long_tail_does_not_hide_a_cost_to_ordinary_rows():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 20_000))
    large = 300 * (a > 2.5)
    few, full = trials(large * (1 + noise) + b, large, large + b)
    lead, other = judge(few, full)
    assert (lead.verdict, other.verdict) == (Verdict.AS_GOOD, Verdict.COSTS)
    assert other.metric is Metric.MAE
    assert smallest_as_good([few, full], full) == 1


def test_each_leading_run_of_the_linear_model_is_least_squares():
    data = data_of(lambda x, noise: 100 + 3 * x.x2 - 2 * x.x0 + x.x1 + 0.3 * noise, 1500, 3)
    fold, matrix = data.plan.folds[0], data.features.matrix
    nested = predict_nested(data, fold, [2, 0, 1], [2, 3])
    for found, columns in zip(nested, ([2, 0], [0, 1, 2]), strict=True):
        peer = LinearRegression().fit(matrix[fold.train][:, columns], data.labels[fold.train])
        assert np.abs(found[:, 0] - peer.predict(matrix[fold.test][:, columns])).mean() < 0.1


def test_noise_is_dropped_unasked_and_nothing_is_claimed_of_a_shuffled_target():
    data = data_of(lambda x, noise: np.sin(3 * x.x1) + x.x3 + 0.3 * noise, 300, 7)
    found = selection.select(data, SEARCH, Monitor(), 1)
    assert sorted(found.features) == [1, 3]
    assert unasked.is_worth_seeking(data, SEARCH, Monitor())
    assert unasked.is_worth_using(data, SEARCH, found, Monitor())

    shuffled = replace(data, labels=np.random.default_rng(0).permutation(data.labels))
    found = selection.select(shuffled, SEARCH, Monitor(), 1)
    assert (found.verdict, len(found.features)) == (Verdict.NO_SIGNAL, 7)
    assert not unasked.is_worth_using(shuffled, SEARCH, found, Monitor())


def test_no_time_goes_to_an_unasked_reduct_where_most_columns_tell_something():
    data = data_of(lambda x, noise: x.iloc[:, :6].sum(axis=1) + noise)
    assert not unasked.is_worth_seeking(data, SEARCH, Monitor())


@pytest.mark.parametrize(
    ("slope", "kept", "is_noise"), [(0, [0, 1], True), (0, [0], False), (0.08, [0, 1], False)]
)
def test_many_weak_columns_are_not_taken_for_noise(slope, kept, is_noise):
    data = data_of(
        lambda x, noise: x.x0 + x.x1 + slope * x.iloc[:, 2:30].sum(axis=1) + noise, columns=30
    )
    assert ranking.rest_is_noise(table_of(data), kept, Monitor()) is is_noise
