"""What depends on the kind of target: its baseline, link, loss, gradient and strata.

Modelled on scikit-learn's `BaseLoss`. `y` is (n_rows,), and predictions are (n_rows, n_outputs).
Raw scores are a model's outputs before the inverse link. The methods for a learner's inner loop
take them transposed, (n_outputs, n_rows), since NumPy is slow to reduce along a short last axis.
With a `sample_weight` (see `engine.base.weighting`), each row's loss counts by its weight.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.evaluation import metrics
from engine.evaluation.links import SOFTMAX, Link

# Processors are slow on the denormal numbers that lower scores would lead to.
_LOWEST_RAW_SCORE = -30


class Task(ABC):
    @property
    @abstractmethod
    def n_outputs(self) -> int:
        """The columns of a prediction."""

    @property
    @abstractmethod
    def n_free_outputs(self) -> int:
        """How many raw scores, the last ones, a model must fit. Any before them stay at zero."""

    @property
    @abstractmethod
    def link(self) -> Link: ...

    def on_log_scale(self) -> "Task":
        """The variant for a learner whose effects multiply, if there is one."""
        return self

    @property
    @abstractmethod
    def lightgbm_objective(self) -> Mapping[str, str | float]: ...

    def lightgbm_labels(self, y: Array) -> Array:
        return y

    @abstractmethod
    def from_lightgbm(self, outputs: Array) -> Array:
        """The predictions for LightGBM's own, which are (n_rows, n_free_outputs)."""

    @abstractmethod
    def strata(self, y: Array) -> Array:
        """(n_rows,): small whole numbers, of which every fold should get an even share."""

    @abstractmethod
    def encode(self, y: Array) -> Array:
        """(n_rows, n_outputs), float32: the target as numbers of about unit size."""

    @abstractmethod
    def baseline(self, y: Array, sample_weight: Array | None = None) -> Array:
        """(n_outputs,): the prediction of a model that has no columns."""

    @abstractmethod
    def loss(self, predictions: Array, y: Array, sample_weight: Array | None = None) -> float:
        """Of a typical row, on a scale on which guessing loses about 1."""

    def in_units(self, loss: float) -> float:
        """A `loss` as the user knows it."""
        return loss

    @abstractmethod
    def margins(self, predictions: Array, y: Array) -> Array:
        """(n_rows,): the one number that a row's loss depends on. It is linear in the prediction,
        so that models can be mixed by mixing their margins."""

    @abstractmethod
    def summed_losses(
        self, margins: Array, n_added: int = 1, sample_weight: Array | None = None
    ) -> Array:
        """(n_models,), from margins of shape (n_models, n_rows), which are overwritten.

        Margins that are the sum of `n_added` models' give the loss of those models' mean.
        """

    @abstractmethod
    def loss_and_predictions(
        self, raw: Array, y: Array, sample_weight: Array | None = None
    ) -> tuple[float, Array]:
        """The summed loss, and predictions on the scale of `encode`: (n_outputs, n_rows)."""

    @abstractmethod
    def gradient(self, raw: Array, y: Array, sample_weight: Array | None = None) -> Array:
        """Of the summed loss by the raw scores. Both are (n_outputs, n_rows)."""

    @abstractmethod
    def loss_and_gradient(
        self, raw: Array, y: Array, sample_weight: Array | None = None
    ) -> tuple[float, Array]:
        """The summed loss, and its `gradient`."""

    @abstractmethod
    def hessian(
        self, terms: Array, predictions: Array, means: Array, sample_weight: Array | None = None
    ) -> Array:
        """(n_terms, n_terms): of the summed loss by the factors in raw = Σ factor × term.

        `terms` is (n_terms, n_outputs, n_rows) and `predictions` (n_outputs, n_rows). `means`,
        (n_terms, n_rows), is their product summed over the outputs.
        """

    @abstractmethod
    def null_variance(self, centred: Array, y: Array) -> float:
        """The variance of Σ centred × encode(y) if `y` were shuffled."""


