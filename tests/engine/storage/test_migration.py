"""What a version 2 project held for each method is still there, and still of use."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from engine import study
from engine.base.errors import InputError
from engine.base.settings import Metric
from engine.correction.disputes import Disputes
from engine.evolution.cases import Cases
from engine.evolution.classifier import Evolved
from engine.evolution.method import EvolutionRecord
from engine.roughset.method import WordedRules
from engine.storage.project_file import open_project, save_project
from engine.summaries import verdict
from engine.workspace.workspace import Workspace

FIXTURES = Path(__file__).parents[2] / "fixtures"


def opened(method):
    """The project, and its result as the file's own JSON."""
    path = FIXTURES / f"{method}-v2.discern"
    with zipfile.ZipFile(path) as archive:
        return open_project(path), json.loads(archive.read("content.json"))["result"]


def test_rules_keep_their_wording_and_decision_rule_and_replay():
    project, saved = opened("rules")
    result = project.result
    conditions = [rule.conditions for rule in result.output(WordedRules).rules]
    assert conditions == [rule["conditions"] for rule in saved["rules"]]
    least = result.model.decision_rule.least_confidence
    assert least == pytest.approx(saved["model"]["least_confidence"], abs=1e-4)
    # Version 2's rules had finer cuts of their own, so a replay finds other rules.
    again = study.replay(project.problem, result)
    assert again.scores.accuracy == pytest.approx(result.scores.accuracy, abs=0.05)
    for each in (result, again):
        policy = each.model.decision_rule.policy
        assert (policy.threshold, policy.decided) == (0.4, 0.8)


def test_evolution_keeps_its_front_and_cases_and_replays_its_generations():
    project, saved = opened("evolution")
    result = project.result
    assert len(result.output(Evolved).options) == len(saved["evolved"]["options"])
    assert len(result.output(Cases).rows) == len(saved["cases"]["rows"])
    records = study.replay(project.problem, result).trace.records
    assert records == {"evolution": EvolutionRecord(tuple(saved["trace"]["generations"]))}


def test_correction_keeps_its_disputes_and_record():
    project, saved = opened("correction")
    assert project.result.output(Disputes).fixed == saved["disputes"]["fixed"]
    rounds = [list(part.rounds) for part in project.result.trace.records["correction"].parts]
    assert rounds == [part["rounds"] for part in saved["trace"]["parts"]]


@pytest.mark.parametrize("records", [{}, {"rules": None}, {"rules": EvolutionRecord((1,))}])
def test_a_record_that_is_not_the_methods_own_is_refused(tmp_path, records):
    project, _ = opened("rules")
    result = replace(project.result, trace=replace(project.result.trace, records=records))
    save_project(replace(project, result=result), tmp_path / "p.discern")
    with pytest.raises(InputError, match="damaged"):
        open_project(tmp_path / "p.discern")


@pytest.mark.parametrize("name", ["rules-v2", "correction-v2", "ensemble-v1"])
def test_an_older_project_keeps_its_aim_stays_current_and_gains_auc(name):
    project = open_project(FIXTURES / f"{name}.discern")
    result = project.result
    assert project.settings.metric is result.scores.metric
    assert Workspace(project).is_result_current
    auc = roc_auc_score(result.targets.truth, result.oof_predictions[:, 1])
    assert result.compared(result.model.method, Metric.AUC).score == pytest.approx(auc)
    assert verdict.paragraphs(result)
