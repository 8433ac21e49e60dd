"""The correction article's comparison."""

import pytest
from helpers import mixed_frame, problem_of
from little_work import shorten_published_work

from engine.base.progress import Monitor, Phase
from engine.base.settings import TrainSettings
from engine.experiments import correction
from engine.experiments.correction import compare_correction


def test_with_no_limit_every_rival_is_fully_trained():
    found = compare_correction(problem_of(mixed_frame()), TrainSettings())
    f1 = {model.name: model.macro_f1 for model in found.models}
    assert len(found.models) == len(f1) == 10
    assert not found.cut_short
    assert f1["Corrected network"] > f1["Corrected network, layer not retrained"]
    assert f1["Logistic regression, with PCA"] == pytest.approx(f1["Logistic regression"], abs=0.05)


def test_the_models_that_a_limit_cut_short_are_marked(monkeypatch):
    shorten_published_work(monkeypatch)
    found = compare_correction(problem_of(mixed_frame()), TrainSettings(seconds=1, published=True))
    marks = [row[0].endswith("(cut short)") for row in found.listing()[1]]
    assert any(marks)
    assert found.cut_short[0].done == marks.count(False)


def test_a_model_that_is_slower_than_expected_gets_the_time_that_is_to_spare(monkeypatch):
    monkeypatch.setattr(correction, "_step_seconds", lambda *_: [1, 1e-4, 1, 1, 1, 1, 1])
    assert not compare_correction(problem_of(mixed_frame()), TrainSettings(seconds=60)).cut_short


def test_stop_keeps_the_models_that_are_finished():
    monitor = Monitor(lambda e: isinstance(e, Phase) and e.text == "Network" and monitor.stop())
    found = compare_correction(problem_of(mixed_frame()), TrainSettings(), monitor)
    assert (found.cut_short[0].done, len(found.models)) == (6, 6)
