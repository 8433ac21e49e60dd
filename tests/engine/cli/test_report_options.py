"""The report, by command."""

import subprocess
import sys
from pathlib import Path

import pytest
from reports import Page, loan_frame, loan_run

from engine.cli.run import run
from engine.storage.model_file import save_model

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


@pytest.mark.parametrize(
    ("command", "cause"),
    [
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
