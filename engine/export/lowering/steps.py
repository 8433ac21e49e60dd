"""The steps that prepare a table, from an export's inputs to the columns that a model encodes."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from engine.base.language import tr
from engine.base.settings import Kind
from engine.base.steps import AppliedStep
from engine.export.errors import NotExportable
from engine.export.graph import Derived, Input, Node, where
from engine.export.lowering.categories import codes_after_steps, gap_words, in_cases
from engine.export.lowering.columns import without_gap_codes
from engine.export.lowering.formulas import Truth, Value, is_among, lower_expression
from engine.export.lowering.texts import (
    Chosen,
    Computed,
    Fixed,
    Renamed,
    Spelled,
    Text,
    TextSupport,
    Unheld,
    spellings_of,
)
from engine.tables.cells import as_text
from engine.tables.column import Format
from engine.tables.labels import GAPS
from engine.tables.notices import quoted
from engine.tables.preparation.formula.binding import bind
from engine.tables.preparation.formula.expression import DAY, Expr, Type
from engine.tables.preparation.lineage import derived_from, sources_of, steps_for
from engine.tables.preparation.related.plan import Statistic
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode
from engine.tables.preparation.tidying import typed_column
from engine.training.model import Model

# A sum or a product can overflow, and Discern reads an infinity as a gap.
_LARGEST = 1e308

# These choose the rows to learn from, and change no row's score.
FOR_TRAINING = Filter, Stack
# The columns that this adds are inputs of an export.
SUPPLIED = Relate
# These give a value of the related column, and all other statistics a number.
_KEEPING_KIND = Statistic.LATEST, Statistic.COMMONEST, Statistic.HIGHEST, Statistic.LOWEST


def repeated_steps(model: Model) -> list[AppliedStep]:
    """Those that an export does itself."""
    own = [each for each in model.steps if not isinstance(each.step, SUPPLIED)]
    return steps_for(own, model.columns_used)


def supplied_formats(model: Model) -> dict[str, Format]:
    formats = {}
    for plan in (each.step.plan for each in model.steps if isinstance(each.step, SUPPLIED)):
        for summary in plan.summaries:
            keeps_kind = summary.statistic in _KEEPING_KIND
            own = plan.formats[summary.column or ""] if keeps_kind else Format(Kind.NUMBER)
            kind = summary.kind or own.kind
            matches_case = own.matches_case and kind is own.kind
            formats[summary.name] = Format(kind, unit="", zone="", matches_case=matches_case)
    return formats


def input_formats(model: Model) -> dict[str, Format]:
    """The columns that an export takes, in the table's order."""
    encoded = {encoder.name: encoder.format for encoder in model.encoders}
    formats = supplied_formats(model) | encoded | dict(model.source_formats)
    needed = set(sources_of(repeated_steps(model), model.columns_used))
    return {name: formats[name] for name in (*model.table_columns, *formats) if name in needed}


def used_through(model: Model, names: Iterable[str]) -> list[str]:
    """The columns that a model must do without, if an export is not to need these."""
    found = derived_from(repeated_steps(model), names)
    return [name for name in model.columns_used if name in found]


