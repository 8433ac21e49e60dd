"""A predicted number in words: how far off it is, whether it adds up, and what to beware of."""

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.evaluation.lead import training_loss
from engine.evaluation.metrics import accuracy_interval
from engine.evaluation.residuals import Residuals
from engine.evaluation.scorers import SCORERS
from engine.summaries import lead, ranges
from engine.summaries.names import title
from engine.summaries.residuals import TABLE_PARTS, about_worst, residuals_of
from engine.summaries.units import digits_to_show, digits_to_tell
from engine.tables.amount_text import amount
from engine.tables.notices import quoted
from engine.training.result import Result

_WORST_SHARE = 0.01
# How far the total, and the share of rows within their range, may stray without a caution.
_TOTAL_SLACK, _COVERAGE_SLACK = 0.03, 0.02


def _errors(result: Result) -> tuple[float, float]:
    """The model's and guessing's, in one measure. Aiming for R² is aiming for RMSE."""
    scores = result.number_scores
    if scores.metric is Metric.MAE:
        return scores.mae, scores.baseline_mae
    return scores.rmse, scores.baseline_rmse


def _written_errors(result: Result) -> dict[str, str]:
    errors, unit = _errors(result), result.model.target_format
    error, guess = (amount(each, unit, digits_to_tell(*errors)) for each in errors)
    return {"error": error, "guess": guess}


def _is_slight(result: Result) -> bool:
    """Whether the delivered model gains too little over guessing to matter for a single row."""
    error, guess = _errors(result)
    return guess - error < SCORERS[training_loss(result.lead_metric)].negligible_gap(guess)


def _ranks_rows(result: Result) -> bool:
    return residuals_of(result).ranks_rows(TABLE_PARTS)


def _beats_guessing_by(result: Result, metric: Metric) -> bool:
    row = result.compared(result.model.method, metric)
    return bool(row and row.beats_guessing)


def headline(result: Result) -> str:
    if not result.leaderboard_row.beats_guessing:
        is_any_good = any(row.beats_guessing for row in result.comparison)
        if not (is_any_good or _beats_guessing_by(result, Metric.MAE) or _ranks_rows(result)):
            return tr("Nothing beats guessing on this table")
        text = marked(
            "{model} is not clearly better than guessing: off by {error}, against {guess}"
        )
    elif _is_slight(result):
        text = marked("{model} barely beats guessing: typically off by {error}, against {guess}")
    elif result.lead_metric is Metric.MAE:
        text = marked("{model}: typically off by {error}; guessing the median is off by {guess}")
    else:
        text = marked("{model}: typically off by {error}; guessing the average is off by {guess}")
    return tr(text, model=title(result.model.method), **_written_errors(result))


def evidence(result: Result) -> list[str]:
    """Which measure the headline is in and how sure it is; then R², the total and the ranges."""
    found, unit = residuals_of(result), result.model.target_format
    metric, written = training_loss(result.lead_metric), _written_errors(result)
    error, guess = _errors(result)
    row = result.compared(result.model.method, metric)
    assert row is not None
    digits = digits_to_tell(*row.interval)
    low, high = (amount(end, unit, digits) for end in row.interval)
    measure = tr(
        marked("The typical miss is the average one (MAE): {error}, 95% interval {low} to {high}.")
        if metric is Metric.MAE
        else marked(
            "The typical miss is the RMSE, in which large ones weigh more: {error}, 95% interval "
            "{low} to {high}."
        ),
        error=written["error"],
        low=low,
        high=high,
    )
    half = amount(found.median(np.abs(found.errors)), unit)
    sentences = [measure]
    paired = lead.on_paired_test(lead.Lead(metric, error, row.interval, guess, row.beats_guessing))
    if paired or not row.beats_guessing:
        sentences += [tr("Guessing is off by {error}.", error=written["guess"]), *paired]
    sentences += [tr("Half of the rows are within {error}.", error=half), _explained(result)]
    return [*sentences, _total(result, found), ranges.in_use(result)]


def _explained(result: Result) -> str:
    r2, scorer = result.number_scores.r2, SCORERS[Metric.R2]
    score = lead.figure(Metric.R2, r2)
    if result.lead_metric is Metric.R2:
        low, high = map(scorer.format, result.leaderboard_row.interval)
        score = tr("{score}, 95% interval {low} to {high}", score=score, low=low, high=high)
    target = quoted([result.model.labelling.target])
    if r2 < 0.0005 or not _beats_guessing_by(result, Metric.R2):
        text = marked("Beyond chance, it explains none of the variation in {target} ({score}).")
        return tr(text, target=target, score=score)
    return tr(
        "It explains {share} of the variation in {target} ({score}).",
        share=f"{r2:.0%}" if 0.05 < r2 < 0.99 else f"{r2:.1%}",
        target=target,
        score=score,
    )


