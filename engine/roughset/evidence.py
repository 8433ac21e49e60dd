"""What a choice of columns is worth on held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import truth_probabilities

# Less is not worth a column however sure it is, and more is a real loss however unsure.
_ACCURACY_NOISE = (0.001, 0.01)
_TRIFLING_LOSS = 0.002


@dataclass(frozen=True, eq=False)
class Trial:
    """Per scored row: whether the proxy model was right, and its log loss."""

    correct: Array
    losses: Array

    @staticmethod
    def of(oof_predictions: Array, labels: Array) -> "Trial":
        losses = -np.log(truth_probabilities(oof_predictions, labels))
        return Trial(oof_predictions.argmax(axis=1) == labels, losses)

    @property
    def accuracy(self) -> float:
        return float(self.correct.mean())

    @property
    def margin(self) -> float:
        return _standard_error(self.correct)

    def take(self, rows: Array) -> "Trial":
        return Trial(self.correct[rows], self.losses[rows])


def _standard_error(values: Array) -> float:
    return float(values.std() / np.sqrt(len(values)))


def sizes_to_try(fewest: int, most: int) -> list[int]:
    """Every size while they are small, then steps that grow."""
    sizes = [max(1, fewest)]
    while sizes[-1] < most:
        growth = 1.25 if sizes[-1] < 30 else 1.7 if sizes[-1] < 200 else 5
        sizes.append(min(most, max(sizes[-1] + 1, int(sizes[-1] * growth))))
    return sizes


def smallest_within_noise(trials: Sequence[Trial]) -> int:
    """The first trial within one standard error of the best.

    Log loss must hold too: where one class is rare, accuracy cannot tell any columns apart.
    """
    accuracies = np.array([trial.accuracy for trial in trials])
    losses = np.array([trial.losses.mean() for trial in trials])
    accuracy_noise = np.clip(trials[int(accuracies.argmax())].margin, *_ACCURACY_NOISE)
    loss_noise = min(_standard_error(trials[int(losses.argmin())].losses), np.ptp(losses) / 10)
    shortfalls = np.maximum(
        (accuracies.max() - accuracies) / accuracy_noise,
        (losses - losses.min()) / max(loss_noise, _TRIFLING_LOSS),
    )
    return int(np.argmax(shortfalls <= max(1, shortfalls.min())))


def cross_fit_size(trials: Sequence[Trial], cross_fit: CrossFit) -> tuple[list[int], Trial]:
    """Each fold's cross-fitted choice among trials in order of size, and what those score."""
    choices = cross_fit.fit(
        lambda rows: smallest_within_noise([trial.take(rows) for trial in trials]),
        default=len(trials) - 1,
    )
    correct = cross_fit.select(choices, [trial.correct for trial in trials])
    return choices, Trial(correct, cross_fit.select(choices, [trial.losses for trial in trials]))


def costs_nothing(reduct: Trial, everything: Trial, handicap: float) -> bool:
    """Whether the reduct's log loss is surely no higher, once the proxy's `handicap` is allowed."""
    lost = reduct.losses - everything.losses
    allowed = 1e-4 - handicap * float(everything.losses.mean())
    return bool(lost.mean() + 2 * _standard_error(lost) <= allowed)
