"""Writing in pieces gives the file that writing at once does."""

import codecs
import csv
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from engine.base.errors import InputError
from engine.base.progress import Monitor, Stopped
from engine.tables.writing import workbook, writer
from engine.tables.writing.writer import table_writer, write_rows, write_table

READERS = {
    ".csv": pd.read_csv,
    ".xlsx": partial(pd.read_excel, engine="openpyxl"),
    ".parquet": pd.read_parquet,
}


def saved(path):
    frame = READERS[path.suffix](path).astype(object)
    return frame.where(frame.notna(), None).to_dict("list")


@pytest.mark.parametrize("suffix", READERS)
def test_pieces_are_appended(tmp_path, suffix):
    path = tmp_path / f"t{suffix}"
    with table_writer(path, ["x", "word"], Monitor()) as write:
        write([pa.array([1.5, None]), pa.array([None, "a"])])
        write([pa.array([], pa.int64()), pa.nulls(0)])
        write([pa.array([3]), pa.chunked_array([['b, "c"']], pa.large_string())])
        assert not path.exists()
    assert saved(path) == {"x": [1.5, None, 3], "word": [None, "a", 'b, "c"']}


@pytest.mark.parametrize("suffix", READERS)
def test_no_rows_leaves_the_headings(tmp_path, suffix):
    with table_writer(tmp_path / f"t{suffix}", ["a", "b"], Monitor()):
        pass
    assert saved(tmp_path / f"t{suffix}") == {"a": [], "b": []}


@pytest.mark.parametrize(("last", "mark"), [("e", b""), ("é", codecs.BOM_UTF8)])
def test_the_mark_follows_the_content_however_late(tmp_path, monkeypatch, last, mark):
    monkeypatch.setattr(writer, "_MOVED_BYTES", 7)
    words = [*map(str, range(50)), last, last]
    with table_writer(tmp_path / "t.csv", ["w"], Monitor()) as write:
        for word in words:
            write([pa.array([word])])
    assert (tmp_path / "t.csv").read_bytes() == mark + "\n".join(["w", *words, ""]).encode()


@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize(("suffix", "delimiter"), [(".csv", ","), (".tsv", "\t")])
def test_any_text_survives(tmp_path, width, suffix, delimiter):
    words = ["", "a", "-1.5", 'say "hi"', "x,y", "a\tb", "two\nlines", "a\rb", "né", '"']
    rows = np.random.default_rng(0).choice(words, (1200, width)).tolist()
    columns = [pa.array([cell or None for cell in cells]) for cells in zip(*rows, strict=True)]
    write_table(tmp_path / f"t{suffix}", "abc"[:width], [cells[1:] for cells in columns])
    with (tmp_path / f"t{suffix}").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=delimiter))[1:] == rows[1:]


@pytest.mark.parametrize("formula", ["-2-3", "-A1", " =1", "=1"])
def test_a_formula_among_negative_numbers_is_defused(tmp_path, formula):
    write_table(tmp_path / "t.csv", ["x"], [pa.array(["-1.5", "2", formula])])
    assert (tmp_path / "t.csv").read_text() == f"x\n-1.5\n2\n'{formula}\n"


def test_parquet_refuses_words_in_a_column_of_numbers(tmp_path):
    with (
        pytest.raises(InputError, match="“x” changes its kind"),
        table_writer(tmp_path / "t.parquet", ["x"], Monitor()) as write,
    ):
        write([pa.array([1.5])])
        write([pa.array(["oops"])])
    assert not list(tmp_path.iterdir())


def test_excel_row_limit_counts_all_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "_SHEET_ROWS", 3)
    with (
        pytest.raises(InputError, match="too large"),
        table_writer(tmp_path / "t.xlsx", ["x"], Monitor()) as write,
    ):
        write([pa.array([1, 2])])
        write([pa.array([3, 4])])
    assert not list(tmp_path.iterdir())


def test_excel_takes_its_longest_cell_and_refuses_a_longer(tmp_path):
    write_rows(tmp_path / "t.xlsx", ["x"], [["é" * 32_767]])
    with pytest.raises(InputError, match=r"Row 3 of “x”.*32,767"):
        write_rows(tmp_path / "t.xlsx", ["x"], [["a"], ["é" * 32_768]])
    assert saved(tmp_path / "t.xlsx") == {"x": ["é" * 32_767]}


@pytest.mark.parametrize("suffix", READERS)
def test_stop_keeps_the_old_file(tmp_path, suffix):
    path, monitor = tmp_path / f"t{suffix}", Monitor()
    path.write_text("old")
    with pytest.raises(Stopped), table_writer(path, ["x"], monitor) as write:
        write([pa.array([1])])
        monitor.stop()
        write([pa.array([2])])
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("suffix", READERS)
def test_rows_with_mixed_or_no_values_and_awkward_headings(tmp_path, suffix):
    write_rows(tmp_path / f"t{suffix}", ["a", "a", ""], [["b", None, 1], [1.5, None, 2.5]])
    found = saved(tmp_path / f"t{suffix}")
    assert found == {"a": ["b", "1.5"], "a_2": [None, None], "column_3": [1, 2.5]}
