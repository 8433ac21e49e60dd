"""A judgement of rows that are labelled with a number, in the target's units."""

from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation.scorers import SCORERS
from engine.inference.number_judgement import NumberJudgement
from engine.inference.precision import is_percentage, shown, shown_gap, shown_share
from engine.inference.wording import on_training_rows
from engine.tables.notices import counted
from engine.training.model import Model


def score(model: Model, found: NumberJudgement) -> str:
    lead = model.number_expectation.lead

    def figure(value: float) -> str:
        is_ratio = lead.metric is Metric.R2
        return SCORERS[lead.metric].format(value) if is_ratio else shown_gap(value, model)

    plain = tr(
        "On the {rows} with a label, predictions are off by {error} on average, and {share} of the "
        "ranges hold the true value.",
        rows=counted(found.rows, "row"),
        error=shown_gap(found.mae, model),
        share=f"{found.coverage:.1%}",
    )
    if found.score is None:
        return plain
    figures = {
        "measure": SCORERS[lead.metric].caption,
        "score": figure(found.score),
        "expected": figure(lead.score),
    }
    if found.has_training_rows:
        return tr(
            "{measure} on new rows should be about {expected}, the held-out score. The {score} on "
            "this file is no fair test.",
            **figures,
        )
    measured = tr("{measure} is {score}; {expected} was expected.", **figures)
    total = None if is_percentage(model) else _on_total(found)
    return " ".join(filter(None, [plain, measured, _on_dominant_row(found), total]))


def _on_dominant_row(found: NumberJudgement) -> str | None:
    if found.dominant_row is None:
        return None
    row, share = found.dominant_row
    return tr(
        "Row {row} alone has {share} of the squared error.",
        row=f"{row + 1:,}",
        share=f"{share:.0%}",
    )


def _on_total(found: NumberJudgement) -> str | None:
    # A total that is off by more than itself lies near zero, where a percentage says nothing.
    if found.bias is None or abs(found.bias) >= 1:
        return None
    return tr("The predicted total is off by {share}.", share=f"{found.bias:+z.1%}")


def cautions(model: Model, found: NumberJudgement) -> list[str]:
    said = [on_training_rows(found.overlap, found.may_be_training_rows)]
    if found.errors_larger:
        text = tr(
            "The errors are clearly larger than was expected ({error} on average, against "
            "{expected}).",
            error=shown_gap(found.mae, model),
            expected=shown_gap(model.number_expectation.mae, model),
        )
        said.append(text)
    if found.is_biased:
        said.append(_on_bias(model, found))
    if found.ranges_too_narrow:
        text = tr(
            "Only {share} of the ranges hold the true value, where {expected} should.",
            share=f"{found.coverage:.1%}",
            expected=shown_share(model.policy.coverage),
        )
        said.append(text)
    return [sentence for sentence in said if sentence]


def _on_bias(model: Model, found: NumberJudgement) -> str:
    means = {
        "predicted": shown(found.predicted_total / found.rows, model),
        "actual": shown(found.actual_total / found.rows, model),
    }
    if found.predicted_total > found.actual_total:
        return tr("The predictions run high: their mean is {predicted}, against {actual}.", **means)
    return tr("The predictions run low: their mean is {predicted}, against {actual}.", **means)
