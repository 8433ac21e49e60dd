"""Every part of a cell of numbers is understood, or the user is told."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from engine.base.settings import Kind
from engine.tables.notices import Topic
from engine.tables.reading.values.amounts import looks_numeric


@pytest.fixture
def column_of(read):
    def read_column(cells, delimiter=",", name="x", **options):
        frame = pd.DataFrame({name: cells, "y": np.resize(["a", "b"], len(cells))})
        return read(frame.to_csv(index=False, sep=delimiter), **options).columns[0]

    return read_column


def said(column):
    return " ".join([column.doubt or "", *(notice.text for notice in column.notices)])


MEANINGS = {
    "multipliers": {"2500000": 2.5e6, "2.5M": 2.5e6, "$2.5M": 2.5e6, "2500K": 2.5e6, "$1bn": 1e9},
    "small m among money": {"£2.5m": 2.5e6, "£300k": 3e5, "£12": 12},
    "small m among large numbers": {"1.4m": 1.4e6, "527000": 527_000},
    "multipliers in words": {"1.5 million": 1.5e6, "2 billion USD": 2e9, "3 thousand": 3000},
    "German": {"2,5 Mio. €": 2.5e6, "1,2 Mrd. EUR": 1.2e9, "300 k€": 3e5, "100,- €": 100},
    "Chinese": {"1.2万": 12_000, "3亿元": 3e8, "500元": 500, "¥8千": 8000},
    "Indian": {"₹45 Lac": 4.5e6, "₹1.2 Cr": 1.2e7, "₹1,20,000": 120_000},
    "rupees": {"Rs.500": 500, "Rs. 1,200.50": 1200.5},
    "ledger": {"506.21 DR": -506.21, "465.50 CR": 465.5, "$12.00 Dr": -12, "7.25Cr": 7.25},
    "signs": {"($5.50)": -5.5, "$(6)": -6, "-$7": -7, "$-8": -8, "9-": -9, "+$3": 3, "(2K)": -2000},
    "currency words": {"498,46 zł": 498.46, "PLN 1 200,00": 1200, "12 PLN": 12},
    "wrapped": {'="6524"': 6524, "'12.5": 12.5},
    "mass": {"527 g": 527, "256 g": 256, "1.4 kg": 1400, "1 lb": 453.59237},
    "length": {"300 m": 300, "2 m": 2, "1.5 km": 1500},
    "metres alone": {"5 m": 5, "7 m": 7},
    "areas": {"80 m2": 80, "95.5 m²": 95.5, "1 ha": 10_000},
    "heights": {"5'11\"": 71, "6 ft 1 in": 73, "5'2": 62},
    "temperatures": {"20 °C": 20, "-5°C": -5, "212 °F": 100},
    "data": {"2 KB": 2, "3 KB": 3, "512 B": 0.512, "1 MB": 1000},
    "shares": {"14.0%": 14, "0.053": 5.3, "5.8%": 5.8},
    "percentages without their sign": {"14.0%": 14, "5.3": 5.3, "0.2": 0.2},
    "limits": {"<1.2": 1.2, "3.44": 3.44, "65+": 65, ">= 9": 9},
    "clocks": {"14:44:00": 53_040, "26:30:00": 95_400, "0:00:01.5": 1.5},
    "minutes and seconds": {"25:11": 1511, "59:10": 3550, "1:02:03": 3723},
    "spelled time": {"1h 30m": 5400, "2 days 03:00:00": 183_600, "PT2M5S": 125, "1h30": 5400},
    "days before a stop": {"7.21:11:00": 681_060, "03:00:00": 10_800},
    "days as Python writes them": {"1 day, 4:45:12": 103_512, "10:43:54": 38_634},
    "lakhs and crores by their letters": {"₹18 L": 1.8e6, "₹2 Cr": 2e7},
    "ledger signs first": {"DR 560.00": -560, "CR 12.50": 12.5},
    "minutes among hours": {"45m": 45, "50m": 50, "2h": 120},
    "a unit of its own": {"120 bpm": 120, "80 bpm": 80, "72bpm": 72},
    "a rate": {"$12/hr": 12, "$30.50/hr": 30.5},
    "both marks": {"3.25": 3.25, "4.5": 4.5, "12,5": 12.5},
}


@pytest.mark.parametrize("kind", MEANINGS)
def test_cells_mean_what_was_typed(column_of, kind):
    column = column_of(list(MEANINGS[kind]))
    assert (column.kind, column.doubt) == (Kind.NUMBER, None)
    np.testing.assert_allclose(column.values, list(MEANINGS[kind].values()), rtol=1e-12)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("mass", "“kg” are converted to “g”"),
        ("ledger", "debit"),
        ("limits", "“<1.2” counts as its limit"),
        ("shares", "fractions"),
        ("both marks", "--decimal"),
        ("multipliers", "“2.5M” multiplies"),
        ("minutes and seconds", "--unit COL=h"),
    ],
)
def test_what_was_done_to_cells_is_announced(column_of, kind, words):
    assert words in said(column_of(list(MEANINGS[kind])))


@pytest.mark.parametrize(
    "cell",
    ["BK 1087", "CR-1001", "KR-12", "18-25", "16:9", "3rd", "5 pm", "12D", "#12", "(12) 345", "1/2",
     "12 (est)", "+49 151 1234", "--5", "1 kg 2 m", "2019 sales", "#"],
)  # fmt: skip
def test_what_is_no_amount(cell):
    assert looks_numeric(pa.array([cell, "5 kg"])).tolist() == [False, True]


@pytest.mark.parametrize(
    "values",
    [
        ["<=50K", ">50K"],
        ["3G", "4G", "5G"],
        ["1M", "3M", "1W"],
        ["1 star", "2 stars"],
        ["36 months", "60 months"],
    ],
)
def test_a_few_recurring_names_with_numerals_are_categories(column_of, values):
    assert column_of(values * 10).kind is Kind.CATEGORY


@pytest.mark.parametrize(
    "spelling", ["{}xx", "0{} kg", "rs{}", "RS{}", "192.168.100.{}", "{} Main St", "{} Oak Dr"]
)
def test_codes_and_addresses_are_no_amounts(column_of, spelling):
    assert column_of([spelling.format(n) for n in range(100, 160)]).is_coded


def test_a_letter_far_out_of_scale_is_no_multiplier(column_of):
    column = column_of([*map(str, range(1, 41)), "12B"])
    assert (np.nanmax(column.values), column.missing) == (40, 1)
    assert column_of(["401k", "403b", "457b"] * 10).kind is Kind.CATEGORY


def test_hours_and_minutes_go_by_the_name_or_the_unit(column_of):
    assert column_of(["32:30", "8:15"], name="hours").values.tolist() == [117_000, 29_700]
    assert column_of(["32:30", "8:15"], units={"x": "h"}).values.tolist() == [32.5, 8.25]


def test_currencies_are_asked_about_and_the_answer_is_heeded(column_of):
    cells = ["$351", "¥140000", "$171", "¥58400"]
    assert "“$”, “¥”" in column_of(cells).doubt
    assert "--unit" in column_of(cells).doubt
    chosen = column_of(cells, units={"x": "$"})
    assert chosen.doubt is None
    np.testing.assert_array_equal(chosen.values, [351, np.nan, 171, np.nan])
    assert "¥" in said(chosen)
    pooled = column_of(cells, kinds={"x": Kind.NUMBER})
    assert (pooled.values.tolist(), pooled.doubt) == ([351, 140_000, 171, 58_400], None)
    assert "as they stand" in said(pooled)


def test_a_symbol_is_the_currency_beside_it_but_two_dollars_differ(column_of):
    assert column_of(["$5", "6 USD", "US$7"]).values.tolist() == [5, 6, 7]
    assert column_of(["5 CAD", "6 USD", "7 CAD", "8 USD"]).doubt


def test_the_user_can_name_the_unit(column_of):
    assert column_of(["500 g", "250 g", "2 kg"], units={"x": "kg"}).values.tolist() == [
        0.5,
        0.25,
        2,
    ]


@pytest.mark.parametrize("delimiter", ",\t|")
@pytest.mark.parametrize(
    ("cells", "other"), [(["4,124", "7,774"], "4.124"), (["4.124", "1.500"], "4124")]
)
def test_a_second_reading_is_named_whatever_the_delimiter(column_of, delimiter, cells, other):
    (notice,) = column_of(cells, delimiter).notices
    assert notice.topic is Topic.AMBIGUOUS
    assert f"if it means {other}, choose the decimal mark (--decimal comma)" in notice.text
    assert not column_of(cells, delimiter, decimal=",").notices


def test_numbers_under_a_thousand_show_that_points_set_off_thousands(column_of):
    amounts = [850, 120, 999, *range(1203, 90_000, 7001)]
    column = column_of([f"{amount:,}".replace(",", ".") for amount in amounts], "\t")
    assert column.values.tolist() == amounts
    assert "--decimal point" in said(column)


@pytest.mark.parametrize("word", ["..", "not measured"])
def test_a_common_placeholder_among_many_numbers_is_an_announced_gap(column_of, word):
    column = column_of([word if n % 3 else f"{n}.5" for n in range(90)])
    assert (column.kind, column.missing) == (Kind.NUMBER, 60)
    assert word in said(column)


@pytest.mark.parametrize(("values", "gaps"), [("123", 0), ("012", 10)])
def test_none_is_an_answer_unless_zero_is(column_of, values, gaps):
    assert column_of([*values, "None"] * 10).missing == gaps


@pytest.mark.parametrize("seed", range(10))
def test_random_amounts_in_random_spellings(column_of, seed):
    random = np.random.default_rng(seed)
    is_continental, currency = seed % 2, random.choice(["€", "CHF", "kr", "zł"])
    cells, amounts = [], []
    for _ in range(60):
        word, size = [("", 1), ("k", 1e3), (" million", 1e6), ("bn", 1e9)][random.integers(4)]
        number, sign = round(random.uniform(0, 9000), 2), random.choice([1, -1])
        numeral = f"{number:,.2f}".translate(str.maketrans(",.", ".," if is_continental else ",."))
        cell = random.choice([f"{currency} {numeral}{word}", f"{numeral}{word} {currency}"])
        cells.append(cell if sign > 0 else random.choice([f"({cell})", f"-{cell}", f"{cell} DR"]))
        amounts.append(sign * number * size)
    np.testing.assert_allclose(column_of(cells).values, amounts, rtol=1e-12)


def test_lengths_of_time_agree_with_pandas(column_of):
    lengths = pd.to_timedelta(np.random.default_rng(0).integers(400_000, size=40), "s")
    for cells in (lengths.map(str), lengths.map(pd.Timedelta.isoformat)):
        np.testing.assert_allclose(column_of(cells).values, lengths.total_seconds())


@pytest.mark.parametrize(("name", "kind"), [("arrived", Kind.DATE), ("call duration", Kind.NUMBER)])
def test_clock_readings_within_a_day_go_by_the_columns_name(column_of, name, kind):
    assert column_of(["09:15:00", "17:40:10"], name=name).kind is kind
