"""The other models of a run that an export can hold, and what taking one of them would cost."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.base.arrays import Array
from engine.base.language import tr
from engine.deployment.formats import ExportFormat
from engine.evaluation.pairing import Difference, RunScore
from engine.evaluation.scorers import SCORERS
from engine.evaluation.wording import in_sentence
from engine.summaries.lead import is_percent
from engine.summaries.names import title
from engine.summaries.units import compared_digits, score_text

if TYPE_CHECKING:
    from engine.training.result import Result


@dataclass(frozen=True)
class Alternative:
    name: str
    # Such as "AUC 0.912 against 0.921 on held-out rows, a difference of …".
    cost: str
    # Its score in the lead measure, as it is shown.
    score: str


def alternatives(result: "Result", wanted: ExportFormat) -> list[Alternative]:
    """Best first. Writing one out takes seconds, so only the first is sure to be small enough."""
    kept = {each.name: each for each in result.candidates if each.name != result.model.method}
    delivered, found = _run_score(result, result.oof_predictions), list[Alternative]()
    for row in sorted(result.comparison, key=lambda row: row.gap):
        if (each := kept.get(row.name)) is None:
            continue
        model = replace(result.model, predictor=each.predictor, columns_used=each.columns_used)
        if wanted.may_hold(model) and (found or not wanted.refusal(model)):
            own = _run_score(result, each.oof_predictions)
            found.append(_worded(result, each.name, own, delivered))
    return found


def _run_score(result: "Result", outputs: Array) -> RunScore:
    """As in the comparison of models."""
    metric, targets = result.lead_metric, result.targets
    _, predicted = targets.fit_decision(metric, outputs)
    return RunScore.of(metric, outputs, predicted, targets)


def _worded(result: "Result", name: str, own: RunScore, delivered: RunScore) -> Alternative:
    metric, unit = result.lead_metric, result.model.target_format
    difference, digits = Difference.of(delivered, own), compared_digits(result, metric)

    low, high = difference.interval
    factor = 100 if is_percent(metric) else 1
    # As many decimals as give the interval's width to two digits.
    width = factor * (high - low)
    decimals = 1 - math.floor(math.log10(width)) if width else 1

    def signed(change: float) -> str:
        return f"{round(factor * change, decimals):+z,.{max(0, decimals)}f}".replace("-", "−")

    change = signed(difference.value)
    score = score_text(metric, own.score, unit, digits)
    cost = tr(
        "held-out {metric} {own} against {theirs} for {model}, a difference of {change} (95% "
        "interval {low} to {high})",
        metric=in_sentence(metric),
        own=score,
        theirs=score_text(metric, delivered.score, unit, digits),
        model=title(result.model.method),
        change=tr("{count} points", count=change) if is_percent(metric) else change,
        low=signed(low),
        high=signed(high),
    )
    return Alternative(name, cost, f"{SCORERS[metric].caption} {score}")
