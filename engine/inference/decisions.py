"""From a model's outputs to each row's answer, with the reasons to review it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Kind
from engine.inference.precision import written
from engine.learners.scoring import Predictions
from engine.tables.column import Column
from engine.training.model import Model


@dataclass(frozen=True, eq=False)
class Decisions:
    # Shapes (n_rows, n_outputs) and (n_rows,). For a number, both hold the predicted values.
    probabilities: Array
    predicted: Array
    # Of a number, the low and the high end of each row's range, shape (n_rows, 2).
    bounds: Array | None
    # Why a person should look at a row, or an empty string; shape (n_rows,).
    review: Array
    # What the model's method adds to a scored table, by column name.
    extra_columns: Mapping[str, Array]


def add_reason(review: Array, where: Array, reason: str) -> None:
    earlier = review[where]
    review[where] = np.where(earlier == "", reason, earlier + f"; {reason}")


def flag_misread(review: Array, name: str, column: Column) -> None:
    if column.kind is Kind.DATE:
        add_reason(review, column.unreadable, tr("unreadable date in {name}", name=name))
    else:
        add_reason(review, column.unreadable, tr("unreadable number in {name}", name=name))
    add_reason(review, column.unsure, tr("uncertain unit in {name}", name=name))


def as_written(model: Model, predictions: Predictions) -> Predictions:
    """A number and its range, without the digits that mean nothing."""
    if predictions.bounds is None:
        return predictions
    error, (low, high) = model.number_expectation.mae, predictions.bounds.T
    # Outwards, so that a range which ends at the target's floor or cap still holds that value.
    bounds = np.column_stack([written(low, error, -1), written(high, error, 1)])
    return replace(predictions, outputs=written(predictions.outputs, error), bounds=bounds)


def decisions(model: Model, predictions: Predictions, inputs: Sequence[Column | None]) -> Decisions:
    predictions = as_written(model, predictions)
    outputs, rule = predictions.outputs, model.decision_rule
    review = _reasons_in_inputs(model, inputs, len(outputs))
    for reason, mask in predictions.review_masks.items():
        add_reason(review, mask, tr(reason))
    if (bounds := predictions.bounds) is not None:
        return Decisions(outputs, outputs[:, 0], bounds, review, predictions.extra_columns)
    if rule and rule.least_confidence:
        add_reason(review, rule.is_unsure(outputs), tr("too unsure to decide automatically"))
    predicted = rule.predict(outputs) if rule else outputs.argmax(axis=1)
    return Decisions(outputs, predicted, None, review, predictions.extra_columns)


def _reasons_in_inputs(model: Model, inputs: Sequence[Column | None], n_rows: int) -> Array:
    review = np.full(n_rows, "", dtype=object)
    flag = partial(add_reason, review)
    all_missing = np.ones(len(review), dtype=bool)
    for encoder, column in zip(model.encoders, inputs, strict=True):
        if column is not None:
            all_missing &= column.gaps
            name = encoder.name
            flag(encoder.unseen(column), tr("new category in {name}", name=name))
            flag_misread(review, name, column)
            flag(encoder.far_out(column), tr("far outside the training range in {name}", name=name))
    flag(all_missing, tr("every input is missing"))
    return review
