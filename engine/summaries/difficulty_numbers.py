"""The words of a diagnosis that are only for a number, in the target's units."""

from itertools import pairwise

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.difficulty.advice import is_swamped
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.forecast import Grade
from engine.difficulty.outliers import Outliers
from engine.difficulty.ranges import TargetRange
from engine.evaluation.scorers import SCORERS
from engine.tables.amount_text import amount
from engine.tables.notices import counted

_HEADLINES = {
    Metric.RMSE: marked(
        "{grade}: expect to be off by {low} to {high}; guessing the average is off by {guess}"
    ),
    Metric.MAE: marked(
        "{grade}: expect to be off by {low} to {high}; guessing the median is off by {guess}"
    ),
    Metric.R2: marked("{grade}: expect an R² of {low} to {high}; guessing the average gives 0"),
}
_DETAILS = {
    Metric.RMSE: marked("The typical error (RMSE) will most likely be {expected}."),
    Metric.MAE: marked("The average error (MAE) will most likely be {expected}."),
    Metric.R2: marked("R², the share of the variation explained, will most likely be {expected}."),
}
_NO_BETTER = {
    Metric.RMSE: marked(
        "Quick models do not clearly beat guessing the average, which is off by {guess} (RMSE)."
    ),
    Metric.MAE: marked(
        "Quick models do not clearly beat guessing the median, which is off by {guess} (MAE)."
    ),
    Metric.R2: marked("Quick models do not clearly beat guessing the average, whose R² is 0."),
}
# A cut is rounded by at most this share of the narrower range beside it.
_CUT_TOLERANCE = 0.02


def figure(found: Diagnosis, score: float, digits: int = 3) -> str:
    """A score, or a change in one, in the lead measure."""
    if found.forecast.metric is Metric.R2:
        return SCORERS[Metric.R2].format(score)
    return amount(score, found.target_format, digits)


def _figures(found: Diagnosis) -> dict[str, str]:
    lead = found.forecast
    scores = {"low": lead.low, "expected": lead.expected, "high": lead.high, "guess": lead.guess}
    return {name: figure(found, score) for name, score in scores.items()}


def _is_no_better(found: Diagnosis) -> bool:
    return not found.forecast.beats_guessing and found.forecast.grade is Grade.VERY_HARD


def headline(found: Diagnosis, grade: str) -> str:
    if found.forecast.beats_guessing and found.forecast.low == found.forecast.high:
        return tr("{grade}: quick models predict every row exactly", grade=grade)
    if not _is_no_better(found):
        return tr(_HEADLINES[found.forecast.metric], grade=grade, **_figures(found))
    if is_swamped(found):
        return tr("{grade}: a few extreme values swamp what can be predicted", grade=grade)
    if isinstance(found.suspects, Outliers) and found.suspects.has_signal:
        return tr(
            "{grade}: the columns tell something, but too little to beat guessing", grade=grade
        )
    return tr("{grade}: it seems that nothing can be predicted from these columns", grade=grade)


def detail(found: Diagnosis) -> str:
    lead = found.forecast
    text = tr((_NO_BETTER if _is_no_better(found) else _DETAILS)[lead.metric], **_figures(found))
    if lead.beats_guessing and lead.low <= lead.guess <= lead.high:
        # A few large values make both errors unsure, but they move together.
        return tr("{forecast} On the same rows, that does beat guessing.", forecast=text)
    return text


def range_names(found: Diagnosis) -> list[str]:
    """Ascending. Only cuts and values that a whole range shares are given, never an extreme."""

    def cut(below: TargetRange, above: TargetRange) -> str:
        widths = above.low - below.low, above.high - above.low
        return _short(found, above.low, _CUT_TOLERANCE * min(widths))

    def name(own: TargetRange, start: str | None, end: str | None) -> str:
        if own.low == own.high or not (start or end):
            return _short(found, own.low, 0)
        if start and end:
            return tr("{low} to under {high}", low=start, high=end)
        return tr("{low} or more", low=start) if start else tr("under {high}", high=end)

    cuts = [cut(*pair) for pair in pairwise(found.ranges)]
    return list(map(name, found.ranges, [None, *cuts], [*cuts, None]))


def _short(found: Diagnosis, value: float, tolerance: float) -> str:
    """With the fewest digits that keep it within `tolerance`."""
    enough = (n for n in range(1, 15) if abs(float(f"{value:.{n}g}") - value) <= tolerance)
    return amount(value, found.target_format, next(enough, 15))


def on_values(found: Diagnosis, suspects: Outliers, is_advised: bool) -> tuple[str, str]:
    count, checked = len(suspects.rows), counted(found.measured_rows, "row")
    if not count:
        return tr("No value stands out"), tr(
            "Of {rows} checked, none has a value far from what the other rows imply.", rows=checked
        )
    evidence = tr(
        "Values far from what the other rows imply: {count:,} in {rows} checked.",
        count=count,
        rows=checked,
    )
    if not is_advised:
        advice = tr("Correct values can give that many too.")
        return tr("Few values stand out"), f"{evidence} {advice}"
    advice = tr("Correct values seldom give so many. Mend any that are wrong.")
    if is_swamped(found):
        advice = tr(
            "They make {share:.0%} of the error by themselves. Mend any that are wrong.",
            share=suspects.error_share,
        )
    return tr("Check the values"), f"{evidence} {advice}"
