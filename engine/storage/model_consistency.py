"""Whether the parts of an opened model are all for its kind of target, and hold usable numbers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import TaskKind
from engine.ensemble.model import Blend, Ensemble, WeightedMean
from engine.evaluation.links import AffineLink, LogLink, Softmax
from engine.learners.features.transforms import Binned, CellEncoding
from engine.learners.predictors.forest import Forest
from engine.learners.predictors.gaussian_process import GaussianProcess
from engine.training.model import Model
from engine.training.predicting import SCORING, method_of


def is_model_consistent(model: Model, predictions: Array) -> bool:
    """`predictions`, (n_rows, n_outputs), are the model's for encoded rows of zeros."""
    task, matrix = model.labelling.task, np.zeros((len(predictions), model.width), np.float32)
    parts = list(_parts_of((model.predictor, model.intervals)))
    if not all(_is_sound(part, task) for part in parts):
        return False
    if not model.holds_rows and any(isinstance(p, GaussianProcess) and p.holds_rows for p in parts):
        return False
    if model.expectation and model.expectation.lead.metric.task is not task:
        return False
    if model.intervals is None:
        return not model.is_number and model.accuracy is not None
    model.intervals.check(model.width)
    return (
        model.is_number
        and not model.classes
        and model.accuracy is None
        and model.decision_rule is None
        and are_ranges(model.intervals.bounds(matrix, predictions), len(matrix))
    )


def _parts_of(value: object) -> Iterator[object]:
    """A stored object, and all those within it."""
    if isinstance(value, tuple):
        for item in value:
            yield from _parts_of(item)
    elif is_dataclass(value):
        yield value
        yield from _parts_of(tuple(getattr(value, field.name) for field in fields(value)))


def _is_sound(part: object, task: TaskKind) -> bool:
    """Scoring a few rows does not show these faults, since a link's bounds can hide them."""
    match part:
        case Softmax() | Blend() | Forest(link=None):
            return task is TaskKind.CLASSES
        case AffineLink(deviation=scale) | LogLink(mean=scale):
            bounds = [bound for bound in (part.low, part.high) if bound is not None]
            return (
                task is TaskKind.NUMBER
                and are_finite([part.mean, scale, *bounds])
                and scale > 0
                and bounds == sorted(bounds)
            )
        case Binned(cuts=cuts):
            return all(map(_is_ascending, cuts))
        case CellEncoding(keys=keys, sizes=sizes, table=table):
            return _is_ascending(keys) and table.shape == (len(keys), 1) and bool(sizes.min() > 0)
        case Ensemble(bags=bags, blend=WeightedMean(weights=weights) as blend):
            return weights.shape == (len(bags),) and are_finite(
                [blend.slope, blend.offset, *weights]
            )
    method = method_of(part)
    return method is None or SCORING[method].can_learn(task)


def _is_ascending(values: Array) -> bool:
    return values.ndim == 1 and bool((values[:-1] < values[1:]).all())


def are_ranges(bounds: Array, n_rows: int) -> bool:
    return bounds.shape == (n_rows, 2) and bool(
        np.isfinite(bounds).all() and (bounds[:, 0] <= bounds[:, 1]).all()
    )


def are_finite(values: Iterable[float]) -> bool:
    return all(map(math.isfinite, values))
