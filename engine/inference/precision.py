"""How many digits of a predicted number are written, and how many are shown."""

import math
from dataclasses import replace

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.tables.amount_text import amount, rounded
from engine.tables.reading.values.units import FRACTION, PERCENT
from engine.training.model import Model

# The learners work in single precision, so any further digits are noise.
_WRITTEN_DIGITS = 7
_SHOWN_DIGITS = 3
# Up to here, a decimal comes back from a float as it was written.
_MOST_DIGITS = 15


def written(values: Array, error: float, direction: int = 0) -> Array:
    """To seven digits, but never more coarsely than to a unit or a thousandth of `error`.

    A `direction` of -1 rounds down, and 1 up. The order of any two values is kept.
    """
    sizes = np.floor(np.log10(np.abs(values), out=np.zeros_like(values), where=values != 0))
    fewest = max(0, 3 - math.floor(math.log10(error))) if error else 0
    decimals = np.maximum(_WRITTEN_DIGITS - 1 - sizes, fewest)
    scale = 10 ** np.minimum(decimals, _MOST_DIGITS - 1 - sizes).clip(0, 300)
    steps = np.round(values * scale)
    steps += direction * (direction * (values - steps / scale) > 0)
    # Adding zero makes -0.0 positive.
    found: Array = steps / scale + 0.0
    return found


def shown(value: float, model: Model) -> str:
    """With its unit, and as finely as the model's errors call for: $184,000, but 2,013.4."""
    error, digits = model.number_expectation.mae, _SHOWN_DIGITS
    if value and error:
        above_error = math.floor(math.log10(abs(value))) - math.floor(math.log10(error))
        digits = min(max(digits, above_error + 2), _MOST_DIGITS)
    # Without the column's sizes, which would add digits of their own.
    return amount(value, replace(model.target_format, sizes=None), digits)


def is_percentage(model: Model) -> bool:
    return model.target_format.unit in (PERCENT, FRACTION)


def shown_gap(gap: float, model: Model) -> str:
    """The distance between two values. Percentages differ by points."""
    if is_percentage(model):
        points = 100 * gap if model.target_format.unit == FRACTION else gap
        return tr("{count} points", count=rounded(points))
    return amount(gap, model.target_format)


def shown_change(change: float, model: Model) -> str:
    """Such as +$84,000."""
    return ("-" if change < 0 else "+") + shown_gap(abs(change), model)


def shown_range(low: float, high: float, model: Model) -> str:
    return tr(
        "The {share} range is {low} to {high}.",
        share=shown_share(model.policy.coverage),
        low=shown(low, model),
        high=shown(high, model),
    )


def shown_share(share: float) -> str:
    """A coverage, such as 90% or 97.5%."""
    return f"{100 * share:.4g}%"
