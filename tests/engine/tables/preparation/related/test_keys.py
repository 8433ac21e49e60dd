import io

import numpy as np
import pandas as pd
import pytest
from order_tables import related_to

from engine.base.errors import InputError
from engine.tables.table import Source

NONE = np.nan


def looked_up(main_keys, related_keys):
    """For each main key, the position of the related key that it finds."""
    main = pd.DataFrame({"id": main_keys, "x": 1.5})
    related = pd.DataFrame({"id": related_keys, "place": np.arange(len(related_keys)) + 0.5})
    file = io.BytesIO()
    related.to_parquet(file)
    table = related_to(main, Source("list.parquet", data=file.getvalue()), key="id")
    return table.column("list: place").values - 0.5


@pytest.mark.parametrize(
    ("main", "related", "expected"),
    [
        (["007", "012", "099"], [12, 7], [1, 0, NONE]),
        ([7, 12], ["0012", "0007"], [1, 0]),
        (["12.0", "7.0", ""], [7.0, 12.0, None], [1, 0, NONE]),
        (["1,234", "5,678"], [5678, 1234], [1, 0]),
        ([" A 1", "b2 ", "Ｃ3"], ["B2", "a  1", "c3"], [1, 0, 2]),
        (["007", "7", "8"], ["7", "8", "007"], [2, 0, 1]),
        (["aB", "Ab", "aB", "c"], ["Ab", "aB"], [1, 0, 1, NONE]),
        (["NA", "EU"], ["EU", "NA"], [1, 0]),
        ([2**60 + 1, 2**60 + 2, 2**60], [2**60 + 2, 2**60 + 1], [1, 0, NONE]),
    ],
)
def test_keys_match_as_people_save_them(main, related, expected):
    np.testing.assert_array_equal(looked_up(main, related), expected)


@pytest.mark.parametrize(
    ("main", "related", "said"),
    [
        ([1, 2], ["C1", "C2"], "values such as “1”.*values such as “C1”"),
        (["2024-01-01", "2024-01-02"], [1, 2], "No key matches"),
        (["1.23457E+17", "1.23458E+17"], [1, 2], "were rounded"),
        ([2**60, 2**60 + 1], [2.0**60, 2.0**61], "were rounded"),
        (["007", "7", "008", "009"], [7, 8, 9], "different keys “007”, “7”"),
        (["", ""], [1, 2], "is empty"),
    ],
)
def test_keys_that_cannot_be_matched_are_refused(main, related, said):
    with pytest.raises(InputError, match=said):
        looked_up(main, related)


def test_keys_that_both_tables_tell_apart_stay_apart_even_where_they_repeat():
    main, orders = "id,x\naB,1\nAb,2\naB,3\n", "id,n\naB,1\naB,2\nAb,3\naB,4\n"
    assert related_to(main, orders, key="id").column("orders: count").values.tolist() == [3, 1, 3]


def test_slips_of_spelling_among_orders_are_one_key():
    main, orders = "id,x\nab,1\ncd,2\n", "id,n\nab,1\nAB,2\n Ab,3\nab,4\ncd,5\n"
    assert related_to(main, orders, key="id").column("orders: count").values.tolist() == [4, 1]


def test_dates_match_in_any_format():
    main, weather = "day,x\n2024-01-31,1\n2024-02-01,2\n", "day,rain\n1/2/2024,5\n31/1/2024,9\n"
    table = related_to(main, weather, "weather.csv", key="day")
    assert table.column("weather: rain").values.tolist() == [9, 5]
