import csv
import html
import os
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import sqlglot
from exports import run_check_script, run_python, text
from helpers import mixed_frame, noise_frame, priced_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, Policy, TrainSettings
from engine.deployment.check_rows import invent_rows
from engine.deployment.check_script import check_script
from engine.deployment.files import write_files
from engine.deployment.formats import OnnxFormat, SqlFormat
from engine.export.sql import Dialect
from engine.inference.scoring import score_table
from engine.tables.table import Source
from engine.workspace.exporting import Exportable

SQL = SqlFormat(Dialect.SQLITE, "t")
ALL = ColumnChoice.ALL
NAME = "=a'); </pre><b>{0}"


def awkward(frame):
    days = (frame.pop("noise") * 200).round().astype(int) + (frame.a * 100).astype(int)
    colours = {"red": "=1+1", "green": 'it\'s, "green"', "blue": "<i>蓝"}
    frame = frame.assign(
        colour=frame.colour.map(colours),
        b=(frame.b * 10 + 40).map("{:.1f}%".format, na_action="ignore"),
        Check_Row=(np.datetime64("2023-01-01") + days.to_numpy().astype("m8[D]")).astype(str),
    )
    return frame.rename(columns={"a": NAME})


def trained(frame, **options):
    problem = problem_of(frame, finds_time_order=False)
    result = study.train(problem, TrainSettings(MethodName.ENSEMBLE, 0.5, columns=ALL), **options)
    return Exportable.of_run(problem, result).using("Linear model")


@pytest.fixture(scope="module")
def sources():
    two = mixed_frame().replace({"y": {"yes": "@yes", "no": "<no>"}})
    three = mixed_frame().assign(y=lambda f: np.where(f.a < -0.6, "low", f.y))
    return {
        "two": trained(awkward(two), policy=Policy(threshold=0.2)),
        "three": trained(awkward(three)),
        "number": trained(awkward(priced_frame())),
    }


def save(source, wanted, path):
    return source.save(wanted, path, source.model.method, []).run()


@pytest.mark.parametrize("task", ["two", "three", "number"])
def test_both_exports_pass_their_own_checks_from_the_guide_alone(sources, task, tmp_path):
    source = sources[task]
    _, guide, rows = save(source, OnnxFormat(), tmp_path / "it's {m}.onnx")
    called, checked = run_python(guide)
    expected = pd.read_csv(rows)
    assert len(checked["found"][0]) == len(expected) > 25
    assert set(expected.iloc[:, 1]) >= {"typical", "gap", "unseen"}
    # The file, read as any other would be, scores as its own columns say.
    scored = score_table(source.model, Source.file(rows))
    figures = expected.filter(regex="expected_(p_|prediction$)").select_dtypes("number")
    np.testing.assert_allclose(scored.probabilities, figures, rtol=1e-4, atol=1e-7)
    first = called["prediction" if task == "number" else "probabilities"][0]
    np.testing.assert_allclose(first, figures.iloc[0], rtol=1e-4, atol=1e-6)
    script = save(source, SQL, tmp_path / "m.sql")[-1]
    assert run_check_script(text(script)) == (len(expected), 0)


def test_the_checks_fail_for_another_model(sources, tmp_path):
    source = sources["two"]
    _, guide, _ = save(source, OnnxFormat(), tmp_path / "m.onnx")
    other = replace(source.model, decision_rule=None)
    (tmp_path / "m.onnx").write_bytes(OnnxFormat().content(other))
    with pytest.raises(AssertionError):
        run_python(guide)
    checks = invent_rows(source.model, Monitor())
    outputs = checks.outputs.copy()
    outputs[3] += 0.0003
    assert run_check_script(check_script(SQL, replace(checks, outputs=outputs)))[1] == 1


