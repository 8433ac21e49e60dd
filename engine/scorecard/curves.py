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

_VARIANCES = np.geomspace(0.05, 30, 16)
_SLOPE_WEIGHT = 3.0
# What one turn of the points must gain, and then what a zigzag must: in log-likelihood, plus
# shares of all that the column gains and of all that the card does.
_TURN_PRICE = 2.0, 0.02, 0.002
_ZIGZAG_PRICE = 10.0, 0.1, 0.03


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
            values[:-1, 0], lost = _monotone(values[:-1, 0], weights[:-1, 0], self.direction)
        return Curve(values, weights, float(evidence[best]) - lost)

    def is_shaped(self, curve: Curve) -> bool:
        """Whether the curve has turns to avoid. One with a direction has none already."""
        return not (self.bins.is_category or self.direction) and curve.values.shape[1] == 1

    def simplified(self, curve: Curve, card_gain: float) -> tuple[Array, float]:
        """The values without the gaps', in their simplest shape, and the evidence left to them."""
        if not self.is_shaped(curve):
            return curve.values[:-1], curve.evidence
        values, cost = _simplest_shape(curve.values[:-1, 0], curve.weights[:-1, 0], card_gain)
        return values[:, None], curve.evidence - cost

    def _sums(self, terms: Array) -> Array:
        return np.array([np.bincount(self.codes, each, len(self.counts)) for each in terms]).T


def _simplest_shape(values: Array, weights: Array, card_gain: float) -> tuple[Array, float]:
    """Monotone, unless a peak or a trough pays its price, or a zigzag its higher one."""
    gain = weights @ (values - np.average(values, weights=weights)) ** 2 / 2
    turn, zigzag = np.array([_TURN_PRICE, _ZIGZAG_PRICE]) @ [1, gain, card_gain]
    shapes = [_monotone(values, weights, direction) for direction in (1, -1)]
    for direction in (1, -1) if min(lost for _, lost in shapes) > turn else ():
        for peak in np.argsort(-direction * values, kind="stable")[:4]:
            if 0 < peak < len(values) - 1:
                before, first = _monotone(values[:peak], weights[:peak], direction)
                after, second = _monotone(values[peak:], weights[peak:], -direction)
                shapes.append((np.append(before, after), first + second + turn))
    return min([*shapes, (values, turn + zigzag)], key=lambda shape: shape[1])


def _monotone(values: Array, weights: Array, direction: int) -> tuple[Array, float]:
    """The nearest values that only rise (1) or only fall (-1), and the log-likelihood lost."""
    fitted = isotonic_regression(values, weights=weights, increasing=direction > 0).x
    return fitted, float(weights @ (values - fitted) ** 2 / 2)
