"""The members that have finished, and the ensemble that they make."""

import time
from dataclasses import replace

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.progress import Leaderboard, Monitor, Standing
from engine.ensemble.blending import Ensemble, weigh
from engine.ensemble.tuning import lineage
from engine.learners.bagging import Bag, Member, thinned
from engine.learners.base import class_shares
from engine.learners.features.transforms import Plain
from engine.learners.method import Course, Outcome
from engine.learners.network import Network
from engine.learners.training import FoldModel

NAME, GUESSING = marked("Ensemble"), marked("Guessing by class sizes")
# The share of one core's time that reweighing may take before the end.
_WEIGHING_SHARE = 0.06
# With fewer rows, fold models differ too much for any to be spared.
_THINNED_ROWS = 2000


class League:
    def __init__(self, course: Course, monitor: Monitor, started: float) -> None:
        self._course, self._monitor, self._started = course, monitor, started
        self._guess, self._guessed = _guessing(course)
        self._standings = {GUESSING: course.standing(GUESSING, self._guessed, 0)}
        self._outcome: Outcome | None = None
        self._spent = 0.0
        self._guests: list[tuple[Bag, Outcome]] = []
        self.members: list[Member] = []
        # Each member's weight in the last outcome.
        self.weights = np.empty(0)
        self.loss = np.inf
        # Seconds that weighing is expected to take.
        self.cost = 0.015 + len(course.plan.scored) * (14 + course.classes) * 1e-7

    def admit(self, member: Member) -> None:
        name = member.recipe.name
        self._standings[name] = self._course.standing(name, member.held_out, member.seconds)
        # In an order that does not depend on which thread finished first.
        self.members = sorted([*self.members, member], key=lambda known: known.recipe.seed)
        self._outcome = None

    def host(self, guest: Outcome) -> None:
        whole_rows = FoldModel(Plain(self._course.every_feature), guest.model)
        self._guests.append((Bag(guest.name, (whole_rows,)), guest))
        self._standings[guest.name] = guest.members[0]
        self._outcome = None

    @property
    def is_due(self) -> bool:
        return self._spent <= _WEIGHING_SHARE * (time.perf_counter() - self._started)

    def outcome(self) -> Outcome:
        if self._outcome is not None:
            return self._outcome
        before = time.thread_time()
        course = self._course
        bags = [self._guess, *(member.bag for member in self.members)]
        opinions = [self._guessed, *(member.held_out for member in self.members)]
        for bag, guest in self._guests:
            bags.append(bag)
            opinions.append(guest.held_out)
        weighing = weigh(opinions, course.truth, course.plan.fold_of_scored)
        blend = weighing.blend
        stack = blend.stack / (blend.stack.sum() or 1)
        shown = blend.weights + blend.stack_share * (stack - blend.weights)
        weights = dict(zip(weighing.chosen.tolist(), shown.tolist(), strict=True))
        standings: tuple[Standing, ...] = tuple(
            replace(self._standings[bag.name], weight=weights.get(index, 0.0))
            for index, bag in enumerate(bags)
        )
        elapsed = time.perf_counter() - self._started
        whole = course.standing(NAME, weighing.held_out, elapsed, 1)
        self._monitor.report(Leaderboard(elapsed, whole, standings))
        chosen = [bags[index] for index in weighing.chosen]
        if len(course.labels) >= _THINNED_ROWS:
            chosen = thinned(chosen, np.maximum(blend.weights, shown))
        model = Ensemble(tuple(chosen), blend)
        # The best of many tuned tries is partly luck, so only first tries stand for comparison.
        rivals = [guest for _, guest in self._guests] + [
            Outcome(member.recipe.name, member.bag, member.held_out)
            for member in self.members
            if lineage(member.recipe.name) == member.recipe.name
        ]
        self._outcome = Outcome(NAME, model, weighing.held_out, standings, rivals=tuple(rivals))
        self.weights = np.array([each.weight for each in standings[1 : 1 + len(self.members)]])
        self.loss = whole.log_loss
        took = time.thread_time() - before
        self._spent += took
        self.cost = max(self.cost, took)
        return self._outcome


def _guessing(course: Course) -> tuple[Bag, Array]:
    """The member to lean on when the columns say nothing, so that the ensemble admits as much."""

    def shares(labels: Array) -> Array:
        return class_shares(labels, course.classes).astype(np.float32)

    per_fold = np.stack([shares(course.labels[fold.train]) for fold in course.plan.folds])
    constant = Network(
        (np.zeros((0, course.classes), np.float32),), (np.log(shares(course.labels)),)
    )
    bag = Bag(GUESSING, (FoldModel(Plain(np.arange(0)), constant),))
    return bag, per_fold[course.plan.fold_of_scored]
