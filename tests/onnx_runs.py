"""Scoring a frame with an exported model in ONNX Runtime, and holding that against Discern."""

import numpy as np
import onnx
import onnxruntime
import pandas as pd

from engine.base.settings import Kind
from engine.export.graph import Graph, Input, concat
from engine.export.lowering.model import graph_of
from engine.export.onnx_file import onnx_bytes
from engine.export.sharing import shared
from engine.inference.scoring import score_table
from engine.tables.table import Source

TOLERANCE = 1e-4


def session_of(content):
    onnx.checker.check_model(content, full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])


def run_on_matrix(build, matrix):
    """What `build` makes of a matrix, in ONNX Runtime."""
    inputs = tuple(Input(f"x{at}", Kind.NUMBER) for at in range(matrix.shape[1]))
    graph = Graph(inputs, {"probabilities": build(concat(inputs)).double()}, ())
    given = {each.name: own.astype(float) for each, own in zip(inputs, matrix.T, strict=True)}
    return session_of(onnx_bytes(shared(graph))).run(None, given)[0]


def fed(cells, kind):
    """As the manual says to make an input, with none of Discern's readers."""
    if kind in (Kind.CATEGORY, Kind.TEXT):
        return np.array(["" if pd.isna(cell) else str(cell) for cell in cells], dtype=object)
    if kind is Kind.DATE:
        cells = (pd.to_datetime(cells) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    return cells.to_numpy(dtype=np.float64, na_value=np.nan)


def feeds(model, frame):
    formats = model.expected.formats
    return {name: fed(frame[name], formats[name].kind) for name in model.columns_needed}


def assert_same(model, scored, outputs):
    """Returns the largest difference; for a number, as a share of the outputs' range."""
    prediction, *others = outputs
    if model.is_number:
        wanted = np.column_stack([scored.predicted, scored.bounds])
        # By the spread, which is stricter than by the size where the target has a large offset.
        size = max(np.ptp(wanted), 1e-6 * np.abs(wanted).max(), 1e-300)
        difference = np.abs(np.column_stack(outputs) - wanted).max() / size
    else:
        difference = np.abs(others[0] - scored.probabilities).max()
        weighted = np.sort(scored.probabilities * model.class_weights, axis=1)
        is_clear = weighted[:, -1] - weighted[:, -2] > 1e-5
        assert (prediction == np.array(model.classes)[scored.predicted])[is_clear].all()
    assert difference < TOLERANCE
    return difference


def assert_agrees(model, frame):
    session = session_of(onnx_bytes(graph_of(model)))
    assert sorted(each.name for each in session.get_inputs()) == sorted(model.columns_needed)
    scored = score_table(model, Source("new", frame=frame))
    return assert_same(model, scored, session.run(None, feeds(model, frame)))
