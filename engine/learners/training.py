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

    def at(self, position: int) -> Checkpoint:
        """The checkpoint at `position`, or the last one kept before it, or else the first."""
        earlier = [known for known in self.kept if known <= position]
        return self.kept[max(earlier) if earlier else min(self.kept)]


def train_fold(
    config: LearnerConfig,
    feature_builder: FeatureBuilder,
    fold: Fold,
    labels: Array,
    number: int,
    *,
    out_of_time: Callable[[float, float], bool],
    report: Callable[[int, float], None],
    rounds: int | None = None,
    check: Callable[[], None] = lambda: None,
) -> FoldResult:
    """Learn until the held-out loss stalls or time is up, or for exactly `rounds` rounds.

    `out_of_time` is given the seconds that setting up took, and that stopping would still take.
    """
    started = clock.now()
    release_memory(len(labels))
    seed = (config.seed * 1009 + number) % (2**31 - 1)
    train = fold.train
    if config.max_rows is not None and len(train) > config.max_rows:
        train = np.sort(np.random.default_rng(seed).choice(train, config.max_rows, replace=False))
    transform, fold_data = feature_builder.fold_data(
        config.feature_set, config.settings, train, fold.test, seed, check
    )
    if fold_data.directions is not None and not config.obeys_directions:
        raise ValueError("this learner would not keep to a column's direction")
    learner = _LEARNERS[config.family](fold_data, config.settings)
    # Boosting has binned the rows by now, and has no more use for their floats.
    task = fold_data.task
    del fold_data
    release_memory(len(labels))
    setting_up = clock.now() - started
    truth, limit = labels[fold.test], rounds or config.max_rounds
    test_weight = weighting.take(feature_builder.sample_weight, fold.test)
    # More trees never make a forest worse, so it has no round to choose.
    keeps_last = config.family is Family.FOREST or not len(truth)
    keeps_best = len(truth) * task.n_outputs > OWN_CHOICE_CELLS
    losses: list[float] = []
    pending: dict[int, tuple[int, Array, Callable[[], Predictor]]] = {}
    done, due, checking, going = 0, learner.first_checkpoint, 0.0, True
    while going:
        before = clock.now()
        going = learner.advance()
        done += 1
        now = clock.now()
        # Packing the model up at the end takes a small share of the time spent growing it.
        winding_up = now - before + checking + 0.05 * (now - started)
        going = going and done < limit
        is_cut_short = going and out_of_time(setting_up, winding_up)
        going = going and not is_cut_short
        if done < due and going:
            continue
        predictions, model = learner.checkpoint()
        losses.append(task.loss(predictions, truth, test_weight) if len(truth) else 0.0)
        best = int(np.argmin(np.nan_to_num(losses, nan=np.inf)))
        pending[len(losses) - 1] = done, predictions, model
        if keeps_last or keeps_best:
            wanted = len(losses) - 1 if keeps_last else best
            pending = {wanted: pending[wanted]}
        if len(truth):
            report(done, task.in_units(losses[-1]))
        going = going and (rounds is not None or keeps_last or not _has_stalled(losses, len(truth)))
        due = max(done + 1, round(due * CHECKPOINT_GROWTH))
        checking = clock.now() - now
    kept = {
        position: Checkpoint(at, losses[position], predictions, FoldModel(transform, model()))
        for position, (at, predictions, model) in pending.items()
    }
    return FoldResult(losses, kept, done, clock.now() - started, is_cut_short)


def _has_stalled(losses: list[float], n_test: int) -> bool:
    # The more rows are held out, the less a rise in their loss can be chance.
    patience = PATIENCE if n_test < 1000 else PATIENCE - 1
    if len(losses) <= patience:
        return False
    before = min(losses[:-patience])
    return not min(losses[-patience:]) < before - 1e-4 - 2e-4 * before
