"""The six uncertainty measures of Li Yan, Guo Jie and Fan Bin."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import entr
from sklearn.neighbors import NearestNeighbors

from engine.base.arrays import Array, cross_count, softmax
from engine.base.progress import Monitor
from engine.difficulty.space import Space
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.tasks import Classification

NEIGHBOURS = 5
_QUERY_ROWS = 3000
_CLUSTERING_CELLS = 300_000
_CLUSTERING_STEPS = 40
_LINEAR_AXES = 600
_TOUCHING = 1e-6


@dataclass(frozen=True)
class Measure:
    value: float
    # The standard error from having these rows and not others; None where that has no meaning.
    error: float | None = None

    @staticmethod
    def mean_of(per_row: Array) -> "Measure":
        return Measure(float(per_row.mean()), float(per_row.std() / np.sqrt(len(per_row))))


@dataclass(frozen=True, eq=False)
class Findings:
    measures: dict[str, Measure]
    # What the measures that read labels come to when the labels say nothing.
    by_chance: dict[str, float]
    # Per row of the space.
    inconsistent: Array
    on_boundary: Array
    neighbours: Array
    neighbour_votes: Array
    # Per feature.
    overlaps: Array


def measure(space: Space, monitor: Monitor, published: bool = False) -> Findings:
    distances, neighbours = nearest(space, monitor)
    per_row, votes = _among_neighbours(space, distances, neighbours, published)
    shuffled = replace(space, labels=np.random.default_rng(0).permutation(space.labels))
    by_chance, _ = _among_neighbours(shuffled, distances, neighbours, published)
    monitor.check()
    linear_votes, overlaps = _linear_votes(space), _overlaps(space)
    monitor.check()
    measures = {
        **{name: Measure.mean_of(values) for name, values in per_row.items()},
        "linear_separability": Measure.mean_of(linear_votes.argmax(axis=1) == space.labels),
        "attribute_overlap": Measure(float(overlaps.prod())),
        "feature_space_uncertainty": Measure.mean_of(_entropy(fuzzy_clusters(space, monitor))),
    }
    return Findings(
        measures,
        {
            **{name: float(values.mean()) for name, values in by_chance.items()},
            "linear_separability": float(np.bincount(space.labels).max() / len(space.labels)),
        },
        per_row["inconsistency"],
        per_row["boundary_complexity"],
        neighbours,
        votes,
        overlaps,
    )


def _among_neighbours(
    space: Space, distances: Array, neighbours: Array, published: bool
) -> tuple[dict[str, Array], Array]:
    """Each row's part in three measures, (n_rows,), and its neighbours' votes, (n_rows, K)."""
    theirs, count = space.labels[neighbours], len(space.labels)
    differs = theirs != space.labels[:, None]
    if published:
        inconsistent = _within_published_reach(space, distances, differs)
    else:
        inconsistent = differs[:, 0] & (distances[:, 0] <= np.median(distances[:, 0]) + _TOUCHING)

    def summary(weights: Array) -> Array:
        cells = np.arange(count)[:, None] * space.n_classes + theirs
        totals = np.bincount(cells.ravel(), weights.ravel(), count * space.n_classes)
        shares: Array = totals.reshape(count, -1) / weights.sum(axis=1, keepdims=True)
        return shares

    # Nearer neighbours count a shade more, which settles a tied vote and nothing else.
    votes = summary(np.broadcast_to(1 + 0.5 ** np.arange(4, 4 + theirs.shape[1]), theirs.shape))
    per_row = {
        "inconsistency": inconsistent,
        "boundary_complexity": votes.argmax(axis=1) != space.labels,
        "output_uncertainty": _entropy(summary(1 / np.maximum(distances, _TOUCHING) ** 2)),
    }
    return per_row, votes


def _entropy(memberships: Array) -> Array:
    shares: Array = entr(memberships).sum(axis=1) / np.log(memberships.shape[1])
    return shares.clip(0, 1)


def nearest(space: Space, monitor: Monitor) -> tuple[Array, Array]:
    """Each row's nearest rows, other than itself and those of its group."""
    count = len(space.labels)
    group_ids = np.arange(count) if space.group_ids is None else space.group_ids
    largest = int(np.bincount(group_ids).max())
    wanted = max(1, min(NEIGHBOURS, count - largest))
    points = space.points.astype(np.float64)
    index = NearestNeighbors(n_neighbors=min(count, wanted + largest)).fit(points)
    found = []
    for start in range(0, count, _QUERY_ROWS):
        monitor.check()
        part = slice(start, start + _QUERY_ROWS)
        distances, rows = index.kneighbors(points[part])
        outside_group = np.argsort(group_ids[rows] == group_ids[part, None], axis=1, kind="stable")[
            :, :wanted
        ]
        found.append(
            [np.take_along_axis(each, outside_group, axis=1) for each in (distances, rows)]
        )
    distances, rows = map(np.concatenate, zip(*found, strict=True))
    return distances, rows


