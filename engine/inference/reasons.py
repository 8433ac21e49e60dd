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
from engine.learners.pushes import ExplainsItself
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.cells import Cells, as_text, in_one_piece
from engine.tables.column import Column
from engine.training.model import Model

_CHUNK_ROWS, _CHUNK_CELLS = 16_384, 4_000_000
_DECIMALS = 6
# Of the pushes' size: a remainder below this is only rounding.
_ROUNDING = 1e-9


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
    # Shape (n_rows,): the sum of the other columns' pushes. Where a predictor gives its own, which
    # are never stretched, this also holds the difference from a held-out prediction.
    rest: Array
    # Shape (n_rows,): as in `Pushes`, and 0 for a model that has no points.
    points_per_push: Array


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
    labels = _labels(model, outputs, label)
    totals = to_scale(model, outputs[np.arange(len(outputs)), labels])
    base, rest, points_per_push = np.zeros((3, len(matrix)))
    columns, pushes = np.full((len(matrix), count), -1), np.zeros((len(matrix), count))
    step = min(_CHUNK_ROWS, 1 + _CHUNK_CELLS // model.width)
    sources = np.repeat(np.arange(len(model.encoders)), [len(e.levels) for e in model.encoders])

    def fill(rows: Array) -> None:
        monitor.check()
        own = int(labels[rows[0]])
        if isinstance(model.predictor, ExplainsItself):
            exact = model.predictor.pushes(matrix[rows], own)
            players, owners = np.unique(sources[exact.features], return_inverse=True)
            found = np.zeros((len(rows), len(players)))
            for owner, term in zip(owners, exact.values.T, strict=True):
                found[:, owner] += term
            base[rows], points_per_push[rows] = exact.base, exact.points_per_push
        else:
            players, base[rows] = surrogates[own].columns, surrogates[own].base
            found = surrogates[own].shapley_values(model, matrix[rows], totals[rows])
        order = np.argsort(-np.abs(found), axis=1, kind="stable")[:, :count]
        largest, width = np.take_along_axis(found, order, axis=1), order.shape[1]
        columns[rows, :width] = np.where(largest == 0, -1, players[order])
        pushes[rows, :width] = largest
        left = totals[rows] - base[rows] - sum(largest.T)
        rest[rows] = np.where(np.abs(left) > _ROUNDING * sum(np.abs(largest.T)), left, 0)

    distinct, surrogates = np.unique(labels).tolist(), {}
    if not isinstance(model.predictor, ExplainsItself):
        explainer = Explainer.of(model, monitor)
        surrogates = {each: explainer.surrogate(each, monitor) for each in distinct}
    by_label = (np.flatnonzero(labels == each) for each in distinct)
    with one_thread_per_task():
        in_parallel(fill, [r[at : at + step] for r in by_label for at in range(0, len(r), step)])
    return Reasons(labels, base, columns, pushes, rest, points_per_push)


def looked_for(model: Model, label: int | None = None) -> int | None:
    """The class that is named, or else the campaign's, or the positive one. 0 for a number."""
    if model.is_number:
        return 0
    if label is None and model.profit_plan:
        return model.profit_plan.label
    return model.labelling.positive if label is None else label


def _labels(model: Model, outputs: Array, label: int | None) -> Array:
    label = looked_for(model, label)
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

    has_points = _has_points(model)
    names, found = pa.array([encoder.name for encoder in model.encoders], pa.string()), {}
    for place, columns in enumerate(reasons.columns.T):
        name, is_blank = f"reason_{place + 1}", columns < 0
        found[name] = names.take(pa.array(columns, mask=is_blank))
        found[f"{name}_value"] = cells_as_written(inputs, columns, rows)
        found[f"{name}_push"] = figures(reasons.pushes[:, place], is_blank)
        if has_points:
            points = np.rint(reasons.pushes[:, place] * reasons.points_per_push)
            found[f"{name}_points"] = pa.array(points.astype(np.int64), mask=is_blank)
    return found | {"reasons_rest": figures(reasons.rest), "reasons_base": figures(reasons.base)}


def _has_points(model: Model) -> bool:
    """Asked of the model, since a piece of a file with no listed row has the same columns."""
    predictor, row = model.predictor, np.full((1, model.width), np.nan, np.float32)
    return isinstance(predictor, ExplainsItself) and bool(predictor.pushes(row, 0).points_per_push)


def _shown(column: Column, rows: Array) -> Cells:
    if not column.is_computed:
        return column.shown.take(rows)
    values = column.values[rows]
    # Six significant digits, but every digit before the point.
    scales = 10 ** np.clip(5 - np.floor(np.log10(np.abs(values) + 1e-300)), 0, 22)
    return pa.array(np.round(values * scales) / scales, from_pandas=True)


def cells_as_written(inputs: Sequence[Column | None], columns: Array, rows: Array) -> Cells:
    """The text of the cell in each of `columns` and `rows`; null where the column is -1."""
    order = np.argsort(columns, kind="stable")
    distinct, starts = np.unique(columns[order], return_index=True)
    parts = [pa.nulls(0, pa.string())]
    for at, own in zip(distinct.tolist(), np.split(rows[order], starts)[1:], strict=True):
        column = None if at < 0 else inputs[at]
        cells = pa.nulls(len(own)) if column is None else as_text(_shown(column, own))
        parts.append(in_one_piece(cells).cast(pa.string()))
    return pa.concat_arrays(parts).take(np.argsort(order))
