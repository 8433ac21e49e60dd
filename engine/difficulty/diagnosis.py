"""Everything that can be said about a problem before it is trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.difficulty.forecast import Forecast, forecast
from engine.difficulty.measures import Findings, Measure, measure
from engine.difficulty.space import Space
from engine.evaluation.metrics import confusion
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.proxy import TRAINING_ROWS, ProxyModel
from engine.learners.training import Family, LearnerConfig

MAP_ROWS = 2500
# A row is a suspect when the models together give its label less than this.
SUSPECT_BELIEF = 0.2
_PAIRS = 20
_QUICK_NETWORK = LearnerConfig(
    "", Family.NETWORK, FeatureSet.WHITENED,
    {"width": 80, "depth": 2, "batch": 256, "rate": 0.012,
     "decay": 0.2, "dropout": 0, "gain": 2, "screen": 300},
    max_rounds=140, max_rows=30_000,
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class RowMap:
    """Rows on the plane of the two principal axes, each named by its heaviest columns."""

    rows: Array
    places: Array
    labels: Array
    on_boundary: Array
    inconsistent: Array
    axis_columns: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Suspects:
    """Rows whose label is likely wrong, the least believable first."""

    rows: Array
    likely_labels: Array
    beliefs: Array


@dataclass(frozen=True)
class ConfusedPair:
    first: int
    second: int
    # The share of the two classes' rows that are taken for the other.
    share: float


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """Row numbers are positions in the table."""

    measures: dict[str, Measure]
    clues: dict[str, float]
    measured_rows: int
    rows: int
    overlaps: dict[str, float]
    confused: tuple[ConfusedPair, ...]
    suspects: Suspects
    map: RowMap
    # The same measures on the reduct's columns alone, when asked for.
    reduct: tuple[str, ...] = ()
    reduct_measures: dict[str, Measure] | None = None

    @property
    def baseline_accuracy(self) -> float:
        return self.clues["baseline_accuracy"]

    @property
    def forecast(self) -> Forecast:
        return forecast(self.clues)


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
    monitor.begin(tr("Measuring how the classes mix"))
    proxy, sources = ProxyModel(data, monitor), data.features.sources
    space = Space.of(data, proxy.rows, data.every_feature)
    found = measure(space, monitor, published)
    monitor.begin(tr("Asking two quick models"))
    features = [data.every_feature.tolist()] * len(data.plan.folds)
    member_predictions = [
        proxy.predict_oof(features, cores, config) for config in (None, _QUICK_NETWORK)
    ]
    quick_accuracy, network_accuracy = (
        float(np.mean(each.argmax(axis=1) == data.labels[proxy.rows]))
        for each in member_predictions
    )
    joint = _joint_opinion(
        space, found, [each[proxy.rows.searchsorted(space.rows)] for each in member_predictions]
    )
    named = joint.argmax(axis=1)
    clues = {
        **{name: each.value for name, each in found.measures.items()},
        "quick_accuracy": quick_accuracy,
        "network_accuracy": network_accuracy,
        "joint_accuracy": float(np.mean(named == space.labels)),
        "baseline_accuracy": float(np.bincount(data.labels).max() / len(data.labels)),
        "rows": float(len(space.rows)),
        "repeats": repeats,
        "unused": max(1.0, len(data.labels) / TRAINING_ROWS),
    }
    if data.plan.scheme == "time":
        # Neighbours and the discriminant see the future, so they may not raise the forecast.
        clues["boundary_complexity"] = max(clues["boundary_complexity"], 1 - quick_accuracy)
        for name in ("joint_accuracy", "linear_separability"):
            clues[name] = min(clues[name], quick_accuracy)

    overlaps = np.ones(len(names))
    np.minimum.at(overlaps, sources, found.overlaps)
    beliefs = joint[np.arange(len(named)), space.labels]
    doubted = np.flatnonzero((beliefs < SUSPECT_BELIEF) & (joint.max(axis=1) > 0.5))
    doubted = doubted[np.argsort(beliefs[doubted], kind="stable")]
    kept, reduced = np.sort(np.array(reduct or [], dtype=np.int64)), None
    if len(kept):
        monitor.begin(tr("Measuring the reduct"))
        reduced = measure(Space.of(data, space.rows, kept), monitor, published).measures
    return Diagnosis(
        found.measures,
        clues,
        len(space.rows),
        len(data.labels),
        dict(zip(names, overlaps.tolist(), strict=True)),
        _confused(confusion(space.labels, named, data.n_classes)),
        Suspects(table_rows[space.rows[doubted]], named[doubted], beliefs[doubted]),
        _map(space, found, table_rows, [names[source] for source in sources]),
        tuple(dict.fromkeys(names[source] for source in sources[kept].tolist())),
        reduced,
    )


def _joint_opinion(space: Space, found: Findings, quick: list[Array]) -> Array:
    """Neighbours, discriminant and quick models together; one that errs more counts far less."""
    member_predictions = np.stack([found.neighbour_votes, found.linear_votes, *quick])
    errors = (member_predictions.argmax(axis=2) != space.labels).mean(axis=1)
    weights = (errors + 0.01) ** -4
    joint: Array = np.tensordot(weights / weights.sum(), member_predictions, 1)
    return joint


def _confused(matrix: Array) -> tuple[ConfusedPair, ...]:
    sizes = matrix.sum(axis=1)
    shares = np.triu((matrix + matrix.T) / np.maximum(sizes + sizes[:, None], 1), 1)
    worst = zip(
        *np.unravel_index(np.argsort(-shares, axis=None)[:_PAIRS], shares.shape), strict=True
    )
    return tuple(
        ConfusedPair(int(a), int(b), float(shares[a, b])) for a, b in worst if shares[a, b]
    )


def _map(space: Space, found: Findings, table_rows: Array, column_of_feature: list[str]) -> RowMap:
    plotted = slice(MAP_ROWS)
    points = space.points[plotted] - space.points[plotted].mean(axis=0)
    # A second axis of zeros lets a one-column table be drawn like any other.
    points = np.pad(points, ((0, 0), (0, 1)))
    _, _, axes = randomized_svd(points, 2, random_state=0)
    axis_columns = []
    for axis in axes:
        weights = np.bincount(space.feature_of_axis, axis[:-1] ** 2)
        heaviest = (column_of_feature[at] for at in np.argsort(-weights)[:2] if weights[at] > 1e-6)
        axis_columns.append(tuple(dict.fromkeys(heaviest)))
    return RowMap(
        table_rows[space.rows[plotted]],
        points @ axes.T,
        space.labels[plotted],
        found.on_boundary[plotted],
        found.inconsistent[plotted],
        tuple(axis_columns),
    )
