"""Categories, round bands and periods."""

import numpy as np
import pandas as pd
import pytest
from segment_tables import column_of

from engine.base.errors import InputError
from engine.evaluation.segmentation import Period, column_and_period, segment_rows, usual_column


def cut(values, **options):
    return segment_rows(column_of("c", values), np.arange(len(values)), **options)


def sizes(found):
    return list(zip(found.names, np.bincount(found.codes).tolist(), strict=True))


def test_categories_are_in_natural_order_then_the_rare_ones_then_gaps():
    values = ["shop 10"] * 9 + [None] * 2 + ["shop 2"] * 5 + ["x"] * 4 + ["y"]
    expected = [("shop 2", 5), ("shop 10", 9), ("(2 rarer values)", 5), ("(no value)", 2)]
    assert sizes(cut(values)) == expected
    assert sizes(cut(["a"] * 9 + ["b"])) == [("a", 9), ("b", 1)]
    assert sizes(cut([np.nan] * 3)) == [("(no value)", 3)]


def test_numbers_fall_in_round_bands_and_a_common_zero_in_its_own():
    found = cut(np.arange(1000) + 0.37, n_bands=4)
    assert found.names == ("under 300", "300 to under 500", "500 to under 800", "800 or more")
    assert found.span_name(1, 3) == "300 or more"
    assert sizes(cut(np.append(np.zeros(500), np.arange(100.0, 600))))[0] == ("0", 500)
    assert cut([3, 1, 2, 1]).names == ("1", "2", "3")


@pytest.mark.parametrize("seed", range(12))
def test_each_row_is_in_the_band_that_its_name_says_at_any_scale(seed):
    random = np.random.default_rng(seed)
    values = random.standard_t(2, 400).round(seed % 3 + 1) + [0, 5, 1e6][seed % 3]
    values *= 10.0 ** random.integers(-9, 12)
    found = cut(values)
    edges = [-np.inf, *(float(text.replace(",", "")) for text in found.cuts), np.inf]
    assert (found.codes == pd.cut(values, edges, right=False).codes).all()
    assert np.bincount(found.codes, minlength=len(found.names)).min() > 0


@pytest.mark.parametrize(("period", "alias"), list(zip(Period, "DWMQY", strict=True)))
def test_periods_are_those_of_pandas_also_before_1970(period, alias):
    dates = pd.date_range("1968-11-20", "1971-02-03", freq="5D")
    found, starts = cut(dates.to_numpy(), period=period), dates.to_period(alias).start_time
    assert (np.array(found.days)[found.codes].astype("datetime64[D]") == starts).all()


@pytest.mark.parametrize(
    ("values", "first"),
    [
        (pd.date_range("2024-03-01", periods=14), "2024-03-01"),
        (pd.date_range("2024-03-01", periods=100), "week of 2024-02-26"),
        (pd.date_range("2024-03-01", periods=6, freq="MS"), "2024-03"),
        (pd.date_range("2020-05-01", periods=1800), "2020-Q2"),
        (pd.date_range("1950-05-01", periods=700, freq="MS"), "1950"),
        ([202311, 202312, 202401], "2023-11"),
    ],
)
def test_the_period_fits_the_dates(values, first):
    assert cut(np.resize(np.asarray(values), 1800)).names[0] == first


def test_a_column_is_named_with_or_without_a_period(read):
    table = read("id,opened,a:b,y\n" + "".join(f"{n},2024-01-1{n},{n},{n % 2}\n" for n in range(9)))
    assert column_and_period(table, "Opened: Quarter") == (table.columns[1], Period.QUARTER)
    assert column_and_period(table, "a:b") == (table.columns[2], None)
    assert usual_column(table, "y") == "opened"
    with pytest.raises(InputError, match=r"no period “decade”.*“quarter”"):
        column_and_period(table, "opened:decade")
    with pytest.raises(InputError, match="holds no dates"):
        segment_rows(table.columns[2], np.arange(9), Period.YEAR)
