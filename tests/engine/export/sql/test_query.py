"""Whole models on real databases, against Discern's own scores."""

import os
import sqlite3
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame, problem_of
from sql_runs import Sqlite, assert_agrees, assert_within_limits, quoted
from sqlglot import exp

from engine import study
from engine.base.errors import InputError
from engine.base.settings import Kind, MethodName, Policy, TaskKind, TrainSettings
from engine.evaluation.links import AffineLink
from engine.export.errors import NotExportable
from engine.export.sql import Dialect, query, sql_obstacle, to_sql
from engine.inference.scoring import score_table
from engine.learners.features import transforms
from engine.learners.predictors.bag import FoldModel
from engine.learners.predictors.network import Network
from engine.tables.cells import Codebook
from engine.tables.table import Source
from engine.training.delivery import choose
from engine.training.model import DecisionRule
from tests.engine.export.test_onnx_file import inputs_of, new_rows, on_cuts, rich_frame
from tests.engine.test_odd_tables import ODD_TABLES, odd_frame

HELD = "Scorecard", "Rules", "Linear model", "Additive model", "Boosted trees"


def contenders(problem, settings, **more):
    result = study.train(problem, settings, **more)
    return {each.name: choose(problem, result, each.name).model for each in result.candidates}


def every_kind(problem, seconds, policy):
    """A short automatic run may find no time for the scorecard or the rules."""
    found = contenders(problem, TrainSettings(MethodName.ENSEMBLE, seconds), policy=policy)
    for name, method in ("Scorecard", MethodName.SCORECARD), ("Rules", MethodName.RULES):
        found[name] = study.train(problem, TrainSettings(method, 0.5), policy=policy).model
    return found


def held(models):
    return [model for model in models.values() if not sql_obstacle(model, Dialect.SQLITE)]


def trained(frame, method=MethodName.SCORECARD, **more):
    return study.train(inputs_of(frame, **more), TrainSettings(method, 0.3)).model


@pytest.fixture(scope="module")
def models():
    problem = inputs_of(rich_frame())
    return every_kind(problem, 3, Policy(threshold=0.2))


@pytest.fixture(scope="module")
def priced():
    frame = priced_frame(200)
    problem = problem_of(frame.assign(y=(frame.y / 20_000).round()), task=TaskKind.NUMBER)
    return every_kind(problem, 1, Policy(coverage=0.83))


@pytest.fixture(scope="module")
def three_classes():
    frame = mixed_frame(200)
    frame.loc[frame.b > 0.6, "y"] = "maybe"
    return held(contenders(problem_of(frame), TrainSettings(seconds=1)) | {"": trained(frame)})


@pytest.mark.parametrize("name", HELD)
def test_a_model_agrees_on_new_rows_and_on_its_cuts(database, models, name):
    rows = new_rows()
    rows.loc[17:21, "town"] = ["", "  ", " РОСТОВ-на-дону ", "mcallen", "İzmir"]
    rows.loc[22:24, "a"] = [1e-320, -1e-42, 1e25]
    assert_agrees(database, models[name], on_cuts(models[name], rows))


def test_a_number_and_its_range_agree(database, priced):
    assert {"Scorecard", "Linear model", "Boosted trees"} <= set(priced)
    for model in held(priced):
        assert_agrees(database, model, on_cuts(model, priced_frame(60, seed=1)))


def test_three_classes_agree(database, three_classes):
    assert len(three_classes) >= 3
    for model in three_classes:
        assert_agrees(database, model, mixed_frame(60, seed=1))


@cache
def odd_models(seed):
    random = np.random.default_rng([seed, 21])
    frame, task = odd_frame(random), None
    if seed % 4 == 3:
        normal, task = random.normal(size=len(frame)), TaskKind.NUMBER
        frame["y"] = [1e12 + normal, 1e-20 * np.exp(normal), 1e28 * normal][seed % 3]
    method = [MethodName.RULES, MethodName.ENSEMBLE, MethodName.SCORECARD, MethodName.AUTO][
        seed % 4
    ]
    try:
        return frame, contenders(inputs_of(frame, task=task), TrainSettings(method, 0.15))
    except InputError as refusal:
        assert "copies of one row" in str(refusal) or "too few rows" in str(refusal)
        return frame, {}


