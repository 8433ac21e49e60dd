"""Invented files in the forms that people publish, each with its right values."""

from pathlib import Path

import pytest

from engine.base.settings import Kind
from engine.summaries.columns import mean
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

CASES = Path(__file__).parents[3] / "cases" / "reading"


def case(name):
    return read_table(Source.file(CASES / name))


@pytest.mark.parametrize(
    ("name", "rows", "column"),
    [
        ("backslash_quotes.csv", 60, "note"),
        ("bank_long_preamble.csv", 14, "#Amount"),
        ("double_colon.dat", 60, "outcome"),
        ("enc_cp949.csv", 60, "길이"),
        ("enc_cp1251.csv", 60, "длина"),
        ("enc_cp1250.csv", 60, "długość"),
        ("enc_cp932.csv", 60, "長さ"),
        ("enc_cp850.csv", 60, "længde"),
        ("survey_three_headers.csv", 60, "Q4"),
        ("survey_ranked_headers.csv", 60, "Gender"),
        ("merged_header.xlsx", 60, "Before Pulse"),
        ("year_over_header.xlsx", 60, "2023 100+"),
        ("decade_header.csv", 60, "1990"),
        ("hash_comments.csv", 60, "length"),
        ("hash_mid.csv", 60, "length"),
        ("merged_down.xlsx", 60, "region"),
        ("as_of_dates.csv", 24, "Date"),
    ],
)
def test_the_table_is_found(name, rows, column):
    table = case(name)
    assert (table.rows, table.column(column).missing) == (rows, 0)


@pytest.mark.parametrize(
    ("name", "column", "right"),
    [
        ("stray_quote.tsv", "length", 50.617),
        ("dot_thousands.tsv", "income", 41_538.6),
        ("dot_thousands_text.xlsx", "income", 41_538.6),
        ("drcr.csv", "amount", 69.664),
        ("zloty.csv", "amount", 439.702),
        ("formula_quoted.csv", "count", 4990.72),
        ("gap_dotdot.csv", "dose", 54.685),
        ("gap_dotdot_400.csv", "output", 46_958.4),
        ("subtotals.xlsx", "Calls", 1207.55),
    ],
)
def test_the_mean_is_right(name, column, right):
    assert mean(case(name).column(column)) == pytest.approx(right, rel=1e-5)


def test_each_spelling_of_an_amount_gives_the_true_one():
    table = case("units.csv")
    true = table.column("true").values
    for name, factor in {"mill": 1, "km": 1, "dol": 1, "wt": 1000, "sci": 1, "neg": -1}.items():
        assert factor * table.column(name).values == pytest.approx(true, rel=0.05)
    assert table.column("cur").doubt


@pytest.mark.parametrize(
    ("name", "column", "kind"),
    [
        ("durations.xlsx", "time_spent", Kind.NUMBER),
        ("long_hours.csv", "time_spent", Kind.NUMBER),
        ("minutes_seconds.csv", "finish_time", Kind.NUMBER),
        ("below_limit.csv", "lead", Kind.NUMBER),
        ("date_zone_name.csv", "Timestamp", Kind.DATE),
        ("date_js.csv", "Timestamp", Kind.DATE),
        ("serials_among_dates.xlsx", "hired", Kind.DATE),
        ("none.csv", "y", Kind.CATEGORY),
    ],
)
def test_every_cell_is_read_as_its_kind(name, column, kind):
    found = case(name).column(column)
    assert (found.kind, found.missing) == (kind, 0)


ROWS = "".join(f"{'NS'[n // 10]},{n * 7 % 23},{n * 5 % 17 + 1}\n" for n in range(20))
WORDS = "".join(f"n{n},{'AB'[n % 2]},{('Rome', 'Oslo')[n % 3 == 0]}\n" for n in range(20))
FIRST, SECOND = ROWS.splitlines(keepends=True)[:10], ROWS.splitlines(keepends=True)[10:]
SUMS = ",".join(str(sum(int(row.split(",")[at]) for row in FIRST)) for at in (1, 2))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("name,,city\n" + WORDS, ["name", "column_2", "city"]),
        ("Q1,Q2,Q3\nWho are you?,Which is it?,Where is that?\n" + WORDS, ["Q1", "Q2", "Q3"]),
        (",a,a\n,mean,max\nkey,,\n" + ROWS, ["column_1", "a mean", "a max"]),
        ("g,30 days,60 days\n" + ROWS, ["g", "30 days", "60 days"]),
        ("".join(["g,x,z\n", *FIRST, f",{SUMS}\n", *SECOND]), ["g", "x", "z"]),
    ],
    ids=["unnamed", "questions", "pandas", "amounts as names", "unlabelled subtotal"],
)
def test_other_headers_and_subtotals(read, text, names):
    table = read(text)
    assert (table.names, table.rows) == (names, 20)
