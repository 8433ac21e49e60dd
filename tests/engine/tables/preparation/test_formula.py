import random
import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from dateutil.relativedelta import relativedelta
from random_formulas import random_formulas, random_rows, table_of
from sql_runs import Sqlite

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.tables.preparation.formula import check_formula, evaluate, evaluation, parsing, texts
from engine.tables.preparation.formula.completion import complete, function_at
from engine.tables.preparation.formula.errors import FormulaError
from engine.tables.preparation.formula.functions import FUNCTIONS, SYNONYMS
from engine.tables.preparation.formula.tokens import spell_name, spell_text
from engine.tables.subset import table_subset

ROOT = Path(__file__).parents[4]
FRAME = random_rows()
TABLE = table_of(FRAME)
NAMES = [
    "Loan Amount",
    "end",
    "case",
    "select",
    "x-y",
    "收入（元）",
    "आय",
    "2020",
    "1st",
    'a"b]',
    "v.1",
]
NAMED = table_of(pd.DataFrame({name: [at, at + 0.5] for at, name in enumerate(NAMES)}))


def plain(values):
    def cell(value):
        if pd.isna(value):
            return None
        return str(value) if hasattr(value, "year") else value

    return [cell(each) for each in values]


def worked(text, table=TABLE):
    return plain(evaluate(text, table, Monitor()).values.to_pylist())


def test_random_formulas_agree_with_sqlite():
    pairs = random_formulas(200, seed=0)
    query = f"SELECT {', '.join(theirs for _, theirs in pairs)} FROM t"
    expected = Sqlite().run(query, FRAME)
    for at, (ours, _) in enumerate(pairs):
        assert worked(ours) == plain(expected.iloc[:, at]), ours


def test_a_row_s_value_depends_on_no_other_row(monkeypatch):
    rows = np.array([3, 17, 18, 40])
    some, none = (table_subset(TABLE, own, Monitor()) for own in (rows, rows[:0]))
    for text, _ in random_formulas(32, seed=1):
        whole = evaluate(text, TABLE, Monitor()).values
        assert worked(text, some) == plain(whole.take(rows).to_pylist()), text
        assert evaluate(text, none, Monitor()).values.type == whole.type
        with monkeypatch.context() as patch:
            patch.setattr(evaluation, "_CACHED_ROWS", 59)
            assert worked(text) == plain(whole.to_pylist()), text


def each_pair(function):
    pairs = zip(FRAME.d, FRAME.e, strict=True)
    return [None if pd.isna(d) or pd.isna(e) else function(d, e) for d, e in pairs]


def months_between(start, end):
    """A month is full on the same day of the next."""
    if end.date() < start.date():
        return -months_between(end, start)
    return (end.year - start.year) * 12 + end.month - start.month - (end.day < start.day)


