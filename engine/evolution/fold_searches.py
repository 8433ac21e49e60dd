"""The searches of all attribute groups on one set of rows: a fold's, or the whole table's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import EvolutionSettings
from engine.evaluation.folds import Fold, deal
from engine.evolution.chromosomes import Clusterings
from engine.evolution.groups import attribute_groups
from engine.evolution.prototypes import Committee
from engine.evolution.published import PublishedSearch, estimate_clusters
from engine.evolution.search import PrototypeSearch, size_levels
from engine.evolution.state import Search, SearchState
from engine.evolution.support import LabelledPoints
from engine.learners.features.builder import FEW_LEVELS, Style
from engine.learners.features.transforms import Plain, Projected, View
from engine.learners.method import Course

PUBLISHED_ROWS = 1000
PUBLISHED_COLUMNS = 300
MAX_COLUMNS = 250
_TRAINING_CELLS = 5_000_000
_VALIDATION_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Colony:
    searches: list[Search]
    # A committee without its groups.
    frame: Committee
    # Some of the rows learned from, and the held-out ones, as the view shows them.
    training: tuple[Array, Array]
    held_out: Array

    def committee(self, level: int) -> Committee:
        return replace(self.frame, groups=tuple(search.at(level) for search in self.searches))


def group_count(course: Course) -> int:
    return 3 if len(course.labels) <= 5000 else 2


def levels_of(course: Course) -> list[int]:
    """The sizes that a group may have; all groups together have at most a prototype in ten rows."""
    most = min(len(course.labels) // 10 // group_count(course), 600)
    return size_levels(course.classes, most)


def _saved(states: Sequence[SearchState], group: int) -> SearchState:
    return states[group] if states else SearchState()


def default_colony(
    course: Course, fold: Fold, allowed: Array, seed: tuple[int, ...], states: Sequence[SearchState]
) -> Colony:
    random = np.random.default_rng(seed)
    width = int(np.clip(course.features.levels[allowed], 1, FEW_LEVELS).sum())
    most = max(2000, _TRAINING_CELLS // width)
    rows = (
        fold.train
        if len(fold.train) <= most
        else np.sort(random.choice(fold.train, most, replace=False))
    )
    view, lesson = course.presenter(allowed).lesson(
        Style.SCALED, {"screen": MAX_COLUMNS}, rows, fold.test, 0
    )
    points, labels = lesson.inputs, lesson.labels
    learned = LabelledPoints(points, labels, course.people_in(rows))
    units = None if course.plan.units is None else course.plan.units[rows]
    # Each group validates on a part of its own, so that between them they learn from every row.
    parts = deal(labels, max(6, len(labels) // _VALIDATION_ROWS), seed[0], units)
    searches: list[Search] = []
    for group in range(group_count(course)):
        is_kept_back = parts == group
        trains = ~is_kept_back if (~is_kept_back).any() else is_kept_back
        validates = is_kept_back if is_kept_back.any() else trains
        searches.append(
            PrototypeSearch(
                learned.take(np.flatnonzero(trains)),
                (points[validates], labels[validates]),
                course.classes,
                levels_of(course),
                (*seed, group),
                _saved(states, group),
            )
        )
    some = spread(len(labels), _VALIDATION_ROWS)
    return Colony(
        searches, Committee(view, (), course.classes), (points[some], labels[some]), lesson.held_out
    )


def complete_rows(course: Course, rows: Array, allowed: Array) -> Array:
    return rows[~np.isnan(course.features.matrix[rows][:, allowed]).any(axis=1)]


def published_colony(
    course: Course,
    fold: Fold,
    allowed: Array,
    seed: tuple[int, ...],
    states: Sequence[SearchState],
    settings: EvolutionSettings,
) -> Colony:
    if len(allowed) > PUBLISHED_COLUMNS:
        raise InputError(
            tr("As published, evolution takes at most {count} columns.", count=PUBLISHED_COLUMNS)
        )
    rows = complete_rows(course, fold.train, allowed)
    if len(rows) < 4:
        raise InputError(
            tr("As published, evolution learns only from rows without gaps, and too few have none.")
        )
    rows = rows[spread(len(rows), PUBLISHED_ROWS)]
    values, labels = course.features.matrix[rows][:, allowed], course.labels[rows]
    low, high = values.min(axis=0), values.max(axis=0)
    scales = 1 / np.where(high > low, high - low, 1)
    view: View = Projected(
        Plain(allowed, np.median(values, axis=0)), np.diag(scales), -low * scales
    )
    points = view.apply(course.features.matrix[rows])
    clusters = min(
        settings.clusters or estimate_clusters(points, labels, course.classes), len(rows)
    )
    searches: list[Search] = [
        PublishedSearch(
            Clusterings(np.ascontiguousarray(points[:, columns]), labels, course.classes, clusters),
            columns,
            LabelledPoints(points, labels, course.people_in(rows)),
            settings,
            (*seed, group),
            _saved(states, group),
        )
        for group, columns in enumerate(attribute_groups(values, labels))
    ]
    frame = Committee(view, (), course.classes, True, course.positive)
    return Colony(searches, frame, (points, labels), view.apply(course.features.matrix[fold.test]))