class PreparedColumns:
    """Raises NotExportable for a step that the format cannot repeat."""

    def __init__(self, model: Model, support: TextSupport) -> None:
        self._model, self._support = model, support
        self._formats = input_formats(model)
        self.inputs = tuple(
            Input(name, Kind.CATEGORY if how.kind is Kind.TEXT else how.kind)
            for name, how in self._formats.items()
        )
        self._values: dict[str, Value] = {}
        # By the column that a step makes, the part of the step that the format lacks.
        self._unheld: dict[str, str] = {}
        steps = repeated_steps(model)
        read, supplied = {name for each in steps for name in each.reads}, supplied_formats(model)
        for column in self.inputs:
            how = self._formats[column.name]
            if column.kind is not Kind.CATEGORY:
                own = column.name not in supplied
                self._values[column.name] = without_gap_codes(model, how, column) if own else column
            elif column.name in read:
                self._values[column.name] = _with_gaps(Computed(column), gap_words(model, how))
        for each in steps:
            if type(each.step) not in REPEATED:
                raise NotExportable(tr("This kind of model cannot be exported."))
            if derived_from(steps, self._unheld).isdisjoint(each.reads):
                REPEATED[type(each.step)](self, each.step, each.reads)
        # By each column that the model uses: its numbers, its days or its categories' codes or,
        # of categories that no step changes, the input.
        self.used = self._encodable(steps)
        if self._unheld:
            name, part = next(iter(self._unheld.items()))
            message = tr(
                "{format} cannot work out {part}, from which “{name}” is derived.",
                format=support.label,
                part=quoted([part]),
                name=name,
            )
            raise NotExportable(message, used_through(model, self._unheld))

    def _encodable(self, steps: list[AppliedStep]) -> dict[str, Node]:
        found: dict[str, Node] = {}
        model, given = self._model, {column.name: column for column in self.inputs}
        made = {name: each.step for each in reversed(steps) for name in each.makes}
        lost = derived_from(steps, self._unheld)
        for name in (name for name in model.columns_used if name not in lost):
            value = self._values.get(name)
            if not isinstance(value, Text) or name not in made:
                found[name] = value if isinstance(value, Node) else given[name]
                continue
            try:
                codes = value.classified(codes_after_steps(model, model.places[name][0]))
                found[name] = Derived(codes, name)
            except (Unheld, RecursionError):
                self._unheld[name] = getattr(made[name], "formula", name)
        return found

    def derive(self, step: Derive, reads: tuple[str, ...]) -> None:
        formula = bind(step.formula, {name: self._formats[name] for name in reads})
        found: dict[Expr, Value] = {}
        for part in formula.expr.parts():
            try:
                args = [found[arg] for arg in part.args]
                found[part] = lower_expression(part, args, self._values, self._support)
            except (Unheld, RecursionError):
                self._unheld[step.name] = formula.sources[part]
                return
        value, kind = found[formula.expr], step.kind
        if isinstance(value, Truth) and kind is Kind.NUMBER:
            value = Derived(value.number, step.name)
        elif isinstance(value, Truth):
            words = (value.is_true, Fixed("true")), (value.is_false, Fixed("false"))
            value = Chosen(words, Fixed(None))
        elif isinstance(value, Text):
            value = _with_gaps(value, GAPS)
        elif formula.type is Type.DATE:
            value, kind = Derived(value / DAY, step.name), kind or Kind.DATE
            if kind is not Kind.DATE:
                self._unheld[step.name] = step.formula
        else:
            value = Derived(
                where((value >= -_LARGEST) & (value < _LARGEST), value, np.nan), step.name
            )
            if kind not in (None, Kind.NUMBER):
                value = Spelled(value, lambda numbers: as_text(pa.array(numbers)))
        self._values[step.name] = value
        self._formats[step.name] = Format(
            kind or (Kind.CATEGORY if isinstance(value, Text) else Kind.NUMBER), unit="", zone=""
        )

    def recode(self, step: Recode, reads: tuple[str, ...]) -> None:
        self._rename(reads[0], {old: new.strip() for old, new in step.new_names.items()})

    def mark_gaps(self, step: MarkGaps, reads: tuple[str, ...]) -> None:
        (name,) = reads
        if not isinstance(value := self._values[name], Node):
            self._rename(name, dict.fromkeys(step.values))
        elif codes := typed_column(name, self._formats[name], step.values).present.tolist():
            self._values[name] = where(is_among(value, codes), np.nan, value)

    def _rename(self, name: str, new_names: dict[str, Any]) -> None:
        text, matches_case = self._values[name], self._formats[name].matches_case
        assert isinstance(text, Text)
        self._values[name] = Renamed(text, new_names, matches_case, spellings_of(new_names))


def _with_gaps(text: Text, words: Iterable[str]) -> Text:
    """Such as “N/A”, as a column reads it."""
    return Renamed(text, dict.fromkeys(words), False, frozenset(in_cases(words)))


# Each takes the step, and the names of the columns that it reads.
REPEATED: dict[type, Callable[[PreparedColumns, Any, tuple[str, ...]], None]] = {
    Derive: PreparedColumns.derive,
    Recode: PreparedColumns.recode,
    MarkGaps: PreparedColumns.mark_gaps,
}
