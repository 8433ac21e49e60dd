"""Two runs laid over each other, against scikit-learn and SciPy."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from helpers import mixed_frame, priced_frame, problem_of
from scipy import stats
from sklearn import metrics

from engine import study
from engine.base.settings import MethodName, Metric, Policy, Role, TargetSpec, TrainSettings
from engine.summaries.overlay import overlay
from engine.training import delivery
from engine.workspace.choices import Choices
from engine.workspace.runs import Trained

TABLES = {
    "two": mixed_frame(80),
    "three": mixed_frame(80).assign(y=lambda t: t.y.where(t.a > -1, "low")),
    "number": priced_frame(80),
}


@cache
def record(kind, without=None, seed=0):
    roles = {without: Role.IGNORED} if without else {}
    problem, settings = (
        problem_of(TABLES[kind], roles=roles),
        TrainSettings(MethodName.RULES, seed=seed),
    )
    choices = Choices(target_spec=TargetSpec("y", roles=roles), settings=settings)
    return Trained(study.train(problem, settings), problem, choices, ()).as_kept.record


def pair(kind):
    return {2: record(kind), 5: record(kind, "a", seed=1)}


def by_metric(found):
    return {each.metric: each for each in found.measures}


def check_paired(measure, first, second):
    """`first` and `second` are each row's part in a score that is their mean."""
    scores, n_rows = (measure.first.score, measure.second.score), len(first)
    assert scores == pytest.approx((first.mean(), second.mean()), rel=1e-5)
    z = stats.ttest_rel(second, first).statistic * np.sqrt(n_rows / (n_rows - 1))
    assert measure.difference.p_value == pytest.approx(2 * stats.norm.sf(abs(z)), rel=1e-3)
    margin = 1.96 * (scores[1] - scores[0]) / z
    assert np.ptp(measure.difference.interval) == pytest.approx(2 * margin, rel=1e-3)


@pytest.mark.parametrize("kind", ["two", "three"])
def test_classes_are_scored_tested_and_drawn(kind):
    found, results = overlay(pair(kind)), [each.result for each in pair(kind).values()]
    truth = results[0].targets.truth
    right = [1.0 * (each.scores.predicted == truth) for each in results]
    check_paired(by_metric(found)[Metric.ACCURACY], *right)
    assert found.verdict.startswith("Run 2 is clearly better: Accuracy")
    assert found.change_sentence == "From run 2 to run 5: without “a”; seed 1 instead of 0."
    assert found.table().headings[1:] == ["Run 2", "Run 5", "Difference", "p"]
    label = results[0].model.classes.index(found.charts["ROC"].y.label.split("“")[1].split("”")[0])
    for at, result in enumerate(results, 1):
        chances, is_member = result.oof_predictions[:, label], truth == label
        roc, gains = (found.charts[name].series[at] for name in ("ROC", "Gains"))
        area = metrics.roc_auc_score(is_member, chances)
        assert metrics.auc(roc.x, roc.y) / 1e4 == pytest.approx(area, abs=1e-3)
        for share, caught in zip(gains.x[1:], gains.y[1:], strict=True):
            top = np.argsort(-chances)[: round(share / 100 * len(truth))]
            assert caught == pytest.approx(100 * is_member[top].sum() / is_member.sum())


def test_a_number_is_scored_tested_and_drawn():
    found = overlay(pair("number"))
    results = [each.result for each in pair("number").values()]
    errors = [np.abs(each.oof_predictions[:, 0] - each.targets.truth) for each in results]
    check_paired(by_metric(found)[Metric.MAE], *errors)
    for result, own in zip(
        results, (found.measures[0].first, found.measures[0].second), strict=True
    ):
        rmse = metrics.root_mean_squared_error(result.targets.truth, result.oof_predictions[:, 0])
        assert own.score == pytest.approx(rmse)
        assert own.interval == pytest.approx(result.leaderboard_row.interval)
    for sizes, line in zip(errors, found.charts["Within an error"].series, strict=True):
        assert line.x[50] == np.sort(sizes)[39]
        assert line.y[50] == pytest.approx(50)
    assert found.verdict.startswith("Run 2 is clearly better: RMSE")


def test_each_run_is_judged_at_its_own_threshold():
    first = record("two")
    second = replace(first, result=delivery.decide_by(first.result, Policy(threshold=0.999)))
    found = overlay({1: first, 2: second})
    assert by_metric(found)[Metric.ACCURACY].second.score == second.result.scores.accuracy
    assert by_metric(found)[Metric.ACCURACY].difference.value < 0
    assert found.changes == ["other settings on Decision"]
    same = overlay({1: first, 2: first})
    assert same.verdict.startswith("Both runs have the same Accuracy")
    assert same.measures[0].difference.p_value == 1


def test_other_rows_get_no_test_and_other_targets_only_a_sentence():
    first = record("two")
    moved = replace(first.result, scored_rows=first.result.scored_rows + 1)
    found = overlay({1: first, 2: replace(first, result=moved)})
    assert found.measures[0].difference is None
    assert "on different rows" in found.verdict
    assert "p" not in found.table().headings
    for kind in ("three", "number"):
        found = overlay({1: first, 2: record(kind)})
        assert "different classes or units" in found.verdict
        assert not (found.measures or found.charts)
    model = first.result.model
    model = replace(model, labelling=replace(model.labelling, target="z"))
    found = overlay({1: first, 2: replace(first, result=replace(first.result, model=model))})
    assert found.verdict.startswith("Run 1 predicts “y” and run 2 predicts “z”")
