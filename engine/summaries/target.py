"""How a numeric target is spread over the rows that count."""

from dataclasses import dataclass

import numpy as np

from engine.base.language import tr
from engine.tables.amount_text import amount
from engine.tables.audit.number_target import format_with_sizes
from engine.tables.audit.problem import Problem
from engine.tables.column import Column


@dataclass(frozen=True)
class TargetSummary:
    rows: int
    zeros: int
    mean: float
    deviation: float
    minimum: float
    lower_quartile: float
    median: float
    upper_quartile: float
    maximum: float

    def text(self, target: Column) -> str:
        low, high = _written(target, (self.minimum, self.maximum), digits=6)
        median, mean = _written(target, (self.median, self.mean))
        return tr(
            "From {low} to {high}, median {median}, mean {mean}",
            low=low,
            high=high,
            median=median,
            mean=mean,
        )

    def middle_half(self, target: Column) -> str:
        if self.zeros > self.rows / 2:
            share = f"{np.floor(100 * self.zeros / self.rows):.0f}%"
            return tr("“{name}” is zero in {share} of rows", name=target.name, share=share)
        low, high = _written(target, (self.lower_quartile, self.upper_quartile))
        if low == high:
            return tr("“{name}” is mostly {value}", name=target.name, value=low)
        return tr("“{name}” is typically {low} to {high}", name=target.name, low=low, high=high)


def summarise(problem: Problem) -> TargetSummary | None:
    """None for classes, and for a number that cannot be predicted as it stands."""
    if not (problem.is_number and len(values := problem.labels)):
        return None
    return TargetSummary(
        len(values),
        int(np.count_nonzero(values == 0)),
        float(values.mean()),
        float(values.std()),
        *np.quantile(values, [0, 0.25, 0.5, 0.75, 1]).tolist(),
    )


def _written(target: Column, values: tuple[float, ...], digits: int = 3) -> list[str]:
    how = format_with_sizes(target)
    return [amount(value, how, digits, is_exact=True) for value in values]
