"""A blend of quick trees, a network and a linear model, on the run's folds and on parts of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, first_positions, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.evaluation.calibration import stack
from engine.evaluation.folds import Fold
from engine.evaluation.metrics import SMALLEST_PROBABILITY
from engine.evaluation.scores import ScoredTargets
from engine.learners.configs import SCREENED
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.proxy import SCORED_ROWS, TRAINING_ROWS, ProxyModel
from engine.learners.training import Family, LearnerConfig

# The parts of each fold's training rows that are learned from.
_PARTS = (1, 1 / 4, 1 / 16)
# The training rows of all folds together, with up to so many classes and features.
_WORK_ROWS, _WORK_CLASSES, _WORK_FEATURES = 30_000, 12, 100
_FEWEST_ROWS = 8
# A number's blend has weights in steps of one part in so many, chosen on at most so many rows.
_WEIGHT_STEPS, _WEIGHING_ROWS = 8, 6000
_NETWORK = LearnerConfig(
    "", Family.NETWORK, FeatureSet.WHITENED,
    {"width": 80, "depth": 2, "batch": 256, "rate": 0.012,
     "decay": 0.2, "dropout": 0, "gain": 2, "screen": SCREENED},
    max_rounds=140,
)  # fmt: skip
LINEAR = LearnerConfig(
    "", Family.LOGISTIC, FeatureSet.SCALED, {"penalty": 1, "iterations": 8, "screen": SCREENED}, 6
)


@dataclass(frozen=True, eq=False)
class QuickPredictions:
    """Out-of-fold predictions, each (n_scored, n_outputs)."""

    # The scored rows' positions in the training data.
    rows: Array
    targets: ScoredTargets
    # Ascending: the share of the run's training rows, or groups, that each blend learned from.
    shares: tuple[float, ...]
    blends: tuple[Array, ...]
    # The scored folds, with all the training rows that the last blend learned from.
    folds: tuple[Fold, ...]


def predict_quickly(data: TrainingData, monitor: Monitor, cores: int | None) -> QuickPredictions:
    folds, most_rows = _affordable_folds(data)
    parts, blends = _nested_parts(data, folds, most_rows), []
    configs, effort = (None, _NETWORK, LINEAR), max(1, most_rows / TRAINING_ROWS)
    for share, cut in parts.items():
        monitor.begin(tr("Trying quick models on more and more rows"), share / max(parts) / 2)
        proxy, blend = blend_on(data, cut, configs, monitor, cores, effort)
        blends.append(blend)
    return QuickPredictions(proxy.rows, proxy.targets, tuple(parts), tuple(blends), proxy.folds)


def blend_on(
    data: TrainingData,
    folds: tuple[Fold, ...],
    configs: Sequence[LearnerConfig | None],
    monitor: Monitor,
    cores: int | None,
    effort: float = 1,
) -> tuple[ProxyModel, Array]:
    """The models' blended predictions for the proxy's rows. None stands for its own trees."""
    proxy = ProxyModel(replace(data, plan=replace(data.plan, folds=folds)), monitor, effort)
    features = [data.every_feature.tolist()] * len(folds)
    members = [proxy.predict_oof(features, cores, each) for each in configs]
    if not data.is_number:
        return proxy, _stacked(data, members, proxy.targets)
    guesses = guesses_by_fold(data, folds, proxy.targets)
    return proxy, _averaged(data, [*members, guesses], proxy.targets)


def guesses_by_fold(data: TrainingData, folds: Sequence[Fold], targets: ScoredTargets) -> Array:
    """(n_scored, n_outputs): each fold's baseline, which knows no later period or other group."""
    return np.array([data.baseline_of(fold.train) for fold in folds])[targets.folds]


