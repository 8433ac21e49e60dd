"""All the searches on one set of rows: a fold's, or the whole table's.

Each supplies one of the model's groups of prototypes. As published, there is one for each attribute
group. By default each starts with every column, and they differ in the rows that they validate on.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import EvolutionSettings
from engine.evaluation.folds import Fold, assign_folds
from engine.evolution.chromosomes import Clusterings
from engine.evolution.groups import attribute_groups
from engine.evolution.prototypes import PrototypeEnsemble
from engine.evolution.published import PublishedSearch, estimate_clusters
from engine.evolution.search import PrototypeSearch, size_levels
from engine.evolution.state import SearchState, SteppedSearch
from engine.evolution.support import LabelledPoints
from engine.learners.data import TrainingData
from engine.learners.features.builder import FEW_LEVELS, FeatureSet
from engine.learners.features.transforms import Plain, Projected, Transform

PUBLISHED_ROWS = 1000
PUBLISHED_COLUMNS = 300
MAX_COLUMNS = 250
_TRAINING_CELLS = 5_000_000
_VALIDATION_ROWS = 2000


@dataclass(frozen=True, eq=False)
class FoldSearches:
    searches: list[SteppedSearch]
    # The model without its groups, which the searches supply.
    frame: PrototypeEnsemble
    # Some of the rows learned from, and the held-out ones, after the transform.
    training: tuple[Array, Array]
    test_inputs: Array
    # As published, the attribute groups that there was no room for.
    groups_left_out: int = 0

    def prototype_ensemble(self, level: int) -> PrototypeEnsemble:
        return replace(self.frame, groups=tuple(search.at(level) for search in self.searches))


def group_count(data: TrainingData) -> int:
    return 3 if len(data.labels) <= 5000 else 2


def levels_of(data: TrainingData) -> list[int]:
    """The sizes that a group may have; all groups together have at most a prototype in ten rows."""
    most = min(len(data.labels) // 10 // group_count(data), 600)
    return size_levels(data.n_classes, most)


def _saved(states: Sequence[SearchState], group: int) -> SearchState:
    return states[group] if states else SearchState()


def default_searches(
    data: TrainingData,
    fold: Fold,
    allowed: Array,
    seed: tuple[int, ...],
    states: Sequence[SearchState],
) -> FoldSearches:
    random = np.random.default_rng(seed)
    width = int(np.clip(data.features.levels[allowed], 1, FEW_LEVELS).sum())
    # A large table leaves less memory to spare.
    most = max(2000, _TRAINING_CELLS // width // (3 if data.shape(allowed).is_lazy else 1))
    rows = (
        fold.train
        if len(fold.train) <= most
        else np.sort(random.choice(fold.train, most, replace=False))
    )
    transform, fold_data = data.feature_builder(allowed).fold_data(
        FeatureSet.SCALED, {"screen": MAX_COLUMNS}, rows, fold.test, 0
    )
    points, labels = fold_data.inputs, fold_data.labels
    learned = LabelledPoints(points, labels, data.people_in(rows))
    row_groups = None if data.plan.groups is None else data.plan.groups[rows]
    # Each group validates on a part of its own, so that between them they learn from every row.
    parts = assign_folds(labels, max(6, len(labels) // _VALIDATION_ROWS), seed[0], row_groups)
    searches: list[SteppedSearch] = []
    for group in range(group_count(data)):
        is_kept_back = parts == group
        trains = ~is_kept_back if (~is_kept_back).any() else is_kept_back
        validates = is_kept_back if is_kept_back.any() else trains
        searches.append(
            PrototypeSearch(
                learned.take(np.flatnonzero(trains)),
                (points[validates], labels[validates]),
                data.n_classes,
                levels_of(data),
                (*seed, group),
                _saved(states, group),
            )
        )
    some = spread(len(labels), _VALIDATION_ROWS)
    return FoldSearches(
        searches,
        PrototypeEnsemble(transform, (), data.n_classes),
        (points[some], labels[some]),
        fold_data.test_inputs,
    )


def published_rows(data: TrainingData, rows: Array, allowed: Array) -> Array:
    """Those of `rows` that the published search learns from."""
    complete = rows[~np.isnan(data.features.matrix[rows][:, allowed]).any(axis=1)]
    if len(complete) < 4:
        raise InputError(
            tr("As published, evolution learns only from rows without gaps, and too few have none.")
        )
    return complete[spread(len(complete), PUBLISHED_ROWS)]


def published_searches(
    data: TrainingData,
    fold: Fold,
    allowed: Array,
    seed: tuple[int, ...],
    states: Sequence[SearchState],
    settings: EvolutionSettings,
) -> FoldSearches:
    if len(allowed) > PUBLISHED_COLUMNS:
        raise InputError(
            tr("As published, evolution takes at most {count} columns.", count=PUBLISHED_COLUMNS)
        )
    rows = published_rows(data, fold.train, allowed)
    values, labels = data.features.matrix[rows][:, allowed], data.labels[rows]
    low, high = values.min(axis=0), values.max(axis=0)
    # The article leaves alone a column that is already within [0, 1].
    is_within = (low >= 0) & (high <= 1)
    low, high = np.where(is_within, 0, low), np.where(is_within, 1, high)
    scales = 1 / np.where(high > low, high - low, 1)
    transform: Transform = Projected(
        Plain(allowed, np.median(values, axis=0)), np.diag(scales), -low * scales
    )
    points = transform.apply(data.features.matrix[rows])
    clusters = min(
        settings.clusters or estimate_clusters(points, labels, data.n_classes), len(rows)
    )
    # A continued search keeps the groups that it had.
    groups, n_left_out = attribute_groups(values, labels, len(states) or None)
    searches: list[SteppedSearch] = [
        PublishedSearch(
            Clusterings(np.ascontiguousarray(points[:, columns]), labels, data.n_classes, clusters),
            columns,
            LabelledPoints(points, labels, data.people_in(rows)),
            settings,
            (*seed, group),
            _saved(states, group),
        )
        for group, columns in enumerate(groups)
    ]
    frame = PrototypeEnsemble(transform, (), data.n_classes, True, data.positive)
    test_inputs = transform.apply(data.features.matrix[fold.test])
    return FoldSearches(searches, frame, (points, labels), test_inputs, n_left_out)
