"""A Gaussian process for a number, solved among near rows, so that its cost is linear in them.

Unless it may keep rows, its inducing points are the means of small clusters and random points
around those, fitted by FITC (Snelson and Ghahramani, 2006).
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.linalg import cho_factor, cho_solve, cholesky, solve_triangular

from engine.base import weighting
from engine.base.arrays import Array
from engine.evaluation.regression import Regression
from engine.learners.base import KEEPS_ROWS, FoldData, Predictor, Settings
from engine.learners.features.length_scales import fit_kernel, left_out_errors, scales_of
from engine.learners.predictors.gaussian_process import GaussianProcess, distances_between, matern
from engine.tables.encoding.rarity import MIN_PEOPLE, People

ROUNDS = 16
# The kernel is fitted on a sample, and then on blocks of near rows, which show the fine detail.
SAMPLE_ROWS, BLOCKS, BLOCK_ROWS = 250, 10, 150
# A region has its own rows and, to make up the second figure, those nearest to its border.
REGION_ROWS, SOLVED_ROWS = 150, 500
ONE_REGION_ROWS = 1000
_CLUSTER_ROWS = (5, 15, 50, 150)
_POINTS_A_CLUSTER = 4
# The share of what the inducing points miss of a row that counts as noise.
_MISSED_AS_NOISE = 0.3
_JITTER = 1e-6


def clusters_of(points: Array, size: int) -> list[Array]:
    """Of `size` to 2 × `size` rows each, by halving along the widest direction again and again."""
    found, waiting = [], [np.arange(len(points))]
    while waiting:
        if len(rows := waiting.pop()) < 2 * size:
            found.append(rows)
            continue
        offsets = points[rows]
        offsets -= offsets.sum(axis=0) / len(rows)
        along = offsets @ offsets[np.einsum("ij,ij->i", offsets, offsets).argmax()]
        ranked = rows[(offsets @ (along @ offsets)).argsort(kind="stable")]
        half = len(rows) // size // 2 * size
        waiting += [ranked[:half], ranked[half:]]
    return found


def _invented_points(
    rows: Array, people: People, random: np.random.Generator
) -> tuple[Array, Array, Array]:
    """Points of shape (n_points, n_inputs), each one's cluster, and each row's."""
    cluster_of = np.empty(len(rows), dtype=np.intp)
    for size in _CLUSTER_ROWS:
        clusters = clusters_of(rows, size)
        sizes, order = np.array(list(map(len, clusters))), np.concatenate(clusters)
        cluster_of[order] = np.repeat(np.arange(len(sizes)), sizes)
        is_shared = people.count(cluster_of, np.arange(len(rows)), len(sizes))[0] >= MIN_PEOPLE
        if is_shared.mean() >= 0.7:
            break
    means, squares = (
        np.add.reduceat(each[order], np.cumsum(sizes) - sizes) / sizes[:, None]
        for each in (rows, rows * rows)
    )
    owners = np.tile(np.flatnonzero(is_shared), _POINTS_A_CLUSTER)
    steps = random.standard_normal((len(owners), rows.shape[1]))
    steps[: is_shared.sum()] = 0
    return (means[owners] + steps * np.sqrt(np.abs(squares - means**2))[owners]), owners, cluster_of


def _shared_regions(regions: list[Array], is_shared: Array, people: People) -> list[Array]:
    """Those of enough people, with only their rows that `is_shared`.

    A centre less the means of its other clusters would give away one that was left out.
    """
    regions = [each[is_shared[each]] for each in regions]
    return [
        each for each in regions if people.count(np.zeros_like(each), each, 1)[0][0] >= MIN_PEOPLE
    ]


class GaussianProcessLearner:
    first_checkpoint = ROUNDS

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._order = fold_data, int(settings["order"])
        self._random = np.random.default_rng(fold_data.seed)
        self._targets = fold_data.task.encode(fold_data.labels)[:, 0].astype(np.float64)
        parameters, self._offset = self._fit_kernel()
        scales = scales_of(parameters, self._order)
        self._rows = rows = fold_data.inputs * scales
        own = 1 if fold_data.sample_weight is None else fold_data.sample_weight
        self._noise = np.broadcast_to(np.exp(parameters[-1]) / own + _JITTER, len(rows))
        regions = clusters_of(rows, REGION_ROWS if len(rows) > ONE_REGION_ROWS else len(rows))
        points, keeps_rows = rows, bool(settings.get(KEEPS_ROWS))
        if not keeps_rows:
            people = fold_data.people or People(len(rows))
            points, self._owners, self._cluster_of = _invented_points(rows, people, self._random)
            regions = _shared_regions(regions, np.isin(self._cluster_of, self._owners), people)
        # With too few people for any region there is one, at the origin.
        centres = np.array([rows[each].mean(axis=0) for each in regions] or [0 * scales])
        regions = regions or [np.arange(len(rows))]
        self._model = GaussianProcess(
            scales,
            centres,
            np.array([self._level_of(each) + self._offset for each in regions]),
            points.astype(np.float32),
            (np.empty(0, dtype=np.int32),) * len(regions),
            (np.empty(0),) * len(regions),
            self._order,
            fold_data.task.link,
            keeps_rows,
        )
        # (n_regions, n_rows): how far each row is outside each region.
        squares = distances_between(centres, rows) ** 2
        between = distances_between(centres, centres)[:, squares.argmin(axis=0)]
        self._outside = ((squares - squares.min(axis=0)) / between).astype(np.float32)
        self._solved: list[tuple[float, Array, Array]] = []
        self._rounds = 0

    def _fit_kernel(self) -> tuple[Array, float]:
        """Its parameters, and what to add to logarithms so that predictions add up."""
        data, order = self._fold_data, self._order
        centred = self._targets - self._targets.mean()

        def blocks_of(blocks: list[Array]) -> list[tuple[Array, Array]]:
            return [(data.inputs[rows].astype(np.float64), centred[rows]) for rows in blocks]

        blocks = [self._random.permutation(len(centred))[:SAMPLE_ROWS]]
        parameters = fit_kernel(blocks_of(blocks), order, data.check)
        if len(centred) > SAMPLE_ROWS:
            near = clusters_of(data.inputs * scales_of(parameters, order), BLOCK_ROWS)
            blocks = [near[at] for at in self._random.permutation(len(near))[:BLOCKS]]
            parameters = fit_kernel(blocks_of(blocks), order, data.check, parameters)
        if not (isinstance(data.task, Regression) and data.task.is_poisson):
            return parameters, 0.0
        errors = [left_out_errors(parameters, *each, order) for each in blocks_of(blocks)]
        rows = np.concatenate(blocks)
        shares = data.labels[rows] * (1 if data.sample_weight is None else data.sample_weight[rows])
        return parameters, -np.log(np.average(np.exp(-np.concatenate(errors)), weights=shares))

    def _level_of(self, rows: Array) -> float:
        return weighting.mean(self._targets[rows], self._fold_data.weights_at(rows))

    def _solve(self, region: int) -> tuple[float, Array, Array]:
        """The region's level, members and duals."""
        outside, count = self._outside[region], len(self._rows)
        if len(self._outside) > 1:
            count = int(np.clip(1.5 * np.count_nonzero(outside == 0), SOLVED_ROWS, ONE_REGION_ROWS))
        near = members = np.argsort(outside, kind="stable")[:count]
        level, noise = self._level_of(near), self._noise[near]
        if not self._model.holds_rows:
            n_near = np.bincount(self._cluster_of[near], minlength=len(self._rows))
            members = np.flatnonzero(n_near[self._owners] >= 2)
        points = self._model.points[members].astype(np.float64)
        among = matern(distances_between(points, points), self._order)
        if self._model.holds_rows:
            among[np.diag_indices_from(among)] = 1 + noise
            duals = cho_solve(cho_factor(among), self._targets[near] - level)
            return level, members, duals
        among[np.diag_indices_from(among)] = 1 + _JITTER
        root = cholesky(among, lower=True)
        across = matern(distances_between(points, self._rows[near]), self._order)
        # (n_members, n_near): each row in the basis in which the points are independent.
        terms = solve_triangular(root, across, lower=True)
        roots = (noise + _MISSED_AS_NOISE * np.abs(1 - (terms * terms).sum(axis=0))) ** -0.5
        terms *= roots
        factor = cho_factor(terms @ terms.T + np.eye(len(points)))
        weights = cho_solve(factor, terms @ (roots * (self._targets[near] - level)))
        return level, members, solve_triangular(root, weights, lower=True, trans="T")

    def advance(self) -> bool:
        self._rounds += 1
        while len(self._solved) * ROUNDS < self._rounds * len(self._outside):
            self._solved.append(self._solve(len(self._solved)))
        return len(self._solved) < len(self._outside)

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        """A region that is not solved yet gives its mean."""
        model, done = self._model, len(self._solved)
        levels, members, duals = zip(*self._solved, strict=True)
        model = replace(
            model,
            levels=np.append(np.add(levels, self._offset), model.levels[done:]),
            members=(*(each.astype(np.int32) for each in members), *model.members[done:]),
            duals=(*duals, *model.duals[done:]),
        )
        return model.predict(self._fold_data.test_inputs), lambda: model
