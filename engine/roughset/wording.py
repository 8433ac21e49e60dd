"""Rules in the user's words, with what the table says for each."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby
from pathlib import Path
from typing import TypeAlias, cast

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import marked, tr
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.evaluation.links import AffineLink
from engine.evaluation.regression import Regression
from engine.learners.data import TrainingData
from engine.roughset.pooling import count_people, pooled_quantiles
from engine.roughset.rules import Condition, Rule, RuleBook, Test
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import range_names
from engine.tables.column import Column, spell
from engine.tables.encoding.encoders import OTHER, ColumnEncoder
from engine.tables.writing.writer import write_rows

RULE_HEADINGS = (
    marked("If"),
    marked("Then"),
    marked("Kind"),
    marked("Support"),
    marked("Confidence"),
    marked("Coverage"),
    marked("Weight"),
    marked("Lift"),
)
# not translated: these head a file's columns, and the window has longer ones
_NUMBER_HEADINGS = ("If", "Then", "Low", "High", "Rows", "Overall", "Effect")
# A number's rule tells between which quantiles most of its rows lie, if it has so many people.
_MOST = [0.1, 0.9]
_PEOPLE_FOR_A_RANGE = 20
_QUANTILE_ROWS = 20_000

_FORMS = {
    "missing": marked("{name} is missing"),
    "among": marked("{name} is {values}"),
    "outside": marked("{name} is not {values}"),
    "has": marked("{name} has “{values}”"),
    "lacks": marked("{name} lacks “{values}”"),
}
_AND, _OR = marked("{first} and {second}"), marked("{first} or {second}")
# A key of _FORMS, a name and its values; or else one inequality, which needs no translation.
Clause = tuple[str, ...]
# A rule, its clauses and the training rows that match it.
_Matched = tuple[Rule, tuple[Clause, ...], Array]


@stored("worded_rule")
@dataclass(frozen=True, eq=False)
class ClassRule:
    # In English, as files have it.
    conditions: str
    label: str
    # The matching rows of the class; their share of all matching rows; their share of the class.
    support: int
    confidence: float
    coverage: float
    weight: float
    # Positions in the table of every matching row.
    rows: Array
    clauses: tuple[Clause, ...] = ()
    # The confidence over the class's share of all rows. Files before version 3 lack it.
    lift: float | None = None

    @property
    def shown_conditions(self) -> str:
        """The conditions in the user's language."""
        return _worded(self.clauses, tr) or self.conditions

    @property
    def kind(self) -> str:
        """A certain rule has no exception: its rows lie in the class's lower approximation."""
        return marked("certain") if self.support == len(self.rows) else marked("possible")

    @property
    def cells(self) -> tuple[str | float | None, ...]:
        shares = round(self.confidence, 4), round(self.coverage, 4)
        strengths = round(self.weight, 3), self.lift and round(self.lift, 3)
        return self.conditions, self.label, self.kind, self.support, *shares, *strengths


@stored("worded_number_rule")
@dataclass(frozen=True, eq=False)
class NumberRule:
    """Its figures are in the target's units, and rounded."""

    conditions: str
    clauses: tuple[Clause, ...]
    rows: Array
    # The mean of the matching rows and of all rows or, with `is_median`, their medians.
    typical: float
    overall: float
    is_median: bool
    # Most matching rows lie between these two. Empty if so few match that it would single them out.
    bounds: tuple[float, ...]
    # What a match adds to the prediction.
    effect: float

    @property
    def shown_conditions(self) -> str:
        return _worded(self.clauses, tr)

    @property
    def cells(self) -> tuple[str | float | None, ...]:
        low, high = self.bounds or (None, None)
        return self.conditions, self.typical, low, high, len(self.rows), self.overall, self.effect


WordedRule: TypeAlias = ClassRule | NumberRule


def rule_headings(is_number: bool) -> tuple[str, ...]:
    """Of the rules' `cells`, as files have them. In lower case, they are the keys in JSON."""
    return _NUMBER_HEADINGS if is_number else RULE_HEADINGS


def word_rules(
    book: RuleBook, data: TrainingData, problem: Problem, encoders: Sequence[ColumnEncoder]
) -> Sequence[WordedRule]:
    """Each is counted on the rows that it was learned from."""
    inputs, sources, learned = problem.inputs, data.features.sources, data.delivered_rows
    found: list[_Matched] = []
    for rule in book.rules:
        clauses = []
        for feature, conditions in groupby(rule.conditions, lambda c: c.feature):
            source = sources[feature]
            part = int(feature - sources.searchsorted(source))
            clauses.append(_clause(list(conditions), encoders[source], inputs[source], part))
        found.append((rule, tuple(clauses), learned[rule.matches(data.features.matrix)[learned]]))
    if isinstance(book.link, AffineLink):
        return _number_rules(found, data, problem, book.link.deviation)
    return _class_rules(found, data, problem)


