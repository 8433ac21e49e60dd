import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame

from engine.cli.run import run
from engine.inference.scoring import matched

MAIN = Path(__file__).parents[3] / "main.py"


@pytest.fixture(autouse=True)
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = mixed_frame().assign(key=[f"{n:05d}" for n in range(300)])
    table.loc[:2, "y"] = table.y[:3].str.upper()
    table.to_csv("t.csv", index=False)
    return table


@pytest.fixture
def ask(capsys):
    def run_for_json(line):
        assert run([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run_for_json


def test_inspect(ask, frame):
    answer = ask("inspect t.csv --target y --ignore noise")
    assert answer["rows"] == 300
    assert [(c["name"], c["kind"], c["role"]) for c in answer["columns"]] == [
        ("a", "number", "input"),
        ("b", "number", "input"),
        ("noise", "number", "ignored"),
        ("colour", "category", "input"),
        ("y", "category", "target"),
        ("key", "category", "ignored"),
    ]
    assert answer["columns"][1]["missing"] == frame.b.isna().sum()
    assert answer["columns"][1]["mean"] == pytest.approx(frame.b.mean())
    assert answer["columns"][4]["distinct"] == 2


def test_reduce(ask):
    exact = ask("reduce t.csv --target y --tolerance 0 --rules rules.csv")
    assert set(exact["core"]) <= set(exact["reduct"])
    assert exact["dependency"] == exact["full_dependency"]
    assert set(pd.read_csv("rules.csv").Then) == {"yes", "no"}
    assert "noise" not in ask("reduce t.csv --target y --discretiser entropy")["reduct"]


@pytest.mark.parametrize(
    "options", ["", "--method rules", "--published", "--columns reduct --metric f1"]
)
def test_train_then_predict(ask, frame, options):
    trained = ask(f"train t.csv --target y --out m.dmodel --seconds 0.8 {options}")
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


@pytest.mark.parametrize(
    "line",
    [
        "inspect t.csv",
        "diagnose t.csv --target y",
        "reduce t.csv --target y",
        "compare t.csv --target y --seconds 1",
        "train t.csv --target y --out m.dmodel --seconds 0.3",
    ],
)
def test_text_for_people(capsys, line):
    assert run(line.split()) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) > 4
    assert "Set aside “key”" in printed.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("inspect absent.csv", "absent.csv"),
        ("inspect t.csv --encoding klingon", "klingon"),
        ("train t.csv --target z --out m.dmodel", "“z”"),
        ("train t.csv --target a --out m.dmodel", "--ranges"),
        ("train t.csv --target y --out m.dmodel --seconds nan", "--seconds"),
        ("train t.csv --target y --out m.dmodel --metric speed", "log_loss"),
        ("train t.csv --target y --out t.csv", "input file"),
        ("train t.csv --target y --out nowhere/m.dmodel", "nowhere"),
        ("train t.csv --out m.dmodel", "--target"),
        ("predict t.csv t.csv --out s.csv", "not a Discern model"),
        ("predict m.dmodel t.csv --out ./t.csv", "input file"),
        ("inspect t.csv --target y --group y", "no other role"),
        ("trian t.csv", "trian"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(capsys, line, cause):
    before = Path("t.csv").read_bytes()
    assert run(line.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    assert cause in printed.err
    assert Path("t.csv").read_bytes() == before


def test_an_unexpected_error_goes_to_the_log(capsys, monkeypatch, private_log):
    monkeypatch.setattr("engine.cli.shared.audit", lambda *_: 1 / 0)
    assert run(["inspect", "t.csv"]) == 1
    assert "Traceback" not in capsys.readouterr().err
    assert "Traceback" in private_log.read_text()


@pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries"
)
@pytest.mark.parametrize("setting", [{}, {"QT_QPA_PLATFORM": "absent"}])
def test_a_window_that_cannot_open_says_so_in_a_sentence(setting):
    done = subprocess.run(
        [sys.executable, MAIN], env=setting, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 2
    assert done.stderr.startswith("Discern cannot open its window")
    assert done.stderr.count("\n") == 1


def test_diagnose(ask, frame):
    answer = ask("diagnose t.csv --target y --with-reduct --suspects suspects.csv")
    assert (
        list(answer["measures"])
        == list(answer["reduct_measures"])
        == [
            "inconsistency",
            "boundary_complexity",
            "output_uncertainty",
            "linear_separability",
            "attribute_overlap",
            "feature_space_uncertainty",
        ]
    )
    assert (
        0.8
        < answer["forecast"]["low"]
        < answer["forecast"]["expected"]
        < answer["forecast"]["high"]
    )
    suspects = pd.read_csv("suspects.csv")
    assert suspects.row.tolist() == answer["suspect_rows"]
    assert suspects.a.tolist() == frame.a[suspects.row - 1].tolist()


def test_correlate(ask):
    for seed in range(2):
        mixed_frame(80, seed).to_csv(f"{seed}.csv", index=False)
    answer = ask("correlate .")
    assert len(answer["tables"]) == 3
    assert len(answer["with_accuracy"]["inconsistency"]) == len(answer["against"])


@pytest.mark.parametrize(
    "options", ["", "--published --clusters 8 --runs 1 --population 10 --mutation 0.5"]
)
def test_evolve_resume_and_predict(ask, options):
    saving = "--out m.dmodel --project p.discern --prototypes cases.csv"
    first = ask(f"train t.csv --target y --method evolution --generations 3 {saving} {options}")
    Path("t.csv").rename("moved.csv")
    second = ask(f"resume p.discern {saving}")
    assert (first["generations"], second["generations"]) == (3, 6)
    ask("predict m.dmodel moved.csv --out scored.csv")
    cases = pd.read_csv("cases.csv")
    assert len(cases) == second["prototypes"]
    assert set(pd.read_csv("scored.csv").nearest_prototype) <= set(cases.Prototype)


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


def test_a_project_is_exported_replayed_and_rerun_after_its_table_is_gone(ask, frame, capsys):
    first = ask(
        "train t.csv --target y --ignore noise --out m.dmodel --project p.discern --seconds 1"
    )
    Path("t.csv").unlink()
    again = ask("replay p.discern --out r.dmodel --cores 1")
    assert (again["identical"], again["log_loss"]) == (True, first["log_loss"])
    linear = run(
        ["export", "p.discern", "--use", "linear model", "--threshold=0.2", "--project=p.discern"]
    )
    assert linear == 0
    capsys.readouterr()

    newer = mixed_frame(500, seed=1).assign(fresh=lambda f: f.y == "yes").rename(columns={"a": "A"})
    newer.iloc[:, ::-1].to_excel("new.xlsx", index=False)
    answer = ask("rerun p.discern new.xlsx --out n.dmodel")
    assert (answer["scored_rows"], answer["method"]) == (500, "Linear model")
    assert answer["threshold"] == pytest.approx(0.2)
    assert set(answer["columns_used"]) <= {"a", "b", "colour"}
    assert "“fresh”" in answer["notices"][0]["text"]
    newer.drop(columns="b").to_csv("short.csv", index=False)
    assert run(["rerun", "p.discern", "short.csv", "--out", "n.dmodel"]) == 2
    assert "lacks “b”" in capsys.readouterr().err


def test_explain(ask):
    ask("train t.csv --target y --out m.dmodel --seconds 0.7")
    assert ask("explain m.dmodel t.csv")["columns"][0]["name"] == "a"
    low, high = (ask(f"explain m.dmodel t.csv --row 5 --set a={value}") for value in (-3, 3))
    assert (low["prediction"], high["prediction"], high["reasons"][0]["column"]) == (
        "no",
        "yes",
        "a",
    )


@pytest.mark.parametrize("suffix", [".csv", ".parquet", ".xlsx"])
def test_predict_in_pieces_gives_what_it_gives_whole(ask, monkeypatch, suffix):
    ask("train t.csv --target y --out m.dmodel --seconds 0.5")
    codes = [*map(str, range(2999)), "007"]
    mixed_frame(3000, seed=1).assign(code=codes).to_csv("t.csv", index=False)
    whole = ask("predict m.dmodel t.csv --out whole.csv")
    monkeypatch.setattr("engine.tables.limits.PIECE_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.blocks.BLOCK_BYTES", 700)
    monkeypatch.setattr("engine.tables.reading.formats.delimited._HEAD_BYTES", 2000)
    monkeypatch.setattr("engine.tables.reading.formats.dispatch.ARFF_HEAD_BYTES", 100)
    pieces = []
    monkeypatch.setattr(
        "engine.inference.scoring.matched", lambda *given: pieces.append(1) or matched(*given)
    )
    answer = ask(f"predict m.dmodel t.csv --out pieces{suffix}")
    assert len(pieces) > 1
    assert (answer["rows"], answer["accuracy"]) == (whole["rows"], whole["accuracy"])
    if suffix == ".parquet":
        written = pd.read_parquet("pieces.parquet")
        assert (written.a.dtype, written.code.tolist()) == (float, codes)
    read = {
        ".csv": pd.read_csv,
        ".parquet": pd.read_parquet,
        ".xlsx": partial(pd.read_excel, engine="openpyxl"),
    }[suffix]
    np.testing.assert_allclose(
        read(f"pieces{suffix}").p_yes, pd.read_csv("whole.csv").p_yes, atol=1e-6
    )
