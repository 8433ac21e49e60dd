"""The forest-corrected network as an estimator."""

from collections.abc import Sequence

import numpy as np

from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.progress import Leaderboard, Monitor, Phase, Stopped
from engine.correction.disputes import Disputes, describe_disputes
from engine.correction.feature_split import FeatureSplit, split_features
from engine.correction.parts import PartMaker
from engine.correction.refereeing import FEWEST_DISPUTES, RefereeTrainer
from engine.evaluation.metrics import log_loss
from engine.learners.bagging import Member
from engine.learners.data import TrainingData
from engine.learners.method import Method, MethodResult
from engine.learners.scheduler import FoldScheduler, ReplayRecord

NAME = marked("Corrected network")


def refereeing_seconds(data: TrainingData) -> float:
    return 0.04 + min(0.25, len(data.truth) * 1e-5) + len(data.truth) * data.n_classes * 4e-7


def expected_seconds(data: TrainingData, cores: int) -> float:
    """The least time in which it makes a model worth comparing."""
    cells = min(len(data.labels), 3000) * min(len(data.features.levels), 300)
    oof_predictions = len(data.truth) * (len(data.features.levels) + 100) * 3e-8
    per_fold = 0.06 + cells * 2e-7
    return ((len(data.plan.folds) + 1) * per_fold + oof_predictions) / cores + refereeing_seconds(
        data
    )


class CorrectionClassifier(Method):
    """After fitting, `disputes_` says what the referee did, and `record_` can be given as `replay`.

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
        started, feature_split = (
            clock.now(),
            self.feature_split or split_features(data.features),
        )
        members = self._parts(data, monitor, deadline - refereeing_seconds(data), feature_split)
        self.record_ = tuple(map(ReplayRecord.of, members))
        self.disputes_: Disputes | None = None
        self.referee_trainer_ = trainer = RefereeTrainer(data, members, self.cores)
        trusts = np.eye(len(members)).tolist()
        singles = [trainer.pool(trust) for trust in trusts]
        attempts = list(singles)
        if len(members) == 2:
            monitor.report(Phase(tr("Training the referee")))
            pool = trainer.pool(feature_split.trust)
            referee = trainer.refereed_as_published if self.published else trainer.refereed
            self.corrected_ = referee(pool)
            if np.count_nonzero(trainer.disputed) >= FEWEST_DISPUTES:
                attempts.append(self.corrected_)
        chosen, oof_predictions = trainer.choose(attempts)
        if len(members) == 2:
            losses = [log_loss(single.oof_predictions, data.truth) for single in singles]
            better = int(np.argmin(losses)) if chosen == 2 else chosen
            self.disputes_ = describe_disputes(
                data,
                trainer,
                self.corrected_.oof_predictions,
                singles[better].oof_predictions,
                members[better].config.name,
                fell_back=chosen < 2,
            )
        alternatives = tuple(
            MethodResult(
                m.config.name, single.model, single.oof_predictions, features=self._read(data, m)
            )
            for m, single in zip(members, singles, strict=True)
        )
        leaderboard = (
            data.leaderboard_row(NAME, oof_predictions, clock.now() - started),
            *(
                data.leaderboard_row(alternative.name, alternative.oof_predictions, member.seconds)
                for alternative, member in zip(alternatives, members, strict=True)
            ),
        )
        features = alternatives[chosen].features if chosen < len(alternatives) else self._read(data)
        model = attempts[chosen].model
        return MethodResult(
            NAME, model, oof_predictions, leaderboard, features=features, alternatives=alternatives
        )

    def _parts(
        self, data: TrainingData, monitor: Monitor, until: float, feature_split: FeatureSplit
    ) -> list[Member]:
        started = clock.now()
        scheduler = FoldScheduler(data, monitor, until, self.cores, refits=not self.published)
        maker = PartMaker(data, scheduler, self.published, self.seed)
        if self.replay is not None:
            made = [maker.again(record) for record in self.replay]
        else:
            made = [maker.network(feature_split.network)]
            if network := made[0]:
                leaderboard_row = data.leaderboard_row(
                    network.config.name, network.oof_predictions, network.seconds
                )
                monitor.report(Leaderboard(clock.now() - started, leaderboard_row, ()))
            made.append(maker.forest(feature_split.forest))
        if not (members := [member for member in made if member]):
            raise scheduler.error or Stopped
        return members

    def _read(self, data: TrainingData, member: Member | None = None) -> Array:
        """The features that the delivered model, or one part of it, reads."""
        folds = range(len(data.plan.folds)) if self.published else [-1]
        own = member.config.features if member else ()
        return np.unique(np.concatenate([data.allowed_among(own, fold) for fold in folds]))
