"""Which spellings are one category, and which codes have labels."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from helpers import contents

from engine.tables.reading.reader import read_table
from engine.tables.respelling import Vocabulary
from engine.tables.table import Source


def values_of(read, counts, **options):
    rows = "".join(f"{value},1\n" * count for value, count in counts.items())
    column = read("k,x\n" + rows, header_row=1, **options).columns[0]
    return sorted(column.labels.to_pylist()), " ".join(notice.text for notice in column.notices)


@pytest.mark.parametrize(
    "counts",
    [
        {"AA": 20, "Aa": 30, "aa": 10},
        {"AA": 95, "Aa": 5},
        {"AABB": 10, "AaBb": 10, "aabb": 10},
        {"A": 10, "a": 10, "B": 10, "b": 10},
        {"MW": 10, "mW": 10},
        {"CO": 10, "Co": 10, "Fe": 10},
    ],
    ids=str,
)
def test_case_that_carries_meaning_is_kept(read, counts):
    values, notice = values_of(read, counts)
    assert values == sorted(counts)
    assert "--case" in notice
    merged, _ = values_of(read, counts, match_case={"k": False})
    assert len(merged) == len({value.lower() for value in counts})


@pytest.mark.parametrize(
    "counts",
    [
        {"Yes": 11, "yes": 10, "YES": 10, "No": 11, "NO": 10},
        {"Y": 11, "y": 10, "N": 11, "n": 10},
        {"M": 11, "m": 10, "F": 11, "f": 10},
        {"CA": 11, "ca": 10, "NY": 10},
        {"New York": 11, "new york": 10, "NEW YORK": 10},
        {"A": 50, "a": 1, "B": 50},
    ],
    ids=str,
)
def test_case_that_is_only_typing_is_merged(read, counts):
    values, notice = values_of(read, counts)
    assert values == sorted(value for value in counts if value == max(
        (each for each in counts if each.lower() == value.lower()), key=counts.get
    ))  # fmt: skip
    assert "--case" in notice
    assert values_of(read, counts, match_case={"k": True})[0] == sorted(counts)


def test_respelled_categories_match_only_where_one_value_fits():
    terms = ["01234", "true", "false", "1.10", "12e3", "007", "07", "+49", "1234567890123456789"]
    keys = ["1234", "1", "falsch", "1.1", "1.20e+04", "7", "07", "49", "1234567890123456780", "x"]
    codes = Vocabulary(terms).codes(pa.array(keys))
    np.testing.assert_array_equal(codes, [0, 1, 2, 3, 4, np.nan, 6, 7, np.nan, np.nan])


def test_labels_name_categories_but_leave_a_scale_a_number(tmp_path):
    frame = pd.DataFrame({"sex": [1, 2, 9, 1, 2, 1], "scale": [1, 2, 3, 4, 5, 99]})
    pyreadstat.write_sav(
        frame,
        tmp_path / "t",
        variable_value_labels={
            "sex": {1: "man", 2: "woman", 9: "refused"},
            "scale": {1: "never", 5: "always"},
        },
        missing_ranges={"sex": [9], "scale": [{"lo": 90, "hi": 99}]},
    )
    assert contents(read_table(Source.file(tmp_path / "t"))) == [
        ("sex", "category", ["man", "woman", None, "man", "woman", "man"]),
        ("scale", "number", [1, 2, 3, 4, 5, None]),
    ]
