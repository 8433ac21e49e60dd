"""Why the model says what it does: its columns' importance and effects, or its prototypes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.language import marked, tr
from engine.evolution.cases import Cases
from engine.inference.explanation import Effect
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series, bar_chart
from engine.summaries.palette import ORANGE, Colour, Ink
from engine.summaries.table import TableCell, TextTable
from engine.tables.reading.values.units import FRACTION, PERCENT

EFFECT_CAPTION = marked("The mean prediction when every row is given a value")
NO_COLUMNS = marked("The model uses no column.")
_PLOTTED_COLUMNS = 15
_QUESTIONED_COLUMNS = 3


def importance_chart(effects: Sequence[Effect]) -> Chart:
    top, title = effects[:_PLOTTED_COLUMNS], tr("How far each column moves the prediction")
    names, sizes = [each.column for each in top], np.array([each.importance for each in top])
    if not top or top[0].target is None:
        return bar_chart(title, tr("Mean change in probability (points)"), names, 100 * sizes)
    factor, quantity = _quantity(top[0])
    axis = Axis(tr("Mean change in {target}", target=quantity), (0, factor * sizes.max() or 1))
    return replace(bar_chart(title, "", names, factor * sizes), x=axis)


def effect_chart(effect: Effect, label: int, classes: Sequence[str]) -> Chart:
    """For a number, `label` is 0 and there are no classes."""
    colour: Colour
    if effect.target is None:
        factor, axis, colour = 100, tr("Chance of {label} (%)", label=classes[label]), label
    else:
        factor, quantity = _quantity(effect)
        axis, colour = tr("Predicted {target}", target=quantity), Ink.ACCENT
    heights, known = factor * effect.predictions[:, label], ~np.isnan(effect.values)
    if known.sum() <= 2 and effect.target is None:
        return bar_chart(effect.column, axis, effect.captions, heights, colour)
    if known.sum() <= 2:
        # Bars would start at zero, which may lie far from every prediction.
        dots = Series(Mark.POINTS, heights, np.arange(len(heights)), colour, dot_size=10)
        return Chart(effect.column, Axis(axis), Axis(names=effect.captions), [dots])
    if_missing = [ReferenceLine(float(height), Ink.MUTED) for height in heights[~known]]
    return Chart(
        effect.column,
        Axis(effect.column),
        Axis(axis),
        [Series(Mark.LINE, effect.values[known], heights[known], colour, dot_size=6)],
        if_missing,
        [(tr("When it is missing"), Ink.MUTED)] if if_missing else [],
    )


def _quantity(effect: Effect) -> tuple[int, str]:
    """What a numeric target's values are multiplied by on an axis, and their name there."""
    factor, unit = (100, PERCENT) if effect.unit == FRACTION else (1, effect.unit)
    return factor, f"{effect.target} ({unit})" if unit else f"{effect.target}"


def possible_leaks(effects: Sequence[Effect]) -> list[str]:
    """The columns that would flatter the scores most, were they not known before the outcome."""
    return [effect.column for effect in effects[:_QUESTIONED_COLUMNS]]


def prototypes_table(cases: Cases, classes: Sequence[str]) -> TextTable:
    colours = {name: at for at, name in enumerate(classes)}
    return TextTable.of(
        cases.shown_headings,
        ((n, TableCell(label, colours.get(label)), *rest) for n, label, *rest in cases.rows),
    )


def front_chart(front: Sequence[Sequence[float]], chosen: int | None, published: bool) -> Chart:
    """`front` is (n_models, 2): each model's cost and error. `chosen` is None while it evolves."""
    costs, errors = (np.array(front).reshape(-1, 2) * (1, 100)).T
    if published:
        x, y = Axis(tr("Summed distance to the centres")), Axis(tr("Training error (%)"))
    else:
        x = Axis(tr("Prototypes"), ticks=costs[:: 1 + len(costs) // 8].tolist(), is_log=True)
        y = Axis(tr("Held-out error (%)"))
    ringed = slice(0) if chosen is None else slice(chosen, chosen + 1)
    series = [
        Series(Mark.POINTS, costs[ringed], errors[ringed], ORANGE, dot_size=19),
        Series(Mark.LINE, costs, errors, dot_size=10, is_clickable=chosen is not None),
    ]
    return Chart(tr("Pareto front"), x, y, series)
