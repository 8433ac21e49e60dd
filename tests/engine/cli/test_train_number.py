"""What `train` says of a number."""

import pytest
from number_results import dollar_frame

from engine.cli.run import run


def test_the_keys_agree_with_each_other_and_with_the_table(ask):
    dollar_frame().to_csv("p.csv", index=False)
    prices = dollar_frame().y.str.replace(r"\D", "", regex=True).astype(float)
    answer = ask("train p.csv --target y --out m.dmodel --seconds 0.5 --metric mae --coverage 0.8")
    assert (answer["task"], answer["metric"], answer["unit"]) == ("number", "mae", "$")
    assert answer["baseline_rmse"] == pytest.approx(prices.std(ddof=0))
    assert answer["r2"] == pytest.approx(1 - (answer["rmse"] / answer["baseline_rmse"]) ** 2)
    assert answer["score"] == answer["mae"] == answer["lead"]["score"] < answer["rmse"]
    assert answer["comparison"][0]["rmse"] == answer["rmse"]
    assert answer["comparison"][-1]["rmse"] == pytest.approx(
        ((prices - prices.median()) ** 2).mean() ** 0.5
    )
    assert answer["coverage"] == 0.8 == pytest.approx(answer["covered"], abs=0.05)
    total = sum(part["rows"] * part["predicted"] for part in answer["by_size"])
    assert answer["total_ratio"] == pytest.approx(total / prices.sum())
    assert "accuracy" not in answer


def test_rows_cannot_be_asked_for_without_a_report(capsys):
    assert run(["train", "t.csv", "--target", "y", "--out", "m.dmodel", "--report-rows"]) == 2
    assert "name one with --report" in capsys.readouterr().err
