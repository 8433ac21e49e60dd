import contextlib
import shlex
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from exports import run_check_script, run_python, text

from engine.base.settings import Policy
from engine.cli.run import run as discern
from engine.storage.model_file import load_model, save_model
from engine.storage.project import ProjectState
from engine.storage.project_file import save_project
from engine.training import delivery

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def project(run):
    problem, result = run
    result = delivery.decide_by(result, Policy(threshold=0.2))
    save_project(ProjectState(problem, result=result), Path("p.discern"))
    save_model(result.model, Path("m.dmodel"))


@pytest.fixture
def refusal(capsys):
    def refuse(line):
        before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
        assert discern(shlex.split(line)) == 2
        assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before
        (sentence,) = capsys.readouterr().err.splitlines()
        return sentence

    return refuse


def test_the_refusal_gives_an_option_that_works_and_keeps_the_threshold(project, refusal, frame):
    line, saved = "export p.discern --sql q.sql --table t --key key", Path("p.discern").read_bytes()
    sentence = refusal(line)
    assert "95% interval" in sentence
    assert "export it alone" in refusal(f"{line} --project p.discern")
    option = sentence[sentence.index("--use") :].split(":")[0]
    assert discern(shlex.split(f"{line} {option} --out chosen.dmodel")) == 0
    assert discern(shlex.split("predict chosen.dmodel t.csv --out scored.csv")) == 0
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("t", database)
        found = pd.read_sql(text(Path("q.sql")), database).sort_values("key")
    np.testing.assert_allclose(found.p_yes, pd.read_csv("scored.csv").p_yes, atol=1e-4)
    assert found.p_yes.between(0.2, 0.5).any()
    assert list(found.prediction == "yes") == list(found.p_yes > 0.2)
    assert Path("p.discern").read_bytes() == saved


def test_a_saved_model_is_exported_at_another_threshold(project, ask):
    answer = ask("export m.dmodel --onnx m.onnx --threshold 0.9")
    assert answer["threshold"] == pytest.approx(0.9)
    assert [each["name"] for each in answer["inputs"]] == ["a", "b", "noise", "colour"]
    prediction, probabilities = run_python(Path(answer["onnx"]["guide"]))[1]["found"]
    assert list(prediction == "yes") == list(probabilities[:, 1] > 0.9)
    assert load_model(Path("m.dmodel")).policy.threshold == 0.2


def test_what_cannot_be_done_is_refused_before_anything_is_written(project, refusal):
    shutil.copy("m.dmodel", "model.onnx")
    for line, cause in {
        "m.dmodel": "Say what to export",
        "m.dmodel --onnx m.onnx --sql q.sql": "export its project",
        "m.dmodel --onnx m.onnx --use Rules": "--use needs a project",
        "m.dmodel --onnx m.onnx --costs 5,1": "--costs needs a project",
        "m.dmodel --onnx m.onnx --budget 0": "--budget needs a project",
        "m.dmodel --onnx m.onnx --coverage 0.5": "no range",
        "m.dmodel --onnx m.onnx --table t": "--table is for a query",
        "m.dmodel --onnx t.csv": "end it in .onnx",
        "m.dmodel --onnx absent/m.onnx": "no folder",
        "m.dmodel --onnx m.onnx --card c.xlsx": "scorecard",
        "model.onnx --onnx model.onnx": "is an input file",
        "p.discern --onnx model.onnx": "is a saved model",
        "p.discern --onnx m.onnx --out m.onnx": "one of the export's files",
        "p.discern --onnx m.onnx --report m-onnx-guide.html": "one of the export's files",
    }.items():
        assert cause in refusal(f"export {line}"), line


def test_free_text_is_named_with_the_option_that_leaves_it_out(frame, ask, refusal):
    words = np.random.default_rng(0).choice(list("abcdefghij"), (300, 6))
    notes = [" ".join(f"word{each}" for each in row) for row in words]
    frame.assign(**{"the notes": notes}).to_csv("t.csv", index=False)
    train = "train t.csv --target y --seconds 0.3 --columns all --out m.dmodel"
    ask(train)
    sentence = refusal("export m.dmodel --onnx m.onnx")
    option = sentence[sentence.index("--ignore") : sentence.index(" to “discern train”")]
    assert discern(shlex.split(f"{train} {option}")) == 0
    assert discern(["export", "m.dmodel", "--onnx", "m.onnx"]) == 0


def test_a_model_of_the_first_format_is_exported(ask):
    shutil.copy(FIXTURES / "rules-v1.dmodel", "m.dmodel")
    answer = ask("export m.dmodel --sql q.sql --onnx m.onnx")
    checked, wrong = run_check_script(text(Path(answer["sql"]["check_script"])))
    assert (checked, wrong) == (len(run_python(Path(answer["onnx"]["guide"]))[1]["found"][0]), 0)