BY_PANDAS = {
    "LN(x)": lambda f: np.log(f.x.where(f.x > 0)),
    "LOG10(x) + LOG2(a)": lambda f: np.log10(f.x.where(f.x > 0)) + np.log2(f.a.where(f.a > 0)),
    "EXP(x * 9)": lambda f: np.exp((f.x * 9).where(f.x * 9 < 709.78)),
    "a ** (b / 2)": lambda f: (f.a ** (f.b / 2)).where(f.a.notna() & f.b.notna()),
    "MOD(x, b)": lambda f: np.fmod(f.x, f.b.where(f.b != 0)),
    "QUARTER(d)": lambda f: f.d.dt.quarter,
    "WEEK(d)": lambda f: f.d.dt.isocalendar().week,
    "DAYOFYEAR(d)": lambda f: f.d.dt.day_of_year,
    "MINUTE(d + 0.01) + EXTRACT(second FROM d + 0.01)": lambda f: f.d.dt.minute + 14 + 24,
    "DATE_TRUNC('week', d)": lambda f: f.d.dt.to_period("W").dt.start_time,
    "DATE_TRUNC(quarter, d)": lambda f: f.d.dt.to_period("Q").dt.start_time,
    "DATEADD(months, -13, d)": lambda f: f.d - pd.DateOffset(months=13),
    "DATEADD(year, 1, e)": lambda f: f.e + pd.DateOffset(years=1),
    "DATEDIFF(year, d, e)": lambda f: f.e.dt.year - f.d.dt.year,
    "MAKE_DATE(YEAR(d), MONTH(d), DAY(d))": lambda f: f.d.dt.normalize(),
    "TO_DATE(CAST(d AS TEXT))": lambda f: f.d,
    "FULL_MONTHS(d, e)": lambda f: each_pair(months_between),
    "FULL_YEARS(d, e)": lambda f: each_pair(lambda d, e: relativedelta(e.date(), d.date()).years),
    "CAST(CAST(x AS TEXT) AS NUMBER)": lambda f: f.x,
    "SPLIT_PART(s, 'e', 2)": lambda f: f.s.str.split("e").str[1].fillna("").where(f.s.notna()),
    "ENDS_WITH(s, 'ED')": lambda f: f.s.str.endswith("ed").where(f.s.notna()),
    "s < 'B'": lambda f: (f.s.str.lower() < "b").where(f.s.notna()),
    "OR(a > 3, AND(b > 0, x > 0)) IS TRUE": lambda f: (f.a > 3) | (f.b > 0) & (f.x > 0),
}


@pytest.mark.parametrize("text", BY_PANDAS)
def test_functions_agree_with_pandas(text):
    expected = [None if each == np.inf else each for each in plain(BY_PANDAS[text](FRAME))]
    assert worked(text) == [pytest.approx(e, 1e-14) if type(e) is float else e for e in expected]


def test_rounding_is_as_on_paper():
    numbers = [Decimal(n) / 1000 for n in range(-3005, 3005, 5)]
    table = table_of(pd.DataFrame({"x": map(float, numbers)}))
    for text, unit in ("ROUND(x, 2)", "0.01"), ("ROUND(x)", "1"), ("ROUND(x * 8, -1) / 10", "1"):
        scale = Decimal("0.8") if "-1" in text else 1
        expected = [float((n * scale).quantize(Decimal(unit), ROUND_HALF_UP)) for n in numbers]
        assert worked(text, table) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7 / 2", 3.5),
        ("1 / 0", None),
        ("1e300 * 1e300", None),
        ("=2 × 3 ≥ 6", True),
        ("IF（1＞0，‘是’，‘否’）", "是"),
        ("'it''s' || 123456789012 || TRUE", "it's123456789012true"),
        ("MAKE_DATE(2023, 2, 29)", None),
        ("DATE '9999-12-31' + 1", None),
        ("CAST('12 kg' AS NUMBER)", None),
        ("CAST('Yes' AS BOOLEAN)", True),
        ("RIGHT('abc', 0)", ""),
        ("INSTR('蓝色a', 'a')", 3),
        ("UPPER('größe') LIKE 'GRÖ_E'", True),
    ],
)
def test_a_formula_without_columns_has_its_value_in_every_row(text, value):
    assert worked(text) == [value] * TABLE.rows


def test_categories_of_any_stored_type_are_text():
    frame = pd.DataFrame(
        {"s": [7, 8, 7], "t": pd.Categorical(["a", None, "b"]), "flag": [True, False, None]}
    )
    assert worked("CONCAT(s, t, flag)", table_of(frame)) == ["7atrue", "8false", "7b"]


def test_text_compares_as_the_column_s_categories_do():
    table = table_of(pd.DataFrame({"s": ["Aa", "aa", " AA.", "N/A"]}))
    assert worked("s = 'aa'", table) == [True, True, True, None]
    assert worked("s || ''", table) == ["Aa", "aa", "AA.", None]
    cased = table_of(pd.DataFrame({"s": ["Aa", "aa", "AA"] * 5}))
    assert worked("s = 'aa'", cased)[:3] == [False, True, False]
    flags = table_of(pd.DataFrame({"s": ["yes", "FALSE", "maybe"], "a": [0, 2, None]}))
    assert worked("NOT s", flags) == worked("a = 2", flags) == [False, True, None]


