"""A trained model as the JSON of `train`, and of the commands that share its keys."""

from dataclasses import asdict
from typing import Any

from engine.base.settings import Metric
from engine.cli.card_facts import run_card_facts
from engine.cli.profit_facts import profit_facts
from engine.cli.split import holdout_facts
from engine.evaluation.comparison import Compared
from engine.evaluation.decision import threshold_of
from engine.evaluation.residuals import Residuals
from engine.roughset.scoring import NAME as RULES
from engine.roughset.wording import rule_headings
from engine.summaries import verdict, weights
from engine.summaries.advice import advice
from engine.summaries.decision import BandSummary
from engine.summaries.final_test import FinalScore
from engine.summaries.lead import Lead
from engine.summaries.left_out import left_out_by_directions, left_out_by_weights
from engine.summaries.residuals import TABLE_PARTS, residuals_of
from engine.summaries.units import compared_score
from engine.training.result import Result


def result_facts(result: Result) -> dict[str, Any]:
    model = result.model
    rules = result.rules if model.method == RULES else ()
    keys = [heading.lower() for heading in rule_headings(model.is_number)]
    return {
        "task": model.labelling.task,
        **(_number_facts(result) if model.is_number else _class_facts(result)),
        "columns_used": model.columns_used,
        "holds_rows": model.holds_rows,
        "directions": dict(model.directions),
        "left_out_for_directions": left_out_by_directions(result),
        **weights.weight_facts(model, result.targets),
        "left_out_for_weights": left_out_by_weights(result),
        "seconds": result.seconds,
        "method": model.method,
        "lead": {
            **asdict(Lead.of(result)),
            "sentence": verdict.headline(result),
            "comparison": [_compared(result, row) for row in result.comparison],
        },
        "scored_rows": len(result.scored_rows),
        "folds": result.folds,
        "final_test": _final_test_facts(result),
        "stopped": result.stopped,
        "cut_short": [asdict(each) for each in result.cut_short],
        "verdict": advice(result),
        "rules": [dict(zip(keys, rule.cells, strict=True)) for rule in rules],
        "scorecard": run_card_facts(result),
        "cautions": verdict.cautions(result),
        "profit": profit_facts(result),
    }


def _final_test_facts(result: Result) -> dict[str, Any] | None:
    if (found := result.final_test) is None:
        return None
    truth, final = found.targets.truth, FinalScore.of(result)
    given = found.predictions, found.predicted(result.model)
    metrics = Metric.ACCURACY, Metric.LOG_LOSS, Metric.AUC
    facts = holdout_facts(found.design, len(truth)) | {"lead": asdict(final)}
    facts |= weights.weight_facts(result.model, found.targets)
    if found.bounds is not None:
        metrics = Metric.RMSE, Metric.MAE, Metric.R2
        low, high = found.bounds.T
        facts["coverage"] = found.targets.mean((low <= truth) & (truth <= high))
    return facts | {metric.value: found.targets.score(metric, *given) for metric in metrics}


def _number_facts(result: Result) -> dict[str, Any]:
    found = residuals_of(result)
    return {
        **asdict(result.number_scores),
        "unit": result.model.target_format.unit or None,
        "total_ratio": found.total_ratio,
        "coverage": result.model.policy.coverage,
        **_error_facts(found),
        "by_size": [
            {
                "rows": len(part.actual),
                "predicted": part.mean(part.predicted),
                "actual": part.mean(part.actual),
                "rmse": part.score(Metric.RMSE),
                "mae": part.score(Metric.MAE),
                **_error_facts(part),
            }
            for part in found.by_size(TABLE_PARTS)
        ],
        "leaderboard": [
            {"name": row.name, "score": row.score, "weight": row.weight, "seconds": row.seconds}
            for row in result.leaderboard
        ],
        "comparison": [_compared(result, row) for row in result.comparison],
    }


def _error_facts(found: Residuals) -> dict[str, float]:
    return {"bias": found.bias, "covered": found.coverage, "range_width": found.median_width}


def _class_facts(result: Result) -> dict[str, Any]:
    scores, model, positive = result.class_scores, result.model, result.targets.positive
    # Without an aim, these keys are in log loss whatever the lead measure is.
    metric = scores.metric if result.settings.metric else Metric.LOG_LOSS
    facts: dict[str, Any] = {
        "accuracy": scores.accuracy,
        "accuracy_interval": scores.accuracy_interval,
        "log_loss": scores.log_loss,
        "baseline_accuracy": scores.baseline_accuracy,
        "metric": metric,
        "score": scores.score if metric is scores.metric else scores.log_loss,
        "auc": compared_score(result, model.method, Metric.AUC),
        "classes": model.classes,
        "leaderboard": [
            {
                "name": row.name,
                "score": row.score if metric is scores.metric else row.loss,
                "accuracy": row.accuracy,
                "log_loss": row.loss,
                "weight": row.weight,
                "seconds": row.seconds,
            }
            for row in result.leaderboard
        ],
        "comparison": [
            _compared(result, row) | {"beats_guessing": _beats_guessing(result, row.name)}
            for row in result.comparisons[metric]
        ],
        "threshold": None if positive is None else threshold_of(model.class_weights, positive),
    }
    if model.least_confidence:
        band = BandSummary(result).band
        facts["band"] = {"decided": band.decided, "accuracy": band.accuracy}
    if result.evolved and result.cases:
        facts["generations"] = result.evolved.generations
        facts["prototypes"] = len(result.cases.rows)
        facts["front"] = [option.place for option in result.evolved.options]
    if found := result.disputes:
        facts["disputes"] = {
            "rows": len(found.rows),
            "fixed": found.fixed,
            "broken": found.broken,
            "fell_back": found.fell_back,
        }
    return facts


def _compared(result: Result, row: Compared) -> dict[str, Any]:
    others = (Metric.RMSE, Metric.MAE, Metric.R2) if result.model.is_number else (Metric.AUC,)
    own = {key: value for key, value in asdict(row).items() if value is not None}
    return own | {metric.value: compared_score(result, row.name, metric) for metric in others}


def _beats_guessing(result: Result, name: str) -> bool:
    """In log loss or in accuracy. A project of format 2 has some rows in its own metric alone."""
    rows = [result.compared(name, metric) for metric in (Metric.LOG_LOSS, Metric.ACCURACY)]
    if not any(rows):
        rows = [result.compared(name, result.scores.metric)]
    return any(row and row.beats_guessing for row in rows)
