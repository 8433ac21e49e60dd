"""Finding the point or bar of a plot that is under the mouse."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg

_REACH_PIXELS = 28


@dataclass(frozen=True)
class Spot:
    name: str
    x: float
    y: float


def spot_near(items: Iterable[Any], x: float, y: float, pixel: tuple[float, float]) -> Spot | None:
    """`pixel` is the width and height of a pixel, in the plot's own units."""
    best, found = float(_REACH_PIXELS), None
    for item in items:
        if isinstance(item, pg.BarGraphItem):
            if bar := _bar_at(item, x, y):
                return bar
        elif isinstance(item, pg.PlotDataItem | pg.PlotCurveItem | pg.ScatterPlotItem):
            across, up = item.getData()
            if across is not None and len(across):
                away = np.nan_to_num(
                    np.hypot((across - x) / pixel[0], (up - y) / pixel[1]), nan=np.inf
                )
                if away[at := int(away.argmin())] < best:
                    best, found = away[at], Spot(item.name() or "", across[at], up[at])
    return found


def _bar_at(bars: Any, x: float, y: float) -> Spot | None:
    """Vertical bars have `x0`, `x1`, `y1` and `height`; horizontal ones `y` and `x1`."""
    given = bars.opts
    if given["y"] is not None:
        rows = np.flatnonzero(np.abs(given["y"] - y) <= 0.5)
        return Spot("", given["x1"][rows[0]], given["y"][rows[0]]) if len(rows) else None
    is_under = (given["x0"] <= x) & (x <= given["x1"]) & (given["y1"] >= y)
    for at in np.flatnonzero(is_under & (given["y1"] - given["height"] <= y)):
        return Spot(bars.name() or "", (given["x0"][at] + given["x1"][at]) / 2, given["height"][at])
    return None
