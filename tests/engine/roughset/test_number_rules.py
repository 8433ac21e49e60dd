"""Rules for a number find what is planted, add up, and single nobody out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import noise_frame, priced_frame, problem_of
from sklearn.linear_model import LinearRegression, QuantileRegressor
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeRegressor

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, Metric, TaskKind, TrainSettings
from engine.evaluation.links import SOFTMAX
from engine.roughset.decision_table import Discretisation
from engine.roughset.induction import learn_rules
from engine.roughset.wording import word_rules
from engine.storage.model_file import load_model, save_model
from engine.tables.encoding.rarity import People

RULES = TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL, cores=1)


def learned(frame, metric=None, groups=None, people=None):
    problem = replace(
        problem_of(frame, task=TaskKind.NUMBER, drops_wild_values=False), groups=groups
    )
    encoders, data = study.prepare(problem, metric=metric)
    data = replace(data, people=people or data.people)
    cuts = Discretisation().cuts(data, data.delivered_rows, Monitor())
    book = learn_rules(data, data.every_feature, cuts, Monitor())
    return book, word_rules(book, data, problem, encoders), data.features.matrix


def claims_frame(rows=1500):
    """Mostly zero, and never negative."""
    random = np.random.default_rng(0)
    frame = noise_frame(rows, 3, seed=1)
    has_claim = random.random(rows) < 0.7 * (frame.x0 > 0) * (frame.x1 > -0.5)
    return frame.assign(y=has_claim * np.exp(6 + frame.x2 + random.normal(0, 0.3, rows)))


@pytest.mark.parametrize(("metric", "centre"), [(Metric.RMSE, np.mean), (Metric.MAE, np.median)])
def test_a_planted_rule_is_found_with_the_figures_of_its_rows(metric, centre):
    random = np.random.default_rng(0)
    frame = noise_frame(800, 2).assign(
        area=random.integers(4, 9, 800) * 20.5, district=random.choice(["N", "S", "E"], 800)
    )
    planted = (frame.area > 120) & (frame.district == "N")
    frame["y"] = 200_000 * (1 + planted) + random.exponential(20_000, 800)
    _, (rule, *_), _ = learned(frame, metric)
    assert rule.conditions == "area ≥ 110 and district is N"
    assert rule.rows.tolist() == np.flatnonzero(planted).tolist()
    expected = centre(frame.y[planted]), centre(frame.y), *frame.y[planted].quantile([0.1, 0.9])
    assert (rule.typical, rule.overall, *rule.bounds) == pytest.approx(expected, rel=0.005)
    assert rule.effect == pytest.approx(200_000, rel=0.03)


@pytest.mark.parametrize(
    ("metric", "peer", "power"),
    [(Metric.RMSE, LinearRegression(), 2), (Metric.MAE, QuantileRegressor(alpha=0), 1)],
)
def test_the_weights_are_nearly_the_best_for_the_aim(metric, peer, power):
    frame = priced_frame()
    book, _, matrix = learned(frame, metric)
    matches = np.column_stack([rule.matches(matrix) for rule in book.rules]).astype(float)
    ours, best = book.predict(matrix)[:, 0], peer.fit(matches, frame.y).predict(matches)
    assert np.mean(abs(ours - frame.y) ** power) < 1.04 * np.mean(abs(best - frame.y) ** power)


def test_means_are_never_negative_and_still_add_up():
    frame = claims_frame()
    book, _, matrix = learned(frame)
    assert replace(book, link=replace(book.link, low=None)).predict(matrix).min() < 0
    assert book.predict(matrix).min() == 0
    assert book.predict(matrix).sum() == pytest.approx(frame.y.sum(), rel=1e-4)


def test_the_median_of_rows_that_are_mostly_zero_is_zero():
    frame = claims_frame()
    book, rules, matrix = learned(frame, Metric.MAE)
    assert book.predict(matrix)[frame.x0 < -0.5] == pytest.approx(0, abs=1e-3)
    assert rules[0].typical > rules[0].overall == 0


def test_a_wild_value_does_not_blunt_the_medians():
    frame = priced_frame()
    book, _, matrix = learned(frame.assign(y=frame.y.mask(frame.index == 3, 1e15)), Metric.MAE)
    errors, by_guess = abs(book.predict(matrix)[:, 0] - frame.y), abs(frame.y - frame.y.median())
    assert errors.mean() < by_guess.mean() / 2


@pytest.mark.parametrize("metric", [Metric.RMSE, Metric.MAE])
def test_a_shuffled_target_gets_no_rule(metric):
    for frame in (priced_frame(), claims_frame(500)):
        for seed in range(3):
            shuffled = frame.assign(y=np.random.default_rng(seed).permutation(frame.y))
            assert not learned(shuffled, metric)[1]


def test_what_only_a_group_s_own_rows_share_is_no_rule():
    frame = noise_frame(60, 4).assign(y=np.random.default_rng(5).normal(size=60))
    groups = np.arange(60).repeat(15)
    frame = frame.iloc[groups].reset_index(drop=True)
    assert learned(frame, people=People(900))[1]
    assert not learned(frame, groups=groups)[1]


@pytest.mark.parametrize(("n_rows", "n_people", "is_told"), [(2, 2, 0), (30, 1, 0), (8, 8, 1)])
def test_no_rule_tells_one_person_s_value(n_rows, n_people, is_told):
    frame = pd.DataFrame({"age": np.arange(400) % 40.5, "y": np.arange(400) % 7 + 0.5})
    frame.loc[: n_rows - 1, ["age", "y"]] = 99, 5000
    owners = np.append(np.arange(n_rows) % n_people, np.arange(n_rows, 400))
    book, rules, matrix = learned(frame, people=People(400, (owners,)))
    assert all(len(set(owners[rule.rows])) >= 5 for rule in rules)
    assert (book.predict(matrix).max() > 4000) == is_told
    assert not is_told or (rules[0].typical, rules[0].bounds) == (5000, ())


def test_rules_are_delivered_saved_and_as_good_as_a_tree_of_their_size(tmp_path):
    frame = priced_frame(500)
    problem = problem_of(frame)
    result, matrix = study.train(problem, RULES), study.prepare(problem)[1].features.matrix
    tree = DecisionTreeRegressor(max_leaf_nodes=len(result.rules) + 1, random_state=0)
    by_tree = np.sqrt(np.mean((cross_val_predict(tree, matrix, frame.y) - frame.y) ** 2))
    predictions = result.model.predictor.predict(matrix)
    assert np.sqrt(np.mean((predictions[:, 0] - frame.y) ** 2)) < result.scores.score < by_tree
    save_model(result.model, tmp_path / "m.dmodel")
    book = load_model(tmp_path / "m.dmodel").predictor
    np.testing.assert_array_equal(book.predict(matrix), predictions)
    with pytest.raises(ValueError, match="do not fit"):
        replace(book, link=SOFTMAX).check(matrix.shape[1], 1)