@pytest.mark.parametrize("seed", range(int(os.environ.get("DISCERN_TEST_SEEDS", 16))))
def test_an_odd_table_agrees_or_is_refused(database, seed):
    frame, found = odd_models(seed)
    for name, model in found.items():
        if obstacle := sql_obstacle(model, database.dialect):
            assert "free text in “text”" in obstacle or name not in HELD
        else:
            with np.errstate(over="ignore"):
                rows = on_cuts(model, frame)
            assert_agrees(database, model, rows)


@pytest.mark.parametrize("size", [1e300, 1e-300])
def test_a_column_of_extreme_size_takes_any_number(database, size):
    frame = mixed_frame(80)[["a", "y"]].assign(a=lambda rows: rows.a * size)
    layer = Network((np.float32([[0, 1]]),), (np.float32([0, 0]),))
    scaled = transforms.Scaled(np.arange(1), np.float32([0]), np.float32([1]))
    card = trained(frame)
    assert card.encoders[0].scale != 1
    rows = pd.DataFrame({"a": [*frame.a, 1e308, -1e308, 1e-308, 0.0, 1.0]})
    for model in card, replace(card, predictor=FoldModel(scaled, layer)):
        assert_agrees(database, model, rows)


def test_a_score_exactly_at_the_threshold_has_discerns_class(database, models):
    model, rows = models["Scorecard"], new_rows()
    for probabilities in score_table(model, Source("new", frame=rows)).probabilities[:3]:
        rule = DecisionRule(Policy(), probabilities[::-1])
        assert_agrees(database, replace(model, decision_rule=rule), rows)


NAMES = ['a "b", [c]: {d}', "x'); DROP TABLE t; --", "颜色 \\ */ :n %s", "line\nbreak", "y"]
VALUES = {"red": "it's \\", "green": "'); DROP TABLE t; --", "blue": "Éa_%$1 :x"}
CLASSES = {"yes": "y'es\\", "no": '"n`o]"'}


@pytest.fixture(scope="module")
def awkward():
    frame = mixed_frame(200).replace({"colour": VALUES, "y": CLASSES})
    frame = frame[["a", "b", "colour", "noise", "y"]].set_axis(NAMES, axis=1)
    model = trained(frame)
    assert set(NAMES[:3]) <= set(model.columns_used)
    return model, frame


def test_names_and_values_stay_text(database, awkward):
    model, frame = awkward
    near_misses = ["it's", "ÉA_%$1 :X", "Ea_%$1 :x", "Éab%$1 :x", None]
    assert_agrees(database, model, pd.concat([frame, frame[:5].assign(**{NAMES[2]: near_misses})]))


@pytest.mark.parametrize("case", ["awkward names", "huge and infinite", "one category"])
def test_a_named_odd_table_agrees(database, case):
    assert_agrees(database, trained(ODD_TABLES[case], MethodName.RULES), ODD_TABLES[case])


@pytest.mark.parametrize("name", ["step_1", 'my "t".x; --', "select"])
def test_any_table_can_be_read_by_its_schema_and_name(database, models, name):
    schema = "main" if database.dialect is Dialect.SQLITE else "public"
    for table in quoted(name), f"{schema}.{quoted(name)}":
        text = to_sql(models["Scorecard"], database.dialect, table)
        assert len(database.run(text, new_rows(), quoted(name))) == len(new_rows())


def test_case_counts_where_it_did_in_training(database):
    frame = mixed_frame(200).replace({"colour": {"red": "Aa", "green": "AA", "blue": "aa"}})
    model = trained(frame)
    assert model.places["colour"][0].format.matches_case and "colour" in model.columns_used
    assert_agrees(database, model, frame)


