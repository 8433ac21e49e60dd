"""The forest-corrected network as an estimator."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Leaderboard, Monitor, Phase, Stopped
from engine.correction import parts
from engine.correction.disputes import Disputes, describe_disputes
from engine.correction.feature_split import FeatureSplit, split_features
from engine.correction.pair import Corrected, Pair
from engine.correction.published import correct_as_published, delivered_bag, without_referee_rows
from engine.correction.refereeing import Attempt, RefereeTrainer
from engine.correction.scoring import NAME
from engine.learners import costs, workload
from engine.learners.bagging import Member
from engine.learners.data import TrainingData
from engine.learners.method import Method, MethodResult
from engine.learners.scheduler import FoldScheduler, ReplayRecord
from engine.learners.training import Family


def refereeing_seconds(data: TrainingData) -> float:
    return costs.refereeing(len(data.truth), data.n_classes)


def expected_seconds(data: TrainingData, cores: int) -> float:
    """The least time in which it makes a model worth comparing."""
    n_folds, width = len(data.plan.folds) + 1, len(data.features.levels)
    training = costs.least_correction(n_folds, len(data.labels), len(data.truth), width)
    return training / cores + refereeing_seconds(data)


def unlimited_seconds(
    data: TrainingData, feature_split: FeatureSplit, published: bool, cores: int
) -> float:
    """What it takes with no time limit."""
    seen = without_referee_rows(data, 0) if published else data
    configs = parts.part_configs(seen, feature_split, published)
    training = sum(parts.core_seconds(seen, config, published) for config in configs)
    return training / min(cores, len(data.plan.folds)) + refereeing_seconds(data)


class CorrectionClassifier(Method):
    """After fitting, `disputes_` says what the referee did, and `record_` can be given as `replay`.

    `members_` are the network and the forest. If only one of them was finished, it is delivered
    under its own name.

    `feature_split` are the features of the network and of the forest; by default they go by kind.
    """

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        published: bool = False,
        feature_split: FeatureSplit | None = None,
        replay: Sequence[ReplayRecord] | None = None,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.published = published
        self.feature_split = feature_split
        self.replay = replay

    def learn(self, data: TrainingData, monitor: Monitor, deadline: float) -> MethodResult:
        started = clock.now()
        split = self.feature_split or split_features(data.features)
        seen = without_referee_rows(data, self.seed) if self.published else data
        trained = self._train(seen, monitor, deadline - refereeing_seconds(data), split)
        self.record_ = tuple(map(ReplayRecord.of, trained))
        forests = [member for member in trained if member.config.family is Family.FOREST]
        members = [member for member in trained if member not in forests]
        if forests:
            members.append(parts.choose_forest(data, forests))
        self.members_ = members
        self.disputes_: Disputes | None = None
        cut_short = workload.shortfalls(members, 2) if self.published else ()
        if len(members) == 2:
            monitor.report(Phase(tr("Training the referee")))
        if self.published:
            singles = [_uncalibrated(data, member) for member in members]
        else:
            trainer = RefereeTrainer(data, members, self.cores)
            singles = [trainer.pool(trust) for trust in np.eye(len(members)).tolist()]
        alternatives = tuple(
            MethodResult(
                m.config.name, single.model, single.oof_predictions, features=self._read(data, m)
            )
            for m, single in zip(members, singles, strict=True)
        )
        rows = tuple(
            data.leaderboard_row(alternative.name, alternative.oof_predictions, member.seconds)
            for alternative, member in zip(alternatives, members, strict=True)
        )
        if len(members) == 1:
            return replace(alternatives[0], members=rows, cut_short=cut_short)

        if self.published:
            corrected, of_folds = correct_as_published(data, seen.plan.folds, members, self.cores)
            priors = of_folds[data.plan.fold_of_scored]
        else:
            corrected, priors = trainer.refereed(trainer.pool(split.trust)), trainer.row_priors
        oof_predictions = corrected.oof_predictions
        better = alternatives[int(np.argmin([row.loss for row in rows]))]
        member_predictions = np.stack([member.oof_predictions for member in members])
        self.disputes_ = describe_disputes(
            data, member_predictions, priors, oof_predictions, better
        )
        return MethodResult(
            NAME,
            corrected.model,
            oof_predictions,
            (data.leaderboard_row(NAME, oof_predictions, clock.now() - started), *rows),
            features=self._read(data),
            alternatives=alternatives,
            cut_short=cut_short,
        )

    def _train(
        self, data: TrainingData, monitor: Monitor, until: float, split: FeatureSplit
    ) -> list[Member]:
        started = clock.now()
        scheduler = FoldScheduler(data, monitor, until, self.cores, refits=not self.published)
        maker = parts.PartMaker(data, scheduler, self.published, self.seed)
        if self.replay is not None:
            made = [maker.again(record) for record in self.replay]
        else:
            network_config, forest_config = parts.part_configs(data, split, self.published)
            network = maker.make(network_config, 0.7 if self.published else 0.4)
            if network:
                leaderboard_row = data.leaderboard_row(
                    network.config.name, network.oof_predictions, network.seconds
                )
                monitor.report(Leaderboard(clock.now() - started, leaderboard_row, ()))
            made = [network, *maker.forests(forest_config)]
        if not (members := [member for member in made if member]):
            raise scheduler.error or Stopped
        return members

    def _read(self, data: TrainingData, member: Member | None = None) -> Array:
        """The features that the delivered model, or one part of it, reads."""
        folds = range(len(data.plan.folds)) if self.published else [-1]
        own = member.config.features if member else ()
        return np.unique(np.concatenate([data.allowed_among(own, fold) for fold in folds]))


def _uncalibrated(data: TrainingData, member: Member) -> Attempt:
    prior = data.task.baseline(data.labels[data.delivered_rows]).astype(np.float32)
    pair = Pair((delivered_bag(data, member),), prior, np.ones(2))
    return Attempt(Corrected((pair,)), member.oof_predictions)
