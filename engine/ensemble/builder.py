"""The members that have finished, and the ensemble that they make."""

import time
from dataclasses import replace

import numpy as np

from engine.base import clock
from engine.base.arrays import Array
from engine.base.model_names import NAMES, lineage
from engine.base.progress import Leaderboard, LeaderboardRow, Monitor
from engine.ensemble.averaging import weigh_numbers
from engine.ensemble.blending import weigh_classes
from engine.ensemble.model import Ensemble
from engine.ensemble.scoring import NAME
from engine.evaluation.regression import Regression
from engine.learners import costs
from engine.learners.bagging import Member, thinned
from engine.learners.data import TrainingData
from engine.learners.features.transforms import Plain
from engine.learners.method import MethodResult
from engine.learners.predictors.bag import Bag, FoldModel
from engine.learners.predictors.network import Network

# The share of one core's time that reweighing may take before the end.
_WEIGHING_SHARE = 0.06
# With fewer rows, fold models differ too much for any to be spared.
_THINNED_ROWS = 2000


class EnsembleBuilder:
    def __init__(self, data: TrainingData, monitor: Monitor, started: float) -> None:
        self._data, self._monitor, self._started = data, monitor, started
        self._guess, self._guessed = _guessing(data)
        self._leaderboard = {
            self._guess.name: data.leaderboard_row(self._guess.name, self._guessed, 0)
        }
        self._method_result: MethodResult | None = None
        self._spent = 0.0
        self._extra_models: list[tuple[Bag, MethodResult]] = []
        self.members: list[Member] = []
        # Each member's weight in the latest blend.
        self.weights = np.empty(0)
        self.loss = np.inf
        # Seconds that weighing is expected to take.
        self.cost = costs.blending(len(data.plan.scored), data.n_classes)

    def add_member(self, member: Member) -> None:
        name = member.config.name
        self._leaderboard[name] = self._data.leaderboard_row(
            name, member.oof_predictions, member.seconds
        )
        # A member that was trained further takes its own place.
        others = [known for known in self.members if known.config is not member.config]
        # In an order that does not depend on which thread finished first.
        self.members = sorted([*others, member], key=lambda known: known.config.seed)
        self._method_result = None

    def add_extra_model(self, extra_model: MethodResult) -> None:
        whole_rows = FoldModel(Plain(self._data.every_feature), extra_model.model)
        self._extra_models.append((Bag(extra_model.name, (whole_rows,)), extra_model))
        self._leaderboard[extra_model.name] = extra_model.members[0]
        self._method_result = None

    @property
    def is_due(self) -> bool:
        return self._spent <= _WEIGHING_SHARE * (clock.now() - self._started)

    def method_result(self) -> MethodResult:
        if self._method_result is not None:
            return self._method_result
        before = time.thread_time()
        data = self._data
        bags = [self._guess, *(member.bag for member in self.members)]
        member_predictions = [self._guessed, *(member.oof_predictions for member in self.members)]
        for bag, extra_model in self._extra_models:
            bags.append(bag)
            member_predictions.append(extra_model.oof_predictions)
        scored = member_predictions, data.truth, data.plan.cross_fit, data.targets.groups
        if isinstance(data.task, Regression):
            weighing = weigh_numbers(data.task, *scored, data.targets.sample_weight)
        else:
            weighing = weigh_classes(data.task, *scored, data.targets.sample_weight)
        blend = weighing.blend
        weights = dict(zip(weighing.chosen.tolist(), blend.shares.tolist(), strict=True))
        leaderboard: tuple[LeaderboardRow, ...] = tuple(
            replace(self._leaderboard[bag.name], weight=weights.get(index, 0.0))
            for index, bag in enumerate(bags)
        )
        elapsed = clock.now() - self._started
        whole = data.leaderboard_row(NAME, weighing.oof_predictions, elapsed, 1)
        self._monitor.report(Leaderboard(elapsed, whole, leaderboard))
        chosen = [bags[index] for index in weighing.chosen]
        if len(data.labels) >= _THINNED_ROWS:
            # A fold's shared networks are a bag already, and slow to score.
            sizes = {m.config.name: m.config.settings.get("members", 1) for m in self.members}
            roots = np.sqrt([sizes.get(bag.name, 1) for bag in chosen])
            chosen = thinned(chosen, blend.needs / roots, len(data.labels))
        model = Ensemble(tuple(chosen), blend)
        # The best of many tuned tries is partly luck, so only first tries stand for comparison.
        alternatives = [extra_model for _, extra_model in self._extra_models] + [
            MethodResult(member.config.name, member.bag, member.oof_predictions)
            for member in self.members
            if lineage(member.config.name) == member.config.name
        ]
        self._method_result = MethodResult(
            NAME, model, weighing.oof_predictions, leaderboard, alternatives=tuple(alternatives)
        )
        self.weights = np.array([each.weight for each in leaderboard[1 : 1 + len(self.members)]])
        self.loss = data.oof_loss(weighing.oof_predictions)
        took = time.thread_time() - before
        self._spent += took
        self.cost = max(self.cost, took)
        return self._method_result


def _guessing(data: TrainingData) -> tuple[Bag, Array]:
    """The member to lean on when the columns say nothing, so that the ensemble admits as much."""
    task = data.task

    def baseline(rows: Array) -> Array:
        return data.baseline_of(rows).astype(np.float64 if data.is_number else np.float32)

    per_fold = np.stack([baseline(fold.train) for fold in data.plan.folds])
    delivered = data.delivered_rows
    no_weights = np.zeros((0, task.n_outputs), np.float32)
    constant = Network((no_weights,), (task.link.apply(baseline(delivered)),), task.link)
    name = NAMES["guessing_one_value" if data.is_number else "guessing_by_class_sizes"]
    bag = Bag(name, (FoldModel(Plain(np.arange(0)), constant),))
    return bag, per_fold[data.plan.fold_of_scored]
