"""Scoring the delivered model on the rows of the final test."""

from dataclasses import replace

import numpy as np

from engine.base.language import tr
from engine.base.progress import Monitor
from engine.evaluation.scores import ScoredTargets
from engine.inference.decisions import as_written
from engine.inference.scoring import matched, predict
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import encode
from engine.training.result import FinalPredictions, Result

_BATCH_CELLS = 4_000_000


def with_final_test(
    problem: Problem, result: Result, monitor: Monitor, before: Result | None = None
) -> Result:
    """The predictions of `before` are kept if only the rule that decides has changed since."""
    holdout, model = problem.holdout, result.model
    if holdout is None:
        return result
    if (
        before is not None
        and before.model.predictor is model.predictor
        and before.model.intervals is model.intervals
    ):
        return replace(result, final_test=before.final_test)
    inputs, rows, parts = matched(model, holdout.table), holdout.rows, []
    batch = max(model.chunk_rows, _BATCH_CELLS // model.width)
    for start in range(0, len(rows), batch):
        monitor.begin(tr("Scoring the final test"), start / len(rows))
        matrix = encode(model.encoders, inputs, rows[start : start + batch], monitor=monitor).matrix
        parts.append(as_written(model, predict(model, matrix, monitor)))
    bounds = [part.bounds for part in parts if part.bounds is not None]
    folds = np.zeros(len(rows), np.uint8)
    found = FinalPredictions(
        holdout.design,
        holdout.held,
        ScoredTargets(
            holdout.labels,
            folds,
            holdout.groups,
            model.labelling.positive,
            sample_weight=holdout.sample_weight,
        ),
        np.concatenate([part.outputs for part in parts]),
        np.concatenate(bounds) if bounds else None,
    )
    return replace(result, final_test=found)