@dataclass(frozen=True)
class Classification(Task):
    """`y` holds class numbers and predictions are probabilities, under log loss and softmax."""

    n_classes: int

    @property
    def n_outputs(self) -> int:
        return self.n_classes

    @property
    def n_free_outputs(self) -> int:
        return 1 if self.n_classes == 2 else self.n_classes

    @property
    def link(self) -> Link:
        return SOFTMAX

    @property
    def lightgbm_objective(self) -> Mapping[str, str | float]:
        return {"objective": "binary" if self.n_classes == 2 else "multiclass"}

    def from_lightgbm(self, outputs: Array) -> Array:
        # Of two classes, LightGBM gives only the second's probability.
        columns = np.hstack([1 - outputs, outputs]) if self.n_classes == 2 else outputs
        return columns.astype(np.float32)

    def strata(self, y: Array) -> Array:
        return y

    def encode(self, y: Array) -> Array:
        one_hot: Array = np.eye(self.n_classes, dtype=np.float32)[y]
        return one_hot

    def baseline(self, y: Array, sample_weight: Array | None = None) -> Array:
        """Smoothed, so that a class which these rows lack is rare but not impossible."""
        half_row = 0.5 if sample_weight is None else 0.5 * sample_weight.min()
        counts = np.bincount(y, sample_weight, self.n_classes) + half_row
        shares: Array = counts / counts.sum()
        return shares

    def loss(self, predictions: Array, y: Array, sample_weight: Array | None = None) -> float:
        return metrics.log_loss(predictions, y, sample_weight)

    def margins(self, predictions: Array, y: Array) -> Array:
        return metrics.truth_probabilities(predictions, y)

    def summed_losses(
        self, margins: Array, n_added: int = 1, sample_weight: Array | None = None
    ) -> Array:
        logs = weighting.times(np.log(margins, out=margins), sample_weight).sum(axis=1)
        losses: Array = margins.shape[1] * np.log(n_added) - logs
        return losses

    def loss_and_predictions(
        self, raw: Array, y: Array, sample_weight: Array | None = None
    ) -> tuple[float, Array]:
        probabilities, highest, totals = _softmax_by_column(raw)
        losses = np.log(totals) - (raw[y, np.arange(len(y))] - highest)
        return weighting.total(losses, sample_weight), probabilities

    def gradient(self, raw: Array, y: Array, sample_weight: Array | None = None) -> Array:
        return weighting.times(_minus_one_hot(_softmax_by_column(raw)[0], y), sample_weight)

    def loss_and_gradient(
        self, raw: Array, y: Array, sample_weight: Array | None = None
    ) -> tuple[float, Array]:
        loss, probabilities = self.loss_and_predictions(raw, y, sample_weight)
        return loss, weighting.times(_minus_one_hot(probabilities, y), sample_weight)

    def hessian(
        self, terms: Array, predictions: Array, means: Array, sample_weight: Array | None = None
    ) -> Array:
        roots = np.sqrt(weighting.times(predictions, sample_weight))
        centred = ((terms - means[:, None]) * roots).reshape(len(terms), -1)
        hessian: Array = centred @ centred.T
        return hessian

    def null_variance(self, centred: Array, y: Array) -> float:
        shares = np.bincount(y, minlength=self.n_classes) / len(y)
        return float((centred**2 @ shares - (centred @ shares) ** 2).sum())


def _softmax_by_column(raw: Array) -> tuple[Array, Array, Array]:
    """The probabilities, each column's highest score, and the softmax's denominators."""
    highest = raw.max(axis=0)
    probabilities = raw - highest
    np.maximum(probabilities, _LOWEST_RAW_SCORE, out=probabilities)
    totals = np.exp(probabilities, out=probabilities).sum(axis=0)
    probabilities /= totals
    return probabilities, highest, totals


def _minus_one_hot(probabilities: Array, y: Array) -> Array:
    probabilities[y, np.arange(len(y))] -= 1
    return probabilities
