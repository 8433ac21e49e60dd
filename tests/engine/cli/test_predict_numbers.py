"""predict and explain with a model of a number."""

from functools import cache, partial
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from helpers import priced_frame, problem_of
from sklearn import metrics

from engine import study
from engine.base.settings import ColumnChoice, TargetSpec, TrainSettings
from engine.cli.run import run
from engine.storage.model_file import save_model
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

ADDED = ["prediction", "low", "high", "review"]
READERS = {
    ".csv": pd.read_csv,
    ".parquet": pd.read_parquet,
    ".xlsx": partial(pd.read_excel, engine="openpyxl"),
}


@cache
def trained():
    frame = priced_frame()
    problem = problem_of(frame.assign(y=frame.y.map("${:,.0f}".format)))
    return study.train(problem, TrainSettings(seconds=0.3, columns=ColumnChoice.ALL)).model


@pytest.fixture(autouse=True)
def _files(frame):
    save_model(trained(), Path("m.dmodel"))
    priced_frame(400, seed=1).to_csv("t.csv", index=False)


def test_the_figures_are_those_of_the_written_file(ask):
    facts, found = ask("predict m.dmodel t.csv --out o.csv"), pd.read_csv("o.csv")
    assert list(found)[-4:] == ADDED
    assert found.prediction.between(found.low, found.high).all()
    expected = {
        "rmse": metrics.root_mean_squared_error(found.y, found.prediction),
        "mae": metrics.mean_absolute_error(found.y, found.prediction),
        "r2": metrics.r2_score(found.y, found.prediction),
        "coverage": found.y.between(found.low, found.high).mean(),
        "total": found.prediction.sum(),
        "mean": found.prediction.mean(),
        "bias": found.prediction.sum() / found.y.sum() - 1,
    }
    assert {key: facts[key] for key in expected} == pytest.approx(expected)
    assert (facts["task"], facts["accuracy"], facts["cautions"]) == ("number", None, [])
    priced_frame(5).drop(columns="y").to_csv("t.csv", index=False)
    bare = ask("predict m.dmodel t.csv --out o.csv")
    assert (list(bare), bare["rmse"]) == (list(facts), None)


@pytest.mark.parametrize("suffix", READERS)
def test_pieces_give_what_the_whole_gives(ask, monkeypatch, suffix):
    whole = ask("predict m.dmodel t.csv --out whole.csv")
    monkeypatch.setattr("engine.tables.limits.PIECE_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.blocks.BLOCK_BYTES", 700)
    monkeypatch.setattr("engine.tables.reading.formats.delimited._HEAD_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.dispatch.ARFF_HEAD_BYTES", 100)
    pieces = ask(f"predict m.dmodel t.csv --out pieces{suffix}")
    for key in ("rows", "labelled", "total", "rmse", "mae", "r2", "coverage"):
        assert pieces[key] == pytest.approx(whole[key])
    found, expected = READERS[suffix](f"pieces{suffix}"), pd.read_csv("whole.csv")
    pd.testing.assert_frame_equal(
        found[ADDED[:3]], expected[ADDED[:3]], rtol=2e-6, check_dtype=False
    )


def test_another_coverage_changes_only_the_ranges(ask):
    ask("predict m.dmodel t.csv --out usual.csv")
    facts = ask("predict m.dmodel t.csv --out half.csv --coverage 0.5")
    assert (facts["expected_coverage"], facts["coverage"]) == (0.5, pytest.approx(0.5, abs=0.12))
    assert pd.read_csv("half.csv").prediction.equals(pd.read_csv("usual.csv").prediction)


def test_classes_have_no_coverage(capsys):
    model = Path(__file__).parents[2] / "fixtures/rules-v1.dmodel"
    assert run(["predict", str(model), "t.csv", "--out", "o.csv", "--coverage", "0.8"]) == 2
    assert "predicts classes" in capsys.readouterr().err


def test_a_workbooks_percentages_come_back_as_percentages(ask):
    frame, book = priced_frame(150), openpyxl.Workbook()
    book.active.append(["a", "y"])
    for row, (a, y) in enumerate(zip(frame.a, frame.y / 2e6, strict=True), 2):
        book.active.append([a, y])
        book.active.cell(row, 2).number_format = "0.0%"
    book.save("t.xlsx")
    problem = audit(read_table(Source.file(Path("t.xlsx"))), TargetSpec("y"))
    save_model(study.train(problem, TrainSettings(seconds=0.1)).model, Path("m.dmodel"))
    assert ask("predict m.dmodel t.xlsx --out o.xlsx")["bias"] == pytest.approx(0, abs=0.05)
    cells = openpyxl.load_workbook("o.xlsx").active[2][1:5]
    assert all(cell.value < 1 and cell.number_format.endswith("%") for cell in cells)


def test_explain_speaks_in_the_targets_units(ask, capsys):
    first = ask("explain m.dmodel t.csv")["columns"][0]
    assert (first["name"], len(first["predictions"])) == ("a", len(first["values"]))
    found = ask("explain m.dmodel t.csv --row 5 --set a=2")
    reason = found["reasons"][0]
    assert found["low"] < found["prediction"] < found["high"]
    assert reason["otherwise"] + reason["push"] == pytest.approx(found["prediction"])
    assert run(["explain", "m.dmodel", "t.csv", "--row", "5", "--set", "a=2"]) == 0
    push = float(f"{reason['push']:.3g}")
    assert f"+${push:,.0f}" in capsys.readouterr().out
