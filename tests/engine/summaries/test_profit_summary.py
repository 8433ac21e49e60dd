"""The profit's sentences, chart and table, against sums made by hand."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, problem_of
from number_results import priced_run

from engine import study
from engine.base.settings import Campaign, Policy, TrainSettings
from engine.inference.held_out import HeldOut
from engine.inference.scoring import score_table
from engine.report import svg
from engine.summaries import verdict
from engine.summaries.decision import BandSummary, ThresholdSummary
from engine.summaries.profit import ProfitSummary
from engine.tables.table import Source
from engine.training.delivery import decide_by

CALLS = Campaign(action_cost=20, success_value=200, success_rate=0.25)


@pytest.fixture(scope="module")
def plain():
    return study.train(problem_of(mixed_frame(800)), TrainSettings(seconds=0.1))


def running_profit(scores, gains):
    return np.append(0, np.cumsum(gains[np.argsort(-scores)]))


def test_the_words_the_chart_and_the_table_agree_with_the_rows(plain):
    result = decide_by(plain, Policy(campaign=replace(CALLS, budget=2000, top=300)))
    truth, summary = result.targets.truth, ProfitSummary(result)
    profits = running_profit(result.oof_predictions[:, 1], 50 * truth - 20)
    text = verdict.text_of(result, verdict.VerdictPart.PROFIT)
    assert f"the best 100 of 800 rows, for a profit of about {profits[100]:,}." in text
    assert f"at random would earn {100 * (50 * truth.mean() - 20):,.0f}." in text
    assert f"the top 300 rows is about {profits[300]:,} " in text
    assert text.endswith("They cost more than the budget.")
    chart = summary.chart()
    band, _, line, beyond, top, best = chart.series
    np.testing.assert_allclose(line.y, profits[line.x])
    assert (line.x[-1], beyond.x[0], best.y, top.y) == (100, 100, [profits[100]], [profits[300]])
    assert band.y[band.x == 100] == pytest.approx([summary.best.low, summary.best.high], rel=0.02)
    assert ["80", "10%", "1,600", f"{profits[80]:,}"] in [row[:4] for row in summary.table().texts]
    assert svg.draw(chart)


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({"budget": 19}, "Contact nobody. The budget does not cover one contact."),
        (
            {"action_cost": 60},
            "Contact nobody. Even a row that is sure to be “yes” brings in only 50",
        ),
        ({"action_cost": 0, "top": 5000}, "Contact the whole list of 800 rows"),
        ({"list_size": 1, "action_cost": 35}, "Contact nobody."),
    ],
)
def test_the_ends_of_the_list(plain, entries, words):
    result = decide_by(plain, Policy(campaign=replace(CALLS, **entries), best_cut=True))
    summary = ProfitSummary(result)
    assert words in summary.paragraph
    assert np.isfinite(summary.chart().series[0].y).all()
    named = result.model.decision_rule.predict(result.oof_predictions)
    assert (named == bool(summary.best.contacted)).all()


def test_a_number_earns_a_share_of_its_amount():
    result = decide_by(priced_run()[1], Policy(campaign=Campaign(2500, 0.02, 0.5)))
    summary = ProfitSummary(result)
    profits = running_profit(result.oof_predictions[:, 0], result.targets.truth / 100 - 2500)
    assert summary.best.profit == pytest.approx(profits[summary.best.contacted])
    assert summary.best.profit == pytest.approx(profits.max(), rel=0.03)
    assert "with a predicted “y” above $250,000." in summary.paragraph


def test_a_labelled_file_only_shows_how_the_saved_cuts_fare(plain):
    result = decide_by(plain, Policy(decided=0.5, campaign=CALLS, best_cut=True))
    frame = mixed_frame(400, seed=1)
    frame.loc[frame.colour == "red", "y"] = "no"
    scored = score_table(result.model, Source("new", frame=frame))
    rows, is_yes = HeldOut.of_scored(scored), (frame.y == "yes").to_numpy()
    summary, count = ProfitSummary(rows), result.model.profit_plan.best.contacted
    profits = running_profit(rows.predictions[:, 1], 50 * is_yes - 20)
    assert summary.best.contacted == count
    assert summary.best.profit == pytest.approx(2 * np.interp(count / 2, range(401), profits))
    assert "chosen on the folds" in summary.beside_chart
    thresholds = ThresholdSummary(rows, 1)
    assert f"{np.sum(~is_yes & (scored.predicted == 1))} false alarms" in thresholds.in_use.text
    assert len(thresholds.chart().series) == 1
    decided = np.mean(["too unsure" not in reason for reason in scored.review])
    assert BandSummary(rows).in_use.value == pytest.approx(100 * decided)
