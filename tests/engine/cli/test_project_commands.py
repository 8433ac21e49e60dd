import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import mixed_frame

from engine.cli.run import run
from engine.storage.model_file import load_model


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


def test_a_project_of_a_number_is_exported_with_other_ranges_and_replayed(ask, capsys):
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "number-v3.discern", "p.discern")
    exported = ask("export p.discern --coverage 0.5 --project p.discern")
    assert run(["replay", "p.discern", "--out", "m.dmodel", "--cores", "1"]) == 0
    assert "Its held-out predictions" in capsys.readouterr().out
    model = load_model(Path("m.dmodel"))
    assert (exported["task"], model.policy.coverage) == ("number", 0.5)
