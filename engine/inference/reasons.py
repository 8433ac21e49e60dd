"""Why each row got its prediction: the columns' Shapley values, which are called pushes.

A push is in the target's units or, for classes, in log-odds. Its class is the one that is named,
or else the one that is looked for or, of many, the row's predicted one. The largest push comes
first, whatever its sign.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.evaluation.decision import decide
from engine.inference.explainer import Explainer, to_scale
from engine.inference.precision import written
from engine.parallel.threads import in_parallel
from engine.tables.cells import Cells, as_text, in_one_piece
from engine.tables.column import Column
from engine.training.model import Model

_CHUNK_ROWS, _CHUNK_CELLS = 16_384, 4_000_000
_DECIMALS = 6


@dataclass(frozen=True, eq=False)
class Reasons:
    """For each row, `base + pushes.sum() + rest` is its number, or its class's log-odds."""

    # Shape (n_rows,): the class that positive pushes point towards (0 for a number), and the
    # model's mean output for it.
    labels: Array
    base: Array
    # Shape (n_rows, count): positions in `model.encoders`, or -1 once no column pushes any more.
    columns: Array
    pushes: Array
    # Shape (n_rows,): the sum of the other columns' pushes.
    rest: Array


def find_reasons(
    model: Model,
    matrix: Array,
    outputs: Array,
    count: int,
    monitor: Monitor,
    label: int | None = None,
) -> Reasons:
    """The `count` largest pushes of each encoded row in `matrix`.

    They add up to `outputs`, of shape (n_rows, n_outputs): `Decisions.probabilities`, which may be
    held-out ones. The first call for a model takes a few seconds.
    """
    explainer, labels = Explainer.of(model, monitor), _labels(model, outputs, label)
    totals = to_scale(model, outputs[np.arange(len(outputs)), labels])
    base, rest = np.zeros((2, len(matrix)))
    columns, pushes = np.full((len(matrix), count), -1), np.zeros((len(matrix), count))
    step = min(_CHUNK_ROWS, 1 + _CHUNK_CELLS // model.width)

    def fill(rows: Array) -> None:
        monitor.check()
        surrogate = surrogates[labels[rows[0]]]
        found = surrogate.shapley_values(matrix[rows], totals[rows])
        order = np.argsort(-np.abs(found), axis=1, kind="stable")[:, :count]
        largest, width = np.take_along_axis(found, order, axis=1), order.shape[1]
        columns[rows, :width] = np.where(largest == 0, -1, surrogate.columns[order])
        pushes[rows, :width], base[rows] = largest, surrogate.base
        if width < found.shape[1] or not width:
            rest[rows] = totals[rows] - surrogate.base - sum(largest.T)

    surrogates = {each: explainer.surrogate(each, monitor) for each in np.unique(labels).tolist()}
    by_label = (np.flatnonzero(labels == each) for each in surrogates)
    in_parallel(fill, [r[at : at + step] for r in by_label for at in range(0, len(r), step)])
    return Reasons(labels, base, columns, pushes, rest)


def _labels(model: Model, outputs: Array, label: int | None) -> Array:
    if label is None:
        label = 0 if model.is_number else model.labelling.positive
    return decide(outputs, model.class_weights) if label is None else np.full(len(outputs), label)


def reason_columns(
    model: Model, reasons: Reasons, inputs: Sequence[Column | None], rows: Array
) -> dict[str, Cells]:
    """`reason_1`, `reason_1_value`, `reason_1_push` and so on, `reasons_rest` and `reasons_base`.

    `inputs` are as `matched` gives them, and `rows` are the explained rows' positions in them.
    """

    def figures(values: Array, is_blank: Array | None = None) -> Cells:
        if model.is_number:
            return pa.array(written(values, model.number_expectation.mae), mask=is_blank)
        return pa.array(values.round(_DECIMALS) + 0.0, mask=is_blank)

    names, found = pa.array([encoder.name for encoder in model.encoders], pa.string()), {}
    for place, columns in enumerate(reasons.columns.T):
        name, is_blank = f"reason_{place + 1}", columns < 0
        found[name] = names.take(pa.array(columns, mask=is_blank))
        found[f"{name}_value"] = cells_as_written(inputs, columns, rows)
        found[f"{name}_push"] = figures(reasons.pushes[:, place], is_blank)
    return found | {"reasons_rest": figures(reasons.rest), "reasons_base": figures(reasons.base)}


def cells_as_written(inputs: Sequence[Column | None], columns: Array, rows: Array) -> Cells:
    """The text of the cell in each of `columns` and `rows`; null where the column is -1."""
    order = np.argsort(columns, kind="stable")
    distinct, starts = np.unique(columns[order], return_index=True)
    parts = [pa.nulls(0, pa.string())]
    for at, own in zip(distinct.tolist(), np.split(rows[order], starts)[1:], strict=True):
        column = None if at < 0 else inputs[at]
        cells = pa.nulls(len(own)) if column is None else as_text(column.shown.take(own))
        parts.append(in_one_piece(cells).cast(pa.string()))
    return pa.concat_arrays(parts).take(np.argsort(order))
