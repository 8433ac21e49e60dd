"""History describes the model that a run delivers."""

from engine.base.progress import Monitor
from engine.base.settings import Policy
from engine.workspace.choices import Choices
from engine.workspace.runs import Runs


def test_history_follows_the_delivered_model_and_its_columns(run, monkeypatch):
    problem, result = run
    monkeypatch.setattr("engine.study.train", lambda *_: result)
    runs = Runs()
    for _ in range(2):
        runs.train(problem, Choices()).run(Monitor())
    runs.choose("Rules").run(Monitor())
    rules = runs.decide_by(lambda _: Policy(threshold=0.1)).run(Monitor())
    before, last = runs.history
    assert (before.model, before.accuracy) == ("Ensemble", result.scores.accuracy)
    assert (last.model, last.accuracy) == ("Rules", rules.scores.accuracy)
    assert last.inputs == rules.model.columns_used
    assert len(last.inputs) < len(before.inputs)
