"""Which rows to learn from and to score, in a table that changes over time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.tables.audit.drift import CLEAR, LIKELY
from engine.tables.audit.drift_sample import FEWEST_ROWS, NumberSample, Sample
from engine.tables.audit.ranks import midranks
from engine.tables.forward import ForwardPlan, Split

_MEMORIES = (1 / 2, 1 / 4, 1 / 8)
_BLOCK_MINORITY_ROWS = 60
# A ratio of squared errors: a tenth in RMSE.
_WORTH_FORGETTING = 1.2


def best_plan(sample: Sample, may_use_date: bool) -> tuple[ForwardPlan, bool, bool]:
    """The plan, whether the date stays an input, and whether the rows keep getting harder."""
    plans = _candidates(sample)
    if isinstance(sample, NumberSample):
        return _for_a_number(sample, plans, may_use_date)
    return _for_classes(sample, plans, may_use_date)


def _candidates(sample: Sample) -> list[ForwardPlan]:
    """Those that forget the least come first."""
    plans = [ForwardPlan(), *(ForwardPlan(memory=memory) for memory in _MEMORIES)]
    since = _abrupt_change(sample)
    # Blocks that straddle a change would score a surprise that new rows no longer hold.
    if since is not None and sample.splits(ForwardPlan(since, memory=1)):
        plans = [ForwardPlan(since), ForwardPlan(since, memory=1)]
    elif since is not None and sample.splits(newest := ForwardPlan(since, 2, 2)):
        # Too few rows have come since to learn from alone, so they are all scored.
        plans = [newest]
    return plans


def _for_a_number(
    sample: Sample, plans: list[ForwardPlan], with_date: bool
) -> tuple[ForwardPlan, bool, bool]:
    """The date stays, since it lets a model follow the number's level without forgetting rows.

    So rows are forgotten only for what is left of the error once each period's level is known.
    """
    probe = sample.probe
    predict = probe.levelled if with_date else probe.steady
    tried = [
        (plan, _losses(sample, splits, predict))
        for plan in plans
        if (splits := sample.splits(plan))
    ]
    if not tried:
        return ForwardPlan(), with_date, False
    chosen, rows = _first_as_good(sample, [each for _, each in tried], _WORTH_FORGETTING, CLEAR)
    plan, found = tried[chosen][0], np.zeros_like(probe.targets)
    for train, test in sample.splits(plan):
        found[test] = predict(train, test)
    # The squared errors in the user's units, over their mean. They grow with prices.
    squares = 1 - 2 * sample.measure(found[rows], rows, sample.metrics[0])[1]
    slope = _slope(sample, squares, rows)
    recent = replace(plan, blocks=10, scored_blocks=3)
    return recent if slope and sample.splits(recent) else plan, with_date, slope > 0


def _for_classes(
    sample: Sample, plans: list[ForwardPlan], may_use_date: bool
) -> tuple[ForwardPlan, bool, bool]:
    """Forgetting rows, and needing a date in new ones, must each be clearly worth it."""
    tried = [
        (
            plan,
            with_date,
            _losses(sample, splits, partial(sample.probe.steady, with_date=with_date)),
        )
        for plan in plans
        if (splits := sample.splits(plan))
        for with_date in sorted({False, may_use_date})
    ]
    if not tried:
        return ForwardPlan(), False, False
    chosen, rows = _first_as_good(sample, [each for _, _, each in tried], 1.01, LIKELY)
    plan, with_date, losses = tried[chosen]
    # Only the latest rows speak for new ones where the forward score itself rises or falls, and
    # where a season or trend takes most of the table to learn.
    # The more rows there are, the nearer to the end the scored ones can lie.
    affordable = sample.n_minority() // _BLOCK_MINORITY_ROWS
    blocks = min(max(affordable, 2 * plan.blocks), 4 * plan.blocks)
    recent = replace(plan, blocks=blocks, scored_blocks=3)
    slope = _slope(sample, losses[rows], rows)
    is_moving = (with_date and plan.memory is None) or slope != 0
    return recent if is_moving and sample.splits(recent) else plan, with_date, slope > 0


def _losses(sample: Sample, splits: list[Split], predict: Callable[[Array, Array], Array]) -> Array:
    """NaN for the rows that are not scored."""
    losses = np.full(len(sample.strata), np.nan)
    for train, test in splits:
        losses[test] = sample.losses(predict(train, test), test)
    return losses


def _first_as_good(
    sample: Sample, tried: list[Array], ratio: float, deviations: float
) -> tuple[int, Array]:
    """Which losses are the first within either margin of the best, and the rows that all score."""
    rows = np.flatnonzero(~np.isnan(np.sum(tried, axis=0)))
    best = min((losses[rows] for losses in tried), key=np.sum)
    chosen = next(
        at
        for at, losses in enumerate(tried)
        if losses[rows].sum() <= ratio * best.sum()
        or sample.deviations(losses[rows] - best, rows) < deviations
    )
    return chosen, rows


def _slope(sample: Sample, losses: Array, rows: Array) -> int:
    """1 or -1 if the losses clearly rise or fall, by a tenth from middle to end; otherwise 0."""
    progress = (rows - rows.mean()) / (np.ptp(rows) / 2)
    products = (losses - losses.mean()) * progress
    is_steep = abs(products.sum()) >= 0.1 * losses.mean() * (progress @ progress)
    deviations = sample.deviations(products, rows)
    return int(np.sign(deviations)) if is_steep and abs(deviations) > CLEAR else 0


def _abrupt_change(sample: Sample) -> float | None:
    """The first day of a new pattern, if one step explains the change better than a curve does.

    By the cumulative sums of the model's gradients (Zeileis and Hornik, 2007).
    """
    pulls, days = sample.probe.gradients(), sample.probe.days
    count, width = pulls.shape
    cuts = np.flatnonzero(np.diff(days)) + 1
    cuts = cuts[(cuts >= FEWEST_ROWS) & (cuts <= count - FEWEST_ROWS)]
    if not len(cuts) or not width:
        return None
    # Each of these is the variation that a shape explains, less what noise would give it.
    by_step = (pulls.cumsum(axis=0)[cuts - 1] ** 2).sum(axis=1) * count / (cuts * (count - cuts))
    cut = cuts[by_step.argmax()]
    curves = np.linalg.qr(np.vander(midranks(days) / count - 0.5, 3))[0]
    by_curve = ((curves.T @ pulls) ** 2).sum() - 2 * width
    parts = [part for side in np.split(pulls, [cut]) for part in np.array_split(side, 5)]
    by_parts = sum((part.sum(axis=0) ** 2).sum() / len(part) for part in parts) - 9 * width
    is_step = by_step.max() - width > max(by_curve + 4, 0.8 * by_parts, 20)
    return float(days[cut]) if is_step else None
