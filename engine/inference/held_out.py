"""Labelled rows with the predictions of a model that did not learn from them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.evaluation.lead import lead_metric
from engine.evaluation.scores import ScoredTargets
from engine.inference.number_summary import LARGEST_LABEL
from engine.inference.scoring import Scored
from engine.tables.audit.weights import has_weight, sample_weight_of, weights_in
from engine.tables.labels import locate
from engine.tables.table import Table
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem
    from engine.training.result import Result


class Origin(StrEnum):
    FOLDS = auto()
    FINAL_TEST = auto()
    FILE = auto()


def _labels(model: Model, table: Table) -> Array:
    """Empty if the table lacks the target."""
    (place,) = locate([model.labelling.target], table.names)
    return np.empty(0) if place is None else model.labelling.labels(table.columns[place])


def labelled_rows(model: Model, table: Table) -> Array:
    """The positions of the rows that have a label which the model knows."""
    return _known_rows(model, table, _labels(model, table))


def _known_rows(model: Model, table: Table, labels: Array) -> Array:
    is_known = model.labelling.is_known(labels) & (np.abs(labels) < LARGEST_LABEL)
    if table.outside is not None and len(labels):
        is_known &= ~table.outside
    return np.setdiff1d(np.flatnonzero(is_known), list(table.note_rows))


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Every figure of performance is worked out from one of these, whatever its origin."""

    origin: Origin
    model: Model
    # The lead measure.
    metric: Metric
    table: Table
    # (n_rows,): positions in `table`. The arrays below run parallel to them.
    rows: Array
    targets: ScoredTargets
    # (n_rows, n_outputs), and (n_rows,): the classes that the model names, or its numbers.
    predictions: Array
    predicted: Array
    # Of a number, each row's range: (n_rows, 2).
    bounds: Array | None

    @staticmethod
    def of_run(problem: "Problem", result: "Result") -> "HeldOut":
        model, predictions = result.model, result.oof_predictions
        predicted = predictions[:, 0] if model.is_number else result.class_scores.predicted
        return HeldOut(
            Origin.FOLDS,
            model,
            result.lead_metric,
            problem.table,
            result.scored_rows,
            result.targets,
            predictions,
            predicted,
            result.oof_intervals,
        )

    @staticmethod
    def of_final_test(problem: "Problem", result: "Result") -> "HeldOut | None":
        """None if the run has no final test."""
        holdout, found = problem.holdout, result.final_test
        if holdout is None or found is None:
            return None
        return HeldOut(
            Origin.FINAL_TEST,
            result.model,
            result.lead_metric,
            holdout.table,
            holdout.rows,
            found.targets,
            found.predictions,
            found.predicted(result.model),
            found.bounds,
        )

    @staticmethod
    def of_scored(scored: Scored) -> "HeldOut | None":
        """None if no row has a label. Raises InputError if its weights will not do."""
        model, table, labelling = scored.model, scored.table, scored.model.labelling
        labels = _labels(model, table)
        if not len(rows := _known_rows(model, table, labels)):
            return None
        if weights := weights_in(table, model.weight_column):
            rows = rows[has_weight(weights, rows)]
        folds, sample_weight = np.zeros(len(rows), np.uint8), sample_weight_of(weights, rows)
        aim = model.expectation.lead.metric if model.expectation else None
        return HeldOut(
            Origin.FILE,
            model,
            lead_metric(aim, labels[rows], labelling.task, sample_weight),
            table,
            rows,
            ScoredTargets(labels[rows], folds, None, labelling.positive, False, sample_weight),
            scored.probabilities[rows],
            scored.predicted[rows],
            None if scored.bounds is None else scored.bounds[rows],
        )
