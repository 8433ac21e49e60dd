"""The task of predicting a number."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, even_cuts
from engine.evaluation.links import AffineLink, Link, LogLink
from engine.evaluation.tasks import Task

_STRATA = 10
_SKEWED = 0.4
# An extreme value that this share of the rows have is a floor or a cap.
_PILED_SHARE = 0.01
# In raw scores: the error below which the absolute loss is rounded off, to have a gradient.
_HUBER_WIDTH = 0.03


@dataclass(frozen=True)
class Regression(Task):
    """`y` and predictions are float64 in the user's units, and raw scores are of about unit size.

    A learner lowers the squared error or, under a log link, Poisson's deviance. That suits any
    amount which cannot be negative, and both are least where the total is right.
    `is_absolute` aims at the median instead, under either link.
    """

    mean: float
    deviation: float
    # No prediction goes past these.
    low: float | None = None
    high: float | None = None
    is_absolute: bool = False
    has_log_link: bool = False

    @staticmethod
    def of(y: Array, is_absolute: bool = False) -> "Regression":
        def bound(values: Array) -> float | None:
            least = float(values.min())
            if np.count_nonzero(values == least) > max(2, _PILED_SHARE * len(values)):
                return least
            return 0.0 if least >= 0 else None

        low, high = bound(y), bound(-y)
        high = None if high is None else 0.0 - high
        return Regression(float(y.mean()), float(y.std()) or 1.0, low, high, is_absolute)

    @property
    def n_outputs(self) -> int:
        return 1

    @property
    def n_free_outputs(self) -> int:
        return 1

    @property
    def link(self) -> Link:
        if self.has_log_link:
            return LogLink(self.mean, self.low, self.high)
        return AffineLink(self.mean, self.deviation, self.low, self.high)

    def on_log_scale(self) -> "Regression":
        return replace(self, has_log_link=True)

    @property
    def is_poisson(self) -> bool:
        return self.has_log_link and not self.is_absolute

    @property
    def lightgbm_objective(self) -> Mapping[str, str | float]:
        if not self.is_poisson:
            return {"objective": "l1" if self.is_absolute else "l2"}
        # The same loss as its "poisson", which halves every step.
        return {"objective": "tweedie", "tweedie_variance_power": 1}

    def lightgbm_labels(self, y: Array) -> Array:
        return y / self.mean if self.is_poisson else self.link.apply(y)

    def from_lightgbm(self, outputs: Array) -> Array:
        return self.link.inverse(np.log(outputs) if self.is_poisson else outputs)

    def strata(self, y: Array) -> Array:
        return even_cuts(y, _STRATA).searchsorted(y, "right")

    def encode(self, y: Array) -> Array:
        return self.link.apply(y[:, None])

    def baseline(self, y: Array, sample_weight: Array | None = None) -> Array:
        centre = weighting.median if self.is_absolute else weighting.mean
        return np.array([centre(y, sample_weight)])

    def loss(self, predictions: Array, y: Array, sample_weight: Array | None = None) -> float:
        """RMSE or MAE, in deviations of the target."""
        errors = self.margins(predictions, y).astype(np.float64)
        mean = weighting.mean(np.abs(errors) if self.is_absolute else errors**2, sample_weight)
        return mean if self.is_absolute else float(np.sqrt(mean))

    def in_units(self, loss: float) -> float:
        return loss * self.deviation

    def margins(self, predictions: Array, y: Array) -> Array:
        errors: Array = ((predictions[:, 0] - y) / self.deviation).astype(np.float32)
        return errors

    def summed_losses(
        self, margins: Array, n_added: int = 1, sample_weight: Array | None = None
    ) -> Array:
        """The negative log-likelihood with the errors' scale fitted, so that it is in nats."""
        n_rows = margins.shape[1]
        (np.abs if self.is_absolute else np.square)(margins, out=margins)
        means = weighting.times(margins, sample_weight).mean(axis=1, dtype=np.float64)
        sizes = means if self.is_absolute else np.sqrt(means)
        losses: Array = n_rows * np.log(sizes / n_added + 1e-12)
        return losses

    def loss_and_predictions(
        self, raw: Array, y: Array, sample_weight: Array | None = None
    ) -> tuple[float, Array]:
        errors = raw[0] - self.link.apply(y)
        return float(errors @ weighting.times(errors, sample_weight)) / 2, raw

    def gradient(self, raw: Array, y: Array, sample_weight: Array | None = None) -> Array:
        return self.loss_and_gradient(raw, y, sample_weight)[1]

    def loss_and_gradient(
        self, raw: Array, y: Array, sample_weight: Array | None = None
    ) -> tuple[float, Array]:
        if self.is_poisson:
            raw, ratios = raw.clip(-12, 12), (y / self.mean).astype(np.float32)
            expected = np.exp(raw)
            loss = weighting.total((expected - ratios * raw)[0], sample_weight)
            return loss, weighting.times(expected - ratios, sample_weight)
        errors = raw - self.link.apply(y)
        if not self.is_absolute:
            gradient = weighting.times(errors, sample_weight)
            return float(np.vdot(errors, gradient)) / 2, gradient
        sizes = np.sqrt(errors * errors + _HUBER_WIDTH**2)
        return weighting.total(sizes[0], sample_weight), weighting.times(
            errors / sizes, sample_weight
        )

    def hessian(
        self, terms: Array, predictions: Array, means: Array, sample_weight: Array | None = None
    ) -> Array:
        hessian: Array = weighting.times(terms[:, 0], sample_weight) @ terms[:, 0].T
        return hessian

    def null_variance(self, centred: Array, y: Array) -> float:
        return float(np.vdot(centred, centred) * self.encode(y).var(dtype=np.float64))


def is_skewed_amount(y: Array) -> bool:
    """Never negative and with a long upper tail, as prices, counts and claims are."""
    scores = (y - y.mean()) / (y.std() or 1)
    return bool(y.min() >= 0 and (scores * scores * scores).mean() > _SKEWED)
