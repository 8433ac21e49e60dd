"""Nothing that is sent on names a person or holds a training row."""

import re
import zipfile
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import mixed_frame, noise_frame, problem_of
from scipy.spatial.distance import cdist

from engine import study
from engine.base.settings import (
    ColumnChoice,
    EvolutionSettings,
    Kind,
    MethodName,
    TargetSpec,
    TrainSettings,
)
from engine.inference.scoring import score_table
from engine.report.page import report_html
from engine.report.redaction import redacted_notices
from engine.report.run import Run
from engine.roughset.wording import save_rules
from engine.storage.concealment import conceal
from engine.storage.model_file import load_model, save_model
from engine.storage.project import ProjectState
from engine.tables.audit.problem import audit
from engine.tables.encoding import rarity
from engine.tables.encoding.encoders import encode
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

BRIEF = TrainSettings(seconds=0.3, evolution=EvolutionSettings(None, 1, 10, 3))
EVOLVE = replace(BRIEF, method=MethodName.EVOLUTION, seconds=60)


def secretive_frame():
    """Every string that few people have holds "zq"."""
    frame = mixed_frame(240).astype({"noise": str})
    frame["email"] = [f"zq{n if n > 8 else 0}@example.org" for n in np.arange(240) // 2]
    frame["note"] = [f"{['late', 'fine'][n % 2]} order of zq{n // 4}" for n in range(240)]
    frame.loc[100:111, ["colour", "y"]] = [[f"zq{n // 4}", "yes"] for n in range(12)]
    frame.loc[3, "noise"], frame.loc[50, "email"] = "ask zq", "ZQ25@example.org"
    return frame


def secretive():
    return problem_of(secretive_frame(), kinds={"note": Kind.TEXT, "email": Kind.CATEGORY})


def exported(result, folder):
    save_model(result.model, folder / "m.dmodel")
    save_rules(result.rules, folder / "rules.csv", result.model.is_number)
    if result.cases:
        result.cases.save(folder / "cases.csv")
    with zipfile.ZipFile(folder / "m.dmodel") as archive:
        members = [archive.read(name) for name in archive.namelist() if name != "arrays.bin"]
    return b"".join([*members, *(path.read_bytes() for path in folder.glob("*.csv"))]).lower()


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("method", MethodName)
def test_no_export_holds_a_rare_string(tmp_path, method, published):
    result = study.train(secretive(), replace(BRIEF, method=method, published=published))
    content = exported(result, tmp_path)
    assert b"green" in content
    assert b"zq" not in content


def test_the_value_labels_of_rare_codes_are_not_kept(tmp_path):
    frame = mixed_frame().assign(agent=[3, 4, *np.resize([1, 2], 298)])
    labels = {"agent": {1: "Shop", 2: "Web", 3: "Ann Zq", 4: "Bob Zq", 5: "Cy Zq"}}
    pyreadstat.write_sav(frame, tmp_path / "t.sav", variable_value_labels=labels)
    sources = Source.file(tmp_path / "t.sav"), Source("codes", frame=frame)
    settings = replace(BRIEF, columns=ColumnChoice.ALL)
    result = study.train(audit(read_table(sources[0]), TargetSpec("y")), settings)
    assert b"zq" not in exported(result, tmp_path)
    labelled, coded = (score_table(result.model, source) for source in sources)
    np.testing.assert_array_equal(labelled.probabilities, coded.probabilities)
    assert labelled.summary.to_review == coded.summary.to_review == 0


def test_the_report_holds_no_rare_string():
    problem = secretive()
    assert sum("zq" in notice.text for notice in problem.notices) >= 2
    html = report_html(Run(problem, study.train(problem, replace(BRIEF, method=MethodName.RULES))))
    assert "cannot be read as a number" in html
    charts = b"".join(map(b64decode, re.findall(r'base64,([^"]*)', html))).decode()
    assert "green" in charts
    assert "zq" not in (re.sub(r'base64,[^"]*', "", html) + charts).lower()


@pytest.mark.parametrize("cell", ["zq", "zq “a” zq “b” zq", "zq” zq", "zq “zq", "zq" * 50])
def test_a_notice_keeps_only_headings_and_common_cells(cell):
    notice = Notice(Topic.UNITS, f"“colour” has “red” and {quoted([cell])}.", "colour")
    problem = replace(problem_of(mixed_frame()), notices=(notice,))
    assert redacted_notices(problem) == ["“colour” has “red” and “…”."]


@pytest.mark.parametrize("method", [MethodName.RULES, MethodName.EVOLUTION])
def test_an_unpooled_model_is_exported_without_its_rare_strings(tmp_path, monkeypatch, method):
    problem, settings = secretive(), replace(EVOLVE, method=method)
    with monkeypatch.context() as patch:
        patch.setattr(rarity, "min_people", lambda total: 1)
        old = study.train(problem, settings)
    assert b"zq" in exported(old, tmp_path)
    result = conceal(conceal(ProjectState(problem, result=old))).result
    assert b"zq" not in exported(result, tmp_path)
    rows = Source("new", frame=secretive_frame())
    before, after = (score_table(m, rows) for m in (old.model, load_model(tmp_path / "m.dmodel")))
    np.testing.assert_array_equal(after.probabilities, before.probabilities)
    np.testing.assert_array_equal(after.review, before.review)
    if result.evolved:
        assert b"zq" not in exported(
            study.train(problem, settings, resume=result.evolved), tmp_path
        )


@pytest.mark.parametrize("published", [False, True])
def test_no_prototype_is_near_one_row_though_it_is_copied_or_a_class_to_itself(published):
    frame = noise_frame(150, 30)
    frame.loc[0, "y"] = 2
    problem = problem_of(pd.concat([frame, *[frame[:4]] * 8]))
    result = study.train(problem, replace(EVOLVE, published=published))
    matrix = encode(result.model.encoders, problem.inputs, problem.rows[:150]).matrix
    for option in result.evolved.options:
        points = option.model.transform.apply(matrix)
        usual = np.median(cdist(points, points))
        for group in option.model.groups:
            assert cdist(group.centres, points).min() > 0.25 * usual
    assert {any(row[4:]) for row in result.cases.rows if row[1] == "2"} == {False}
