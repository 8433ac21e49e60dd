"""A model's performance on held-out rows, as JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.estimates import Estimate
from engine.evaluation.gains import Parts
from engine.evaluation.metrics import ClassScores
from engine.evaluation.stability import Stability
from engine.inference.performance import Performance, PopulationStability, RankedRows
from engine.summaries.weights import weight_facts

_SEPARATION = "auc", "gini", "ks"
_OF_CLASSES = "accuracy", "balanced_accuracy", "f1", "log_loss", "brier"
_OF_NUMBERS = "rmse", "mae", "r2", "bias", "coverage"


def performance_facts(performance: Performance) -> dict[str, Any]:
    """Every key of the model's task is there, and is null where the rows cannot tell."""
    held_out, model, scores = performance.held_out, performance.held_out.model, performance.scores
    lead = scores.get(held_out.metric)
    return {
        "task": model.labelling.task,
        "rows": len(held_out.rows),
        **weight_facts(model, held_out.targets),
        "metric": held_out.metric,
        "score": lead and lead.value,
        **_scores(scores, _SEPARATION + (_OF_NUMBERS if model.is_number else _OF_CLASSES)),
        **(_of_numbers(performance) if model.is_number else _of_classes(performance)),
        "stability": performance.stability and _stability(performance.stability),
    }


def _scores(scores: Mapping[str, Estimate], keys: Iterable[str]) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for key in keys:
        found = scores.get(key)
        facts |= {key: found and found.value, f"{key}_interval": found and found.interval}
    return facts


def _records(columns: Mapping[str, Array | None]) -> list[dict[str, Any]]:
    lists = {key: None if own is None else own.tolist() for key, own in columns.items()}
    count = max(len(own or ()) for own in lists.values())
    return [{key: own and own[at] for key, own in lists.items()} for at in range(count)]


def _deciles(ranked: RankedRows, **own: Array) -> list[dict[str, Any]]:
    gains, parts = ranked.gains, ranked.gains.deciles
    return _records(
        {
            "decile": np.arange(len(parts.rows)) + 1,
            "rows": parts.rows,
            **own,
            "captured": gains.captured,
            "lift": gains.lift,
            "lowest_score": parts.lowest_score,
            "highest_score": parts.highest_score,
        }
    )


def _of_numbers(performance: Performance) -> dict[str, Any]:
    ranked, model = performance.ranked, performance.held_out.model
    parts = ranked.gains.deciles
    return {
        "unit": model.target_format.unit or None,
        "expected_coverage": model.policy.coverage,
        "deciles": _deciles(
            ranked,
            predicted=parts.mean_score,
            actual=parts.mean_actual,
            total=parts.actual,
            **ranked.errors,
        ),
    }


def _of_classes(performance: Performance) -> dict[str, Any]:
    assert performance.confusion is not None
    labelling, each = performance.held_out.model.labelling, ClassScores.of(performance.confusion)
    shares = _records(
        {"rows": each.support, "precision": each.precision, "recall": each.recall, "f1": each.f1}
    )
    return {
        "classes": labelling.classes,
        "positive": None if labelling.positive is None else labelling.classes[labelling.positive],
        "confusion": performance.confusion.tolist(),
        **_of_ranking(performance.ranked),
        "per_class": [
            {"class": name, **own, **_scores(ranked.scores, _SEPARATION), **_of_ranking(ranked)}
            for name, own, ranked in zip(
                labelling.classes, shares, performance.by_class, strict=True
            )
        ],
    }


def _of_ranking(ranked: RankedRows) -> dict[str, Any]:
    assert ranked.calibration is not None
    parts = ranked.gains.deciles
    are_whole = (parts.actual % 1 == 0).all()
    return {
        "deciles": _deciles(
            ranked,
            positives=parts.actual.astype(np.int64) if are_whole else parts.actual,
            rate=parts.mean_actual,
            mean_probability=parts.mean_score,
        ),
        "calibration": _calibration(ranked.calibration),
    }


def _calibration(parts: Parts) -> dict[str, Any]:
    bins = _records(
        {"rows": parts.rows, "predicted": parts.mean_score, "actual": parts.mean_actual}
    )
    return {
        "error": parts.gap,
        "predicted": float(np.average(parts.mean_score, weights=parts.rows)),
        "actual": float(parts.actual.sum() / parts.rows.sum()),
        "bins": [
            own | {"interval": parts.rate_interval(slice(at, at + 1))}
            for at, own in enumerate(bins)
        ],
    }


def _stability(found: PopulationStability) -> dict[str, Any]:
    def facts(own: Stability) -> dict[str, Any]:
        return {"psi": own.psi, "allowance": own.allowance, "shift": own.shift}

    return {
        "score": found.score and facts(found.score),
        "columns": [
            {"column": own.name, **facts(own), "is_date": own.name in found.dates}
            for own in found.columns
        ],
    }
