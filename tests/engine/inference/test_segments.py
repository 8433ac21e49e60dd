"""Each segment's figures, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import stats
from segment_tables import four_classes, held_out_of, inputs_of, signal_of, two_classes
from sklearn import metrics

from engine.base.progress import Monitor, Stopped
from engine.inference.segments import Measure, breakdown, breakdown_by


def values(segment):
    return {key.value: each and each.value for key, each in segment.figures.items()}


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_two_classes(random):
    columns = inputs_of(random, 600)
    truth, chances = two_classes(random, 2 * signal_of(columns) - (columns["channel"] == "web"))
    found = breakdown_by(held_out_of(columns, truth, chances), "channel")
    highest = max(
        (chances > 0.5)[columns["channel"] == each.name].mean() for each in found.segments
    )
    for segment in found.segments:
        y, p = (each[columns["channel"] == segment.name] for each in (truth, chances))
        assert segment.rows == len(y)
        assert values(segment) == pytest.approx(
            {
                "actual_rate": y.mean(),
                "mean_prediction": p.mean(),
                "selection_rate": (p > 0.5).mean(),
                "selection_ratio": (p > 0.5).mean() / highest,
                "auc": metrics.roc_auc_score(y, p),
                "accuracy": metrics.accuracy_score(y, p > 0.5),
                "recall": metrics.recall_score(y, p > 0.5),
                "false_alarm_rate": 1 - metrics.recall_score(y, p > 0.5, pos_label=0),
            }
        )
        wilson = stats.binomtest(int((p[y] > 0.5).sum()), int(y.sum())).proportion_ci(
            method="wilson"
        )
        assert segment.figures[Measure.RECALL].interval == pytest.approx(wilson, abs=1e-6)


def test_the_interval_of_a_selection_ratio_is_near_that_of_a_relative_risk():
    chances = np.r_[np.arange(400) < 200, np.arange(300) < 90] * 0.8 + 0.1
    held_out = held_out_of({"c": ["a"] * 400 + ["b"] * 300}, chances > 0.5, chances)
    ratio = breakdown_by(held_out, "c").segments[1].figures[Measure.SELECTION_RATIO]
    expected = stats.contingency.relative_risk(90, 300, 200, 400).confidence_interval()
    assert ratio.interval == pytest.approx((expected.low, expected.high), abs=0.005)


def test_many_classes_have_rates_of_the_chosen_one(random):
    columns = inputs_of(random, 600)
    truth, chances = four_classes(random, columns)
    held_out, rows = held_out_of(columns, truth, chances), columns["channel"] == "phone"
    found = values(breakdown(held_out, held_out.table.column("channel"), label=2).segments[0])
    y, p = truth[rows], chances[rows]
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(y, p, multi_class="ovr"))
    assert found["recall"] == pytest.approx(metrics.recall_score(y, p.argmax(1), average=None)[2])


def test_a_number(random):
    columns = inputs_of(random, 600)
    predicted, truth = columns["x0"], signal_of(columns)
    segment = breakdown_by(held_out_of(columns, truth, predicted), "channel").segments[2]
    y, p = (each[columns["channel"] == "web"] for each in (truth, predicted))
    assert values(segment) == pytest.approx(
        {
            "mean_actual": y.mean(),
            "mean_prediction": p.mean(),
            "rmse": metrics.root_mean_squared_error(y, p),
            "mae": metrics.mean_absolute_error(y, p),
            "bias": (p - y).mean(),
            "covered": (abs(p - y) <= 1).mean(),
        }
    )
    expected = stats.ttest_rel(p, y).confidence_interval()
    assert segment.figures[Measure.BIAS].interval == pytest.approx(expected, abs=0.003)


def test_copies_in_a_group_do_not_narrow_an_interval(random):
    columns = inputs_of(random, 200)
    truth, chances = two_classes(random, 2 * signal_of(columns))
    once = breakdown_by(held_out_of(columns, truth, chances), "channel").segments[0]
    rows = np.arange(200).repeat(9)
    copied = held_out_of({"c": columns["channel"][rows]}, truth[rows], chances[rows], rows)
    for measure, each in breakdown_by(copied, "c").segments[0].figures.items():
        assert np.ptp(each.interval) >= 0.95 * np.ptp(once.figures[measure].interval)


def test_two_well_ranked_positives_prove_little():
    held_out = held_out_of({"c": ["a"] * 200}, np.arange(200) > 197, np.arange(200) / 200)
    auc = breakdown_by(held_out, "c").segments[0].figures[Measure.AUC]
    assert auc.value == 1
    assert auc.interval[0] < 0.6


def test_a_report_names_no_segment_of_under_five_people(random):
    names = np.array(["north"] * 50 + ["Ann's"] * 40 + ["Bo's"] * 40 + [None] * 3)
    groups = np.r_[np.arange(50), [50] * 40, [51] * 40, 52, 53, 54]
    held_out = held_out_of({"c": names}, *two_classes(random, np.zeros(133)), groups)
    assert len(breakdown_by(held_out, "c").segments) == 4
    assert [each.name for each in breakdown_by(held_out, "c", for_report=True).segments] == [
        "north"
    ]


def test_it_stops(random):
    held_out = held_out_of({"c": np.arange(9)}, *two_classes(random, np.zeros(9)))
    monitor = Monitor(lambda _: monitor.stop())
    with pytest.raises(Stopped):
        breakdown_by(held_out, "c", monitor)
