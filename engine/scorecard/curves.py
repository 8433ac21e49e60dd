"""A smooth curve over one column's fine bins, and the evidence that the column matters.

The curve has a Gaussian prior: a slope plus a random walk along intervals, and independent values
for categories. Its size is the one with the greatest marginal likelihood, under Newton's
approximation of the loss (Rasmussen and Williams 2006, sections 3.4 and 5.4).
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import isotonic_regression

from engine.base.arrays import Array
from engine.scorecard.card import Bins

_VARIANCES = np.geomspace(1e-3, 30, 20)
_SLOPE_WEIGHT = 3.0


@dataclass(frozen=True, eq=False)
class Curve:
    # (n_bins, n_scores) each: raw scores, and the loss's curvature summed over each bin.
    values: Array
    weights: Array
    # The logarithm of the Bayes factor against a flat curve.
    evidence: float


class FineColumn:
    def __init__(self, bins: Bins, values: Array, direction: int) -> None:
        self.bins, self.direction = bins, direction
        self.codes = bins.assign(values)
        self.counts = np.bincount(self.codes, minlength=bins.n_bins)
        self._kernel = np.eye(bins.n_bins) / 4
        if not bins.is_category:
            sizes = self.counts[:-1] / max(1, self.counts[:-1].sum()) + 1 / bins.gap_bin
            places = (sizes.cumsum() - sizes / 2) / 2 - 0.5
            walk = (0.5 - abs(places[:, None] - places)) / 2
            self._kernel[:-1, :-1] = walk + _SLOPE_WEIGHT * np.outer(places, places)

    def fit(self, gradient: Array, curvature: Array, current: Array | float = 0.0) -> Curve:
        """The derivatives are (n_scores, n_rows), taken with the `current` values in the model."""
        weights = self._sums(curvature) + 1e-9
        pulls = self._sums(gradient) + weights * current
        level = pulls.sum(axis=0) / weights.sum(axis=0)
        centring = np.eye(len(weights)) - weights.sum(axis=1) / weights.sum()
        kernel, roots = centring @ self._kernel @ centring.T, np.sqrt(weights).T
        spectrum, basis = np.linalg.eigh(roots[:, :, None] * kernel * roots[:, None])
        signal = np.einsum("kb,kbe->ke", (pulls - weights * level).T / roots, basis)
        ratios = _VARIANCES[:, None, None] * spectrum.clip(0)
        evidence = (signal**2 * ratios / (1 + ratios) - np.log1p(ratios)).sum(axis=(1, 2)) / 2
        best = int(evidence.argmax())
        shrunk = np.einsum("kbe,ke->kb", basis, _VARIANCES[best] * signal / (1 + ratios[best]))
        values, lost = kernel @ (roots * shrunk).T + level, 0.0
        if self.direction:
            values[:-1, 0], lost = monotone(values[:-1, 0], weights[:-1, 0], self.direction)
        return Curve(values, weights, float(evidence[best]) - lost)

    def _sums(self, terms: Array) -> Array:
        return np.array([np.bincount(self.codes, each, len(self.counts)) for each in terms]).T


def monotone(values: Array, weights: Array, direction: int) -> tuple[Array, float]:
    """The nearest values that only rise (1) or only fall (-1), and the log-likelihood lost."""
    fitted = isotonic_regression(values, weights=weights, increasing=direction > 0).x
    return fitted, float(weights @ (values - fitted) ** 2 / 2)