def test_numbers_that_were_imported_as_text_are_read(database, models):
    model, rows = models["Scorecard"], new_rows()[14:]
    rows.loc[14:20, "a"] = None
    text = to_sql(model, database.dialect, "t")
    # PostgreSQL refuses a word, but SQLite would take it for 0.
    gap = "n/a" if database.dialect is Dialect.SQLITE else " "
    as_text = rows.assign(a=[gap, *("" if pd.isna(a) else repr(a) for a in rows.a[1:])])
    pd.testing.assert_frame_equal(database.run(text, as_text), database.run(text, rows))


def test_columns_of_other_types_are_read(database, models):
    rows = new_rows()[20:].round({"a": 0, "b": 2}).astype({"a": int})
    rows["joined"] = rows.joined.dt.normalize()
    types = {"a": "SMALLINT", "b": "NUMERIC(9, 2)", "joined": "DATE", "colour": "CHAR(9)"}
    for name in "Scorecard", "Linear model":
        text = to_sql(models[name], database.dialect, "t")
        pd.testing.assert_frame_equal(
            database.run(text, rows, types=types), database.run(text, rows)
        )


def test_codes_for_gaps_and_value_labels_hold(database, models):
    books = {
        "colour": Codebook({"1": "Red", "2": "Green", "9": "Refused"}, ("9",)),
        "a": Codebook(gaps=("-1.5",), gap_range=(1.0, 2.0)),
    }
    rows = new_rows()
    rows["colour"] = np.resize(["1", "2", "9", "Refused", "Red", "blue", "7"], len(rows))
    rows["a"] = np.resize([-1.5, 1, 2, 2.001, 0.999], len(rows))
    for model in models["Scorecard"], models["Linear model"]:
        encoders = tuple(
            replace(each, format=replace(each.format, codebook=books.get(each.name)))
            for each in model.encoders
        )
        assert_agrees(database, replace(model, encoders=encoders), rows)


def test_sqlite_does_not_take_a_missing_column_for_a_string(models):
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        Sqlite().run(to_sql(models["Scorecard"], Dialect.SQLITE, "t"), new_rows().drop(columns="a"))


def test_a_scorecard_reads_like_its_card():
    frame = mixed_frame(200).rename(columns={"a": "Monthly fee"})
    model = trained(frame)
    text = to_sql(model, Dialect.POSTGRES, "t")
    fee, *_ = model.predictor.characteristics
    lines = zip(fee.bins.cuts, fee.points[:, 0], strict=False)
    assert len(fee.bins.cuts) > 1 and all(f"/* {cut:g} */ THEN {n}\n" in text for cut, n in lines)
    assert "END AS monthly_fee_points" in text and "colour_input = 'red'" in text
    assert max(map(len, text.splitlines())) < 200 and text.count("SELECT") <= 6


@pytest.mark.parametrize("dialect", Dialect)
def test_every_dialect_parses_back_within_its_limits(dialect, models, priced, three_classes):
    for model in *(models[name] for name in HELD[:2]), priced["Linear model"], three_classes[-1]:
        text = to_sql(model, dialect, "sales.new rows", ["id"])
        statement = assert_within_limits(text, dialect)
        read = {each.name for each in statement.find_all(exp.Column) if each.table == "t"}
        assert {"id"} < read <= {"id", *model.columns_used}
        assert statement.named_selects[:2] == ["id", "prediction"]
        tables = {(each.db, each.name) for each in statement.find_all(exp.Table) if each.db}
        assert tables == {("sales", "new rows")}


@pytest.mark.parametrize("dialect", [Dialect.SQLSERVER, Dialect.MYSQL])
def test_names_and_values_parse_back_as_text(dialect, awkward):
    statement = assert_within_limits(to_sql(awkward[0], dialect, "t"), dialect)
    assert set(NAMES[:3]) <= {each.name for each in statement.find_all(exp.Column)}
    assert {f"p_{name}" for name in CLASSES.values()} < set(statement.named_selects)
    strings = {each.name for each in statement.find_all(exp.Literal, exp.National)}
    assert "it's " in strings and not any("\\" in each for each in strings)


