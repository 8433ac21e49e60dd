"""Training one learner on one fold: checkpoints, early stopping and the clock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto

import numpy as np

from engine.base import clock, weighting
from engine.base.arrays import Array
from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.evaluation.folds import Fold
from engine.learners.base import KEEPS_ROWS, FoldData, Learner, Predictor, Settings
from engine.learners.batch_network import BatchNetworkLearner
from engine.learners.boosting import BoostingLearner
from engine.learners.features.builder import FeatureBuilder, FeatureSet
from engine.learners.forest import ForestLearner
from engine.learners.gaussian_process import GaussianProcessLearner
from engine.learners.linear import LeastSquaresLearner, LogisticLearner, RidgeLearner
from engine.learners.network import NetworkLearner
from engine.learners.predictors.bag import FoldModel
from engine.parallel.memory import release_memory

CHECKPOINT_GROWTH = 1.3
PATIENCE = 3
# A fold this large cannot flatter itself by choosing its own best round (see docs/methods.md).
OWN_CHOICE_CELLS = 100_000


class Family(StrEnum):
    BOOSTING = auto()
    NETWORK = auto()
    BATCH_NETWORK = auto()
    FOREST = auto()
    LOGISTIC = auto()
    RIDGE = auto()
    LEAST_SQUARES = auto()
    GAUSSIAN_PROCESS = auto()


_LEARNERS: dict[Family, Callable[[FoldData, Settings], Learner]] = {
    Family.BOOSTING: BoostingLearner,
    Family.NETWORK: NetworkLearner,
    Family.BATCH_NETWORK: BatchNetworkLearner,
    Family.FOREST: ForestLearner,
    Family.LOGISTIC: LogisticLearner,
    Family.RIDGE: RidgeLearner,
    Family.LEAST_SQUARES: LeastSquaresLearner,
    Family.GAUSSIAN_PROCESS: GaussianProcessLearner,
}


_MONOTONE_FAMILIES = {
    Family.BOOSTING, Family.NETWORK, Family.FOREST, Family.LOGISTIC, Family.LEAST_SQUARES,
}  # fmt: skip


@stored("recipe", feature_set="style")
@dataclass(frozen=True)
class LearnerConfig:
    """Everything that decides what a model learns, except how long the clock lets it run."""

    name: ModelName
    family: Family
    feature_set: FeatureSet
    settings: Settings = field(hash=False)
    max_rounds: int
    # A cap on the training rows, for when all of them would take too long.
    max_rows: int | None = None
    seed: int = 0
    # The only features that it looks at; none stands for all.
    features: tuple[int, ...] = ()

    @property
    def keeps_rows(self) -> bool:
        return bool(self.settings.get(KEEPS_ROWS))

    @property
    def obeys_directions(self) -> bool:
        """Whether its models are monotone as `FoldData.directions` says."""
        return (
            self.family in _MONOTONE_FAMILIES
            and self.feature_set not in (FeatureSet.WAVES, FeatureSet.COMPONENTS)
            # A SiLU dips before it rises.
            and not self.settings.get("smooth")
            and not self.settings.get("members")
        )


@dataclass(frozen=True, eq=False)
class Checkpoint:
    rounds: int
    loss: float
    predictions: Array
    model: FoldModel


@dataclass(frozen=True, eq=False)
class FoldResult:
    """`losses` has every checkpoint; `kept` has those that may still be chosen, by position."""

    losses: list[float]
    kept: dict[int, Checkpoint]
    rounds: int
    seconds: float
    # Whether the clock or Stop ended it while it had more to learn.
    is_cut_short: bool = False

    @property
    def least_loss(self) -> float:
        return min(self.losses)

    def at(self, position: int) -> Checkpoint:
        """The checkpoint at `position`, or the last one kept before it, or else the first."""
        earlier = [known for known in self.kept if known <= position]
        return self.kept[max(earlier) if earlier else min(self.kept)]


OutOfTime = Callable[[float, float], bool]
Report = Callable[[int, float], None]
# A checkpoint's rounds, its predictions, and how to get its model.
_Pending = tuple[int, Array, Callable[[], Predictor]]


class FoldTraining:
    """One learner on one fold. Trained in several goes, it ends as it would have in one."""

    def __init__(
        self,
        config: LearnerConfig,
        feature_builder: FeatureBuilder,
        fold: Fold,
        labels: Array,
        number: int,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        started = clock.now()
        release_memory(len(labels))
        seed = (config.seed * 1009 + number) % (2**31 - 1)
        train = fold.train
        if config.max_rows is not None and len(train) > config.max_rows:
            random = np.random.default_rng(seed)
            train = np.sort(random.choice(train, config.max_rows, replace=False))
        self._transform, fold_data = feature_builder.fold_data(
            config.feature_set, config.settings, train, fold.test, seed, check
        )
        if fold_data.directions is not None and not config.obeys_directions:
            raise ValueError("this learner would not keep to a column's direction")
        self._learner = _LEARNERS[config.family](fold_data, config.settings)
        # Boosting has binned the rows by now, and has no more use for their floats.
        self._task = fold_data.task
        del fold_data
        release_memory(len(labels))
        self._truth, self._max_rounds = labels[fold.test], config.max_rounds
        self._test_weight = weighting.take(feature_builder.sample_weight, fold.test)
        # More trees never make a forest worse, so it has no round to choose.
        self._keeps_last = config.family is Family.FOREST or not len(fold.test)
        self._losses: list[float] = []
        self._pending: dict[int, _Pending] = {}
        self._done, self._due, self._checking = 0, self._learner.first_checkpoint, 0.0
        self._seconds = clock.now() - started

    def run(self, out_of_time: OutOfTime, report: Report, rounds: int | None = None) -> FoldResult:
        """Learn until the held-out loss stalls or time is up, or to exactly `rounds` rounds.

        `out_of_time` is given the seconds that setting up took, and that stopping would still take.
        """
        setting_up, started = 0.0 if self._done else self._seconds, clock.now() - self._seconds
        may_stall, going = rounds is None and not self._keeps_last, True
        while going:
            before = clock.now()
            going = self._learner.advance()
            self._done += 1
            now = clock.now()
            # Packing the model up at the end takes a small share of the time spent growing it.
            winding_up = now - before + self._checking + 0.05 * (now - started)
            going = going and self._done < (rounds or self._max_rounds)
            is_cut_short = going and out_of_time(setting_up, winding_up)
            going = going and not is_cut_short
            if self._done < self._due and going:
                continue
            losses, pending = self._with_checkpoint(report)
            # One that is off the schedule would not be there in a longer run.
            if self._done >= self._due:
                self._losses, self._pending = losses, pending
                self._due = max(self._done + 1, round(self._due * CHECKPOINT_GROWTH))
            going = going and not (may_stall and _has_stalled(losses, len(self._truth)))
            self._checking = clock.now() - now
        kept = {
            place: Checkpoint(at, losses[place], predictions, FoldModel(self._transform, model()))
            for place, (at, predictions, model) in pending.items()
        }
        self._seconds = clock.now() - started
        return FoldResult(losses, kept, self._done, self._seconds, is_cut_short)

    def _with_checkpoint(self, report: Report) -> tuple[list[float], dict[int, _Pending]]:
        """The losses so far, and the checkpoints that may still be chosen."""
        truth, (predictions, model) = self._truth, self._learner.checkpoint()
        loss = self._task.loss(predictions, truth, self._test_weight) if len(truth) else 0.0
        losses, last = [*self._losses, loss], len(self._losses)
        pending = self._pending | {last: (self._done, predictions, model)}
        if len(truth):
            report(self._done, self._task.in_units(loss))
        if self._keeps_last:
            return losses, {last: pending[last]}
        if len(truth) * self._task.n_outputs > OWN_CHOICE_CELLS:
            best = int(np.argmin(np.nan_to_num(losses, nan=np.inf)))
            return losses, {best: pending[best]}
        return losses, pending


def train_fold(
    config: LearnerConfig,
    feature_builder: FeatureBuilder,
    fold: Fold,
    labels: Array,
    number: int,
    *,
    out_of_time: OutOfTime,
    report: Report,
    rounds: int | None = None,
    check: Callable[[], None] = lambda: None,
) -> FoldResult:
    training = FoldTraining(config, feature_builder, fold, labels, number, check)
    return training.run(out_of_time, report, rounds)


def _has_stalled(losses: list[float], n_test: int) -> bool:
    # The more rows are held out, the less a rise in their loss can be chance.
    patience = PATIENCE if n_test < 1000 else PATIENCE - 1
    if len(losses) <= patience:
        return False
    before = min(losses[:-patience])
    return not min(losses[-patience:]) < before - 1e-4 - 2e-4 * before
