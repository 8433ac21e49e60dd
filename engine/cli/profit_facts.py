"""Profit as the `profit` object in a command's JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from engine.evaluation.profit import Earnings, ProfitPlan
from engine.inference.held_out import HeldOut
from engine.summaries.profit import ProfitSummary

if TYPE_CHECKING:
    from engine.training.result import Result

_CURVE_POINTS = 20


def profit_facts(rows: "HeldOut | Result") -> dict[str, Any] | None:
    """None if the model has no campaign."""
    if (plan := rows.model.profit_plan) is None:
        return None
    summary = ProfitSummary(rows)
    return {
        **asdict(plan.campaign),
        "list_size": plan.list_size,
        "success_class": None if plan.label is None else rows.model.classes[plan.label],
        "break_even": plan.campaign.break_even,
        "beats_chance": plan.beats_chance,
        "threshold": plan.threshold,
        **_earned(summary.best, plan),
        "top": summary.top and _earned(summary.top, plan),
        "curve": [_earned(each, plan) for each in summary.steps(_CURVE_POINTS)],
        "sentence": summary.paragraph,
    }


def _earned(found: Earnings, plan: ProfitPlan) -> dict[str, Any]:
    return {
        "contacted": found.contacted,
        "share": found.contacted / plan.list_size,
        "cost": found.contacted * plan.campaign.action_cost,
        "hits": found.hits,
        "profit": found.profit,
        "interval": (found.low, found.high),
        "at_random": found.at_random,
    }
