"""Columns of every kind become numbers."""

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of

from engine.base.progress import Monitor, Stopped
from engine.tables.encoding.encoders import encode, fit_encoders
from engine.tables.samples import fictional_loans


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
    monkeypatch.setattr("engine.tables.encoding.encoders._BLOCK_CELLS", 1)
    monkeypatch.setattr("engine.tables.encoding.encoders._LEAST_BLOCK_ROWS", 300)
    np.testing.assert_array_equal(encode(encoders, problem.inputs, problem.rows).matrix, whole)


def test_stop_ends_encoding():
    problem, monitor = problem_of(fictional_loans(200), "outcome"), Monitor()
    encoders = fit_encoders(problem.inputs, problem.rows, monitor)
    monitor.stop()
    with pytest.raises(Stopped):
        fit_encoders(problem.inputs, problem.rows, monitor)
    with pytest.raises(Stopped):
        encode(encoders, problem.inputs, problem.rows, monitor=monitor)
