"""A scorecard as JSON, from which a script can compute its scores."""

import math
from typing import TYPE_CHECKING, Any

from engine.base.arrays import Array
from engine.cli.term_facts import feature_facts
from engine.evaluation.links import AffineLink
from engine.scorecard.scoring import NAME as AUTOMATIC
from engine.summaries.readable import card_of, model_named, scorecards, standing
from engine.summaries.scorecard import CardColumn, CardSummary
from engine.summaries.units import compared_score

if TYPE_CHECKING:
    from engine.training.result import Result


def run_card_facts(result: "Result", name: str | None = None) -> dict[str, Any] | None:
    """The card of this name, or else the run's first, delivered or not. None if it has none."""
    if not (names := scorecards(result)):
        return None
    shown = card_of(model_named(result, name or names[0]))
    facts = card_facts(shown)
    if facts["by_hand"]:
        metric = result.lead_metric
        facts["cost"] = {
            "metric": metric,
            "automatic": compared_score(result, AUTOMATIC, metric),
            "by_hand": compared_score(result, shown.model.method, metric),
            "sentence": standing(result, shown.model.method),
        }
    return facts


def card_facts(shown: CardSummary) -> dict[str, Any]:
    model, card, link = shown.model, shown.card, shown.card.link
    scale: dict[str, Any]
    if isinstance(link, AffineLink):
        outputs = [model.labelling.target]
        scale = {"point_value": card.point_value, "floor": link.low, "cap": link.high}
    else:
        outputs, scale = list(model.classes), {"double_odds": shown.points_to_double}
        if card.n_scores == 1:
            outputs = [model.classes[shown.label or 0]]
            scale |= {"base_score": card.base_score, "base_odds": shown.base_odds}
    return {
        "name": model.method,
        "by_hand": model.method != AUTOMATIC,
        "outputs": outputs,
        "base_points": card.base_points.tolist(),
        **scale,
        "columns": list(map(_of_column, shown.columns)),
        "cost": None,
    }


def _figures(values: Array) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]


def _of_column(column: CardColumn) -> dict[str, Any]:
    own, bins = column.characteristic, []
    for at, caption in enumerate(column.captions):
        rule: dict[str, Any] = {"missing": at == own.bins.gap_bin}
        if own.bins.is_category:
            rule |= {"categories": column.members(at), "other": at == column.other_bin}
        elif at < len(column.edges):
            rule |= dict(zip(("at_least", "less_than"), column.edges[at], strict=True))
        bins.append(
            {
                "bin": caption,
                **rule,
                "points": own.points[at].tolist(),
                "rows": int(own.counts[at]),
                "rate": _figures(own.rates[at]),
                "weight_of_evidence": _figures(own.weights_of_evidence[at]),
            }
        )
    return {
        **feature_facts(column.encoder, column.part),
        "by_hand": own.bins.is_by_hand,
        "information_value": own.information_value,
        "bins": bins,
    }
