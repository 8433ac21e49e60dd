"""Any `Chart` as SVG, in the subset that both browsers and Qt draw."""

import base64
import html
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.base.arrays import Array
from engine.summaries.chart import Axis, Chart, Mark, Series, round_ticks
from engine.summaries.palette import Colour, Ink, paper_hex

FULL_WIDTH, HALF_WIDTH = 680, 330
_TOP, _PLOT_HEIGHT, _ROW_HEIGHT, _LEGEND_HEIGHT = 24, 166, 22, 16
_LETTER_WIDTH = 7
_DASHED = 'stroke-width="1.4" stroke-dasharray="5,3"'


@dataclass(frozen=True)
class Picture:
    title: str
    width: int
    height: int
    svg: str

    @property
    def address(self) -> str:
        return f"data:image/svg+xml;base64,{base64.b64encode(self.svg.encode()).decode()}"


def draw(chart: Chart, width: int = FULL_WIDTH) -> Picture:
    names = chart.y.names
    bottom = _TOP + (_ROW_HEIGHT * len(names) or _PLOT_HEIGHT)
    vertical = [line.value for line in chart.references if line.is_vertical]
    horizontal = [line.value for line in chart.references if not line.is_vertical]
    y = _Scale(chart.y, [horizontal, *(series.y for series in chart.series)], bottom, _TOP)
    longest = _LETTER_WIDTH * max((_length(text) for _, text in y.ticks), default=0)
    left = (
        (200 if width == FULL_WIDTH else min(160, max(90, longest + 7)))
        if names
        else max(52, longest + 22)
    )
    right = width - 22
    x = _Scale(chart.x, [vertical, *(series.x for series in chart.series)], left, right)

    shapes = [_text(4, 13, chart.title, width + 20, "start", Ink.TEXT, 'font-weight="bold"')]
    free_from = -math.inf
    for at, text in x.ticks:
        # A label that would run into the one before it is left out.
        if at - (half := _LETTER_WIDTH * (len(text) + 1) / 2) >= free_from:
            shapes.append(_text(min(at, width - half + 4), bottom + 15, text, width))
            free_from = at + half
        if names and chart.has_grid:
            shapes.append(_line((at, at), (_TOP, bottom), Ink.BORDER))
    for at, text in y.ticks:
        room, colour = (left, Ink.TEXT) if names else (width, Ink.MUTED)
        shapes.append(_text(left - 7, at + 4, text, room, "end", colour))
        if not names and chart.has_grid:
            shapes.append(_line((left, right), (at, at), Ink.BORDER))
    for line in chart.references:
        ends = [line.value] * 2
        xs, ys = (x(ends), (_TOP, bottom)) if line.is_vertical else ((left, right), y(ends))
        shapes.append(_line(xs, ys, line.colour, _DASHED))
    for series in chart.series:
        shapes += _marks(series, x(series.x), y(series.y), left)
    middle = (_TOP + bottom) / 2
    turned = f'transform="rotate(-90 12 {middle})"'
    shapes.append(_text((left + right) / 2, bottom + 31, chart.x.label, width - left + 30))
    shapes.append(_text(12, middle, chart.y.label, _PLOT_HEIGHT + 44, extra=turned))
    height, start = bottom + 42, math.inf
    for name, key in chart.legend:
        # Side by side, as many as fit.
        length = 30 + _LETTER_WIDTH * _length(name)
        if start + length > width:
            height, start = height + _LEGEND_HEIGHT, left
        level = height - _LEGEND_HEIGHT + 2
        shapes.append(_line((start, start + 10), (level, level), key, 'stroke-width="3"'))
        shapes.append(_text(start + 15, level + 4, name, right - left, "start"))
        start += length
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="sans-serif" font-size="11">{"".join(shapes)}</svg>'
    )
    return Picture(chart.title, width, height, svg)


class _Scale:
    """Maps an axis's values to the pixels between `start` and `end`, and labels some of them."""

    def __init__(self, axis: Axis, values: list[ArrayLike], start: float, end: float) -> None:
        self._axis = axis
        spanned = np.asarray(axis.limits or np.concatenate(values), dtype=np.float64)
        low, high = float(spanned.min()), float(spanned.max())
        if axis.names:
            ticks, low, high = np.arange(float(len(axis.names))), -0.5, len(axis.names) - 0.5
            start, end = sorted((start, end))
        elif axis.ticks:
            ticks = np.array([tick for tick in axis.ticks if low <= tick <= high])
        else:
            ticks = round_ticks(low, high)
            low, high = ticks[[0, -1]]
        self._ends = axis.positions((low, high)), (start, end)
        self.ticks = list(zip(self(ticks).tolist(), map(axis.tick_text, ticks), strict=True))

    def __call__(self, values: ArrayLike) -> Array:
        pixels: Array = np.interp(self._axis.positions(values), *self._ends)
        return pixels


def _marks(series: Series, x: Array, y: Array, left: float) -> Iterator[str]:
    """`x` and `y` are in pixels."""
    colour = series.colour
    fill = f'fill="{paper_hex(colour)}" fill-opacity="{series.opacity}"'
    match series.mark:
        case Mark.LINE:
            yield _line(x, y, colour, 'stroke-width="2"')
        case Mark.DASHES:
            yield _line(x, y, colour, _DASHED)
        case Mark.AREA:
            yield f'<polygon points="{_points(x, y)}" {fill}/>'
        case Mark.BARS:
            for end, row in zip(x, y, strict=True):
                size = f'width="{end - left:.1f}" height="13"'
                yield f'<rect x="{left}" y="{row - 6.5:.1f}" {size} {fill}/>'
    if series.dot_size:
        for a, b in zip(x, y, strict=True):
            yield f'<circle cx="{a:.1f}" cy="{b:.1f}" r="{series.dot_size / 2}" {fill}/>'


def _points(x: ArrayLike, y: ArrayLike) -> str:
    return " ".join(f"{a:.1f},{b:.1f}" for a, b in np.column_stack([x, y]))


def _line(x: ArrayLike, y: ArrayLike, colour: Colour, extra: str = "") -> str:
    return f'<polyline points="{_points(x, y)}" fill="none" stroke="{paper_hex(colour)}" {extra}/>'


def _length(text: str) -> int:
    """In letters, of which a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _text(
    x: float,
    y: float,
    text: str,
    width: int,
    anchor: str = "middle",
    colour: Colour = Ink.MUTED,
    extra: str = "",
) -> str:
    """Shortened to about `width` pixels. XML has no way to hold a control character."""
    fitted, room = "", width // _LETTER_WIDTH
    for letter in text:
        room -= _length(letter)
        if room < 0:
            fitted = f"{fitted[:-1]}…"
            break
        fitted += letter if letter.isprintable() else " "
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{paper_hex(colour)}" {extra}>{html.escape(fitted)}</text>'
