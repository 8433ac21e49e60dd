"""From the table's columns to the encoded features, as `ColumnEncoder.encode` makes them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np
import pyarrow as pa

from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.export.graph import Constant, Input, Node, Op, Type, apply, concat, where
from engine.export.lowering.calendar import civil_date, remainder
from engine.export.lowering.categories import category_codes
from engine.tables.cells import Codebook
from engine.tables.column import Convention, Format, Hints
from engine.tables.encoding.encoders import _LARGEST, ColumnEncoder
from engine.tables.reading.values.interpret import interpret
from engine.training.model import Model


def features(model: Model, used: Mapping[str, Node]) -> Node:
    """A column that the model does not use is all gaps."""
    parts: list[Node] = []
    for encoder in model.encoders:
        column = used.get(encoder.name)
        if column is None:
            parts.append(Constant(np.full(len(encoder.levels), np.nan, np.float32)))
        elif column.type is Type.TEXT:
            parts.append(category_codes(model, encoder, column))
        elif encoder.format.kind is Kind.CATEGORY:
            parts.append(column)
        else:
            parts += _quantities(encoder, column)
    return concat(parts)


def without_gap_codes(model: Model, own: Format, values: Input) -> Node:
    """Such as -999, where the user or the training file said that it means “no value”."""
    how = replace(own, codebook=None)
    book = own.codebook or Codebook()
    tests = []
    if words := [word for word in (*model.gaps, *book.gaps) if any(map(str.isdigit, word))]:
        hints = Hints(
            how, Convention(trained=how.decimal), Convention(trained=how.date_order), is_firm=True
        )
        for word in words:
            code = interpret(values.name, pa.array([word]), how.kind, hints, Monitor()).present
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
    whole = apply(Op.FLOOR, days + 1e-9)
    return civil_date(whole) | {
        "weekday": remainder(whole + 3, 7),
        "hour": apply(Op.ROUND, (days - whole) * 24 * 1000) / 1000,
    }