@pytest.mark.parametrize(
    "typed",
    ["loan_amount", '"LOAN AMOUNT"', "[Loan Amount]", "“loan amount”", "`Loan Amount`", "END"],
)
def test_a_name_is_found_as_analysts_type_it(typed):
    found = evaluate(f"CASE WHEN case > 0 THEN {typed} - select END", NAMED, Monitor())
    assert found.reads == ("case", "end" if typed == "END" else "Loan Amount", "select")


def test_any_name_and_text_can_be_spelled():
    for at, name in enumerate(NAMES):
        assert worked(f"{spell_name(name)} * 2", NAMED) == [2 * at, 2 * at + 1]
    assert [spell_name(name) for name in ("आय", "1st", "v.1")] == ["आय", "1st", "v.1"]
    for value in "'", "a''b", "\\", "’ \n--", "{0}":
        assert worked(spell_text(value))[0] == value


def test_names_that_differ_only_in_case_must_be_exact():
    a, b = TABLE.columns[:2]
    table = replace(TABLE, columns=(replace(a, name="Age"), replace(b, name="AGE")))
    assert worked("Age - AGE", table) == worked("a - b")
    with pytest.raises(FormulaError, match="type one exactly"):
        worked("age", table)


@pytest.mark.parametrize(
    ("marked", "advice"),
    [
        ('s = «"red"»', "type 'red' in single quotes"),
        ("s IN ('a', «green»)", "type 'green'"),
        ("«loan_amont» / 2", 'type "Loan Amount"'),
        ("«Loan Amount» / 2", 'as "Loan Amount"'),
        ("«1st-2nd» + 1", 'type "1st-2nd"'),
        ("1 + «sqr»(a)", "type SQRT"),
        ("«'a'» > 1", "name in double quotes"),
        ("«'s'» = 'red'", "name in double quotes"),
        ("s = «1»", "single quotes"),
        ("d > «2020-01-01»", "as '2024-01-31'"),
        ("d > «'31/01/2020'»", "as '2024-01-31'"),
        ("«CASE WHEN a > 0 THEN s END» * 2", "CAST"),
        ("«d» * 2", "YEAR"),
        ("«s» + t", "||"),
        ("a = «NULL»", "IS NULL"),
        ("s <> «''»", "IS NULL"),
        ("s = 'a' OR «'b'»", "compare it"),
        ("«0 < a < 2»", "a < b AND b < c"),
        ("a > 0 «&» b > 0", "AND"),
        ("a > 1«,»000", "as 1000"),
        ("«a ^ b ^ 2»", "brackets"),
        ("ROUND«(»a", "never closed"),
        ("s = «'red»", "never closed"),
        ("«ROUND(a, 1, 2)»", "ROUND(number, [decimals])"),
        ("IF(a > 0, 1, «)»", "missing"),
        ("a BETWEEN 1 «2»", "missing"),
        ("CASE WHEN a > 0 «ELSE» 1 END", "lacks THEN"),
        ("LEFT(s, «-1»)", "whole number from 0"),
        ("DATEDIFF(«dd», d, e)", "year, quarter"),
        ("a / «SUM»(a)", "one row at a time"),
        ("(«SELECT» a FROM t)", "one row at a time"),
        ("«TODAY»() - d", "would change"),
        ("«current_date» - d", "would change"),
        ("«read_csv»('rows.csv')", "no function"),
        ("a«;» b", "semicolon"),
        ("s = '«\udcff»'", "not a character"),
        ("«1e999»", "too large"),
        ("«»", "empty"),
    ],
)
def test_a_slip_is_pointed_at_in_one_sentence(marked, advice):
    text = re.sub("[«»]", "", marked)
    extra = (replace(TABLE.columns[0], name=name) for name in ("Loan Amount", "1st-2nd"))
    with pytest.raises(FormulaError) as caught:
        worked(text, replace(TABLE, columns=(*TABLE.columns, *extra)))
    error = caught.value
    assert f"{text[: error.start]}«{text[error.start : error.end]}»{text[error.end :]}" == marked
    assert advice in error.problem and ". " not in str(error)
    assert str(error).endswith(f"(character {error.start + 1} of the formula).")