def _class_rules(found: list[_Matched], data: TrainingData, problem: Problem) -> list[ClassRule]:
    worded, learned = [], data.delivered_rows
    class_sizes = np.bincount(data.labels[learned], minlength=data.n_classes)
    for rule, clauses, matched in found:
        support = int(np.count_nonzero(data.labels[matched] == rule.label))
        confidence = support / max(1, len(matched))
        class_size = max(1, int(class_sizes[rule.label]))
        worded.append(
            ClassRule(
                _worded(clauses, str),
                problem.classes[rule.label],
                support,
                confidence,
                support / class_size,
                rule.weight,
                problem.rows[matched].astype(np.int32),
                clauses,
                confidence * len(learned) / class_size,
            )
        )
    # By how much more of its class a rule finds than chance would, so that a rare class leads.
    return sorted(worded, key=lambda rule: len(rule.rows) / len(learned) - rule.coverage)


def _number_rules(
    found: list[_Matched], data: TrainingData, problem: Problem, unit: float
) -> list[NumberRule]:
    """`unit` is what a weight of 1 adds, which is about the spread of the target."""
    task = cast(Regression, data.task)

    def rounded(value: float) -> float:
        return float(f"{value:.{_digits_for(value, unit)}g}")

    def figures(rows: Array) -> tuple[float, tuple[float, ...]]:
        some = rows[spread(len(rows), _QUANTILE_ROWS)]
        people = data.people_in(some)
        median, *bounds = pooled_quantiles(data.labels[some], [0.5, *_MOST], people)
        has_range = count_people(people, np.arange(len(some)))[0] >= _PEOPLE_FOR_A_RANGE
        typical = median if task.is_absolute else data.labels[rows].mean()
        return rounded(typical), tuple(map(rounded, bounds)) if has_range else ()

    worded, (overall, _) = [], figures(data.delivered_rows)
    for rule, clauses, matched in found:
        typical, bounds = figures(matched)
        worded.append(
            NumberRule(
                _worded(clauses, str),
                clauses,
                problem.rows[matched].astype(np.int32),
                typical,
                overall,
                task.is_absolute,
                bounds,
                rounded(rule.weight * unit),
            )
        )
    # By how much of the target's variance a rule accounts for by itself.
    return sorted(worded, key=lambda rule: -abs(rule.typical - overall) * len(rule.rows) ** 0.5)


def _digits_for(value: float, deviation: float) -> int:
    """Three significant digits, or more for values such as years, which differ in the last."""
    if not value:
        return 3
    return max(3, 2 + math.floor(math.log10(abs(value))) - math.floor(math.log10(deviation)))


def _worded(clauses: Sequence[Clause], translate: Callable[[str], str]) -> str:
    def joined(link: str, parts: Sequence[str]) -> str:
        pair = translate(link).format
        return reduce(lambda first, second: pair(first=first, second=second), parts or [""])

    def phrase(clause: Clause) -> str:
        match clause:
            case (form, name, *values) if form in _FORMS:
                values = [translate(OTHER) if value == OTHER else value for value in values]
                return translate(_FORMS[form]).format(name=name, values=joined(_OR, values))
        return "".join(clause)

    return joined(_AND, [phrase(clause) for clause in clauses])


def _clause(
    conditions: list[Condition], encoder: ColumnEncoder, column: Column, part: int
) -> Clause:
    name, kind, tests = encoder.feature_names[part], column.kind, [c.test for c in conditions]
    if Test.MISSING in tests:
        return "missing", name
    if kind is Kind.CATEGORY:
        listed = [c for c in conditions if c.test is Test.IS] or conditions
        form = "among" if listed[0].test is Test.IS else "outside"
        return form, name, *encoder.spellings(column, [int(c.value) for c in listed])
    if kind is Kind.TEXT and part:
        return "has" if tests[0] is Test.AT_LEAST else "lacks", column.name, encoder.words[part - 1]
    is_own_value = not part and kind is not Kind.TEXT
    bounds = [
        spell(encoder.restore(c.value), kind) if is_own_value else f"{c.value:.6g}"
        for c in conditions
    ]
    if len(bounds) == 2:
        return (f"{bounds[0]} ≤ {name} < {bounds[1]}",)
    return (f"{name} {tests[0]} {bounds[0]}",)


def save_rules(rules: Sequence[WordedRule], path: Path, is_number: bool) -> None:
    write_rows(path, rule_headings(is_number), [rule.cells for rule in rules])


def word_intervals(cuts: Sequence[float], column: Column) -> list[str]:
    edges = [spell(cut, column.kind) for cut in cuts]
    return [
        *(range_names(edges) if edges else [tr("any value")]),
        *[tr("missing")] * bool(column.missing),
    ]
