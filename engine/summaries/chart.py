"""A chart as data. `gui.plots.chart` draws it in the window, and `engine.report.svg` on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import ArrayLike

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.summaries.palette import Colour, Ink
from engine.tables.column import spell

Legend = Sequence[tuple[str, Colour]]


@dataclass(frozen=True)
class Axis:
    """A position on the axis is the value itself or, on a logarithmic axis, its logarithm."""

    label: str = ""
    # None fits the data.
    limits: tuple[float, float] | None = None
    # The values to label. Without them, the renderer chooses round ones.
    ticks: Sequence[float] = ()
    # Of categories, the names of 0, 1, 2 and so on. On the y axis they run from the top down.
    names: Sequence[str] = ()
    is_log: bool = False
    is_date: bool = False

    def positions(self, values: ArrayLike) -> Array:
        numbers: Array = np.asarray(values, dtype=np.float64)
        return np.log10(numbers) if self.is_log else numbers

    def text_at(self, position: float) -> str:
        if self.names:
            return self.names[round(position)]
        if self.is_date:
            return spell(round(position), Kind.DATE)
        if self.is_log:
            return f"{10**position:,.0f}"
        return f"{position:,.0f}" if 1000 <= abs(position) < 1e15 else f"{position:.4g}"


class Mark(Enum):
    LINE = auto()
    DASHES = auto()
    POINTS = auto()
    # Horizontal, from zero to each x.
    BARS = auto()
    # The polygon that has the points as its corners.
    AREA = auto()


@dataclass(frozen=True, eq=False)
class Series:
    mark: Mark
    # (n_points,) each.
    x: ArrayLike
    y: ArrayLike
    colour: Colour = Ink.ACCENT
    name: str = ""
    # The diameter in pixels of the dot at each point; 0 for none.
    dot_size: float = 0
    opacity: float = 1
    is_clickable: bool = False


@dataclass(frozen=True)
class ReferenceLine:
    """A dashed line across the whole chart."""

    value: float
    colour: Colour
    is_vertical: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis = Axis()
    y: Axis = Axis()
    # Each is drawn over those before it, and over the reference lines.
    series: Sequence[Series] = ()
    references: Sequence[ReferenceLine] = ()
    legend: Legend = ()
    has_grid: bool = True

    def readout(self, name: str, x: float, y: float) -> str:
        """A few lines about the point of the named series that is at these positions."""
        lines = [self.y.text_at(y) if self.y.names else name]
        lines.append(f"{self.x.label}: {self.x.text_at(x)}" if self.x.label else self.x.text_at(x))
        if self.y.label:
            lines.append(f"{self.y.label}: {self.y.text_at(y)}")
        return "\n".join(filter(None, lines))


def bar_chart(
    title: str, label: str, names: Sequence[str], values: Array, colour: Colour = Ink.ACCENT
) -> Chart:
    bars = Series(Mark.BARS, values, np.arange(len(names)), colour)
    return Chart(title, Axis(label, (0, values.max(initial=0.1))), Axis(names=names), [bars])


def log_ticks(largest: float) -> list[int]:
    digits = (1, 2, 5) if largest < 600 else (1,)
    return [digit * 10**power for power in range(7) for digit in digits]
