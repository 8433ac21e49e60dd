"""A chart as data. `gui.plots.chart` draws it in the window, and `engine.report.svg` on paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    """A position on the axis is the value itself, its logarithm or, with a `knee`, its asinh."""

    label: str = ""
    # None fits the data.
    limits: tuple[float, float] | None = None
    # The values to label. Without them, the renderer chooses round ones.
    ticks: Sequence[float] = ()
    # Of categories, the names of 0, 1, 2 and so on. On the y axis they run from the top down.
    names: Sequence[str] = ()
    is_log: bool = False
    is_date: bool = False
    # Linear for values nearer to zero than about this, and logarithmic beyond. It needs `ticks`.
    knee: float = 0

    def positions(self, values: ArrayLike) -> Array:
        numbers: Array = np.asarray(values, dtype=np.float64)
        if self.knee:
            numbers = np.arcsinh(numbers / self.knee)
        return np.log10(numbers) if self.is_log else numbers

    def text_at(self, position: float) -> str:
        if self.names:
            return self.names[round(position)]
        if self.is_date:
            return spell(round(position), Kind.DATE)
        if self.is_log:
            return f"{10**position:,.0f}"
        value = self.knee * math.sinh(position) if self.knee else position
        return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"

    def tick_text(self, value: float) -> str:
        """A number takes more digits than in a readout, or close ticks would read alike."""
        if self.names or self.is_log or self.is_date:
            return self.text_at(float(self.positions(value)))
        return f"{value:z,.10g}"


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


def round_ticks(low: float, high: float) -> Array:
    """About five multiples of 1, 2 or 5 times a power of ten, which enclose the range."""
    rough = high / 5 - low / 5 or abs(high) / 5 or 0.2
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough * 0.999)
    first = math.floor(low / step + 1e-9)
    return step * np.arange(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)


def knee_for(values: Array) -> float:
    """An `Axis.knee` that spreads these values out, or 0 if a linear axis already does."""
    low, high = np.quantile(values, (0.1, 0.9))
    is_crowded = high - low < np.ptp(values) / 5
    return float(np.quantile(np.abs(values[values != 0]), 0.1)) if is_crowded else 0.0


def axis_over(label: str, values: ArrayLike, knee: float) -> Axis:
    """An axis that holds the values, with round ticks that are about evenly spaced along it."""
    low, high = float(np.min(values)), float(np.max(values))
    if not knee or low == high:
        return Axis(label)
    axis, largest = Axis(label, (low, high), knee=knee), max(-low, high, knee)
    powers = 10.0 ** np.arange(math.floor(math.log10(knee)), math.log10(largest) + 1)
    sizes = np.outer((1, 5, 2), powers).ravel()
    room, ticks = np.ptp(axis.positions((low, high))) / 7, list[float]()
    # The roundest values have the first claim to a place.
    for tick in np.concatenate([[0], sizes, -sizes, round_ticks(low, high)]).tolist():
        if low <= tick <= high and all(abs(axis.positions(ticks) - axis.positions(tick)) > room):
            ticks.append(tick)
    return replace(axis, ticks=sorted(ticks))
