"""Everything that can be said about a problem before it is trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Metric
from engine.difficulty.forecast import Forecast, forecast
from engine.difficulty.learning_curve import LearningCurve
from engine.difficulty.measures import Measure, measure
from engine.difficulty.quick_models import predict_quickly
from engine.difficulty.row_map import RowMap, map_rows
from engine.difficulty.space import Space
from engine.difficulty.suspects import Suspects, find_suspects
from engine.evaluation.metrics import confusion
from engine.evaluation.ranking import top_share
from engine.evaluation.wording import rare_class
from engine.learners.data import TrainingData

_PAIRS = 20


@dataclass(frozen=True)
class ConfusedPair:
    first: int
    second: int
    # The share of the two classes' rows that are taken for the other.
    share: float
    # The pair's share of all mistakes, and of all rows.
    of_mistakes: float
    of_rows: float


@dataclass(frozen=True)
class TopTenth:
    """The share of a class's rows that lies in the tenth of all rows likeliest to be of it."""

    label: int
    share: float


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """Row numbers are positions in the table."""

    # In the lead measure, as the curve is, and in accuracy.
    forecast: Forecast
    accuracy: Forecast
    # Only where the lead measure ranks one rare class.
    top_tenth: TopTenth | None
    curve: LearningCurve
    # That of the fold plan.
    scheme: str
    measures: dict[str, Measure]
    by_chance: dict[str, float]
    measured_rows: int
    rows: int
    overlaps: dict[str, float]
    confused: tuple[ConfusedPair, ...]
    suspects: Suspects
    map: RowMap
    # The same measures on the reduct's columns alone, when asked for.
    reduct: tuple[str, ...] = ()
    reduct_measures: dict[str, Measure] | None = None


def diagnose(
    data: TrainingData,
    table_rows: Array,
    names: Sequence[str],
    monitor: Monitor,
    published: bool = False,
    reduct: Sequence[int] | None = None,
    cores: int | None = None,
    repeats: float = 0,
) -> Diagnosis:
    """`repeats` is the share of rows that have a copy."""
    quick, sources = predict_quickly(data, monitor, cores), data.features.sources
    curves = {metric: LearningCurve.of(quick, metric) for metric in {data.metric, Metric.ACCURACY}}
    lead, accuracy = (
        forecast(curves[metric], data.task, quick.targets, repeats)
        for metric in (data.metric, Metric.ACCURACY)
    )
    monitor.begin(tr("Measuring how the classes mix"))
    space = Space.of(data, quick.rows, data.every_feature)
    found = measure(space, monitor, published)
    probabilities = quick.blends[-1][quick.rows.searchsorted(space.rows)]
    numbers = space.points[:, space.levels[space.feature_of_axis] == 0]
    suspects = find_suspects(
        table_rows[space.rows], space.labels, probabilities, found.neighbour_votes, numbers
    )
    overlaps = np.ones(len(names))
    np.minimum.at(overlaps, sources, found.overlaps)
    kept, reduced = np.sort(np.array(reduct or [], dtype=np.int64)), None
    if len(kept):
        monitor.begin(tr("Measuring the reduct"))
        reduced = measure(Space.of(data, space.rows, kept), monitor, published).measures
    return Diagnosis(
        lead,
        accuracy,
        _top_tenth(data, quick.blends[-1], quick.targets.truth),
        curves[data.metric],
        data.plan.scheme,
        found.measures,
        found.by_chance,
        len(space.rows),
        len(data.labels),
        dict(zip(names, overlaps.tolist(), strict=True)),
        _confused(confusion(space.labels, probabilities.argmax(axis=1), data.n_classes)),
        suspects,
        map_rows(space, found, table_rows, [names[source] for source in sources]),
        tuple(dict.fromkeys(names[source] for source in sources[kept].tolist())),
        reduced,
    )


def _top_tenth(data: TrainingData, probabilities: Array, truth: Array) -> TopTenth | None:
    rare = rare_class(np.bincount(truth, minlength=data.n_classes))
    if data.metric is not Metric.AUC or rare is None:
        return None
    return TopTenth(rare, top_share(probabilities[:, rare], truth == rare))


def _confused(matrix: Array) -> tuple[ConfusedPair, ...]:
    mistakes, sizes = np.triu(matrix + matrix.T, 1), matrix.sum(axis=1)
    rows = sizes + sizes[:, None]
    shares = mistakes / np.maximum(rows, 1)
    worst = zip(
        *np.unravel_index(np.argsort(-shares, axis=None)[:_PAIRS], shares.shape), strict=True
    )
    return tuple(
        ConfusedPair(
            int(a),
            int(b),
            float(shares[a, b]),
            float(mistakes[a, b] / mistakes.sum()),
            float(rows[a, b] / sizes.sum()),
        )
        for a, b in worst
        if shares[a, b]
    )
