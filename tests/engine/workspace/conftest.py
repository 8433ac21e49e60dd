from dataclasses import replace

import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import MethodName, Policy, TargetSpec, TrainSettings
from engine.tables.table import Source
from engine.training.model import DecisionRule
from engine.workspace.choices import Choices
from engine.workspace.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    mixed_frame(80).to_csv(path := tmp_path / "t.csv", index=False)
    return Workspace.from_table(Source.file(path), Choices(target_spec=TargetSpec("y")), Monitor())


@pytest.fixture(scope="session")
def small_result():
    return study.train(problem_of(mixed_frame(80)), TrainSettings(MethodName.RULES))


@pytest.fixture
def trainings(monkeypatch, small_result):
    """Makes training instant, and lists the table and the options that each run was given."""
    calls = []

    def train(problem, settings, _, **options):
        calls.append((problem, options))
        rule = DecisionRule(options["policy"] or Policy(), small_result.scores.class_weights)
        model = replace(small_result.model, decision_rule=rule)
        return replace(small_result, settings=settings, model=model)

    monkeypatch.setattr("engine.study.train", train)
    return calls