@pytest.mark.parametrize(
    ("dialect", "parser"),
    [("postgres", "postgres"), ("sqlserver", "tsql"), ("mysql", "mysql"), ("oracle", "oracle")],
)
def test_the_check_script_parses_in_the_other_dialects(sources, dialect, parser):
    checks = invent_rows(sources["two"].model, Monitor())
    script = check_script(SqlFormat(Dialect(dialect), "t"), checks)
    script = re.sub(r"(?m)^(GO|SET .*)$", "", script)
    kinds = [each.key for each in sqlglot.parse(script, parser)]
    inserts = ["insert"] * len(checks.rows)
    assert kinds == ["create", *inserts, "create", "select", "select", "drop", "drop"]


def test_the_guide_states_the_contract_and_user_text_stays_text(sources, tmp_path):
    _, guide, rows, _ = save(sources["two"], SQL, tmp_path / "m.sql")
    page = text(guide)
    assert not any(mark in page for mark in ("<b>", "<i>", "<no>", "://"))
    said = html.unescape(page)
    for fact in (NAME, "“<i>蓝”", "above 0.2", "12.5 for 12.5%", "YYYY-MM-DD", "clean, typed"):
        assert fact in said
    cells = {cell for row in csv.reader(text(rows).splitlines()) for cell in row}
    assert "'=1+1" in cells
    assert not any(cell.startswith(("=", "@")) for cell in cells)


def test_a_scorecard_s_points_are_checked_too(tmp_path):
    problem = problem_of(mixed_frame())
    source = Exportable.of_run(
        problem, study.train(problem, TrainSettings(MethodName.SCORECARD, 1))
    )
    _, guide, rows, script = save(source, SQL, tmp_path / "m.sql")
    assert "<td>score</td>" in text(guide) and "expected_score" in pd.read_csv(rows)
    assert run_check_script(text(script)) == (len(pd.read_csv(rows)), 0)


def test_a_model_that_reads_no_column_is_exported(tmp_path):
    problem = problem_of(noise_frame(100, 2, seed=2))
    model = study.train(problem, TrainSettings(MethodName.SCORECARD, 1)).model
    assert not model.columns_used
    source = Exportable(model, "m.dmodel")
    assert len(run_python(save(source, OnnxFormat(), tmp_path / "m.onnx")[1])[1]["found"][0]) == 1
    assert run_check_script(text(save(source, SQL, tmp_path / "m.sql")[-1])) == (1, 0)


def test_check_rows_stand_on_both_sides_of_a_cut():
    frame = mixed_frame().assign(y=lambda f: np.where(f.a > 0.3, "yes", "no"))
    frame.loc[::12, "y"] = "no"
    model = study.train(problem_of(frame), TrainSettings(MethodName.RULES, 1, columns=ALL)).model
    checks = invent_rows(model, Monitor())
    rows = pd.DataFrame({name: cells.to_pylist() for name, cells in checks.columns.items()})
    below, above = rows[rows.check_case == "cut"].iloc[:2].itertuples()
    assert 0 < above.a - below.a < 0.00011
    assert (below.expected_prediction, above.expected_prediction) == ("no", "yes")


def test_no_check_row_is_a_training_row(sources):
    source = sources["number"]
    checks = invent_rows(source.model, Monitor())
    numbers = [source.problem.table.column(name).values for name in (NAME, "b", "Check_Row")]
    assert [each.name for each in checks.inputs] == [NAME, "b", "colour", "Check_Row"]
    assert not {(a, b, day) for a, b, _, day in checks.rows} & set(zip(*numbers, strict=True))


@pytest.mark.parametrize("name", ["m-sql-guide.html", "m-sql-check.csv", "m-sql-check.sql"])
def test_a_companion_replaces_only_an_earlier_one(sources, tmp_path, name):
    (mine := tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=f"also replace “{name}”"):
        save(sources["two"], SQL, tmp_path / "m.sql")
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")
    mine.unlink()
    save(sources["two"], SQL, tmp_path / "m.sql")
    before = mine.read_bytes()
    save(sources["three"], SQL, tmp_path / "m.sql")
    assert mine.read_bytes() != before


def test_a_full_disk_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    paths = [tmp_path / name for name in "abc"]
    write_files(dict.fromkeys(paths, b"old"))
    synced = iter(range(2))

    def fsync(_):
        if next(synced, None) is None:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="no space left"):
        write_files(dict.fromkeys(paths, b"new"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"] * 3
