"""Whether later rows are harder than rows held out at random."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.placements import auc_and_influences
from engine.tables.audit.drift_probe import DriftProbe
from engine.tables.forward import ForwardPlan, Split

# In standard errors.
CLEAR, LIKELY = 2.6, 2.0
_SMALLEST_GAP = 0.015
FEWEST_ROWS, _FEWEST_OF_A_CLASS = 30, 10


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows in time order. `labels` and `groups` are (n_rows,)."""

    probe: DriftProbe
    labels: Array
    groups: Array | None

    @property
    def is_lopsided(self) -> bool:
        """Whether one class holds so many rows that accuracy says little."""
        return bool(np.bincount(self.labels).max() > 2 / 3 * len(self.labels))

    def splits(self, plan: ForwardPlan) -> list[Split]:
        """Empty if they would leave too little to learn from or to score."""
        splits = plan.splits(self.probe.days, self.groups)
        if not splits or min(len(train) for train, _ in splits) < FEWEST_ROWS // 2:
            return []
        counts = np.bincount(self.labels[_tested(splits)])
        is_enough = counts.sum() >= max(FEWEST_ROWS, counts.max() + _FEWEST_OF_A_CLASS)
        return splits if is_enough else []

    def losses(self, predictions: Array, rows: Array) -> Array:
        """Brier's score, which suits a rare class and many classes alike."""
        losses: Array = ((predictions.clip(0, 1) - self.probe.targets[rows]) ** 2).sum(axis=1)
        return losses

    def deviations(self, differences: Array, rows: Array) -> float:
        """How many standard errors their mean is above zero. Rows of one group err together."""
        centred = differences - differences.mean()
        sums = centred if self.groups is None else np.bincount(self.groups[rows], centred)
        return float(differences.sum() / (np.sqrt(sums @ sums) + 1e-9))


@dataclass(frozen=True)
class Gap:
    at_random: float
    forward: float
    is_auc: bool

    @property
    def size(self) -> float:
        return self.at_random - self.forward


def forward_gap(sample: Sample, ignores_shares: bool) -> Gap | None:
    """Rows are predicted from earlier rows, and from as many drawn from all times.

    With `ignores_shares`, a change in the classes' shares alone does not count.
    """
    splits, halves = sample.splits(ForwardPlan()), _halves(sample)
    size = min(len(train) for train, _ in (*splits, *halves))
    if not splits or size < FEWEST_ROWS // 2:
        return None

    def predict(arm: list[Split]) -> Array:
        """(2, n_rows, n_classes): by the steady model and by the local one."""
        found = np.zeros((2, *sample.probe.targets.shape))
        for train, test in arm:
            drawn = np.sort(np.random.default_rng(len(test)).permutation(train)[:size])
            found[:, test] = sample.probe.steady_and_local(drawn, test)
        if ignores_shares:
            rows = _tested(arm)
            found[:, rows] = [_with_true_shares(sample, each[rows], rows) for each in found]
        return found

    at_random, forward, rows = predict(halves), predict(splits), _tested(splits)
    # A correction from the latest rows may be stale, and a run would then do without it.
    better = min(forward, key=lambda each: sample.losses(each[rows], rows).sum())
    steady = _paired_gap(sample, at_random[0], forward[0], rows)
    if ignores_shares:
        # New shares also bend a linear model's slopes a little, which no shift undoes.
        return steady if steady and steady.size >= 2 * _SMALLEST_GAP else None
    gaps = (
        steady,
        _paired_gap(sample, at_random[1], better, rows),
        _gap_to_latest(sample, at_random[1], better, _tested(splits[-2:])),
    )
    return max(filter(None, gaps), key=lambda gap: gap.size, default=None)


def _halves(sample: Sample) -> list[Split]:
    groups = np.arange(len(sample.labels)) if sample.groups is None else sample.groups
    groups = np.unique(groups, return_inverse=True)[1]
    is_first = (np.random.default_rng(0).permutation(groups.max() + 1) % 2 == 0)[groups]
    first, second = np.flatnonzero(is_first), np.flatnonzero(~is_first)
    return [(first, second), (second, first)]


def _paired_gap(sample: Sample, at_random: Array, forward: Array, rows: Array) -> Gap | None:
    """On the same rows. The stricter test is on the loss, which is less noisy than the figures."""
    arms = at_random[rows], forward[rows]
    before, after = (sample.losses(each, rows) for each in arms)
    if sample.deviations(after - before, rows) < CLEAR:
        return None
    for is_auc in (sample.is_lopsided, not sample.is_lopsided):
        first, theirs = _measure(arms[0], sample.labels[rows], is_auc)
        second, own = _measure(arms[1], sample.labels[rows], is_auc)
        deviations = sample.deviations(first - second + theirs - own, rows)
        if first - second >= _SMALLEST_GAP and deviations >= LIKELY:
            return Gap(first, second, is_auc)
    return None


def _gap_to_latest(sample: Sample, at_random: Array, forward: Array, rows: Array) -> Gap | None:
    """All rows against the latest, which may have grown harder for any model, as a signal fades."""
    counts = np.bincount(sample.labels[rows])
    if counts.sum() - counts.max() < 2 * _FEWEST_OF_A_CLASS:
        return None
    first, differences = _measure(at_random, sample.labels, sample.is_lopsided)
    second, influences = _measure(forward[rows], sample.labels[rows], sample.is_lopsided)
    differences[rows] -= influences * len(differences) / len(rows)
    deviations = sample.deviations(differences + first - second, np.arange(len(differences)))
    is_clear = deviations >= CLEAR and first - second >= 2 * _SMALLEST_GAP
    return Gap(first, second, sample.is_lopsided) if is_clear else None


def _with_true_shares(sample: Sample, predictions: Array, rows: Array) -> Array:
    """Shifted so that each date's mean prediction is its classes' shares."""
    dates = np.unique(sample.probe.days[rows], return_inverse=True)[1]
    errors = sample.probe.targets[rows] - predictions
    shifts = np.column_stack([np.bincount(dates, each) for each in errors.T])
    shifted: Array = predictions + (shifts / np.bincount(dates)[:, None])[dates]
    return shifted


def _measure(predictions: Array, labels: Array, is_auc: bool) -> tuple[float, Array]:
    """Accuracy, or the mean AUC of each class against the rest; and what each row adds to it."""
    if is_auc:
        return auc_and_influences(predictions, labels)
    is_right = predictions.argmax(axis=1) == labels
    return float(is_right.mean()), is_right - is_right.mean()


def _tested(splits: list[Split]) -> Array:
    return np.concatenate([test for _, test in splits])
