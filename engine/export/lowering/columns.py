"""From the table's columns to the encoded features, as `ColumnEncoder.encode` makes them."""

from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np
import pyarrow as pa

from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.export.graph import Constant, Input, Node, Op, apply, concat, where
from engine.export.lowering.categories import category_codes
from engine.tables.cells import Codebook
from engine.tables.column import Convention, Hints
from engine.tables.encoding.encoders import _LARGEST, ColumnEncoder
from engine.tables.reading.values.interpret import interpret
from engine.training.model import Model


def features(model: Model, inputs: tuple[Input, ...]) -> Node:
    """A column that the model does not use is all gaps."""
    given, parts = {column.name: column for column in inputs}, list[Node]()
    for encoder in model.encoders:
        column = given.get(encoder.name)
        if column is None:
            parts.append(Constant(np.full(len(encoder.levels), np.nan, np.float32)))
        elif column.kind is Kind.CATEGORY:
            parts.append(category_codes(model, encoder, column))
        else:
            parts += _quantities(encoder, _without_gap_codes(model, encoder, column))
    return concat(parts)


def _without_gap_codes(model: Model, encoder: ColumnEncoder, values: Node) -> Node:
    """Such as -999, where the user or the training file said that it means “no value”."""
    how = replace(encoder.format, codebook=None)
    book = encoder.format.codebook or Codebook()
    tests = []
    if words := [word for word in (*model.gaps, *book.gaps) if any(map(str.isdigit, word))]:
        hints = Hints(
            how, Convention(trained=how.decimal), Convention(trained=how.date_order), is_firm=True
        )
        for word in words:
            code = interpret(encoder.name, pa.array([word]), how.kind, hints, Monitor()).present
            tests += [values.equals(each) for each in code.tolist()]
    if book.gap_range:
        tests.append(
            (values >= min(book.gap_range)) & apply(Op.AT_LEAST, max(book.gap_range), values)
        )
    return where(reduce(or_, tests), np.nan, values) if tests else values


def _quantities(encoder: ColumnEncoder, values: Node) -> list[Node]:
    amounts = values - encoder.offset if encoder.offset else values
    amounts = amounts * encoder.scale if encoder.scale != 1 else amounts
    parts = _date_parts(values) if encoder.terms else {}
    found = [amounts.clip(-_LARGEST, _LARGEST), *(parts[part] for part in encoder.terms)]
    return [each.single() for each in found]


def _date_parts(days: Node) -> dict[str, Node]:
    """The calendar is that of Hinnant's `civil_from_days`, whose years begin in March."""

    def quotient(values: Node, divisor: int) -> Node:
        return apply(Op.FLOOR, values / divisor)

    def remainder(values: Node, divisor: int) -> Node:
        return values - quotient(values, divisor) * divisor

    whole = apply(Op.FLOOR, days + 1e-9)
    of_era = remainder(whole + 719_468, 146_097)
    leap_days = quotient(of_era, 1460) - quotient(of_era, 36_524) + quotient(of_era, 146_096)
    year = quotient(of_era - leap_days, 365)
    of_year = of_era - (year * 365 + quotient(year, 4) - quotient(year, 100))
    month = quotient(of_year * 5 + 2, 153)
    return {
        "month": where(month < 10, month + 3, month - 9),
        "day": of_year - quotient(month * 153 + 2, 5) + 1,
        "weekday": remainder(whole + 3, 7),
        "hour": apply(Op.ROUND, (days - whole) * 24 * 1000) / 1000,
    }