def _affordable_folds(data: TrainingData) -> tuple[list[Fold], int]:
    """The folds to score, and the most training rows for each.

    A large table needs few folds for enough scored rows, so each can learn from more. In time
    order the folds differ in kind, and all are kept.
    """
    folds = data.plan.folds
    if not data.plan.in_time_order:
        folds = folds[: max(2, -(-SCORED_ROWS // len(folds[0].test)))]
    work = _WORK_ROWS * min(1, _WORK_CLASSES / data.n_classes) ** 0.5
    work *= min(1, _WORK_FEATURES / len(data.every_feature)) ** 0.5
    each = SCORED_ROWS // len(folds)
    cut = [Fold(fold.train, fold.test[spread(len(fold.test), each)]) for fold in folds]
    return cut, max(500, int(work / len(folds)))


def _nested_parts(
    data: TrainingData, folds: list[Fold], most_rows: int
) -> dict[float, tuple[Fold, ...]]:
    """The folds with fewer training rows, by the share of the groups that they keep, ascending.

    Whole groups are left out, since more rows will mean more groups, not larger ones.
    """
    groups = np.arange(data.plan.rows) if data.plan.groups is None else data.plan.groups
    places = _places(data.task.strata(data.labels), groups)

    def n_groups(of: Sequence[Fold]) -> int:
        return sum(int(np.count_nonzero(np.bincount(groups[fold.train]))) for fold in of)

    def cut(fold: Fold, part: float) -> Fold:
        train = fold.train[spread(len(fold.train), most_rows)]
        return Fold(train[places[train] <= np.quantile(places[train], part)], fold.test)

    parts: dict[float, tuple[Fold, ...]] = {}
    for part in _PARTS:
        smaller = tuple(cut(fold, part) for fold in folds)
        share, rows = n_groups(smaller) / n_groups(folds), min(len(f.train) for f in smaller)
        if not parts or (rows >= max(_FEWEST_ROWS, 2 * data.n_classes) and share < min(parts) / 2):
            parts[share] = smaller
    return dict(reversed(parts.items()))


def _places(strata: Array, groups: Array) -> Array:
    """(n_rows,), in (0, 1): a random order that keeps groups whole and spreads each stratum."""
    random = np.random.default_rng(0)
    first = first_positions(groups, groups.max() + 1)
    of_group = strata[np.minimum(first, len(groups) - 1)].astype(np.int16)
    shuffled = random.permutation(len(of_group))
    order = shuffled[np.argsort(of_group[shuffled], kind="stable")]
    sizes = np.bincount(of_group)
    ranks = np.empty(len(order))
    ranks[order] = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[of_group[order]]
    places: Array = ((ranks + random.random(len(ranks))) / sizes[of_group])[groups]
    return places


def _stacked(data: TrainingData, members: list[Array], targets: ScoredTargets) -> Array:
    """Cross-fitted stacking of what each member's raw scores add to the baseline's."""
    task = data.task
    baseline = task.link.apply(task.baseline(data.labels, data.sample_weight)).astype(np.float32)
    added = [task.link.apply(np.maximum(each, SMALLEST_PROBABILITY)) - baseline for each in members]
    # (n_terms, n_scored, n_outputs)
    terms = np.stack([*added, np.broadcast_to(baseline, added[0].shape)])
    start = np.array([*[1 / len(members)] * len(members), 1])
    penalties = np.array([*[10.0] * len(members), 1e6])
    return stack(
        task,
        terms,
        targets.truth,
        targets.cross_fit,
        start,
        penalties,
        sample_weight=targets.sample_weight,
    )


def _averaged(data: TrainingData, members: list[Array], targets: ScoredTargets) -> Array:
    """The cross-fitted weighted mean of least loss, which may be the absolute one."""
    task, count, cross_fit = data.task, len(members), targets.cross_fit
    picks = np.array(list(combinations_with_replacement(range(count), _WEIGHT_STEPS)))
    # (n_candidates, n_members), and (n_members, n_scored).
    candidates = np.eye(count, dtype=np.float32)[picks].mean(axis=1)
    margins = np.stack([task.margins(each, targets.truth) for each in members])

    def fit(rows: Array) -> Array:
        some = rows[spread(len(rows), _WEIGHING_ROWS)]
        own = weighting.take(targets.sample_weight, some)
        best: Array = candidates[task.summed_losses(candidates @ margins[:, some], 1, own).argmin()]
        return best

    stacked = np.stack(members)
    return cross_fit.predict(
        cross_fit.fit(fit, default=np.append(np.full(count - 1, 1 / (count - 1)), 0)),
        lambda weights, rows: np.tensordot(weights, stacked[:, rows], 1),
    )