def test_garbled_formulas_are_worked_out_or_refused():
    chance, n_refused = random.Random(0), 0
    sources = [re.findall(r"'[^']*'|\w+|\S", text) for text, _ in random_formulas(150, 2, depth=2)]
    words = [word for each in sources for word in each] + [*FUNCTIONS, "NULL", "'", "\0"] * 3
    for own in map(list, sources * 4):
        at = chance.randrange(len(own))
        own[at : at + chance.randrange(2)] = chance.sample(words, chance.randrange(3))
        try:
            assert len(worked(text := " ".join(own))) == TABLE.rows
        except FormulaError as error:
            assert 0 <= error.start <= error.end <= len(text)
            n_refused += 1
    assert 300 < n_refused < 550


def test_the_limits_on_size_and_depth_hold_exactly():
    deep, long = parsing.MAX_NESTING, parsing.MAX_DEPTH
    for build, most in [
        (lambda n: "IF(a > 0, " * n + "1" + ", 0)" * n, deep),
        (lambda n: "CASE WHEN a > 0 THEN " * n + "1" + " END" * n, deep),
        (lambda n: "%".join(["x"] * n), long),
        (lambda n: "a".ljust(n), parsing.MAX_LENGTH),
    ]:
        assert len(worked(build(most))) == TABLE.rows
        with pytest.raises(FormulaError, match="A formula can"):
            check_formula(build(most + 1))
    for text in "-" * 1999 + "a", "NOT " * 499 + "a", "(" * 2000:
        with pytest.raises(FormulaError, match="A formula can"):
            check_formula(text)


def test_too_much_text_is_refused_before_it_is_made(monkeypatch):
    for seed in "s", "'e'":
        with pytest.raises(InputError, match="100,000 bytes"):
            worked("REPLACE(" * 15 + seed + f", 'e', '{'e' * 90}')" * 15)
    monkeypatch.setattr(texts, "MAX_TOTAL_BYTES", 5000)
    long = spell_text("w" * 100)
    for text in long, f"IF(a IS NULL, s, {long})", f"s || {long} || t":
        with pytest.raises(InputError, match="MB in all"):
            worked(text)


def test_completion_offers_columns_then_functions():
    def finished(marked, names=("loan amount", "Longitude", "car loan")):
        text = marked.replace("|", "")
        found = complete(text, marked.index("|"), names)
        return [text[: each.start] + each.insertion + text[each.end :] for each in found]

    assert finished("1 + lo|") == [
        *('1 + "loan amount"', "1 + Longitude", "1 + LOG10(", "1 + LOG2(", "1 + LOWER("),
        '1 + "car loan"',
    ]
    assert finished('"loan a| / 2') == finished("[loan a|mount] / 2") == ['"loan amount" / 2']
    assert finished('"car| / "loan amount"') == ['"car loan" / "loan amount"']
    assert finished("sq|r(a)") == ["SQRT(a)"]
    assert finished("s = 'lo|") == finished("12|") == []
    assert len(finished("a + |")) == 3 + len(FUNCTIONS)
    text = "iif(LEFT(s, 1) = '(', (1"
    assert [function_at(text, at).name for at in (10, len(text))] == ["LEFT", "IF"]
    assert function_at(text, 2) is None


def test_the_manual_lists_every_function():
    manual = (ROOT / "docs" / "formulas.md").read_text("utf-8")
    assert not [each.name for each in FUNCTIONS.values() if f"`{each.signature}`" not in manual]
    assert not [name for name in SYNONYMS if f"`{name}`" not in manual]


def test_sqlglot_is_imported_only_inside_a_function():
    for path in (ROOT / "engine" / "tables").rglob("*.py"):
        assert not re.search("(?m)^(import|from) sqlglot", path.read_text("utf-8")), path
