"""Steps in SQL and in ONNX, against the columns and the scores that Discern has after them."""

import html
from dataclasses import replace
from functools import cache

import numpy as np
import onnx_runs
import pandas as pd
import pytest
import sql_runs
from exports import run_check_script, run_python, text
from loan_steps import STEPS, loans
from order_tables import related_to, shop
from random_formulas import random_formulas, random_rows, table_of

from engine import study
from engine.base.progress import Monitor
from engine.base.schema import PART_OF_KIND
from engine.base.settings import ColumnChoice, Kind, MethodName, Role, TargetSpec, TrainSettings
from engine.deployment.check_rows import invent_rows
from engine.deployment.check_script import check_script
from engine.deployment.formats import OnnxFormat, SqlFormat
from engine.deployment.preparation import STATISTICS
from engine.export.errors import NotExportable
from engine.export.graph import Graph, TextOp
from engine.export.lowering import formulas, steps
from engine.export.lowering.model import ONNX
from engine.export.onnx_file import onnx_bytes
from engine.export.sharing import shared
from engine.export.sql import Dialect, to_sql
from engine.export.sql.statement import statement
from engine.export.sql.steps import Layout
from engine.export.sql.texts import TEXT_CALLS, text_support
from engine.export.sql.unrolling import Unroller
from engine.inference.scoring import score_table
from engine.tables.audit.problem import audit
from engine.tables.encoding.encoders import fit_encoders
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.formula.expression import Op
from engine.tables.preparation.related.plan import Statistic
from engine.tables.preparation.steps import Derive, MarkGaps, Recode
from engine.tables.table import Source
from engine.training.model import Model
from engine.workspace.exporting import Exportable

_FORMULAS = 24
SQL = SqlFormat(Dialect.SQLITE, "t")
ROWS = random_rows(90).assign(
    u=["12", "-1.5e2", "3 kg", "N/A", "Größe.", "GRÖSSE", "οδός", "1e999", "a-b--c"] * 10,
    gene=["Aa", "aa", "AA"] * 30,
)
ROWS.loc[::7, "s"] = ["RED", "gReEn", "n/A", "blue", "?", "Ab", "x"] + ["red"] * 6
OF_NUMBERS = (
    "LN(x)", "FLOOR(LOG10(10 ^ a)) + CEIL(LOG2(ABS(x)))", "EXP(x * 9)", "a ^ (b / 2)",
    "a ^ (x * 9)", "s = 'it''s'",
    "ROUND(x / 25, 2)", "ROUND(x, -1)", "IF(a > 0, 7, x) / 2", "IF(a > 0, 7, x) / IF(b > 0, 2, 4)",
    "IF(a > 0, 0.1, 0) + IF(b > 0, 0.2, 0) > 0.3", "WEEK(d)", "QUARTER(d)", "DAYOFYEAR(d)",
    "DATEADD(month, a, e)", "FULL_YEARS(d, e)", "MAKE_DATE(YEAR(d), a, 29)", "MINUTE(d + x / 7)",
    "CAST(a AS TEXT)", "IF(s = 'red', 3, 4) / 2", "gene = 'aa'", "gene", "u = 'GRÖßE'", "NOT t",
)  # fmt: skip
OF_TEXTS = (
    "CAST(u AS NUMBER)", "UPPER(u)", "u LIKE '%ö%'", "SPLIT_PART(u, '-', 2)", "RIGHT(u, a)",
    "SPLIT_PART(u, '--', 1)", "LENGTH(LEFT(u, INSTR(u, 'e') - 1))", "s || ' '",
)  # fmt: skip
CHAINED = (
    MarkGaps("a", ("-3", "4")), MarkGaps("e", ("2020-02-29",)), MarkGaps("t", ("Green",)),
    Recode("s", {"RED": "warm", "15% off": "Warm", "ab": "N/A"}), Recode("s", {"warm": "ab"}),
    Recode("gene", {"Aa": "mixed"}), Derive("copy", "gene"), Derive("big", "a > 1"),
    Derive("ones", "big AND b > 0", Kind.NUMBER), Derive("month", "MONTH(e)", Kind.CATEGORY),
    Recode("month", {"2": "winter"}), Derive("later", "e + a"), Derive("wait", "later - d"),
    Derive("label", "IF(big, s, 'null')"), MarkGaps("label", ("a_b",)),
)  # fmt: skip


def derived(texts):
    return [Derive(f"c{at}", each) for at, each in enumerate(texts)]


def with_steps(given):
    """A model that uses each column that the steps make, and those columns as it encodes them."""
    raw = table_of(ROWS)
    table = prepare(raw, given, Monitor())
    names = tuple(dict.fromkeys(name for each in table.applied for name in each.makes))
    columns = [table.column(name) for name in names]
    # Fitted on some rows, so that the others have unseen categories.
    encoders = fit_encoders(columns, np.arange(70))
    formats = {column.name: column.format for column in raw.columns}
    model = Model("", tuple(raw.names), (), None, None, encoders, names, None)
    expected = {
        own.name: own.lookup(column.keys)[column.values] if column.is_coded else column.values
        for own, column in zip(encoders, columns, strict=True)
    }
    return replace(model, steps=table.applied, source_formats=formats), expected


