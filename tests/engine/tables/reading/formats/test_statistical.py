"""SPSS and Stata: codes with their codebooks, dates, and encodings."""

import datetime
import io
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.cells import Codebook
from engine.tables.notices import Topic
from engine.tables.reading.formats.dispatch import read_sheet


@pytest.fixture
def saved(tmp_path):
    def save(write, columns, **declared):
        write(pd.DataFrame(columns), tmp_path / "t", **declared)
        return (tmp_path / "t").read_bytes()

    return save


def sheet_of(data, encoding=None):
    return read_sheet(data, ReadOptions(encoding=encoding), Monitor())


def test_spss_keeps_codes_and_declared_gaps(saved):
    data = saved(
        pyreadstat.write_sav,
        {"k": [1, 9, np.nan], "x": [0.5, -3, 2], "s": ["a", "z", "a"]},
        variable_value_labels={"k": {1: "one", 9: "refused"}, "x": {0.5: "half", 2: "two"}},
        missing_ranges={"k": [9], "x": [{"lo": -np.inf, "hi": -1}, 99], "s": ["z"]},
    )
    sheet = sheet_of(data)
    assert sheet.columns[0] == pa.array([1, 9, None], pa.int64())
    assert sheet.columns[1].to_pylist() == [0.5, -3, 2]
    assert sheet.codebooks == {
        0: Codebook({"1": "one", "9": "refused"}, ("9",)),
        1: Codebook({"0.5": "half", "2": "two"}, ("99",), (-sys.float_info.max, -1)),
        2: Codebook({}, ("z",)),
    }


def test_statas_lettered_gaps_are_null(saved):
    data = saved(
        pyreadstat.write_dta,
        {"k": [1, "a", 2]},
        variable_value_labels={"k": {1: "one", "a": "refused"}},
        missing_user_values={"k": ["a"]},
    )
    assert sheet_of(data).columns[0].to_pylist() == [1, None, 2]
    assert sheet_of(data).codebooks == {0: Codebook({"1": "one"})}


@pytest.mark.parametrize("unit", ["tc", "td", "tw", "tm", "tq", "th", "ty"])
def test_stata_dates_agree_with_pandas(unit):
    seconds = np.random.default_rng(0).integers(-(2**31), 2**31, 50)
    frame, file = pd.DataFrame({"d": pd.to_datetime([*seconds, None], unit="s")}), io.BytesIO()
    frame.to_stata(file, convert_dates={"d": unit}, write_index=False)
    expected = pa.array(pd.read_stata(io.BytesIO(file.getvalue()))["d"]).cast(pa.timestamp("us"))
    assert sheet_of(file.getvalue()).columns[0].cast(pa.timestamp("us")) == expected


SPSS_2020 = (datetime.date(2020, 1, 1) - datetime.date(1582, 10, 14)).days * 86_400
STATA_2020 = (datetime.date(2020, 1, 1) - datetime.date(1960, 1, 1)).days


@pytest.mark.parametrize(
    ("display", "number", "value"),
    [
        *((name, STATA_2020, datetime.date(2020, 1, 1)) for name in ("%d", "%-tdDD/NN/CCYY")),
        ("%tC", (STATA_2020 * 86_400 + 27) * 1000, datetime.datetime(2020, 1, 1)),
        ("%tcHH:MM", 3_600_000, datetime.time(1)),
        ("%td", 1e12, 10**12),
        ("%tg", 5, 5),
        *((name, SPSS_2020, datetime.date(2020, 1, 1)) for name in ("EDATE10", "QYR8", "MOYR8")),
        ("DATE11", SPSS_2020 + 60, datetime.datetime(2020, 1, 1, 0, 1)),
        ("DATETIME23.2", SPSS_2020 + 0.07, datetime.datetime(2020, 1, 1, 0, 0, 0, 70_000)),
        ("TIME8", 3600, datetime.time(1)),
        ("TIME8", 108_000, datetime.timedelta(hours=30)),
        ("DTIME11", 3600, datetime.timedelta(hours=1)),
        ("WKDAY3", 2, 2),
    ],
)
def test_display_formats(saved, display, number, value):
    write = pyreadstat.write_dta if display.startswith("%") else pyreadstat.write_sav
    data = saved(write, {"d": [float(number), np.nan]}, variable_format={"d": display})
    assert sheet_of(data).columns[0].to_pylist() == [value, None]


@pytest.mark.parametrize("program", ["SPSS", "Stata"])
def test_an_old_files_encoding_is_given_or_announced(saved, program):
    write = pyreadstat.write_sav if program == "SPSS" else pyreadstat.write_dta
    data = saved(
        write,
        {"city": ["QQQQQQ", "Omsk"], "k": [1, 2]},
        variable_value_labels={"k": {1: "WWWWWWW"}},
        **({"version": 12} if program == "Stata" else {}),
    )
    data = data.replace(b"QQQQQQ", "Москва".encode("cp1251"))
    data = data.replace(b"WWWWWWW", "мужчина".encode("cp1251"))
    if program == "SPSS":
        with pytest.raises(InputError, match="--encoding"):
            sheet_of(data)
        data = data.replace((65001).to_bytes(4, "little"), (2).to_bytes(4, "little"))
    for encoding, topics in ((None, [Topic.ENCODING]), ("cp1251", [])):
        sheet = sheet_of(data, encoding)
        assert sheet.columns[0].to_pylist() == ["Москва", "Omsk"]
        assert sheet.codebooks[1].labels == {"1": "мужчина"}
        assert [notice.topic for notice in sheet.notices] == topics
    with pytest.raises(InputError, match="klingon"):
        sheet_of(data, "klingon")
