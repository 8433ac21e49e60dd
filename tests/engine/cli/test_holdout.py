"""A final test, from the options to the project and back."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame
from sklearn import metrics

from engine.cli.run import run

TRAIN = "train t.csv --target y --out m.dmodel --seconds 0.15 --cores 1"


def scored(ask, path):
    ask(f"predict m.dmodel {path} --out scored.csv")
    return pd.read_csv("scored.csv")


def test_a_file_is_scored_as_predict_scores_it_and_outlives_its_deletion(ask, frame):
    test = pd.concat([mixed_frame(60, seed=1), frame[:9].drop(columns="key")])
    test.assign(y=test.y.str.lower()).iloc[:, ::-1].to_csv(
        "u.csv", index=False, sep=";", decimal=","
    )
    first = ask(f"{TRAIN} --test u.csv --project p.discern --folds 2")
    found, rows = first["final_test"], scored(ask, "u.csv")
    assert (found["rows"], found["chosen_by"], found["overlap_rows"]) == (69, "file", 9)
    assert "9 rows of the final test" in first["cautions"][0]
    assert found["accuracy"] == pytest.approx(metrics.accuracy_score(rows.y, rows.prediction))
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(rows.y, rows.p_yes))
    assert found["log_loss"] == pytest.approx(metrics.log_loss(rows.y, rows.p_yes), rel=1e-4)
    Path("u.csv").unlink()
    assert ask("replay p.discern --out m.dmodel --cores 1")["final_test"] == found
    strict = ask("export p.discern --threshold 0.95")["final_test"]
    assert strict["accuracy"] == pytest.approx(((rows.p_yes > 0.95) == (rows.y == "yes")).mean())
    again = ask("rerun p.discern t.csv --out m.dmodel --cores 1")
    assert (again["final_test"]["rows"], again["folds"]) == (69, 2)


def test_later_rows_of_a_number_are_scored_again_with_other_ranges(ask):
    frame = priced_frame(160).assign(day=pd.date_range("2024-01-01", periods=160))
    frame.loc[121:, "y"] *= np.linspace(1, 2, 39)
    frame.to_csv("t.csv", index=False)
    first = ask(f"{TRAIN} --holdout-after 2024-04 --folds 3 --project p.discern")
    found, rows = first["final_test"], scored(ask, "t.csv")[121:]
    assert (found["rows"], found["after"], first["scored_rows"]) == (39, "2024-04-30", 121)
    assert found["rmse"] == pytest.approx(metrics.root_mean_squared_error(rows.y, rows.prediction))
    assert found["r2"] == pytest.approx(metrics.r2_score(rows.y, rows.prediction))
    assert "clearly worse" in first["cautions"][0]
    wide = ask("export p.discern --coverage 0.99 --out m.dmodel")["final_test"]
    rows = scored(ask, "t.csv")[121:]
    assert found["coverage"] < wide["coverage"] == rows.y.between(rows.low, rows.high).mean()


def test_inspect_shows_a_share(ask):
    found = ask("inspect t.csv --target y --holdout 20%")
    assert (found["final_test"]["rows"], sum(found["classes"].values())) == (60, 240)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--holdout 20", "such as 0.2 or 20%"),
        ("--holdout 0.01", "has 3 rows"),
        ("--holdout 0.2 --test t.csv", "not allowed with"),
        ("--holdout-after when=2024-01-01", "no column “when”"),
        ("--test unlabelled.csv", "has no column “y”"),
        ("--test narrow.csv", "lacks “b”"),
        ("--test recoded.csv", "not the classes"),
        ("--folds 21", "from 2 to 20"),
    ],
)
def test_a_test_that_cannot_be_had_is_refused_before_training(
    options, words, frame, capsys, monkeypatch
):
    monkeypatch.delattr("engine.study.Run")
    frame[:20].drop(columns="y").to_csv("unlabelled.csv", index=False)
    frame[:20].drop(columns="b").to_csv("narrow.csv", index=False)
    frame[:20].assign(y=["gone", "stayed"] * 10).to_csv("recoded.csv", index=False)
    assert run(f"{TRAIN} {options}".split()) == 2
    assert words in capsys.readouterr().err