def _within_published_reach(space: Space, distances: Array, differs: Array) -> Array:
    """Whether a differently labelled row lies nearer than ε = ½·√(columns / rows)."""
    reach = np.sqrt(len(space.levels) / len(space.labels)) / 2
    found: Array = (differs & (distances < reach)).any(axis=1)
    # Where all five neighbours agree and are within reach, a sixth row might not agree.
    unsettled = ~found & (distances[:, -1] < reach)
    for label in np.unique(space.labels[unsettled]):
        asking = unsettled & (space.labels == label)
        if len(others := space.points[space.labels != label]):
            gaps, _ = NearestNeighbors(n_neighbors=1).fit(others).kneighbors(space.points[asking])
            found[asking] = gaps[:, 0] < reach
    return found


def _linear_votes(space: Space) -> Array:
    """Out-of-fold probabilities of a linear discriminant. On seen rows, any wide table splits."""
    points = space.points - space.points.mean(axis=0)
    if points.shape[1] > _LINEAR_AXES:
        points = points[:, np.argsort(-points.var(axis=0), kind="stable")[:_LINEAR_AXES]]
    points = points.astype(np.float64)
    task = Classification(space.n_classes)
    members = task.encode(space.labels).astype(np.float64)
    folds = (np.arange(len(points)) if space.group_ids is None else space.group_ids) % 5
    scatter, sums = points.T @ points, members.T @ points
    votes = np.empty(members.shape)
    for train, test in CrossFit(folds).splits:
        held, rows = points[test], max(1, len(train))
        sizes = members[train].sum(axis=0)
        means = (sums - members[test].T @ held) / np.maximum(sizes, 1)[:, None]
        within = (scatter - held.T @ held - (means.T * sizes) @ means) / rows
        # The fewer rows there are for each axis, the less their correlations are trusted.
        ridge = len(within) / rows * (np.diag(within) + np.diag(within).mean() / 10) + 1e-9
        weights = np.linalg.solve(within + np.diag(ridge), means.T)
        prior = np.log(task.baseline(space.labels[train])) - 1e12 * (sizes == 0)
        votes[test] = softmax(held @ weights - (means.T * weights).sum(axis=0) / 2 + prior)
    return votes


def _overlaps(space: Space) -> Array:
    """Per feature, the share of its range, or of its categories, that two or more classes span."""
    order = np.argsort(space.labels, kind="stable")
    starts = np.flatnonzero(np.diff(space.labels[order], prepend=-1))
    values = space.values[order].astype(np.float64)
    ends = np.concatenate([edge.reduceat(values, starts) for edge in (np.fmin, np.fmax)])
    rank = np.argsort(ends, axis=0, kind="stable")
    spanning = np.where(rank < len(starts), 1, -1).cumsum(axis=0)[:-1]
    lengths = np.nan_to_num(np.diff(np.take_along_axis(ends, rank, axis=0), axis=0))
    whole = lengths.sum(axis=0)
    # A feature with one value parts no classes.
    shares = np.where(
        whole > 0, (lengths * (spanning >= 2)).sum(axis=0) / np.where(whole, whole, 1), 1
    )
    for feature in np.flatnonzero(space.levels):
        distinct, codes = np.unique(space.values[:, feature], return_inverse=True)
        present = cross_count(codes, len(distinct), space.labels, space.n_classes) > 0
        shares[feature] = np.mean(present.sum(axis=1) >= 2)
    return shares


def fuzzy_clusters(space: Space, monitor: Monitor) -> Array:
    """Fuzzy c-means memberships (fuzzifier 2), with one cluster per class and no labels."""
    rows = max(500, _CLUSTERING_CELLS // (space.n_classes + space.points.shape[1] // 4 + 60))
    points = space.points[:rows].astype(np.float64)
    norms = (points**2).sum(axis=1)

    def squared_distances(centres: Array) -> Array:
        found: Array = (centres**2).sum(axis=1)[:, None] - 2 * centres @ points.T + norms
        return np.maximum(found, _TOUCHING**2)

    # k-means++ seeding, with a fixed generator.
    random, chosen = np.random.default_rng(0), [0]
    gaps = squared_distances(points[:1])[0]
    while len(chosen) < space.n_classes:
        chosen.append(int(random.choice(len(points), p=gaps / gaps.sum())))
        gaps = np.minimum(gaps, squared_distances(points[chosen[-1:]])[0])
    centres = (points[chosen] + points.mean(axis=0)) / 2
    for _ in range(_CLUSTERING_STEPS):
        monitor.check()
        memberships = 1 / squared_distances(centres)
        memberships /= memberships.sum(axis=0)
        pull = memberships**2
        previous, centres = centres, pull @ points / pull.sum(axis=1, keepdims=True)
        if np.abs(centres - previous).max() < 1e-4:
            break
    result: Array = memberships.T
    return result
