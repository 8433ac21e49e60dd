import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pandas as pd
import pytest
from members import only_members

from engine.base.model_names import NAMES
from engine.cli.run import run
from engine.export.errors import NotExportable
from engine.export.sql import Dialect, to_sql
from engine.storage.model_file import load_model
from engine.storage.project_file import open_project

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAID = "This model holds training rows"
TRAIN = "train n.csv --target y --method ensemble --seconds 3 --folds 2 --out m.dmodel"


@pytest.fixture
def say(capsys):
    random = np.random.default_rng(0)
    a, b = random.uniform(-2, 2, (2, 80))
    pd.DataFrame({"a": a, "b": b, "y": np.sin(2 * a) + b * b}).to_csv("n.csv", index=False)

    def run_for_text(line, *more, status=0):
        assert run([*line.split(), *more]) == status
        return "".join(capsys.readouterr())

    return run_for_text


def manifest(name):
    with zipfile.ZipFile(name) as archive:
        return json.loads(archive.read("manifest.json"))


def metadata(name):
    return {each.key: each.value for each in onnx.load(name).metadata_props}


def text(name):
    return Path(name).read_text(encoding="utf-8")


def test_a_project_keeps_the_option_and_its_model_says_what_it_holds(ask, say, monkeypatch):
    only_members(monkeypatch, "linear_model", "gaussian_process")
    assert say(f"{TRAIN} --keep-rows --project p.discern").count(SAID) == 1
    assert manifest("m.dmodel")["holds_rows"] is True
    replayed = ask("replay p.discern --out m.dmodel")
    assert replayed["identical"] and replayed["holds_rows"]
    assert ask("rerun p.discern n.csv --out m.dmodel")["holds_rows"]
    assert say("export p.discern --onnx m.onnx").count(SAID) == 1
    shown = ask("show p.discern")
    assert shown["delivered_holds_rows"] and not shown["holds_rows"]
    assert SAID in say("show p.discern")

    assert SAID not in say("export p.discern --out m.dmodel --sql m.sql --use", "Linear model")
    assert manifest("m.dmodel")["holds_rows"] is False
    assert SAID not in text("m.sql") + text("m-sql-guide.html")
    assert not ask("rerun p.discern n.csv --no-keep-rows --out m.dmodel")["holds_rows"]


@pytest.mark.parametrize(
    ("member", "option"), [("gaussian_process", ""), ("boosted_trees", "--keep-rows")]
)
def test_a_model_that_holds_none_does_not_claim_to(member, option, say, monkeypatch):
    only_members(monkeypatch, member)
    assert SAID not in say(f"{TRAIN} {option}") + say("export m.dmodel --onnx m.onnx")
    assert manifest("m.dmodel")["holds_rows"] is False and "holds_rows" not in metadata("m.onnx")


def test_a_saved_model_says_so_wherever_it_is_opened(ask, say):
    shutil.copy(FIXTURES / "rows-v3.dmodel", "m.dmodel")
    (rows := pd.read_csv(FIXTURES / "rows-v3.csv")).iloc[:, :-3].to_csv("m.csv", index=False)
    assert SAID in say("show m.dmodel", status=2)
    assert SAID in say("explain m.dmodel m.csv --row 1")
    assert SAID in say("evaluate m.dmodel m.csv --report r.html") and SAID in text("r.html")
    assert ask("export m.dmodel --onnx m.onnx")["holds_rows"]
    assert metadata("m.onnx")["holds_rows"] == "true" and SAID in text("m-onnx-guide.html")
    assert SAID in say("predict m.dmodel m.csv --out out.csv")
    np.testing.assert_allclose(pd.read_csv("out.csv").prediction, rows.prediction, rtol=1e-3)


def test_sql_refuses_each_of_these_members_and_would_say_if_it_held_rows():
    model = load_model(FIXTURES / "rows-v3.dmodel")
    for bag in model.predictor.bags:
        with pytest.raises(NotExportable, match="a kernel, crosses"):
            to_sql(replace(model, predictor=bag), Dialect.SQLITE, "t")
    result = open_project(FIXTURES / "number-v3.discern").result
    linear = next(each for each in result.candidates if each.name == NAMES["linear_model"])
    marked = replace(result.model, predictor=replace(linear.predictor, holds_rows=True))
    assert to_sql(marked, Dialect.SQLITE, "t").startswith(f"-- {SAID}")


def test_when_crosses_lead_sql_is_still_offered_a_boosted_model(ask, say, monkeypatch):
    only_members(monkeypatch, "boosted_trees", "boosted_trees_on_crosses")
    codes = np.random.default_rng(0).integers(3, size=(400, 4))
    frame = pd.DataFrame(np.array(list("pqr"))[codes], columns=list("abcd"))
    frame.assign(y=10 * (codes[:, :3].sum(axis=1) % 3) + np.sin(range(400))).to_csv(
        "n.csv", index=False
    )
    scores = {
        row["name"]: row["score"] for row in ask(f"{TRAIN} --project p.discern")["comparison"]
    }
    assert scores[NAMES["boosted_trees_on_crosses"]] < scores[NAMES["boosted_trees"]]
    assert '--use "Boosted trees"' in say("export p.discern --sql q.sql", status=2)