def graph_of_columns(model, support):
    columns = steps.PreparedColumns(model, support)
    return shared(Graph(columns.inputs, {f"{n}!": v.double() for n, v in columns.used.items()}, ()))


def query_of(model, dialect):
    graph = graph_of_columns(model, text_support(dialect))
    unroller = Unroller(graph)
    outputs = {name: unroller.terms(node)[0] for name, node in graph.outputs.items()}
    return statement(Layout(list(outputs.values())), outputs, dialect, "t")


def assert_same_columns(model, expected, found):
    made_by = {each.makes[0]: each.step.describe() for each in model.steps}
    for (name, values), own in zip(expected.items(), found, strict=True):
        np.testing.assert_allclose(np.array(own, float), values, 1e-13, 0, err_msg=made_by[name])


@cache
def cases(with_text):
    texts = [ours for ours, _ in random_formulas(_FORMULAS, 3, with_text=with_text)]
    more = [Derive("size", "LENGTH(label || gene)")] if with_text else []
    groups = [texts[at : at + 40] for at in range(0, _FORMULAS, 40)]
    groups.append(OF_NUMBERS + OF_TEXTS * with_text)
    return [*(with_steps(derived(own)) for own in groups), with_steps([*CHAINED, *more])]


def test_a_query_makes_the_columns_that_discern_does(database):
    for model, expected in cases(True):
        found = database.run(query_of(model, database.dialect), ROWS)
        assert_same_columns(model, expected, found.to_numpy(float, na_value=np.nan).T)


def test_onnx_makes_the_columns_that_discern_does():
    for model, expected in cases(False):
        session = onnx_runs.session_of(onnx_bytes(graph_of_columns(model, ONNX)))
        given = {
            each.name: onnx_runs.fed(ROWS[each.name], model.source_formats[each.name].kind)
            for each in session.get_inputs()
        }
        assert_same_columns(model, expected, session.run(None, given))


@pytest.mark.parametrize("dialect", [Dialect.SQLSERVER, Dialect.MYSQL, Dialect.ORACLE])
def test_the_other_databases_get_queries_that_parse(dialect):
    texts = OF_NUMBERS[:5] + (OF_TEXTS[1:] if TEXT_CALLS[dialect] else ())
    sql_runs.assert_within_limits(query_of(with_steps(derived(texts))[0], dialect), dialect)


def test_every_step_and_operation_states_its_export_or_its_refusal():
    stored = {kind for kind in PART_OF_KIND if hasattr(kind, "apply_to")}
    assert stored == {*steps.REPEATED, *steps.FOR_TRAINING, steps.SUPPLIED}
    stated = [
        *formulas.LOWERINGS,
        *formulas.ON_TEXT,
        *formulas.NOT_EXPORTED,
        Op.COLUMN,
        Op.CONSTANT,
    ]
    assert sorted(stated, key=str) == sorted(Op, key=str)
    assert set(TEXT_CALLS[Dialect.SQLITE]) == set(TEXT_CALLS[Dialect.POSTGRES]) == set(TextOp)
    assert set(STATISTICS) == set(Statistic)


@pytest.mark.parametrize(
    ("dialect", "step", "part"),
    [
        (None, Derive("c", "LEFT(s, 1) = 'r' OR a > 0"), "LEFT(s, 1)"),
        (Dialect.SQLITE, Derive("c", "s = t"), "s = t"),
        (Dialect.ORACLE, Derive("c", "1 + LENGTH(s)"), "LENGTH(s)"),
        (Dialect.SQLSERVER, Derive("c", "CAST(u AS NUMBER)"), "CAST(u AS NUMBER)"),
        (Dialect.SQLITE, Derive("c", "s < 'm'"), "s < 'm'"),
        (Dialect.SQLITE, Derive("c", "LENGTH(s || x)"), "s || x"),
        (Dialect.SQLITE, Derive("c", "INSTR(LOWER(u), 'ö')"), "INSTR(LOWER(u), 'ö')"),
        (Dialect.SQLITE, Derive("c", "b / 2", Kind.CATEGORY), "b / 2"),
        (Dialect.SQLITE, Derive("c", "e", Kind.CATEGORY), "e"),
    ],
)
def test_what_a_format_lacks_is_named_with_the_columns_to_do_without(dialect, step, part):
    model, _ = with_steps([step, Derive("fine", "a * 2"), Derive("also", "c IS NULL")])
    support = text_support(dialect) if dialect else ONNX
    with pytest.raises(NotExportable) as caught:
        steps.PreparedColumns(model, support)
    assert (
        str(caught.value) == f"{support.label} cannot work out “{part}”, from which “c” is derived."
    )
    assert caught.value.columns == ("c", "also")
    assert steps.PreparedColumns(replace(model, columns_used=("fine",)), support).used


