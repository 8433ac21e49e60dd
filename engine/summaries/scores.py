"""Which rows a model was measured on, and its scores there."""

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.evaluation.scorers import SCORERS
from engine.inference.held_out import HeldOut, Origin
from engine.inference.labelled_file import LabelledFile
from engine.inference.performance import Performance
from engine.summaries.lead import meaning
from engine.summaries.table import TextTable
from engine.summaries.units import digits_to_tell, score_text
from engine.summaries.weights import qualified
from engine.tables.amount_text import amount
from engine.tables.notices import counted, quoted

_METRICS = {metric.value: metric for metric in Metric}
# The name and the meaning of each score that is no `Metric`.
_OTHERS = {
    "gini": (marked("Gini"), marked("Gini rates the ranking: 0 is guessing, 1 is perfect.")),
    "ks": ("KS", marked("KS is how far the best cut parts the classes: 0 to 1.")),
    "brier": (marked("Brier score"), marked("The probabilities' squared error: 0 is perfect.")),
    "bias": (
        marked("Bias"),
        marked("The average of predicted minus actual: above zero is too high."),
    ),
    "coverage": (
        marked("In range"),
        marked("The share of rows whose actual value is within their range."),
    ),
}
_ORDER = (
    "rmse", "mae", "r2", "auc", "gini", "ks", "accuracy", "balanced_accuracy", "f1", "log_loss",
    "brier", "bias", "coverage",
)  # fmt: skip
_IN_HEADLINE = "rmse", "mae", "r2", "auc", "gini", "ks", "accuracy"


def origin_name(held_out: HeldOut) -> str:
    """What the rows are called in a list of choices."""
    if held_out.origin is Origin.FILE:
        return held_out.table.source.name
    return tr("Cross-validation") if held_out.origin is Origin.FOLDS else tr("Final test")


def about_rows(held_out: HeldOut) -> str:
    return qualified(which_rows(held_out), held_out.model, held_out.targets)


def which_rows(held_out: HeldOut) -> str:
    rows = counted(len(held_out.rows), "row")
    if held_out.origin is Origin.FILE:
        return tr("{rows} of {file}", rows=rows, file=quoted([held_out.table.source.name]))
    if held_out.origin is Origin.FOLDS:
        return tr("{rows}, held out in turn", rows=rows)
    return tr("{rows} that training never saw", rows=rows)


def against_expected(file: LabelledFile) -> str:
    """How a labelled file bears out the model's held-out score."""
    held_out, summary = file.held_out, file.scored.summary
    model, targets = held_out.model, held_out.targets
    if targets.sample_weight is None or summary.origins or model.expectation is None:
        return summary.score
    lead, unit = model.expectation.lead, model.target_format
    if not np.ptp(targets.truth):
        return ""
    score = targets.score(lead.metric, held_out.predictions, held_out.predicted)
    return tr(
        "{measure} is {score}; {expected} was expected.",
        measure=SCORERS[lead.metric].caption,
        score=score_text(lead.metric, score, unit),
        expected=score_text(lead.metric, lead.score, unit),
    )


def _name(key: str) -> str:
    return SCORERS[_METRICS[key]].caption if key in _METRICS else tr(_OTHERS[key][0])


def _texts(performance: Performance, key: str) -> list[str]:
    """The score, and the two ends of its interval."""
    found, metric = performance.scores[key], _METRICS.get(key)
    values = found.value, *found.interval
    if key == "bias" or (metric and SCORERS[metric].has_units):
        digits = digits_to_tell(*found.interval)
        return [amount(each, performance.held_out.model.target_format, digits) for each in values]
    if metric:
        return [SCORERS[metric].format(each) for each in values]
    return [format(each, ".1%" if key == "coverage" else "z.3f") for each in values]


def headline(performance: Performance) -> str:
    """The rows, then the lead measure with its interval, then the other main scores."""
    scores, lead = performance.scores, performance.held_out.metric.value
    figures = [
        f"{_name(key)} {_texts(performance, key)[0]}"
        for key in _IN_HEADLINE
        if key in scores and key != lead
    ]
    if lead in scores:
        score, low, high = _texts(performance, lead)
        text = marked("{measure} {score} ({low} to {high})")
        figures.insert(0, tr(text, measure=_name(lead), score=score, low=low, high=high))
    return tr(
        "{rows}: {figures}", rows=about_rows(performance.held_out), figures=" · ".join(figures)
    )


def scores_table(performance: Performance) -> TextTable:
    rows = []
    for key in filter(performance.scores.__contains__, _ORDER):
        score, low, high = _texts(performance, key)
        about = meaning(_METRICS[key]) if key in _METRICS else tr(_OTHERS[key][1])
        rows.append((_name(key), score, tr("{low} to {high}", low=low, high=high), about))
    return TextTable.of((tr("Measure"), tr("Value"), tr("95% interval"), tr("Meaning")), rows)
