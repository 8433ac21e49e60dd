"""Honest predictions for the table that a model was trained on."""

from collections.abc import Iterable

import numpy as np

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Metric
from engine.evaluation.overlap import row_hashes
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.inference.own_predictions import OwnPredictions, ScoredAs
from engine.learners.data import directions_of, towards_last_output
from engine.learners.stand_in import predict_unscored
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import encode
from engine.tables.labels import locate
from engine.tables.table import Table
from engine.training.intervals import cross_fitted_bounds
from engine.training.model import Model
from engine.training.result import Result


class OwnRows:
    """A run's table, with what is needed to score it without flattering the model."""

    def __init__(self, problem: Problem, result: Result) -> None:
        self.problem, self._result = problem, result
        # Kept, since they take a model of their own.
        self._stand_in_outputs: Array | None = None

    def data_rows(self, piece: Table) -> Array:
        """The rows of a piece that a table which was read for training has too."""
        is_data = np.ones(piece.rows, dtype=bool)
        is_data[list(piece.note_rows)] = self.problem.table.options.keep_notes
        return np.flatnonzero(is_data)

    def count_same(self, pieces: Iterable[Table]) -> int | None:
        """How many of the table's first rows these pieces are; None if they hold any other."""
        table, names, start = self.problem.table, self._result.model.columns_used, 0
        for piece in pieces:
            rows, places = self.data_rows(piece), locate(names, piece.names)
            columns = [piece.columns[place] for place in places if place is not None]
            if len(columns) < len(names) or start + len(rows) > table.rows:
                return None
            own = row_hashes([table.column(name) for name in names], start + np.arange(len(rows)))
            if not np.array_equal(row_hashes(columns, rows), own):
                return None
            start += len(rows)
        return start

    def predictions(self, model: Model, monitor: Monitor) -> OwnPredictions:
        """`model` is the run's, perhaps with another coverage."""
        result, rows = self._result, self.problem.rows
        scored = rows.searchsorted(result.scored_rows)
        scored_as = np.full(len(rows), ScoredAs.STAND_IN, dtype=np.int8)
        scored_as[scored] = ScoredAs.HELD_OUT
        unscored = np.flatnonzero(scored_as == ScoredAs.STAND_IN)
        outputs = np.empty((len(rows), model.labelling.n_outputs))
        outputs[scored] = result.oof_predictions
        if len(unscored):
            outputs[unscored] = self._stand_in(unscored, monitor)
        predicted = np.full(len(rows), -1, dtype=np.int32)
        if model.intervals is None:
            predicted[scored] = result.class_scores.predicted
            outputs /= outputs.sum(axis=1, keepdims=True)
            return OwnPredictions(rows, scored_as, outputs, None, predicted)
        assert result.oof_scales is not None
        bounds = np.empty((len(rows), 2))
        bounds[scored] = cross_fitted_bounds(
            model.intervals, result.oof_predictions, result.oof_scales, result.targets
        )
        # The model's ranges were fitted on the scored rows, so to these others they are new.
        for start in range(0, len(unscored), step := 16 * model.chunk_rows):
            some = unscored[start : start + step]
            matrix = encode(model.encoders, self.problem.inputs, rows[some], monitor=monitor).matrix
            bounds[some] = model.intervals.bounds(matrix, outputs[some])
        return OwnPredictions(rows, scored_as, outputs, bounds, predicted)

    def _stand_in(self, unscored: Array, monitor: Monitor) -> Array:
        if self._stand_in_outputs is None:
            problem, model = self.problem, self._result.model
            features = encode(model.encoders, problem.inputs, problem.rows, monitor=monitor)
            is_used = np.isin(list(model.places), model.columns_used)
            task = (
                Regression.of(problem.labels, is_absolute=self._result.lead_metric is Metric.MAE)
                if model.is_number
                else Classification(len(model.classes))
            )
            if (directions := directions_of(problem, model.encoders)) is not None:
                directions = towards_last_output(directions, model.labelling.positive)
            self._stand_in_outputs = predict_unscored(
                features,
                np.flatnonzero(is_used[features.sources]),
                problem.labels,
                task,
                problem.groups,
                problem.times,
                unscored,
                monitor,
                directions,
                problem.sample_weight,
            )
        return self._stand_in_outputs
