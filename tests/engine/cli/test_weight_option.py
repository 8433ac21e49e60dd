from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of
from sklearn import metrics
from weighted_tables import WEIGHED, biased_sample, population

from engine.base.settings import HoldoutSpec
from engine.cli.run import run
from engine.tables.notices import Topic

TRAIN = "train w.csv --target y --weight w --seconds 0.5 --out m.dmodel"


def with_cells(frame, *cells):
    return frame.assign(w=[*cells, *frame.w[len(cells) :]])


@pytest.mark.parametrize(
    ("cells", "options", "cause"),
    [
        ([1, -2], "", "0 or more, but “w” has “-2.0” in row 2."),
        (["heavy"], "", "0 or more, but “w” has “heavy” in row 1."),
        (["light", "heavy"] * 100, "", "“w” is not numbers"),
        ([0, None] * 100, "", "Every weight in “w” is zero or missing"),
        ([1e9], "", "tells only as much as 1 row"),
        ([], "--weight a", "Only one column can weigh the rows"),
        ([], "--weight y", "“y” is the target"),
        ([], "--weight nothing", "no column “nothing”"),
        ([], "--increasing w", "“w” is not an input"),
        ([], "--method rules", "“Rules” cannot learn with the weights in “w”"),
        ([], "--method evolution", "cannot learn with the weights"),
        ([], "--method correction", "cannot learn with the weights"),
    ],
)
def test_weights_that_will_not_do_are_refused_in_a_sentence(cells, options, cause, capsys):
    with_cells(biased_sample(200), *cells).to_csv("w.csv", index=False)
    assert run(f"{TRAIN} {options}".split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_rows_without_a_weight_are_named_and_leave_no_trace():
    frame = with_cells(biased_sample(200), 1, 0, None)
    frame.loc[1, "y"] = "maybe"
    problem = problem_of(frame, roles=WEIGHED)
    assert (problem.rows[:2].tolist(), problem.classes) == ([0, 3], ("no", "yes"))
    assert "w" not in [column.name for column in problem.inputs]
    said = next(each.text for each in problem.notices if each.topic is Topic.WEIGHTS)
    assert said == "Not used: 2 rows whose weight “w” is zero or missing (rows 2, 3)."


def test_a_final_test_names_its_own_rows_without_a_weight():
    frame = biased_sample(200).assign(day=pd.date_range("2024-01-01", periods=200))
    frame.loc[[0, 199], "w"] = 0
    problem = problem_of(frame, roles=WEIGHED, holdout=HoldoutSpec(after="2024-06-01"))
    said = " ".join(each.text for each in problem.notices)
    assert "(row 1)" in said and "final test: 1 row whose weight “w” is zero" in said
    kept = frame.w[problem.holdout.rows]
    np.testing.assert_allclose(problem.holdout.sample_weight, kept / kept.mean(), rtol=1e-6)


@pytest.mark.parametrize("scale", [1e-9, 3, 1e200])
def test_the_scale_of_the_weights_does_not_matter(scale):
    frame = biased_sample(200)
    first, second = (problem_of(frame.assign(w=frame.w * s), roles=WEIGHED) for s in (1, scale))
    np.testing.assert_array_equal(first.sample_weight, second.sample_weight)


def scored(frame, name):
    frame.to_csv(f"{name}.csv", index=False)
    assert run(f"predict m.dmodel {name}.csv --out {name}-out.csv".split()) == 0
    return pd.read_csv(f"{name}-out.csv")


@pytest.mark.parametrize("method", ["auto", "scorecard"])
def test_a_biased_sample_gives_the_populations_probabilities_and_score(method, ask):
    biased_sample(1500).to_csv("w.csv", index=False)
    facts = ask(f"{TRAIN} --method {method} --metric log_loss")
    everyone = population(10_000, 9)
    found = scored(everyone.drop(columns=["y", "truth"]), "new").p_yes
    assert found.mean() == pytest.approx(everyone.truth.mean(), abs=0.015)
    assert (found - everyone.truth).abs().mean() < 0.04
    low, high = facts["lead"]["interval"]
    assert low < metrics.log_loss(everyone.y == "yes", found) < high
    assert ("Rules" in facts["left_out_for_weights"]) == (method == "auto")


@pytest.mark.parametrize("method", ["auto", "scorecard"])
def test_a_biased_sample_gives_the_populations_numbers_and_ranges(method, ask):
    biased_sample(1500, is_number=True).to_csv("w.csv", index=False)
    facts = ask(f"{TRAIN} --method {method}")
    population(10_000, 9, is_number=True).to_csv("new.csv", index=False)
    found = ask("evaluate m.dmodel new.csv")
    assert found["weight"] is None
    assert abs(found["bias"]) < 1.2
    assert found["coverage"] == pytest.approx(0.9, abs=0.03)
    assert found["rmse"] == pytest.approx(facts["rmse"], rel=0.07)


def test_weights_reach_every_command_and_outlive_the_project(ask, capsys):
    frame, other = biased_sample(400), with_cells(biased_sample(600, 1), 0)
    frame.to_csv("w.csv", index=False)
    facts = ask(f"{TRAIN} --holdout 0.25 --costs 5,1 --project p.discern --report r.html")
    assert facts["weight"] == facts["final_test"]["weight"] == "w"
    assert facts["effective_rows"] < 0.7 * facts["scored_rows"]
    assert "weighted by “w”" in Path("r.html").read_text(encoding="utf-8")
    assert ask("replay p.discern --out again.dmodel")["identical"]
    assert ask("rerun p.discern w.csv --out again.dmodel")["weight"] == "w"

    chances = scored(other, "other").p_yes
    said = capsys.readouterr().out
    assert "each row counts once" in said and "base rate" not in said
    found, is_yes = ask("evaluate m.dmodel other.csv --by colour"), other.y == "yes"
    assert (found["rows"], found["weightless"], found["unknown_labels"]) == (599, 1, 0)
    assert not any("base rate" in each for each in found["cautions"])
    assert found["weak_segments"] == []
    brier = metrics.brier_score_loss(is_yes, chances, sample_weight=other.w)
    assert found["brier"] == pytest.approx(brier, abs=1e-4)
    for segment in found["segments"]:
        own = other.w * (other.colour == segment["segment"])
        assert segment["actual_rate"] == pytest.approx(np.average(is_yes, weights=own))
        auc = metrics.roc_auc_score(is_yes, chances, sample_weight=own)
        assert segment["auc"] == pytest.approx(auc, abs=1e-3)

    with_cells(other, -1).to_csv("bad.csv", index=False)
    assert run(["evaluate", "m.dmodel", "bad.csv"]) == 2
    assert "“w” has “-1.0” in row 1" in capsys.readouterr().err
    frame.drop(columns="w").to_csv("bare.csv", index=False)
    assert run(["rerun", "p.discern", "bare.csv", "--out", "again.dmodel"]) == 2
    assert "lacks “w”" in capsys.readouterr().err


def test_a_final_test_without_the_weights_says_that_it_counts_rows(capsys):
    biased_sample(300).to_csv("w.csv", index=False)
    population(300, 9).to_csv("test.csv", index=False)
    assert run(f"{TRAIN} --method scorecard --test test.csv".split()) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "are weighted by “w”" in said and "“test.csv”, not weighted" in said


def test_derived_weights_are_worked_out_where_they_can_be(ask):
    for seed, name in enumerate(("w.csv", "test.csv")):
        frame = biased_sample(300, seed)
        frame.assign(rate=1 / frame.w).drop(columns="w").to_csv(name, index=False)
    facts = ask(f"{TRAIN} --derive w=1/rate --where a>-1 --method scorecard --test test.csv")
    assert facts["final_test"]["weight"] == "w"
    assert ask("evaluate m.dmodel test.csv")["auc"] == pytest.approx(facts["final_test"]["auc"])
    assert len(scored(frame[["a", "b", "colour"]], "new")) == 300
