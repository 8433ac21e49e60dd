"""Scoring with a Gaussian process that was solved region by region."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.evaluation.links import Link

# Added to a squared distance, whose root would otherwise magnify rounding errors near zero.
SOFTENING = 1e-8
_CHUNK_ROWS = 256


def distances_between(first: Array, second: Array) -> Array:
    """(len(first), len(second)), from float64 points."""
    squares = first @ (-2 * second.T)
    squares += np.einsum("ij,ij->i", first, first)[:, None]
    squares += np.einsum("ij,ij->i", second, second)
    np.abs(squares, out=squares)
    squares += SOFTENING
    return np.asarray(np.sqrt(squares, out=squares))


def matern(distances: Array, order: int) -> Array:
    """The kernel with ν = `order` + 1/2."""
    kernel: Array = np.exp(-distances)
    if order:
        kernel *= 1 + (distances if order == 1 else distances + distances * distances / 3)
    return kernel


@stored("gaussian_process")
@dataclass(frozen=True, eq=False)
class GaussianProcess:
    """A row is in the region of its nearest centre. Its raw score is that region's level, plus
    the kernel's value at each of the region's points times that point's dual coefficient."""

    # (n_inputs,), by which the inputs are multiplied to lie among the points.
    scales: Array
    # (n_regions, n_inputs) and (n_regions,).
    centres: Array
    levels: Array
    # (n_points, n_inputs): invented points or, if `holds_rows`, the training rows.
    points: Array
    # For each region, positions in `points` and as many coefficients.
    members: tuple[Array, ...]
    duals: tuple[Array, ...]
    order: int
    link: Link
    holds_rows: bool

    def predict(self, inputs: Array) -> Array:
        places = inputs * self.scales
        nearness = places @ self.centres.T - (self.centres**2).sum(axis=1) / 2
        regions = nearness.argmax(axis=1)
        raw = self.levels[regions]
        for region in np.unique(regions).tolist():
            rows = np.flatnonzero(regions == region)
            points = self.points[self.members[region]].astype(np.float64)
            for start in range(0, len(rows), _CHUNK_ROWS):
                some = rows[start : start + _CHUNK_ROWS]
                kernel = matern(distances_between(places[some], points), self.order)
                raw[some] += kernel @ self.duals[region]
        return self.link.inverse(raw.astype(np.float32)[:, None])

    def check(self, width: int, n_outputs: int) -> None:
        n_regions = self.levels.size
        numbers = self.scales, self.centres, self.levels, self.points, *self.duals
        if not (
            (n_outputs, self.scales.shape, self.points.shape[1:]) == (1, (width,), (width,))
            and (self.centres.shape, self.levels.ndim) == ((n_regions, width), 1)
            and all(each.dtype.kind == "f" and np.isfinite(each).all() for each in numbers)
            and self.order in (0, 1)
            and len(self.members) == len(self.duals) == n_regions > 0
            and all(
                own.shape == duals.shape == (own.size,)
                and own.dtype.kind == "i"
                and ((own >= 0) & (own < len(self.points))).all()
                for own, duals in zip(self.members, self.duals, strict=True)
            )
        ):
            raise ValueError("a Gaussian process's parts do not fit together")
