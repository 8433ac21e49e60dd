"""Figures in the target's units: with the unit in a sentence, and under it in a table or chart."""

import math
from typing import TYPE_CHECKING

from engine.base.settings import Metric
from engine.evaluation.scorers import SCORERS
from engine.tables.amount_text import amount, rounded
from engine.tables.column import Format
from engine.tables.reading.values.units import FRACTION

if TYPE_CHECKING:
    from engine.training.result import Result

DIGITS = 3


def with_unit(heading: str, target_format: Format | None) -> str:
    unit = target_format.unit if target_format else None
    return f"{heading} ({unit})" if unit and unit != FRACTION else heading


def score_heading(metric: Metric, target_format: Format | None) -> str:
    scorer = SCORERS[metric]
    return with_unit(scorer.caption, target_format if scorer.has_units else None)


def score_text(
    metric: Metric, score: float, target_format: Format | None = None, digits: int = DIGITS
) -> str:
    """`target_format` and `digits` matter only to a score that is in the target's units."""
    if not SCORERS[metric].has_units:
        return SCORERS[metric].format(score)
    return amount(score, target_format, digits) if target_format else rounded(score, digits)


def digits_to_tell(first: float, second: float) -> int:
    """The significant digits that show a small gap at about its true size, within reason."""
    return min(5, digits_to_show(max(abs(first), abs(second)), 10 * abs(first - second)))


def compared_digits(result: "Result", metric: Metric) -> int:
    """Models differ far less from each other than from guessing, so they take a digit more."""
    first, *_, guess = result.comparisons[metric]
    return digits_to_tell(first.score, guess.score) + 1


def digits_to_show(value: float, spread: float) -> int:
    """The significant digits that give `value` to a tenth of `spread`, such as 2,003.5 for 4."""
    if not value or not spread:
        return DIGITS
    extra = math.floor(math.log10(abs(value))) - math.floor(math.log10(spread))
    return min(12, max(DIGITS, extra + 2))


def level_text(value: float, spread: float) -> str:
    """A value of the target, among others that differ from it by about `spread`."""
    return rounded(value, digits_to_show(value, spread))


def compared_score(result: "Result", name: str, metric: Metric) -> float | None:
    """A model of the lead measure's comparison, in any metric that the run has."""
    if row := result.compared(name, metric):
        return row.score
    lead, targets = result.lead_metric, result.targets
    # MAE has another best guess than RMSE, so each one's is missing from the other's comparison.
    if result.model.is_number and name == SCORERS[lead].baseline:
        return targets.score(metric, *targets.guess(lead, 1))
    return None