def refusal(model, dialect, table="t", keys=(), kind=NotExportable):
    with pytest.raises(kind) as caught:
        to_sql(model, dialect, table, keys)
    return caught.value


def test_a_model_that_sql_cannot_hold_is_refused(models):
    layers = np.ones((models["Rules"].width, 2), "f"), np.ones((2, 2), "f")
    model = replace(models["Rules"], predictor=Network(layers, (np.ones(2, "f"),) * 2))
    assert "not one with a network" in sql_obstacle(model, Dialect.MYSQL)
    assert str(refusal(model, Dialect.MYSQL)) == sql_obstacle(model, Dialect.MYSQL)


def test_a_name_that_the_database_cannot_hold_is_refused(awkward, models):
    assert refusal(awkward[0], Dialect.ORACLE).columns == (NAMES[0],)
    model = models["Rules"]
    long_class = replace(model, labelling=replace(model.labelling, classes=("é" * 31, "b")))
    assert "too long for PostgreSQL" in str(refusal(long_class, Dialect.POSTGRES))
    assert sql_obstacle(long_class, Dialect.MYSQL) is None
    two_lines = replace(model, labelling=replace(model.labelling, classes=("a\nGO\n", "b")))
    assert "has a character" in str(refusal(two_lines, Dialect.SQLSERVER))
    twins = trained(mixed_frame(200).rename(columns={"b": "A"}))
    assert "cannot tell the column" in str(refusal(twins, Dialect.SQLITE))
    assert sql_obstacle(twins, Dialect.POSTGRES) is None


@pytest.mark.parametrize("table", ["", " ", "a..b", ".a", "a.", "a.b.c.d", "a\0"])
def test_a_malformed_table_name_is_the_users_to_mend(models, table):
    error = refusal(models["Rules"], Dialect.SQLITE, table, kind=InputError)
    assert not isinstance(error, NotExportable)


def test_a_key_cannot_hide_a_result(models):
    error = refusal(models["Rules"], Dialect.SQLITE, keys=["Prediction"], kind=InputError)
    assert "name of a result column" in str(error)


def test_a_model_is_refused_only_where_it_is_too_wide(priced):
    model, width = priced["Linear model"], 950
    first = next(each for each in model.encoders if each.format.kind is Kind.NUMBER)
    encoders = tuple(replace(first, name=f"x{at}") for at in range(width))
    layer = Network((np.ones((width, 1), "f"),), (np.zeros(1, "f"),), AffineLink(0.0, 1.0))
    model = replace(
        model,
        encoders=encoders,
        columns_used=tuple(each.name for each in encoders),
        predictor=FoldModel(transforms.Plain(np.arange(width), np.zeros(width, "f")), layer),
        intervals=None,
    )
    assert "needs 950 columns at once, and MySQL allows 900" in str(refusal(model, Dialect.MYSQL))
    rows = pd.DataFrame(np.full((1, width), 2.0)).add_prefix("x")
    assert Sqlite().run(to_sql(model, Dialect.SQLITE, "t"), rows).prediction[0] == 2 * width


@pytest.mark.parametrize("limit", ["SPLITS", "QUERY_BYTES", "STEPS", "EXPRESSION_SIZE"])
def test_a_model_past_a_limit_is_refused(priced, limit, monkeypatch):
    monkeypatch.setattr(query, f"MAX_{limit}", 2)
    assert "in Oracle" in str(refusal(priced["Boosted trees"], Dialect.ORACLE))


def test_the_dialects_can_be_listed_without_heavy_imports():
    code = "import sys, engine.export.sql; sys.exit(len({'numpy', 'sqlglot'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[4])
