"""A linear, additive or multiplicative model's terms, as a table and as curves."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.evaluation.links import LogLink
from engine.inference.terms import Term, Terms
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.exact import bounds_sentences
from engine.summaries.palette import Colour, Ink
from engine.summaries.table import TextTable
from engine.summaries.units import with_unit
from engine.tables.amount_text import amount, rounded
from engine.tables.column import Format, spell
from engine.tables.notices import counted, quoted
from engine.tables.reading.values.units import FRACTION

_CURVE_POINTS, _CURVE_ROWS = 80, 7
_LISTED_CATEGORIES, _PLOTTED_CATEGORIES = 60, 15
_WEEKDAYS = (
    marked("Monday"), marked("Tuesday"), marked("Wednesday"), marked("Thursday"),
    marked("Friday"), marked("Saturday"), marked("Sunday"),
)  # fmt: skip


@dataclass(frozen=True)
class CoefficientRow:
    # The position of its term.
    term: int
    value: str
    effect: float


@dataclass(frozen=True, eq=False)
class Coefficients:
    found: Terms
    # Which of the model's scores: with more than two classes, the class.
    output: int = 0

    @property
    def _is_factor(self) -> bool:
        return isinstance(self.found.link, LogLink)

    @property
    def _label(self) -> str:
        return quoted([self.found.model.classes[self.found.labels[self.output]]])

    @property
    def _percent(self) -> int:
        model = self.found.model
        return 100 if model.is_number and model.target_format.unit == FRACTION else 1

    @property
    def _quantity(self) -> str:
        model = self.found.model
        target = model.labelling.target
        if self._is_factor:
            return tr("Multiplies {target} by", target=target)
        if model.is_number:
            added = tr("Adds to {target}", target=target)
            return f"{added} (%)" if self._percent > 1 else with_unit(added, model.target_format)
        if len(self.found.labels) > 1:
            return tr("Adds to the score of {label}", label=self._label)
        return tr("Adds to the log-odds of {label}", label=self._label)

    @property
    def note(self) -> str:
        """How the terms make a prediction."""
        found, model = self.found, self.found.model
        start = float(found.intercept[self.output])
        if model.is_number:
            level = amount(math.exp(start) if self._is_factor else start, model.target_format, 4)
            text = (
                tr("Start at {start} and multiply by each column's factor.", start=level)
                if self._is_factor
                else tr("Start at {start} and add each column's effect.", start=level)
            )
        else:
            scores = found.intercept if len(found.labels) > 1 else np.array([start, 0])
            chance = f"{softmax(scores[None])[0, self.output]:.1%}"
            words = {"start": rounded(start), "chance": chance, "label": self._label}
            text = (
                tr(
                    "For the log-odds of {label}, start at {start} ({chance}) and add each "
                    "column's effect.",
                    **words,
                )
                if len(found.labels) == 1
                else tr(
                    "For the score of {label}, start at {start} ({chance}) and add each column's "
                    "effect. A class's chance is in proportion to exp(score).",
                    **words,
                )
            )
        parts = [text, tr("Effects are against the median, or the commonest category.")]
        parts += bounds_sentences(*found.bounds, model.target_format)
        if found.n_models > 1:
            parts.append(
                tr(
                    "These are the mean terms of {models}, whose predictions the model averages; "
                    "run again for terms that add up exactly.",
                    models=counted(found.n_models, "model"),
                )
            )
        return " ".join(parts)

    @cached_property
    def rows(self) -> list[CoefficientRow]:
        rows = []
        for at, term in enumerate(self.found.terms):
            captions, values = _listed(term, _LISTED_CATEGORIES)
            effects = term.at(values)[:, self.output].tolist()
            rows += [CoefficientRow(at, *each) for each in zip(captions, effects, strict=True)]
        return rows

    def table(self, most_terms: int | None = None) -> TextTable:
        headings, has_odds = [tr("Column"), tr("Value")], len(self.found.labels) == 1
        headings += [tr("Factor") if self._is_factor else tr("Effect")]
        tips = ["", "", self._quantity]
        if has_odds:
            headings.append(tr("Odds ratio"))
            tips.append(tr("Multiplies the odds of {label} by", label=self._label))
        largest = self._percent * max((abs(row.effect) for row in self.rows), default=0)
        lines, decimals = [], int(np.clip(3 - math.floor(math.log10(largest or 1)), 0, 15))
        for row in self.rows:
            if most_terms is None or row.term < most_terms:
                added = _signed(self._percent * row.effect, decimals)
                figures = [_factor(row.effect) if self._is_factor else added]
                figures += [_factor(row.effect)] * has_odds
                lines.append([self.found.terms[row.term].name, row.value, *figures])
        return TextTable.of(headings, lines, tips)

    def chart(self, position: int) -> Chart:
        term, labels = self.found.terms[position], self.found.labels
        colour: Colour = labels[self.output] if labels else Ink.ACCENT
        level, axis = float(self._is_factor), Axis(self._quantity)

        def heights(values: Array) -> Array:
            effects = term.at(values)[:, self.output]
            return np.exp(effects) if self._is_factor else self._percent * effects

        if term.categories or term.is_word:
            captions, values = _listed(term, _PLOTTED_CATEGORIES)
            dots = Series(Mark.POINTS, heights(values), np.arange(len(values)), colour, dot_size=10)
            none = ReferenceLine(level, Ink.FAINT, is_vertical=True)
            return Chart(term.name, axis, Axis(names=captions), [dots], [none])
        values = np.union1d(np.linspace(term.low, term.high, _CURVE_POINTS), _usual_knots(term))
        x = Axis(with_unit(term.name, _format_of(term)), is_date=term.kind is Kind.DATE)
        gaps = heights(np.full(int(term.has_gaps), np.nan)).tolist()
        return Chart(
            term.name,
            x,
            axis,
            [Series(Mark.LINE, values, heights(values), colour)],
            [ReferenceLine(height, Ink.MUTED) for height in gaps],
            [(tr("When it is missing"), Ink.MUTED) for _ in gaps],
        )


def _signed(value: float, decimals: int) -> str:
    return f"{value:+z,.{decimals}f}" if value else "0"


def _factor(effect: float) -> str:
    return f"{math.exp(effect):,.3f}" if abs(effect) < 5 else rounded(math.exp(min(effect, 700)))


def _format_of(term: Term) -> Format:
    is_own = not term.part and term.encoder.format.kind is not Kind.TEXT
    return term.encoder.format if is_own else Format(Kind.NUMBER)


def _usual_knots(term: Term) -> Array:
    inside = term.knots[(term.knots > term.low) & (term.knots < term.high)]
    return np.union1d(inside, [term.low, term.high])


def _value_text(term: Term, value: float) -> str:
    if term.kind is Kind.DATE:
        return spell(value, Kind.DATE)
    if term.part and term.encoder.terms[term.part - 1] == "weekday":
        return tr(_WEEKDAYS[round(value)])
    return amount(value, _format_of(term), 6, is_exact=True)


def _listed(term: Term, most_categories: int) -> tuple[list[str], Array]:
    """The values that describe a term, with their captions. Categories are commonest first."""
    if term.categories:
        captions = list(term.categories[:most_categories])
        values = np.arange(len(captions), dtype=np.float64)
    elif term.is_word:
        captions, values = [tr("no"), tr("yes")], np.array([0.0, 1.0])
    elif term.is_curve:
        knots = _usual_knots(term)
        some = knots[np.linspace(0, len(knots) - 1, _CURVE_ROWS).round().astype(int)]
        values = np.union1d(some, [term.reference])
        captions = [_value_text(term, value) for value in values]
    else:
        caption, value = _one_step(term)
        captions, values = [caption], np.array([value])
    if term.has_gaps:
        return [*captions, tr("(missing)")], np.append(values, np.nan)
    return captions, values


def _one_step(term: Term) -> tuple[str, float]:
    """A round step up from the reference, or the other value of a column that has two."""
    span, start = term.high - term.low, _value_text(term, term.reference)
    if span == 1 and term.reference in (term.low, term.high):
        other = term.low + term.high - term.reference
        words = {"value": _value_text(term, other), "reference": start}
        return tr("{value}, against {reference}", **words), other
    step = 10.0 ** math.floor(math.log10(span / 4)) if span > 0 else 1.0
    if term.part or term.kind is Kind.DATE:
        step = max(step, 1.0)
    size = (
        counted(round(step), "day")
        if term.kind is Kind.DATE
        else amount(step, replace(_format_of(term), sizes=None), is_exact=True)
    )
    if term.bends:
        return tr("+{step} from {reference}", step=size, reference=start), term.reference + step
    return tr("each +{step}", step=size), term.reference + step
