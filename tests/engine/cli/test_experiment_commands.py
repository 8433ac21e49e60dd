"""discern compare and discern correlate."""

import json

import numpy as np
import pytest
from helpers import problem_of
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

from engine import study
from engine.cli.run import run

EVOLVE = "compare t.csv --target y --method evolution --runs 1 --generations 2 --population 6"


def test_the_evolution_stands_beside_its_rivals_and_the_published_figures(ask, frame):
    frame = frame[3:63][["a", "noise", "y"]]
    frame.to_csv("t.csv", index=False)
    answer = ask(EVOLVE)
    accuracies = {model["name"]: model["accuracy"] for model in answer["models"]}
    assert len(accuracies) == 8
    assert (next(iter(accuracies)), answer["folds"], answer["cut_short"]) == ("Evolution", 10, [])
    _, data = study.prepare(problem_of(frame), folds=10)
    folds = [(fold.train, fold.test) for fold in data.plan.folds]
    expected = cross_val_score(GaussianNB(), frame[["a", "noise"]], frame.y, cv=folds)
    assert accuracies["Naive Bayes"] == pytest.approx(np.mean(expected), abs=0.03)
    assert answer["article"]["figures"] == {"liver_disorders": 0.7412, "hepatitis": 0.9}
    assert "split flag" in answer["article"]["measured_on"]


@pytest.mark.parametrize("method", ["ensemble", "evolution", "correction"])
def test_a_comparison_says_what_it_needs_and_what_was_cut_short(capsys, frame, method):
    frame[:60].to_csv("t.csv", index=False)
    line = f"compare t.csv --target y --method {method} --population 6 --seconds 0.01".split()
    assert run(line) == 0
    said = capsys.readouterr()
    assert said.err.startswith("This needs about")
    assert "will probably cut it short" in said.err
    assert "Cut short at" in said.out
    assert "The published figures" in said.out
    assert run([*line, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert all(each["done"] < each["planned"] for each in answer["cut_short"])
    assert answer["cut_short"]
    assert answer["expected_seconds"] > 0.01


def test_a_limited_study_says_how_many_tables_it_reached(ask, capsys):
    answer = ask("correlate --cores 1 --seconds 0.06")
    (shortfall,) = answer["cut_short"]
    assert 3 <= len(answer["tables"]) == shortfall["done"] < shortfall["planned"] == 290
    assert run(["correlate", "--cores", "1", "--seconds", "0.001"]) == 2
    assert "allow more time" in capsys.readouterr().err