def _total(result: Result, found: Residuals) -> str:
    if (ratio := found.total_ratio) is not None:
        return tr("Its predictions add up to {share} of the actual total.", share=f"{ratio:.1%}")
    return tr(
        marked("On average its predictions are {bias} too high.")
        if found.bias > 0
        else marked("On average its predictions are {bias} too low."),
        bias=amount(abs(found.bias), result.model.target_format, 2),
    )


def _is_mostly_one_value(result: Result) -> bool:
    found = residuals_of(result)
    return found.mean(found.actual == found.median(found.actual)) > 0.5


def advice_on_weak_model(result: Result) -> str | None:
    """What a model that does little better than guessing, or no better, is still good for."""
    model, beats_guessing = title(result.model.method), result.leaderboard_row.beats_guessing
    # The advice is about the recommended model, but only the delivered one's rows are at hand.
    if result.chosen_instead or (beats_guessing and not _is_slight(result)):
        return None
    if result.lead_metric is Metric.MAE and _is_mostly_one_value(result):
        return tr(
            "Most rows have the same value, which is then the best guess by MAE for nearly any "
            "row. To predict what a row is worth on average, aim for RMSE (--metric rmse)."
        )
    if result.lead_metric is not Metric.MAE and _gains_by_mae(result):
        scores, unit = result.number_scores, result.model.target_format
        return tr(
            "The largest misses hide what {model} has learned: its average miss (MAE) is {error}, "
            "against {guess} for guessing. Check the worst rows, or aim for MAE (--metric mae).",
            model=model,
            error=amount(scores.mae, unit),
            guess=amount(scores.baseline_mae, unit),
        )
    if _ranks_rows(result):
        parts = residuals_of(result).by_size(TABLE_PARTS)
        means = [parts[at].mean(parts[at].actual) for at in (0, -1)]
        is_highest = result.oof_predictions[:, 0] >= parts[-1].predicted.min()
        digits = digits_to_show(means[1], means[1] - means[0])
        low, high = (amount(mean, result.model.target_format, digits) for mean in means)
        return tr(
            "Use {model} for groups of rows, not for single ones: the {share} that it puts highest "
            "average {high}, and those that it puts lowest {low}.",
            model=model,
            share=f"{result.targets.mean(is_highest):.0%}",
            high=high,
            low=low,
        )
    if beats_guessing:
        return tr("{model} is better than guessing, but by too little to matter.", model=model)
    return None


def _gains_by_mae(result: Result) -> bool:
    scores = result.number_scores
    least = SCORERS[Metric.MAE].negligible_gap(scores.baseline_mae)
    return _beats_guessing_by(result, Metric.MAE) and scores.baseline_mae - scores.mae > least


def cautions(result: Result) -> list[str]:
    found = residuals_of(result)
    texts = _on_worst(result, found), _on_total(result, found), _on_coverage(result, found)
    return [text for text in texts if text]


def _on_worst(result: Result, found: Residuals) -> str | None:
    count = max(1, round(_WORST_SHARE * len(found.actual)))
    if found.share_of_worst(count, result.lead_metric) <= 0.5:
        return None
    worst = about_worst(found, result.lead_metric, count)
    return f"{worst} {tr('The score rests on so few, so check their values.')}"


def _on_total(result: Result, found: Residuals) -> str | None:
    size = found.mean(np.abs(found.actual))
    if abs(found.bias) <= _TOTAL_SLACK * size or not found.is_biased:
        return None
    if result.lead_metric is Metric.MAE:
        return tr(
            "Aiming for MAE predicts medians, which do not add up to totals. For a budget or a "
            "forecast of the sum, aim for RMSE (--metric rmse)."
        )
    return tr("The total is off by more than chance, so allow for that when adding predictions up.")


def _on_coverage(result: Result, found: Residuals) -> str | None:
    coverage = result.model.policy.coverage
    _, most = accuracy_interval(found.is_covered, found.groups, found.sample_weight)
    if most >= coverage - _COVERAGE_SLACK:
        return None
    return tr(
        "The ranges held for {share} of rows, short of the {coverage} that was asked for.",
        share=f"{found.coverage:.0%}",
        coverage=ranges.coverage_text(coverage),
    )
