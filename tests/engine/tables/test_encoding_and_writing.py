import csv

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from helpers import problem_of

from engine.base.errors import InputError
from engine.base.files import replacing
from engine.base.progress import Monitor, Stopped
from engine.summaries.columns import histogram
from engine.tables.encoding.encoders import encode, fit_encoders
from engine.tables.samples import fictional_loans
from engine.tables.writing.writer import write_table


def encoded(values):
    problem = problem_of(pd.DataFrame({"x": values, "y": np.resize([0, 1, 1], len(values))}))
    encoders = fit_encoders(problem.inputs, problem.rows)
    matrix = encode(encoders, problem.inputs, problem.rows).matrix
    return dict(zip(encoders[0].feature_names, matrix.T, strict=True))


def test_date_parts_agree_with_pandas():
    moments = pd.date_range("1968-11-30", periods=90, freq="173h")
    features = encoded(moments)
    for part in ("month", "day", "weekday", "hour"):
        np.testing.assert_array_equal(
            features[f"x ({part})"], getattr(moments, part.replace("weekday", "day_of_week"))
        )


def test_free_text_becomes_words():
    texts = [f"Order {n} was {'LATE, sadly' if n % 4 else 'on time'} 很好" for n in range(60)]
    np.testing.assert_array_equal(encoded(texts)["x has “late”"], np.arange(60) % 4 > 0)


@pytest.mark.parametrize(("base", "step"), [(1e12, 0.5), (0, 1e-200), (0, 1e200), (0, 0.25)])
def test_numbers_of_any_size_stay_apart_in_float32(base, step):
    assert len(set(encoded(base + step * np.arange(50))["x"])) == 50


@pytest.mark.parametrize("levels", [5, 400])
def test_a_row_encodes_alike_alone_in_a_block_and_among_all(monkeypatch, levels):
    random = np.random.default_rng(0)
    frame = fictional_loans(2000).assign(
        shop=[f"s{n}" if n else None for n in random.integers(levels, size=2000)],
        note=[f"Order {n} was {'late, sadly' if n % 9 else 'très tôt'}" for n in range(2000)],
    )
    problem = problem_of(frame, "outcome")
    encoders = fit_encoders(problem.inputs, problem.rows[:900])
    assert {"shop", "note"} <= {encoder.name for encoder in encoders}
    whole = encode(encoders, problem.inputs, problem.rows).matrix
    for row in range(1950, 2000):
        np.testing.assert_array_equal(
            encode(encoders, problem.inputs, np.array([row])).matrix[0], whole[row]
        )
    monkeypatch.setattr(encoders, "_BLOCK_CELLS", 1)
    monkeypatch.setattr(encoders, "_LEAST_BLOCK_ROWS", 300)
    np.testing.assert_array_equal(encode(encoders, problem.inputs, problem.rows).matrix, whole)


def test_stop_ends_encoding():
    problem, monitor = problem_of(fictional_loans(200), "outcome"), Monitor()
    encoders = fit_encoders(problem.inputs, problem.rows, monitor)
    monitor.stop()
    with pytest.raises(Stopped):
        fit_encoders(problem.inputs, problem.rows, monitor)
    with pytest.raises(Stopped):
        encode(encoders, problem.inputs, problem.rows, monitor=monitor)


def test_histogram_counts_every_filled_row_by_class():
    values = np.append(np.random.default_rng(0).normal(size=297), [1e9, np.nan, np.nan])
    problem = problem_of(pd.DataFrame({"x": values, "y": np.arange(300) % 3}))
    assert histogram(problem, problem.inputs[0]).counts.sum(axis=0).tolist() == [100, 99, 99]


TEXTS = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "{=A1}", "-5.5", 'é, "q"']


def test_formulas_stay_text_in_csv(tmp_path):
    write_table(tmp_path / "t.csv", ["=name"], [pa.array(TEXTS)])
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["'=name", *(f"'{text}" for text in TEXTS[:4]), *TEXTS[4:]]


def test_formulas_stay_text_in_xlsx(tmp_path):
    write_table(tmp_path / "t.xlsx", ["=name"], [pa.array(TEXTS)])
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=name", *TEXTS]]


def test_failed_save_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("old")
    with pytest.raises(InputError, match="no space"), replacing(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]