def trained(table, target, method, **spec):
    problem = audit(table, TargetSpec(target, steps=table.steps, finds_time_order=False, **spec))
    settings = TrainSettings(method, 0.4, columns=ColumnChoice.ALL)
    return Exportable.of_run(problem, study.train(problem, settings))


def loan_table(*more):
    frame = loans().assign(
        opened=lambda f: pd.Timestamp("2020-01-01") + pd.to_timedelta(f.debt / 50, "D")
    )
    own = Derive("band", "CASE WHEN burden > 1 THEN 'high' WHEN region = 'upland' THEN 'hill' END")
    given = *STEPS, own, Derive("due", "DATEADD(month, 6, opened)"), *more
    return frame, prepare(table_of(frame), given, Monitor())


@pytest.fixture(scope="module")
def models():
    frame, table = loan_table()
    whole = trained(table, "late", MethodName.ENSEMBLE)
    found = [whole.using(name) for name in ("Linear model", "Boosted trees")]
    return frame, [*found, trained(table, "late", MethodName.SCORECARD)]


def test_whole_models_score_raw_rows_as_discern_does(models, database):
    frame, sources = models
    assert (frame.income <= 0).any() and {"burden", "band"} <= set(sources[0].model.columns_used)
    for source in sources:
        sql_runs.assert_agrees(database, source.model, frame.drop(columns="days"))
        onnx_runs.assert_agrees(source.model, frame.drop(columns="days"))


def checked(source, folder):
    """The guide and the check rows, once the query has passed its own check."""
    name = source.model.method
    _, guide, rows, script = source.save(SQL, folder / "m.sql", name, []).run()
    rows = pd.read_csv(rows)
    assert run_check_script(text(script)) == (len(rows), 0)
    return html.unescape(text(guide)), rows


def test_the_guide_and_the_check_rows_are_of_the_raw_columns(models, tmp_path):
    source = models[1][0]
    guide, rows = checked(source, tmp_path)
    assert list(rows.columns[2:7]) == ["income", "debt", "age", "region", "opened"]
    run_python(source.save(OnnxFormat(), tmp_path / "m.onnx", source.model.method, []).run()[1])
    tried = rows[rows.check_case == "step"]
    assert 0 in set(tried.income) and -999 in set(tried.age) and "north" in set(tried.region)
    scored = score_table(source.model, Source("rows", frame=rows))
    np.testing.assert_allclose(scored.probabilities, rows.filter(like="expected_p_"), atol=1e-6)
    for fact in "burden = debt / income", "only from rows where income > 0", "“north”, “east”":
        assert fact in guide
    assert "days > 30" not in guide


def test_a_text_function_is_checked_in_sql_and_trained_without_for_onnx():
    _, table = loan_table(Derive("initial", "LEFT(region, 1)"))
    # The model then knows nothing of these columns but their formats.
    roles = dict.fromkeys(["income", "debt", "region", "opened"], Role.IGNORED)
    source = trained(table, "late", MethodName.ENSEMBLE, roles=roles).using("Linear model")
    checks = invent_rows(source.model, Monitor())
    assert run_check_script(check_script(SQL, checks)) == (len(checks.rows), 0)
    assert len(np.unique(checks.outputs, axis=0)) > 20
    offer = source.offer(OnnxFormat())
    assert "“LEFT(region, 1)”" in offer.obstacle and offer.unwanted == ("initial",)


def test_steps_too_deep_for_a_query_are_refused(models):
    model = models[1][0].model
    deep = Derive("burden", "%".join(["debt", *["income"] * 100]))
    own = [replace(e, step=deep) if e.makes == ("burden",) else e for e in model.steps]
    with pytest.raises(NotExportable, match="more categories or steps"):
        to_sql(replace(model, steps=tuple(own)), Dialect.SQLITE, "t")


def test_related_columns_are_inputs_under_their_own_names(tmp_path):
    customers, orders = shop(150)
    table = related_to(customers, orders, key="customer", as_of="snapshot")
    share = Derive("web", 'IF("orders: latest channel" = \'web\', 1, age / "orders: count")')
    table = prepare(table, [*table.steps, share], Monitor())
    roles = dict.fromkeys(["orders: latest channel", "orders: count"], Role.IGNORED)
    roles |= {name: Role.IGNORED for name in table.names if "days" in name}
    source = trained(table, "left", MethodName.ENSEMBLE, roles=roles).using("Linear model")
    guide, rows = checked(source, tmp_path)
    assert "The mean of “amount”." in guide and "“order_date” is before it" in guide
    assert {"orders: count", "orders: latest channel"} <= set(rows) and "web" not in rows
    given = {name: table.column(name) for name in rows if name in table.names}
    frame = pd.DataFrame({name: column.shown.to_pandas() for name, column in given.items()})
    found = sql_runs.Sqlite().run(to_sql(source.model, Dialect.SQLITE, "t"), frame)
    related = {"orders": Source("orders", frame=orders)}
    scored = score_table(source.model, Source("new", frame=customers, related=related))
    np.testing.assert_allclose(found.filter(like="p_"), scored.probabilities, atol=1e-5)
