"""What is said of a labelled file: its score, its base rate, its ranking, and training rows."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of, scored_rows
from sklearn.metrics import roc_auc_score

from engine import study
from engine.base.settings import ColumnChoice, Metric, Policy, TaskKind, TrainSettings
from engine.cli.run import run
from engine.evaluation.comparison import compare
from engine.evaluation.expectation import LeadScore, expect
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import assess
from engine.inference.judgement import judge
from engine.inference.scoring import score_table
from engine.inference.tally import LabelTally
from engine.storage.model_file import save_model
from engine.storage.project_file import open_project
from engine.tables.table import Source
from engine.training.delivery import decide_by


def loans(shares, seed, gap=1.0, rows=2000):
    """Each class lies `gap` from the next, whatever its share."""
    random = np.random.default_rng(seed)
    labels = random.choice(len(shares), rows, p=shares)
    a, b = random.normal(gap * labels, size=(2, rows)).round(4)
    return pd.DataFrame({"a": a, "b": b, "y": np.array(["paid", "lost", "late"])[labels]})


@cache
def trained(shares, metric=None):
    settings = TrainSettings(seconds=0.4, metric=metric, columns=ColumnChoice.ALL)
    return study.train(problem_of(loans(shares, 0)), settings)


RARE, THREE = (0.88, 0.12), (0.4, 0.3, 0.3)


def summary(model, frame):
    return score_table(model, Source("new", frame=frame)).summary


@pytest.mark.parametrize(
    ("before", "after", "metric"),
    [(RARE, (0.7, 0.3), None), (RARE, (0.7, 0.3), Metric.ACCURACY), (THREE, (0.1, 0.8, 0.1), None)],
)
def test_another_base_rate_is_told_from_a_loss_of_ranking_power(before, after, metric):
    model = trained(before, metric).model
    for shares, gap in ((before, 1), (after, 1), (before, 0.4), (after, 0.4)):
        said = " ".join(summary(model, loans(shares, 1, gap)).cautions)
        assert ("The base rate has changed: “lost”" in said) == (shares == after)
        assert ("clearly worse" in said) == (gap < 1)


def test_a_rare_class_is_judged_by_ranking_in_plain_words_first():
    result, frame = trained(RARE), loans(RARE, 1)
    scored = score_table(result.model, Source("new", frame=frame))
    chances, is_lost = scored.probabilities[:, 0], frame.y == "lost"
    top = is_lost[np.argsort(-chances)[:200]].sum() / is_lost.sum()
    assert scored.summary.detail == (
        f"Of the 2,000 rows with a label, the top-ranked tenth holds {top:.0%} of all “lost” "
        f"rows. AUC is {roc_auc_score(is_lost, chances):.3f}; "
        f"{result.scores.score:.3f} was expected."
    )


def test_a_single_class_gets_no_verdict_on_ranking():
    found = summary(trained(RARE).model, loans((0, 1), 1, rows=200))
    assert found.detail.startswith("Every label here is “lost”")
    assert found.judgement.auc is None
    assert not says(found, "worse", "ranking power")


def says(found, *phrases):
    return any(phrase in caution for phrase in phrases for caution in found.cautions)


def test_rows_too_alike_to_be_known_again_get_a_conditional_warning():
    frame = loans(RARE, 0).round(0)
    model = study.train(problem_of(frame), TrainSettings(seconds=0.2)).model
    assert says(summary(model, frame[::-1]), "If the model was trained on these rows")
    assert not summary(model, loans(RARE, 1).round(0)).cautions


def test_a_model_without_a_record_claims_no_more_than_it_knows():
    old = replace(trained(RARE).model, expectation=None, row_sketch=None)
    found = summary(old, loans((0.7, 0.3), 1))
    assert f"AUC is {found.judgement.auc:.3f}. " in found.detail
    assert says(found, "Fewer rows are right")
    assert not says(found, "worse", "has changed")


def test_an_older_project_gives_its_model_a_record():
    result = open_project(Path(__file__).parents[2] / "fixtures/rules-v2.discern").result
    assert result.model.expectation.lead.score == result.scores.score
    assert result.model.row_sketch.n_rows > 0


@pytest.mark.parametrize(("threshold", "metric"), [(None, Metric.F1), (0.05, Metric.AUC)])
def test_the_expected_score_is_the_one_that_results_leads_with(threshold, metric):
    result = decide_by(trained(RARE, Metric.F1), Policy(threshold=threshold))
    row = result.leaderboard_row
    assert result.model.expectation.lead == LeadScore(metric, row.score, row.interval)
    found = summary(result.model, loans(RARE, 1))
    assert f"{SCORERS[metric].caption} is" in found.detail
    assert not found.cautions


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("metric", [m for m in Metric if m.task is TaskKind.CLASSES])
def test_an_unchanged_file_seldom_raises_an_alarm(metric, classes):
    model, alarms = trained(RARE if classes == 2 else THREE).model, 0
    for seed, rows in enumerate([8, 40, 200, 2000] * 10):
        targets, probabilities = scored_rows(400, classes, seed)
        scores = assess(probabilities, targets, metric)
        row, _ = compare({"model": probabilities}, targets, metric)
        lead = LeadScore(metric, row.score, row.interval)
        expectation = expect(probabilities, targets, lead, np.bincount(targets.truth))
        new, probabilities = scored_rows(rows, classes, 1000 + seed)
        tally = LabelTally(classes, new.positive)
        tally.add(probabilities, (probabilities * scores.class_weights).argmax(axis=1), new.truth)
        found = judge(replace(model, expectation=expectation), tally, None)
        alarms += bool(found.ranks_worse or found.scores_worse or found.shifted_class is not None)
    assert alarms <= 2


@pytest.mark.parametrize("name", ["t.csv", "t.parquet"])
def test_the_command_leads_with_the_held_out_score_on_training_rows(tmp_path, capsys, name):
    result, path = trained(RARE), tmp_path / name
    frame = pd.concat([loans(RARE, 0)[:1800], loans(RARE, 1, rows=200)]).iloc[::-1, ::-1]
    frame.to_csv(path, index=False) if name == "t.csv" else frame.to_parquet(path, index=False)
    save_model(result.model, tmp_path / "m.dmodel")
    line = ["predict", str(tmp_path / "m.dmodel"), str(path), "--out", str(tmp_path / "o.csv")]
    assert run(line) == 0
    assert f"AUC on new rows should be about {result.scores.score:.3f}" in capsys.readouterr().out
    assert run([*line, "--json"]) == 0
    facts, written = json.loads(capsys.readouterr().out), pd.read_csv(tmp_path / "o.csv")
    assert "trained on most of these rows" in facts["cautions"][0]
    assert facts["training_overlap"] == pytest.approx(0.9, abs=0.1)
    assert facts["auc"] == pytest.approx(roc_auc_score(written.y == "lost", written.p_lost))
    assert facts["accuracy"] == np.mean(written.y == written.prediction)
    assert (facts["metric"], facts["expected_score"]) == ("auc", result.scores.score)
    assert facts["base_rate_changed"] is facts["ranks_worse"] is False
