"""The forest-corrected network as an estimator."""

import time
from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.progress import Leaderboard, Monitor, Phase, Stopped
from engine.correction.disputes import Disputes, describe_disputes
from engine.correction.feature_split import Sides, split_features
from engine.correction.parts import PartMaker
from engine.correction.refereeing import FEWEST_DISPUTES, Attempt, Hearing
from engine.evaluation.chance import shows_signal
from engine.evaluation.metrics import truth_probabilities
from engine.learners.bagging import Member
from engine.learners.method import Course, Method, Outcome
from engine.learners.scheduler import Entry, Workshop

NAME = marked("Corrected network")


def refereeing_seconds(course: Course) -> float:
    return 0.04 + min(0.25, len(course.truth) * 1e-5) + len(course.truth) * course.classes * 4e-7


def expected_seconds(course: Course, cores: int) -> float:
    """The least time in which it makes a model worth comparing."""
    cells = min(len(course.labels), 3000) * min(len(course.features.levels), 300)
    held_out = len(course.truth) * (len(course.features.levels) + 100) * 3e-8
    per_fold = 0.06 + cells * 2e-7
    return ((len(course.plan.folds) + 1) * per_fold + held_out) / cores + refereeing_seconds(course)


class CorrectionClassifier(Method):
    """After fitting, `disputes_` says what the referee did, and `record_` can be given as `replay`.

    `sides` are the features of the network and of the forest; by default they go by kind.
    """

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        published: bool = False,
        sides: Sides | None = None,
        replay: Sequence[Entry] | None = None,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.published = published
        self.sides = sides
        self.replay = replay

    def learn(self, course: Course, monitor: Monitor, deadline: float) -> Outcome:
        started, sides = time.perf_counter(), self.sides or split_features(course.features)
        members = self._parts(course, monitor, deadline - refereeing_seconds(course), sides)
        self.record_ = tuple(map(Entry.of, members))
        self.disputes_: Disputes | None = None
        self.hearing_ = hearing = Hearing(course, members, self.cores)
        # Factors fitted to nothing but luck would flatter the score, even when cross-fitted.
        has_signal = any(shows_signal(member.held_out, course.truth) for member in members)
        trusts = np.eye(len(members)).tolist()
        singles = [hearing.pool(trust, has_signal) for trust in trusts]
        attempts = list(singles)
        if len(members) == 2:
            monitor.report(Phase(tr("Training the referee")))
            pool = hearing.pool(sides.trust, has_signal)
            referee = hearing.refereed_as_published if self.published else hearing.refereed
            self.corrected_ = referee(pool)
            if has_signal and np.count_nonzero(hearing.disputed) >= FEWEST_DISPUTES:
                attempts.append(self.corrected_)
        losses = np.array(
            [-np.log(truth_probabilities(a.held_out, course.truth)) for a in attempts]
        )
        chosen, held_out = _best(attempts, losses * has_signal, course.plan.fold_of_scored)
        if len(members) == 2:
            better = int(losses[:2].sum(axis=1).argmin()) if chosen == 2 else chosen
            self.disputes_ = describe_disputes(
                course,
                hearing,
                self.corrected_.held_out,
                singles[better].held_out,
                members[better].recipe.name,
                fell_back=chosen < 2,
            )
        rivals = tuple(
            Outcome(m.recipe.name, single.model, single.held_out, features=self._read(course, m))
            for m, single in zip(members, singles, strict=True)
        )
        standings = (
            course.standing(NAME, held_out, time.perf_counter() - started),
            *(
                course.standing(rival.name, rival.held_out, member.seconds)
                for rival, member in zip(rivals, members, strict=True)
            ),
        )
        features = rivals[chosen].features if chosen < len(rivals) else self._read(course)
        model = attempts[chosen].model
        return Outcome(NAME, model, held_out, standings, features=features, rivals=rivals)

    def _parts(self, course: Course, monitor: Monitor, until: float, sides: Sides) -> list[Member]:
        started = time.perf_counter()
        workshop = Workshop(course, monitor, until, self.cores, refits=not self.published)
        maker = PartMaker(course, workshop, self.published, self.seed)
        if self.replay is not None:
            made = [maker.again(entry) for entry in self.replay]
        else:
            made = [maker.network(sides.network)]
            if network := made[0]:
                standing = course.standing(network.recipe.name, network.held_out, network.seconds)
                monitor.report(Leaderboard(time.perf_counter() - started, standing, ()))
            made.append(maker.forest(sides.forest))
        if not (members := [member for member in made if member]):
            raise workshop.error or Stopped
        return members

    def _read(self, course: Course, member: Member | None = None) -> Array:
        """The features that the delivered model, or one part of it, reads."""
        folds = range(len(course.plan.folds)) if self.published else [-1]
        own = member.recipe.features if member else ()
        return np.unique(np.concatenate([course.allowed_among(own, fold) for fold in folds]))


def _best(attempts: Sequence[Attempt], losses: Array, folds: Array) -> tuple[int, Array]:
    """The attempt with the least loss, and each fold's rows from the one that the others choose.

    A tie goes to the earlier, which is the simpler.
    """
    held_out = np.empty_like(attempts[0].held_out)
    for fold in np.unique(folds):
        own = folds == fold
        held_out[own] = attempts[losses[:, ~own].sum(axis=1).argmin()].held_out[own]
    return int(losses.sum(axis=1).argmin()), held_out
