"""What contacting the rows of a list earns, by the campaign that its model was saved with."""

from dataclasses import dataclass, replace

from engine.base.arrays import Array
from engine.evaluation.profit import ProfitPlan
from engine.inference.ranking import ListOptions, best_first
from engine.inference.scoring import Scored


@dataclass(frozen=True)
class Contacts:
    count: int
    cost: float
    profit: float


@dataclass(frozen=True)
class ListProfit:
    plan: ProfitPlan
    # None if the list is not cut.
    listed: Contacts | None
    # None if the cut may lie among rows of the file that were not kept.
    best: Contacts | None


def list_profit(scored: Scored, options: ListOptions, rows: Array) -> ListProfit | None:
    """`rows` are the listed ones. None without a campaign for their class."""
    model = scored.model
    if (plan := options.profit_plan(model)) is None:
        return None
    cut = replace(options, top=None, best_cut=True)
    best = best_first(scored, cut)[: cut.most_rows(model)]
    is_found = (
        scored.is_whole
        or options == cut
        or len(best) == cut.most_rows(model)
        or len(best) < len(best_first(scored, replace(options, best_cut=False)))
    )
    listed = None if options.most_rows(model) is None else _contacts(plan, scored, rows)
    return ListProfit(plan, listed, _contacts(plan, scored, best) if is_found else None)


def _contacts(plan: ProfitPlan, scored: Scored, rows: Array) -> Contacts:
    """The training table's labelled rows count by their outcomes, as on the profit curve."""
    unknown, hits = rows, 0.0
    if scored.scored_as is not None and scored.labels is not None:
        is_known = scored.is_labelled[rows]
        unknown, labels = rows[~is_known], scored.labels[rows[is_known]]
        hits = float((labels if plan.label is None else labels == plan.label).sum())
    hits += plan.expected_hits(scored.probabilities[unknown, plan.label or 0])
    return Contacts(len(rows), len(rows) * plan.campaign.action_cost, plan.profit(len(rows), hits))
