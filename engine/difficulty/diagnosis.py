"""Everything that can be said about a problem before it is trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, nonzero
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, Metric
from engine.difficulty.forecast import Forecast, forecast
from engine.difficulty.learning_curve import LearningCurve
from engine.difficulty.measures import Findings, Measure, measure
from engine.difficulty.outliers import Outliers, find_outliers
from engine.difficulty.quick_models import QuickPredictions, predict_quickly
from engine.difficulty.ranges import TargetRange, describe_ranges
from engine.difficulty.row_map import RowMap, map_rows
from engine.difficulty.space import Space
from engine.difficulty.suspects import Suspects, find_suspects
from engine.evaluation.metrics import confusion
from engine.evaluation.ranking import top_share
from engine.evaluation.scores import ScoredTargets
from engine.evaluation.wording import rare_class
from engine.learners.data import TrainingData
from engine.tables.column import Format

_PAIRS = 20
_PLAIN_NUMBER = Format(Kind.NUMBER)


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
    """Row numbers are positions in the table. A number's `ranges` stand for classes in the
    measures, the overlaps and the map."""

    # In the lead measure, as the curve is, and for classes in accuracy.
    forecast: Forecast
    accuracy: Forecast | None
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
    suspects: Suspects | Outliers
    map: RowMap
    # Empty for classes.
    ranges: tuple[TargetRange, ...]
    target_format: Format
    # The same measures on the reduct's columns alone, when asked for.
    reduct: tuple[str, ...] = ()
    reduct_measures: dict[str, Measure] | None = None
    # Whether the forecast and the curve are weighted. The measures never are.
    is_weighted: bool = False

    @property
    def is_number(self) -> bool:
        return bool(self.ranges)


def diagnose(
    data: TrainingData,
    table_rows: Array,
    names: Sequence[str],
    monitor: Monitor,
    published: bool = False,
    reduct: Sequence[int] | None = None,
    cores: int | None = None,
    repeats: float = 0,
    target_format: Format = _PLAIN_NUMBER,
) -> Diagnosis:
    """`repeats` is the share of rows that have a copy."""
    quick, sources = predict_quickly(data, monitor, cores), data.features.sources
    metrics = {data.metric} if data.is_number else {data.metric, Metric.ACCURACY}
    curves = {metric: LearningCurve.of(quick, metric) for metric in metrics}
    forecasts = {metric: forecast(curves[metric], data, quick, repeats) for metric in metrics}
    monitor.begin(
        tr("Measuring how high and low values mix")
        if data.is_number
        else tr("Measuring how the classes mix")
    )
    ranged = data.in_ranges()
    space = Space.of(ranged, quick.rows, data.every_feature)
    found = measure(space, monitor, published)
    suspects: Suspects | Outliers
    if data.is_number:
        monitor.begin(tr("Looking for values that stand out"))
        suspects = find_outliers(
            data, quick, space.rows, found.neighbours, table_rows, monitor, cores
        )
        confused: tuple[ConfusedPair, ...] = ()
    else:
        suspects, confused = _mistakes(quick, space, found, table_rows)
    overlaps = np.ones(len(names))
    np.minimum.at(overlaps, sources, found.overlaps)
    kept, reduced = np.sort(np.array(reduct or [], dtype=np.int64)), None
    if len(kept):
        monitor.begin(tr("Measuring the reduct"))
        reduced = measure(Space.of(ranged, space.rows, kept), monitor, published).measures
    return Diagnosis(
        forecasts[data.metric],
        forecasts.get(Metric.ACCURACY),
        _top_tenth(data, quick.blends[-1], quick.targets),
        curves[data.metric],
        data.plan.scheme,
        found.measures,
        found.by_chance,
        len(space.rows),
        len(data.labels),
        dict(zip(names, overlaps.tolist(), strict=True)),
        confused,
        suspects,
        map_rows(space, found, table_rows, [names[source] for source in sources], data.is_number),
        describe_ranges(data, ranged.labels, quick) if data.is_number else (),
        target_format,
        tuple(dict.fromkeys(names[source] for source in sources[kept].tolist())),
        reduced,
        data.sample_weight is not None,
    )


def _mistakes(
    quick: QuickPredictions, space: Space, found: Findings, table_rows: Array
) -> tuple[Suspects, tuple[ConfusedPair, ...]]:
    probabilities = quick.blends[-1][quick.rows.searchsorted(space.rows)]
    if quick.targets.sample_weight is not None:
        # Back to the classes' shares of the rows, or every row of a light class would surprise.
        counts = np.bincount(quick.targets.truth, minlength=space.n_classes)
        probabilities = (
            probabilities * nonzero(counts) / nonzero(quick.targets.class_counts(len(counts)))
        )
        probabilities /= probabilities.sum(axis=1, keepdims=True)
    numbers = space.points[:, space.levels[space.feature_of_axis] == 0]
    suspects = find_suspects(
        table_rows[space.rows], space.labels, probabilities, found.neighbour_votes, numbers
    )
    matrix = confusion(space.labels, probabilities.argmax(axis=1), space.n_classes)
    return suspects, _confused(matrix)


def _top_tenth(data: TrainingData, probabilities: Array, targets: ScoredTargets) -> TopTenth | None:
    if data.metric is not Metric.AUC:
        return None
    if (rare := rare_class(targets.class_counts(data.n_classes))) is None:
        return None
    share = top_share(probabilities[:, rare], targets.truth == rare, 0.1, targets.sample_weight)
    return TopTenth(rare, share)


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
