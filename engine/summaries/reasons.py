"""A row's reasons as a waterfall, from the usual prediction to the row's own."""

from dataclasses import dataclass

from engine.base.language import tr
from engine.inference.case import Explanation
from engine.inference.explainer import from_scale
from engine.inference.precision import shown, shown_change
from engine.learners.pushes import ExplainsItself
from engine.summaries.chart import Legend
from engine.summaries.numbers import Numbers
from engine.summaries.palette import Colour, Ink, push_colours
from engine.summaries.table import TextTable
from engine.training.model import Model

# A push below this share of the largest counts among the other columns'.
_LEAST_SHARE = 0.005


@dataclass(frozen=True)
class Bar:
    """On the pushes' scale. The first and last of a waterfall have no length, and mark its ends."""

    start: float
    end: float
    colour: Colour


@dataclass(frozen=True)
class Waterfall:
    # A row for each bar: its name, its push, and the prediction so far.
    table: TextTable
    bars: list[Bar]
    legend: Legend
    numbers: Numbers


def waterfall(model: Model, explanation: Explanation, count: int) -> Waterfall:
    """The first `count` reasons have a bar each, and all others share one."""
    reasons, base, total = explanation.reasons, explanation.base, explanation.total
    steps = [
        (f"{reason.column} = {reason.value or tr('(missing)')}", reason.push)
        for reason in reasons[:count]
        if abs(reason.push) >= _LEAST_SHARE * abs(reasons[0].push)
    ]
    if explanation.rest or len(steps) < len(reasons):
        steps.append((tr("All other columns"), total - base - sum(push for _, push in steps)))
    towards, away = push_colours(explanation.label, len(model.classes))
    predictor, per_push = model.predictor, explanation.points_per_push
    start = tr(predictor.base_name) if isinstance(predictor, ExplainsItself) else tr("A usual row")
    rows, bars = [(start, "", _level(model, base))], [Bar(base, base, Ink.TEXT)]
    for name, push in steps:
        bars.append(Bar(bars[-1].end, bars[-1].end + push, towards if push > 0 else away))
        size = f"{push * per_push:+z,.0f}" if per_push else shown_push(model, push)
        rows.append((name, size, _level(model, bars[-1].end)))
    rows.append((tr("This row"), "", _level(model, total)))
    bars.append(Bar(total, total, Ink.TEXT))
    headings, tips, (up, down) = _words(model, explanation.label)
    if per_push:
        headings[1], tips[1] = tr("Points"), tr("The points that this value loses or gains.")
    sizes = [None, *(push * (per_push or 1) for _, push in steps), None]
    levels = [from_scale(model, bar.end) for bar in bars]
    numbers = Numbers.of_columns(
        zip(headings, ([row[0] for row in rows], sizes, levels), strict=True)
    )
    legend = [(up, towards), (down, away)]
    return Waterfall(TextTable.of(headings, rows, tips), bars, legend, numbers)


def shown_push(model: Model, push: float) -> str:
    return shown_change(push, model) if model.is_number else f"{push:+z.2f}"


def _level(model: Model, value: float) -> str:
    return shown(value, model) if model.is_number else f"{from_scale(model, value):.1%}"


def _words(model: Model, label: int) -> tuple[list[str], list[str], tuple[str, str]]:
    """The headings, their tips, and the names of the two directions."""
    if model.is_number:
        tips = [
            tr("What this value adds to the prediction, against the training rows."),
            tr("The prediction, with the pushes so far."),
        ]
        headings = [tr("Main reasons"), tr("Push"), tr("So far")]
        return headings, ["", *tips], (tr("Raises the prediction"), tr("Lowers it"))
    name = model.classes[label]
    tips = [
        tr("What this value adds to the log-odds of {label}: +0.69 doubles the odds.", label=name),
        tr("The chance of {label}, with the pushes so far.", label=name),
    ]
    away = tr("Away from it")
    if len(model.classes) == 2:
        away = tr("Towards {label}", label=model.classes[1 - label])
    headings = [tr("Main reasons"), tr("Push"), tr("Chance")]
    return headings, ["", *tips], (tr("Towards {label}", label=name), away)
