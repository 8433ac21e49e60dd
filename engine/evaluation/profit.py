"""What it earns to contact the best rows of a list, and how many to contact."""

import math
from dataclasses import astuple, dataclass, replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.schema import stored
from engine.base.settings import Campaign
from engine.evaluation.metrics import Z_95, standard_error
from engine.evaluation.scores import ScoredTargets
from engine.evaluation.top_rows import TopRows

_SMALLEST, _LARGEST = 1e-9, 1e15
_MOST_ROWS = 10**10


def campaign_fault(campaign: Campaign) -> str | None:
    """A sentence about the first entry that cannot be right."""
    if not (campaign.action_cost == 0 or _SMALLEST <= campaign.action_cost <= _LARGEST):
        return tr("The cost of a contact must be an amount of 0 or more (--action-cost).")
    if not _SMALLEST <= campaign.success_value <= _LARGEST:
        return tr("The value of a success must be an amount above 0 (--success-value).")
    if not _SMALLEST <= campaign.success_rate <= 1:
        return tr(
            "The share that succeed must be above 0% and at most 100% (--success-rate 0.3 or 30%)."
        )
    if campaign.budget is not None and not 0 <= campaign.budget <= _LARGEST:
        return tr("The budget must be an amount of 0 or more (--budget).")
    if campaign.list_size is not None and not 1 <= campaign.list_size <= _MOST_ROWS:
        return tr("The list must have from 1 row to ten billion (--list-size).")
    if campaign.top is not None and not 1 <= campaign.top <= _MOST_ROWS:
        return tr("The top of the list must have from 1 row to ten billion (--top).")
    return None


def check_campaign(campaign: Campaign) -> None:
    if fault := campaign_fault(campaign):
        raise InputError(fault)


@stored("earnings")
@dataclass(frozen=True)
class Earnings:
    """What to expect from contacting the best `contacted` rows of the list."""

    contacted: int
    # The rows of the class among them or, for a number, the sum of their amounts.
    hits: float
    profit: float
    # The 95% interval of the expected profit.
    low: float
    high: float
    # The profit of contacting as many rows without a model.
    at_random: float


_NOBODY = Earnings(0, 0.0, 0.0, 0.0, 0.0, 0.0)


@stored("profit_plan")
@dataclass(frozen=True)
class ProfitPlan:
    """A campaign with its best cut, as the folds chose and scored it."""

    campaign: Campaign
    # The class that is looked for; None for a number.
    label: int | None
    list_size: int
    best: Earnings
    # The probability or prediction above which a row is contacted; None for no row or all.
    threshold: float | None
    # False if the model's order is no better than chance, so that any rows would do as well.
    beats_chance: bool
    # A row's outcome averaged `intercept + slope * score` on the folds.
    intercept: float
    slope: float

    def fits(self, n_classes: int) -> bool:
        figures = *astuple(self.best)[1:], self.threshold or 0, self.intercept, self.slope
        return (
            campaign_fault(self.campaign) is None
            and self.label in (range(n_classes) or (None,))
            and 0 <= self.best.contacted <= self.list_size
            and 1 <= self.list_size <= _MOST_ROWS
            and all(map(math.isfinite, figures))
        )

    @property
    def least_score(self) -> float:
        """What a row of another list must exceed to be worth a contact, whatever the budget."""
        count = self.best.contacted
        if not count:
            return math.inf
        if count < self.campaign.affordable(self.list_size) and self.threshold is not None:
            return self.threshold
        if self.slope <= 0:
            return -math.inf
        # The budget or the list's end made the cut, so another list may reach further down.
        even = (self.campaign.break_even - self.intercept) / self.slope
        return even if self.threshold is None else min(even, self.threshold)

    def expected_hits(self, scores: Array) -> float:
        hits = self.intercept * len(scores) + self.slope * float(scores.sum(dtype=np.float64))
        return hits if self.label is None else min(max(hits, 0), len(scores))

    def profit(self, n_rows: int, hits: float) -> float:
        return hits * self.campaign.hit_value - n_rows * self.campaign.action_cost


