"""The numbers behind a chart, unrounded, for a spreadsheet."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.palette import Colour
from engine.tables.writing.writer import as_pasted, write_rows

_EPOCH = datetime(1970, 1, 1)
# The columns of `_Part.values`.
_X, _Y, _X_LOW, _X_HIGH, _Y_LOW, _Y_HIGH = range(6)


@dataclass(frozen=True)
class Numbers:
    """A table whose cells are numbers, text, dates or None."""

    headings: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()

    @staticmethod
    def of_columns(columns: Iterable[tuple[str, Sequence[object] | Array]]) -> "Numbers":
        """NaN becomes an empty cell."""
        headings, values = zip(*columns, strict=True)
        return Numbers(headings, [list(map(_plain, row)) for row in zip(*values, strict=True)])

    def pasted(self) -> str:
        return as_pasted([self.headings, *(list(map(_spelled, row)) for row in self.rows)])

    def save(self, path: Path) -> None:
        write_rows(path, self.headings, self.rows)


def _plain(value: Any) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and math.isnan(value) else value


def _spelled(value: object) -> str:
    if isinstance(value, float):
        return np.format_float_positional(value, trim="-")
    return "" if value is None else str(value)


def values_on(axis: Axis, values: Array) -> list[object]:
    """What these values stand for: the names of categories, dates, or themselves."""

    def meaning(value: float) -> object:
        if math.isnan(value):
            return None
        if axis.names:
            return axis.names[min(max(round(value), 0), len(axis.names) - 1)]
        if axis.is_date:
            seconds = round(value * 86_400)
            try:
                return _EPOCH + timedelta(seconds=seconds)
            except OverflowError:
                return None
        return value

    return list(map(meaning, values.tolist()))


@dataclass(eq=False)
class _Part:
    """The rows that one series gives."""

    name: str
    colour: Colour
    # (n_points, 6), with NaN for what a point does not have.
    values: Array
    is_dashed: bool = False


def _values(n_points: int, columns: dict[int, Any]) -> Array:
    values = np.full((n_points, 6), np.nan)
    for at, column in columns.items():
        values[:, at] = column
    return values


def _intervals(series: Series, x: Array, y: Array, is_across: bool) -> Array | None:
    """A band or a whisker goes out along one axis and comes back by the same places."""
    # Along an axis of numbers, a level line of two points is a line like any other.
    is_stroke = series.mark is Mark.LINE and len(x) == 2 and not series.dot_size
    is_whisker = is_stroke and (is_across or x[0] == x[1])
    if len(x) % 2 or not (is_whisker or series.mark is Mark.AREA):
        return None
    half, readings = len(x) // 2, [(x, y, _X, _Y_LOW), (y, x, _Y, _X_LOW)]
    for places, ends, at, low in readings[::-1] if is_across else readings:
        if np.array_equal(places, places[::-1]):
            lows, highs = np.sort([ends[:half], ends[::-1][:half]], axis=0)
            return _values(half, {at: places[:half], low: lows, low + 1: highs})
    return None


def _join(interval: _Part, points: Sequence[_Part]) -> bool:
    """Give an interval's ends to the points that are at its places, if there are any."""
    is_upright = np.isnan(interval.values[:, _Y]).all()
    at, ends = (_X, [_Y_LOW, _Y_HIGH]) if is_upright else (_Y, [_X_LOW, _X_HIGH])
    # Its own colour tells whose it is. Failing that, dashes are the least likely.
    for part in sorted(points, key=lambda each: (each.colour != interval.colour, each.is_dashed)):
        is_free = np.isnan(part.values[:, ends]).all(axis=1)
        rows = np.flatnonzero(np.isin(part.values[:, at], interval.values[:, at]) & is_free)
        if np.array_equal(part.values[rows, at], interval.values[:, at]):
            part.values[rows[:, None], ends] = interval.values[:, ends]
            return True
    return False


def _parts(chart: Chart) -> list[_Part]:
    legend = {colour: name for name, colour in reversed(chart.legend)}
    points, outlines, intervals = list[_Part](), list[_Part](), list[_Part]()
    for series in chart.series:
        x, y = (np.asarray(each, dtype=np.float64) for each in (series.x, series.y))
        if len(x):
            ends = _intervals(series, x, y, bool(chart.y.names))
            own = outlines if series.mark is Mark.AREA else points
            (own if ends is None else intervals).append(
                _Part(
                    series.name or legend.get(series.colour, ""),
                    series.colour,
                    _values(len(x), {_X: x, _Y: y}) if ends is None else ends,
                    is_dashed=series.mark is Mark.DASHES,
                )
            )
    # Beside points, any other shape only shades what they say.
    parts = [*(points or outlines), *(each for each in intervals if not _join(each, points))]
    for line in chart.references if parts else ():
        place = _values(1, {_X if line.is_vertical else _Y: line.value})
        parts.append(_Part(legend.get(line.colour, tr("Reference line")), line.colour, place))
    return parts


def numbers_of(chart: Chart) -> Numbers:
    """A row for each point, with the ends of its band or whisker, then the reference lines."""
    if not (parts := _parts(chart)):
        return Numbers()
    values = np.concatenate([part.values for part in parts])
    x, y = (
        axis.label or (tr("Name") if axis.names else tr("Value")) for axis in (chart.x, chart.y)
    )
    across = [
        (x, chart.x, _X),
        (tr("{quantity}, low", quantity=x), chart.x, _X_LOW),
        (tr("{quantity}, high", quantity=x), chart.x, _X_HIGH),
    ]
    up = [
        (y, chart.y, _Y),
        (tr("{quantity}, low", quantity=y), chart.y, _Y_LOW),
        (tr("{quantity}, high", quantity=y), chart.y, _Y_HIGH),
    ]
    columns: list[tuple[str, Sequence[object]]] = [
        (heading, values_on(axis, values[:, at]))
        for heading, axis, at in (up + across if chart.y.names else across + up)
        if not np.isnan(values[:, at]).all()
    ]
    names = _series_names(parts, bool(chart.y.names))
    if len(set(names)) > 1 or parts[0].name:
        repeated = [name for name, part in zip(names, parts, strict=True) for _ in part.values]
        columns.insert(0, (tr("Series"), repeated))
    return Numbers.of_columns(columns)


def _series_names(parts: Sequence[_Part], has_named_rows: bool) -> list[str]:
    """Unnamed series are numbered by colour, where nothing else would tell them apart."""
    colours = list(dict.fromkeys(part.colour for part in parts if not part.name))
    if has_named_rows or len(colours) < 2:
        return [part.name or tr("Data") for part in parts]
    return [
        part.name or tr("Series {number}", number=colours.index(part.colour) + 1) for part in parts
    ]
