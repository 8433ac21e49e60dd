"""The report, by command."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from reports import Page, loan_frame, loan_run
from sklearn.metrics import roc_auc_score

from engine.base.settings import HoldoutSpec, ReadOptions, TargetSpec
from engine.cli.run import run
from engine.storage.model_file import save_model
from engine.storage.project import ProjectState
from engine.storage.project_file import save_project

MAIN = Path(__file__).parents[3] / "main.py"
TRAIN, EVALUATE = "train t.csv --target y --out new.dmodel", "evaluate m.dmodel t.csv"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loan_frame(200, seed=1).to_csv("t.csv", index=False)
    save_model(loan_run().result.model, Path("m.dmodel"))


def test_evaluate_writes_a_report_with_its_title_author_and_segments():
    assert (
        run(f"{EVALUATE} --report r.html --title Q3 --author Risk --by b --by noise".split()) == 0
    )
    texts = Page(Path("r.html").read_text("utf-8")).texts
    assert texts[0] == "Q3"
    assert texts[1].startswith("Risk · ")
    assert {"By “b”", "By “noise”"} <= set(texts)


def test_a_project_is_evaluated_on_its_own_final_test(capsys):
    trained = loan_run()
    spec = TargetSpec("y", "<b>yes", holdout=HoldoutSpec(0.3))
    state = ProjectState(trained.problem, ReadOptions(), spec, trained.result.settings)
    save_project(replace(state, result=trained.result), Path("p.discern"))
    assert run(["evaluate", "p.discern", "--by", "colour", "--json"]) == 0
    facts, test = json.loads(capsys.readouterr().out), trained.result.final_test
    auc = roc_auc_score(test.targets.truth, test.predictions[:, 1])
    assert (facts["origin"], facts["gini"]) == ("final_test", pytest.approx(2 * auc - 1))
    assert sum(each["rows"] for each in facts["segments"]) == facts["rows"] == 150


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("evaluate m.dmodel", "Name the table"),
        (f"{EVALUATE} --title Q3", "--title needs a report"),
        (f"{TRAIN} --author Risk", "--author needs a report"),
        (f"{TRAIN} --by b", "--by needs a report"),
        (f"{EVALUATE} --report r.docx", "end it in .html or .pdf"),
        (f"{TRAIN} --report r.html --title {'x' * 151}", "at most 150"),
        (f"{TRAIN} --report r.html --by region", "region"),
        (f"{TRAIN} --report r.html --by colour:month", "holds no dates"),
    ],
)
def test_a_bad_option_is_refused_before_any_work(command, cause, capsys):
    assert run(command.split()) == 2
    assert cause in capsys.readouterr().err
    assert {path.name for path in Path().iterdir()} == {"t.csv", "m.dmodel"}


def test_a_command_writes_a_pdf_without_a_display(monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, MAIN, *EVALUATE.split(), "--report", "r.pdf"]
    subprocess.run(command, check=True, capture_output=True)
    assert Path("r.pdf").read_bytes().count(b"/Type /Page\n") >= 4