class ProfitCurve:
    """The held-out rows stand for a list of `list_size` rows. A count is of rows in that list."""

    def __init__(
        self,
        predictions: Array,
        targets: ScoredTargets,
        campaign: Campaign,
        label: int | None,
        list_size: int,
    ) -> None:
        outcomes = targets.truth if label is None else targets.truth == label
        self.rows = TopRows(predictions[:, label or 0], outcomes, targets)
        self.campaign, self.label, self.list_size = campaign, label, list_size
        # Held-out rows for each row of the list.
        self._scale = self.rows.n_rows / list_size
        self.affordable = campaign.affordable(list_size)

    def profits(self, counts: Array) -> Array:
        hits = self.rows.totals(counts * self._scale) / self._scale
        profits: Array = hits * self.campaign.hit_value - counts * self.campaign.action_cost
        return profits

    def at(self, count: int, at_random: bool = False) -> Earnings:
        if not count:
            return _NOBODY
        depth = self.rows.n_rows if at_random else count * self._scale
        mean, campaign = float(self.rows.totals(depth)) / depth, self.campaign
        means = mean, *self.rows.interval(depth), self.rows.targets.mean(self.rows.outcomes)
        profits = (count * (each * campaign.hit_value - campaign.action_cost) for each in means)
        return Earnings(count, count * mean, *profits)

    def fit(self) -> tuple[ProfitPlan, Array]:
        """The plan, and whether it contacts each held-out row by a cut set without its fold."""
        rows, beats_chance = self.rows, self.rows.beats_chance()
        if beats_chance:
            best, threshold, is_contacted = self._best_cut()
        else:
            best = self.at(self.affordable, at_random=True)
            depth = best.contacted * self._scale
            threshold, is_contacted = rows.threshold(depth), rows.weights(depth) > 0
        if best.profit <= 0:
            best, threshold, is_contacted = _NOBODY, None, np.zeros(rows.n_rows, dtype=bool)
        targets = rows.targets
        offsets = rows.scores - targets.mean(rows.scores)
        counted = weighting.times(offsets, targets.sample_weight)
        slope = float(counted @ rows.outcomes / (counted @ offsets)) if beats_chance else 0.0
        intercept = targets.mean(rows.outcomes) - slope * targets.mean(rows.scores)
        plan = ProfitPlan(
            self.campaign,
            self.label,
            self.list_size,
            best,
            threshold,
            beats_chance,
            intercept,
            slope,
        )
        return plan, is_contacted

    def _best_cut(self) -> tuple[Earnings, float | None, Array]:
        """At break-even, which no label chooses, unless the curve's peak is clearly better.

        The peak is so where the scores are too high or too low, and is then cross-fitted.
        """
        rows, campaign, cross_fit = self.rows, self.campaign, self.rows.targets.cross_fit
        gains = rows.outcomes * campaign.hit_value - campaign.action_cost
        counted = weighting.times(gains, rows.targets.sample_weight)
        deepest = self.affordable * self._scale
        depths = np.append(rows.depths[rows.depths < deepest], deepest)

        def peak_of(chosen: Array | slice) -> float:
            own = np.zeros(rows.n_rows)
            own[chosen] = gains[chosen]
            return float(depths[rows.totals(depths, own).argmax()])

        paying = rows.depth_above(campaign.break_even)
        even, peak = min(paying, deepest), peak_of(slice(None))
        if self._is_clearly_better(peak, even, gains):
            of_folds = cross_fit.fit(peak_of, default=even)
            weights = cross_fit.predict(of_folds, lambda depth, own: rows.weights(depth)[own])
            if weights @ counted > rows.weights(even) @ counted:
                best = self.at(round(peak / self._scale))
                luck = max(0.0, best.profit - float(weights @ counted) / self._scale)
                return self._less(best, luck), rows.threshold(peak), weights > 0
        threshold = rows.threshold(even)
        if threshold is not None and even == paying:
            threshold = campaign.break_even
        return self.at(round(even / self._scale)), threshold, rows.weights(even) > 0

    def _is_clearly_better(self, depth: float, other: float, gains: Array) -> bool:
        if depth == other:
            return False
        rows, sample_weight = self.rows, self.rows.targets.sample_weight
        lead = weighting.times((rows.weights(depth) - rows.weights(other)) * gains, sample_weight)
        # A short run of misses shows no spread of its own, so that of the rows above it stands in.
        is_above = rows.weights(max(depth, other)) > 0
        offsets = gains - weighting.mean(gains[is_above], weighting.take(sample_weight, is_above))
        squares = weighting.times(offsets**2, sample_weight)[is_above]
        variance = weighting.mean(squares, weighting.take(sample_weight, is_above))
        usual = math.sqrt(variance * abs(depth - other))
        error = max(usual, rows.n_rows * standard_error(lead, rows.targets.groups))
        return bool(lead.sum() > Z_95 * error)

    def _less(self, found: Earnings, luck: float) -> Earnings:
        return replace(
            found,
            hits=found.hits - luck / self.campaign.hit_value,
            profit=found.profit - luck,
            low=found.low - luck,
            high=found.high - luck,
        )
