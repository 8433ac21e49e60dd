"""`evaluate` agrees with scikit-learn on what `predict` writes."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame
from scipy.stats import ks_2samp
from sklearn import metrics

from engine.cli.run import run

FIXTURES = Path(__file__).parents[2] / "fixtures"


def evaluated(ask, frame, new, options=""):
    frame.to_csv("t.csv", index=False)
    new.to_csv("new.csv", index=False)
    ask("train t.csv --target y --method rules --seconds 0.2 --out m.dmodel --project p.discern")
    ask("predict m.dmodel new.csv --out scored.csv")
    return ask(f"evaluate m.dmodel new.csv {options}"), pd.read_csv("scored.csv")


def said(capsys, line, status=0):
    assert run(line.split()) == status
    printed = capsys.readouterr()
    return printed.err if status else printed.out


def test_two_classes_with_a_shifted_column_and_rows_that_cannot_count(ask, capsys):
    new = mixed_frame(400, seed=1).assign(a=lambda rows: rows.a + 1)
    new.loc[:4, "y"] = [None, None, None, "=maybe", "=maybe"]
    facts, rows = evaluated(ask, mixed_frame(), new, "--by colour --out tables.xlsx")
    rows = rows[5:]
    hits, chances = rows.y == "yes", rows.p_yes
    expected = {
        "rows": 395,
        "unlabelled": 3,
        "unknown_labels": 2,
        "auc": metrics.roc_auc_score(hits, chances),
        "gini": 2 * metrics.roc_auc_score(hits, chances) - 1,
        "ks": ks_2samp(chances[hits], chances[~hits], method="asymp").statistic,
        "accuracy": metrics.accuracy_score(rows.y, rows.prediction),
        "log_loss": metrics.log_loss(hits, chances),
        "brier": metrics.brier_score_loss(hits, chances),
    }
    assert {key: facts[key] for key in expected} == pytest.approx(expected, abs=1e-5)
    assert facts["confusion"] == metrics.confusion_matrix(rows.y, rows.prediction).tolist()
    deciles = pd.DataFrame(facts["deciles"])
    assert (len(deciles), deciles.positives.sum()) == (10, pytest.approx(hits.sum()))
    assert facts["calibration"]["predicted"] == pytest.approx(chances.mean())
    stability = facts["stability"]
    assert [each["column"] for each in stability["columns"] if each["shift"] != "stable"] == ["a"]
    assert stability["score"]["shift"] == "large"
    by_colour = rows.groupby("colour").size().to_dict()
    assert {each["segment"]: each["rows"] for each in facts["segments"]} == by_colour
    sheets = pd.read_excel("tables.xlsx", sheet_name=None, engine="openpyxl")
    np.testing.assert_allclose(sheets["Deciles"].lift, deciles.lift)
    assert sheets["Scores"].set_index("measure").low["ks"] == pytest.approx(facts["ks_interval"][0])
    assert len(sheets["Segments"]) == 3
    text = said(capsys, "evaluate p.discern new.csv")
    for part in (f"{facts['gini']:.3f}", "3 rows without a label", "“=maybe”", "Large shift"):
        assert part in text

    assert "trained on these rows" in said(capsys, "evaluate m.dmodel t.csv")
    new[new.y == "no"].to_csv("one.csv", index=False)
    one = ask("evaluate m.dmodel one.csv")
    assert (one["auc"], one["ks"], one["deciles"][0]["lift"]) == (None, None, None)
    assert "Every label here is “no”" in one["cautions"][0]
    for table, refusal in (
        (new.drop(columns="y"), "has no column “y”"),
        (new.assign(y=None), "is empty in every row"),
        (new.assign(y="perhaps"), "only “perhaps”"),
    ):
        table.to_csv("bad.csv", index=False)
        assert refusal in said(capsys, "evaluate m.dmodel bad.csv", 2)


def test_many_classes(ask):
    frame, new = (
        each.assign(y=pd.cut(each.y, [0, 17e4, 26e4, np.inf], labels=list("pqr")))
        for each in (priced_frame(), priced_frame(seed=1))
    )
    facts, rows = evaluated(ask, frame, new)
    chances, members = rows[["p_p", "p_q", "p_r"]].to_numpy(), pd.get_dummies(rows.y).to_numpy()
    areas = metrics.roc_auc_score(members, chances, average=None)
    assert [each["auc"] for each in facts["per_class"]] == pytest.approx(areas, abs=1e-4)
    assert facts["auc"] == pytest.approx(areas.mean(), abs=1e-4)
    assert facts["brier"] == pytest.approx(((chances - members) ** 2).sum(axis=1).mean())
    n_right = (rows.y == rows.prediction).sum()
    assert sum(each["positives"] for each in facts["deciles"]) == pytest.approx(n_right)


def test_a_number(ask, capsys):
    new = priced_frame(302, seed=1).astype({"y": object})
    new.loc[300:, "y"] = [1e300, None]
    facts, rows = evaluated(ask, priced_frame(), new)
    rows = rows[:300]
    expected = {
        "unknown_labels": 1,
        "unlabelled": 1,
        "rmse": metrics.root_mean_squared_error(rows.y, rows.prediction),
        "mae": metrics.mean_absolute_error(rows.y, rows.prediction),
        "r2": metrics.r2_score(rows.y, rows.prediction),
        "bias": (rows.prediction - rows.y).mean(),
        "coverage": rows.y.between(rows.low, rows.high).mean(),
    }
    assert {key: facts[key] for key in expected} == pytest.approx(expected)
    shared = rows.groupby("prediction").y.transform("mean")[np.argsort(-rows.prediction)]
    assert facts["deciles"][0]["actual"] == pytest.approx(shared.iloc[:30].mean())
    assert f"{facts['gini']:.3f}" in said(capsys, "evaluate m.dmodel new.csv")


@pytest.mark.parametrize(("name", "has_columns"), [("correction-v2", True), ("rules-v1", False)])
def test_an_older_model_has_all_but_the_stability_that_it_did_not_record(ask, name, has_columns):
    rows = pd.read_csv(FIXTURES / f"{name}.csv")
    facts = ask(f"evaluate {FIXTURES / name}.dmodel {FIXTURES / name}.csv")
    assert facts["accuracy"] == (rows.prediction == rows.get("y", rows.get("outcome"))).mean()
    assert (facts["stability"]["score"], bool(facts["stability"]["columns"])) == (None, has_columns)
