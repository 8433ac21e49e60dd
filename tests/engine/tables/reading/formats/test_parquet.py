"""Parquet's types, pandas' index, and the declarations that a project keeps."""

import datetime
import decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.cells import Codebook
from engine.tables.reading.formats.dispatch import read_sheet
from engine.tables.reading.formats.parquet import declaring_field


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr("engine.tables.limits.PIECE_BYTES", 100)


def sheet_of(table):
    sink = pa.BufferOutputStream()
    pyarrow.parquet.write_table(table, sink)
    return read_sheet(sink.getvalue().to_pybytes(), ReadOptions(), Monitor())


def test_types_pass_through_exactly():
    row = {
        "id": (decimal.Decimal("123456789012345678.57"), pa.decimal128(20, 2)),
        "stay": (datetime.timedelta(hours=30), pa.duration("ms")),
        "time": (datetime.time(6, 30), pa.time64("us")),
        "when": (datetime.datetime(2021, 3, 4), pa.timestamp("us", "Asia/Tokyo")),
        "big": (2**64 - 1, pa.uint64()),
        "small": (5.1, pa.float32()),
        "flag": (True, pa.bool_()),
        "list": ([1, 2], pa.list_(pa.int64())),
        "bytes": ("é".encode(), pa.binary()),
    }
    table = pa.table({name: pa.array([cell, None] * 9, kind) for name, (cell, kind) in row.items()})
    sheet = sheet_of(table)
    assert sheet.has_types
    assert sheet.columns[:7] == table.columns[:7]
    assert [cells[0].as_py() for cells in sheet.columns[7:]] == ["[1, 2]", "é"]
    assert sheet.originals == {7: table["list"], 8: table["bytes"]}


@pytest.mark.parametrize(
    ("index", "names"),
    [
        (pd.RangeIndex(30), []),
        (pd.Index([n * 7 % 90 for n in range(30)]), []),
        (pd.Index([f"C{n}" for n in range(30)]), [""]),
        (pd.Index([1990 + n * 7 % 30 for n in range(30)]), [""]),
        (pd.date_range("2020", periods=30), [""]),
        (pd.RangeIndex(100, 40, -2, name="id"), ["id"]),
        (pd.MultiIndex.from_product([list("abc"), range(10)], names=["p", "q"]), ["p", "q"]),
    ],
)
def test_an_index_leads_the_columns_unless_it_holds_positions(index, names):
    sheet = sheet_of(pa.Table.from_pandas(pd.DataFrame({"y": range(30)}, index)))
    assert sheet.names == [*names, "y"]
    for level in range(len(names)):
        assert sheet.columns[level].to_pylist() == index.get_level_values(level).tolist()


@pytest.mark.parametrize("has_types", [True, False])
def test_declarations_are_read_back(has_types):
    codebook = Codebook({"1": "男", "9": "refused"}, ("9",), (-99.0, -1.0))
    fields = [
        declaring_field("__index_level_0__", pa.int64(), has_types=has_types),
        declaring_field("sex", pa.int64(), codebook, has_types=has_types),
        declaring_field("rate", pa.float64(), is_share=True, has_types=has_types),
    ]
    sheet = sheet_of(pa.table([[0, 1], [1, 9], [0.1, 0.2]], schema=pa.schema(fields)))
    assert (sheet.codebooks, sheet.shares, sheet.has_types) == ({1: codebook}, {2}, has_types)


@pytest.mark.parametrize(
    "codebook",
    ["", "3", "[[], [], []]", '[{"1": 2}, [], []]', "[{}, [1], []]", "[{}, [], [1]]"]
    + [f"[{{}}, [], [{ends}]]" for ends in ("2, 1", "NaN, 1", '"a", "b"', "1, 1" + "0" * 400)],
    ids=lambda text: text[:24],
)
def test_damaged_declarations_are_refused(codebook):
    declared = f'{{"is_share": false, "has_types": true, "codebook": {codebook}}}'
    schema = pa.schema([pa.field("x", pa.int64(), metadata={"discern": declared})])
    with pytest.raises(InputError, match="damaged"):
        sheet_of(pa.table([[1]], schema=schema))


def test_text_that_is_not_utf8_is_refused():
    with pytest.raises(InputError, match="damaged"):
        sheet_of(pa.table({"t": pa.array([b"caf\xe9"]).view(pa.string())}))
