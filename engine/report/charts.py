"""Small SVG charts, in the subset that both browsers and Qt draw."""

import base64
import html
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array

ACCENT, INK, MUTED, GRID = "#1f5fbf", "#1b2330", "#5b6676", "#dfe3ea"
FULL_WIDTH, HALF_WIDTH = 680, 330
_NAME_WIDTH, _ROW_HEIGHT = 200, 22


@dataclass(frozen=True)
class Chart:
    title: str
    width: int
    height: int
    shapes: tuple[str, ...]

    @property
    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'width="{self.width}" height="{self.height}" font-family="sans-serif" font-size="11">'
            f"{''.join(self.shapes)}</svg>"
        )

    @property
    def address(self) -> str:
        return f"data:image/svg+xml;base64,{base64.b64encode(self.svg.encode()).decode()}"


def _text(
    x: float, y: float, text: str, anchor: str = "middle", more: str = "", most: int = 50
) -> str:
    """XML has no way to hold a control character, and a wide letter takes the room of two."""
    shown, room = "", most
    for letter in text:
        room -= 1 + (unicodedata.east_asian_width(letter) in "WF")
        if room < 0:
            shown = f"{shown[:-1]}…"
            break
        shown += letter if letter.isprintable() else " "
    fill = "" if "fill" in more else f'fill="{MUTED}"'
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f"<text {place} {fill} {more}>{html.escape(shown)}</text>"


def _line(
    x: Sequence[float] | Array, y: Sequence[float] | Array, colour: str, more: str = ""
) -> str:
    points = " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(x, y, strict=True))
    return f'<polyline points="{points}" fill="none" stroke="{colour}" {more}/>'


def _dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.2" fill="{colour}"/>'


class _Scale:
    """Round ticks around some values, and where a value falls between two pixels."""

    def __init__(self, values: Array, start: float, end: float) -> None:
        low, high = float(np.min(values)), float(np.max(values))
        rough = high / 5 - low / 5 or abs(high) / 5 or 0.2
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough * 0.999)
        first = math.floor(low / step + 1e-9)
        self.ticks = step * np.arange(first, max(first + 1, math.ceil(high / step - 1e-9)) + 1)
        self._pixels = start, end

    def __call__(self, values: Sequence[float] | Array) -> Array:
        found: Array = np.interp(values, self.ticks[[0, -1]], self._pixels)
        return found

    def labelled(self) -> list[tuple[float, str]]:
        return [
            (at, f"{tick:,.6g}")
            for at, tick in zip(self(self.ticks), self.ticks + 0.0, strict=True)
        ]


def line_chart(
    title: str,
    axes: tuple[str, str],
    x: Array,
    y: Array,
    reference: tuple[Sequence[float], Sequence[float]] | None = None,
    dotted: bool = False,
) -> Chart:
    left, right, top, bottom = 52, HALF_WIDTH - 22, 26, 190
    extra_x, extra_y = reference or ((), ())
    across, up = (
        _Scale(np.append(x, extra_x), left, right),
        _Scale(np.append(y, extra_y), bottom, top),
    )
    shapes = [_text(4, 13, title, "start", f'fill="{INK}" font-weight="bold"')]
    for at, text in up.labelled():
        shapes += [_line((left, right), (at, at), GRID), _text(left - 6, at + 4, text, "end")]
    shapes += [_text(at, bottom + 15, text) for at, text in across.labelled()]
    if reference:
        shapes.append(_line(across(extra_x), up(extra_y), MUTED, 'stroke-dasharray="4,4"'))
    shapes.append(_line(across(x), up(y), ACCENT, 'stroke-width="2"'))
    if dotted:
        shapes += [_dot(a, b, ACCENT) for a, b in zip(across(x), up(y), strict=True)]
    middle = (top + bottom) / 2
    shapes.append(_text((left + right) / 2, bottom + 31, axes[0], most=44))
    shapes.append(_text(12, middle, axes[1], more=f'transform="rotate(-90 12 {middle})"', most=30))
    return Chart(title, HALF_WIDTH, bottom + 42, tuple(shapes))


def _rows(
    title: str, axis: str, names: Sequence[str], values: Array, width: int
) -> tuple[list[str], _Scale, Array, int]:
    """A frame with a named row for each value."""
    left = _NAME_WIDTH if width == FULL_WIDTH else 120
    scale = _Scale(values, left, width - 22)
    middles = 34 + _ROW_HEIGHT * np.arange(len(names))
    bottom = int(middles[-1]) + 12
    shapes = [_text(4, 13, title, "start", f'fill="{INK}" font-weight="bold"', width // 7)]
    for at, text in scale.labelled():
        shapes += [_line((at, at), (22, bottom), GRID), _text(at, bottom + 14, text)]
    for name, y in zip(names, middles.tolist(), strict=True):
        shapes.append(_text(left - 8, y + 4, name, "end", f'fill="{INK}"', left // 7))
    shapes.append(_text((left + width - 22) / 2, bottom + 30, axis, most=(width - left) // 6))
    return shapes, scale, middles, bottom + 40


def bar_chart(
    title: str, axis: str, names: Sequence[str], values: Array, width: int = FULL_WIDTH
) -> Chart:
    shapes, scale, middles, height = _rows(title, axis, names, np.append(values, 0), width)
    start = float(scale([0])[0])
    for end, y in zip(scale(values), middles, strict=True):
        shapes.append(
            _line((start, end), (y, y), ACCENT, 'stroke-width="13" stroke-linecap="butt"')
        )
    return Chart(title, width, height, tuple(shapes))


def interval_chart(title: str, axis: str, names: Sequence[str], scores: Array) -> Chart:
    """`scores` has a low end, a value and a high end for each name. The first is picked out."""
    shapes, scale, middles, height = _rows(title, axis, names, scores, FULL_WIDTH)
    for place, (own, y) in enumerate(zip(scores, middles, strict=True)):
        (low, value, high), colour = scale(own), MUTED if place else ACCENT
        shapes += [_line((low, high), (y, y), colour, 'stroke-width="2"'), _dot(value, y, colour)]
    return Chart(title, FULL_WIDTH, height, tuple(shapes))
