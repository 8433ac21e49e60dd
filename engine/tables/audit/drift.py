"""Whether later rows are harder than rows held out at random."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.tables.audit.drift_sample import FEWEST_OF_A_CLASS, FEWEST_ROWS, Sample, tested
from engine.tables.forward import ForwardPlan, Split

# In standard errors.
CLEAR, LIKELY = 2.6, 2.0


@dataclass(frozen=True)
class Gap:
    """Two scores from `Sample.measure`."""

    at_random: float
    forward: float
    metric: Metric

    @property
    def size(self) -> float:
        return self.at_random - self.forward


def forward_gap(sample: Sample, ignores_shares: bool) -> Gap | None:
    """Rows are predicted from earlier rows, and from as many drawn from all times.

    With `ignores_shares`, a change in the classes' shares or a number's level alone does not count.
    """
    splits, halves = sample.splits(ForwardPlan()), _halves(sample)
    size = min(len(train) for train, _ in (*splits, *halves))
    if not splits or size < FEWEST_ROWS // 2:
        return None

    def predict(arm: list[Split]) -> Array:
        """(2, n_rows, n_outputs): by the steady model and by the local one."""
        found = np.zeros((2, *sample.probe.targets.shape))
        for train, test in arm:
            drawn = np.sort(np.random.default_rng(len(test)).permutation(train)[:size])
            found[:, test] = sample.probe.steady_and_local(drawn, test)
        if ignores_shares:
            rows = tested(arm)
            found[:, rows] = [_with_true_shares(sample, each[rows], rows) for each in found]
        return found

    at_random, forward, rows = predict(halves), predict(splits), tested(splits)
    # A correction from the latest rows may be stale, and a run would then do without it.
    better = min(forward, key=lambda each: sample.losses(each[rows], rows).sum())
    steady = _paired_gap(sample, at_random[0], forward[0], rows)
    if ignores_shares:
        # New shares also bend a linear model's slopes a little, which no shift undoes.
        return steady if steady and steady.size >= 2 * sample.smallest_gap else None
    gaps = (
        steady,
        _paired_gap(sample, at_random[1], better, rows),
        _gap_to_latest(sample, at_random[1], better, tested(splits[-2:])),
    )
    return max(filter(None, gaps), key=lambda gap: gap.size, default=None)


def _halves(sample: Sample) -> list[Split]:
    groups = np.arange(len(sample.strata)) if sample.groups is None else sample.groups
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
    for metric in sample.metrics:
        first, theirs = sample.measure(arms[0], rows, metric)
        second, own = sample.measure(arms[1], rows, metric)
        deviations = sample.deviations(first - second + theirs - own, rows)
        if first - second >= sample.smallest_gap and deviations >= LIKELY:
            return Gap(first, second, metric)
    return None


def _gap_to_latest(sample: Sample, at_random: Array, forward: Array, rows: Array) -> Gap | None:
    """All rows against the latest, which may have grown harder for any model, as a signal fades."""
    if sample.n_minority(rows) < 2 * FEWEST_OF_A_CLASS:
        return None
    metric, everything = sample.metrics[0], np.arange(len(at_random))
    first, differences = sample.measure(at_random, everything, metric)
    second, influences = sample.measure(forward[rows], rows, metric)
    differences[rows] -= influences * len(differences) / len(rows)
    deviations = sample.deviations(differences + first - second, everything)
    is_clear = deviations >= CLEAR and first - second >= 2 * sample.smallest_gap
    return Gap(first, second, metric) if is_clear else None


def _with_true_shares(sample: Sample, predictions: Array, rows: Array) -> Array:
    """Shifted so that each date's mean prediction is its classes' shares, or its mean."""
    dates = np.unique(sample.probe.days[rows], return_inverse=True)[1]
    errors = sample.probe.targets[rows] - predictions
    shifts = np.column_stack([np.bincount(dates, each) for each in errors.T])
    shifted: Array = predictions + (shifts / np.bincount(dates)[:, None])[dates]
    return shifted
