from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from engine.cli.run import run


@pytest.mark.parametrize(
    "options", ["", "--method rules", "--published", "--columns reduct --metric f1"]
)
def test_train_then_predict(ask, frame, options):
    trained = ask(f"train t.csv --target y --out m.dmodel --seconds 0.8 {options}")
    assert trained["task"] == "classes"
    low, high = trained["accuracy_interval"]
    assert trained["baseline_accuracy"] < low < trained["accuracy"] < high
    assert trained["log_loss"] < 0.5
    assert trained["seconds"] > 0
    frame[[*trained["columns_used"], "key"]].to_csv("new.csv", index=False)
    assert ask("predict m.dmodel new.csv --out scored.csv")["rows"] == 300
    scored = pd.read_csv("scored.csv", dtype={"key": str})
    assert list(scored.columns[-5:]) == ["key", "prediction", "p_no", "p_yes", "review"]
    assert scored.key.tolist() == frame.key.tolist()
    np.testing.assert_allclose(scored.p_no + scored.p_yes, 1)
    assert (scored.prediction == frame.y.str.lower()).mean() > 0.8


def test_correction_with_costs_a_band_and_a_report(ask):
    answer = ask(
        "train t.csv --target y --out m.dmodel --method correction --network a --seconds 2 "
        "--costs 9,1 --decide 0.8 --report r.html"
    )
    assert answer["method"] == "Corrected network"
    assert answer["threshold"] < 0.35
    assert answer["band"]["decided"] == pytest.approx(0.8, abs=0.01)
    assert answer["disputes"]["rows"] > 0
    assert answer["comparison"][-1]["accuracy"] == answer["baseline_accuracy"]
    assert "false alarms" in Path("r.html").read_text(encoding="utf-8")
    ask("predict m.dmodel t.csv --out s.csv")
    scored = pd.read_csv("s.csv")
    assert ((scored.prediction == "yes") == (scored.p_yes > answer["threshold"])).all()
    assert scored.review.str.contains("too unsure").any()
    assert len(ask("compare t.csv --target y --method correction --seconds 2")["models"]) == 10


def test_the_lead_measure_has_keys_of_its_own_and_the_rest_stay_in_log_loss(ask, frame):
    frame.assign(y=np.where(frame.a > 1, "late", "paid")).to_csv("rare.csv", index=False)
    line = "train rare.csv --target y --input a --out m.dmodel --seconds 0.6"
    answer = ask(line)
    lead, first = answer["lead"], answer["comparison"][0]
    assert (answer["metric"], lead["metric"], lead["baseline"]) == ("log_loss", "auc", 0.5)
    assert answer["score"] == answer["log_loss"] == first["score"]
    assert all(row["score"] == row["log_loss"] for row in answer["leaderboard"])
    assert lead["score"] == answer["auc"] == first["auc"] == lead["comparison"][0]["score"] > 0.9
    assert "of all “late” rows" in lead["sentence"]
    aimed = ask(f"{line} --metric f1")
    assert (aimed["metric"], aimed["score"]) == ("f1", aimed["lead"]["score"])
    assert aimed["comparison"][-1]["auc"] == 0.5


def test_a_model_that_leaves_columns_out_names_those_that_it_uses(capsys):
    line = "train t.csv --target y --out m.dmodel --method rules --keep 1"
    assert run(line.split()) == 0
    printed = capsys.readouterr().out
    assert "It uses 1 of the 4 input columns.\n" in printed
    assert "Columns used: a." in printed
    assert printed.count("It uses") == 1
