"""Each operation of a formula, as its kernel computes it.

A database stops at a division by zero or the logarithm of a negative number, even in a branch
that is not taken. So an operand that has no result is made a gap first.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np

from engine.export import graph
from engine.export.graph import Constant, Node, TextCall, TextOp, apply, in_order, where
from engine.export.lowering.calendar import civil_date, quotient
from engine.export.lowering.texts import (
    Chosen,
    Computed,
    Fixed,
    Spelled,
    Text,
    TextSupport,
    Unheld,
    membership,
)
from engine.tables.preparation.computed import MAX_TEXT_BYTES
from engine.tables.preparation.formula.expression import DAY, Expr, Op, Type, rounding_factors
from engine.tables.preparation.formula.texts import spelled

# Beyond these, e to the power overflows or is zero.
_MOST_EXPONENT, _LEAST_EXPONENT = 709.78, -745.0
# A quotient of logarithms that is this near a whole number is that number.
_LOG_NOISE = 1e-15
# Their capitals are those of other letters, which SQLite and PostgreSQL do not know.
_SAME_CAPITAL = {"ı": "i", "ς": "σ", "µ": "μ", "ſ": "s"}


@dataclass(frozen=True, eq=False)
class Truth:
    """A condition, which is a gap where neither holds."""

    is_true: Node
    is_false: Node

    @staticmethod
    def of(number: Node) -> "Truth":
        return Truth(number.equals(1), number.equals(0))

    @staticmethod
    def unless(is_gap: Node, holds: Node) -> "Truth":
        return Truth(holds & ~is_gap, ~(holds | is_gap))

    @property
    def number(self) -> Node:
        return where(self.is_true, 1.0, where(self.is_false, 0.0, np.nan))


Value: TypeAlias = Node | Truth | Text


def lower_expression(
    expr: Expr, args: Sequence[Value], columns: Mapping[str, Value], support: TextSupport
) -> Value:
    """Raises Unheld."""
    if expr.op in NOT_EXPORTED:
        raise Unheld
    if expr.op is Op.COLUMN:
        return columns[expr.value]
    own = [] if expr.value is None else [expr.value]
    if expr.op in ON_TEXT:
        nodes = (each.node(support) if isinstance(each, Text) else each for each in args)
        return ON_TEXT[expr.op](support, *nodes, *own)
    if expr.op is Op.CONSTANT:
        return _constant(expr)
    return LOWERINGS[expr.op](*args, *own)


def _constant(expr: Expr) -> Value:
    if expr.type is Type.TEXT:
        return Fixed(expr.value)
    number = Constant(np.array([expr.value], np.float64))
    return Truth.of(number) if expr.type is Type.CONDITION else number


def _is_gap(value: Value) -> Node:
    if isinstance(value, Text):
        return value.is_gap()
    return (value.number if isinstance(value, Truth) else value).is_nan()


def _chosen(conditions: Sequence[Node], results: Sequence[Any]) -> Value:
    *firsts, found = results
    if isinstance(found, Text):
        return Chosen(list(zip(conditions, firsts, strict=True)), found)
    if isinstance(found, Truth):
        numbers = _chosen(conditions, [each.number for each in results])
        assert isinstance(numbers, Node)
        return Truth.of(numbers)
    for condition, result in zip(reversed(conditions), reversed(firsts), strict=True):
        found = where(condition, result, found)
    assert isinstance(found, Node)
    return found


def _case(*args: Any) -> Value:
    return _chosen([each.is_true for each in args[:-1:2]], [*args[1::2], args[-1]])


def _coalesce(*args: Value) -> Value:
    return _chosen([~_is_gap(each) for each in args[:-1]], args)


def _least(*args: Node) -> Node:
    return reduce(lambda a, b: where((b < a) | a.is_nan(), b, a), args)


def _greatest(*args: Node) -> Node:
    return reduce(lambda a, b: where((a < b) | a.is_nan(), b, a), args)


def _minus(value: Node) -> Node:
    return value * -1.0


def _floor(value: Node) -> Node:
    return apply(graph.Op.FLOOR, value)


def _abs(value: Node) -> Node:
    return apply(graph.Op.ABS, value)


def _signed_as(value: Node, size: Node) -> Node:
    return where(value < 0, _minus(size), size)


def _round(value: Node, decimals: int) -> Node:
    before, after = rounding_factors(decimals)
    return _signed_as(value, _floor(_abs(value) * before + 0.5) / after)


def _ln(value: Node) -> Node:
    return apply(graph.Op.LOG, where(apply(graph.Op.LESS, 0.0, value), value, np.nan))


def _log(value: Node, base: int) -> Node:
    found = _ln(value) / math.log(base)
    whole = _floor(found + 0.5)
    return where(_abs(found - whole) < _abs(whole) * _LOG_NOISE, whole, found)


def _exp(value: Node) -> Node:
    is_zero = value < _LEAST_EXPONENT
    safe = where(is_zero | (value >= _MOST_EXPONENT), np.nan, value)
    return where(is_zero, 0.0, apply(graph.Op.EXP, safe))


def _power(base: Node, exponent: Node) -> Node:
    size = _ln(_abs(base)) * exponent
    is_unreal = (base < 0) & (_floor(exponent) < exponent)
    is_infinite = (base.equals(0) & (exponent < 0)) | (size >= _MOST_EXPONENT)
    is_gap, is_zero = base.is_nan() | exponent.is_nan(), size < _LEAST_EXPONENT
    is_gap = is_gap | is_unreal | is_infinite
    found = apply(graph.Op.POW, where(is_gap | is_zero, 1.0, base), exponent)
    return where(is_gap, np.nan, where(is_zero, 0.0, found))


def is_among(value: Node, items: Sequence[float]) -> Node:
    if len(items) == 1:
        return value.equals(items[0])
    half = len(items) // 2
    return is_among(value, items[:half]) | is_among(value, items[half:])


def _among(value: Node, items: Sequence[float]) -> Truth:
    found = is_among(value, items)
    return Truth(found, ~(found | value.is_nan()))


def _is_null(value: Value) -> Truth:
    return Truth(is_gap := _is_gap(value), ~is_gap)


_NUMBERS: dict[Op, Callable[..., Node]] = {
    Op.ADD: Node.__add__,
    Op.SUBTRACT: Node.__sub__,
    Op.MULTIPLY: Node.__mul__,
    Op.DIVIDE: lambda a, b: a / where(b.equals(0), np.nan, b),
    Op.POWER: _power,
    Op.SQRT: lambda a: apply(graph.Op.SQRT, where(a < 0, np.nan, a)),
    Op.EXP: _exp,
    Op.LN: _ln,
    Op.LOG: _log,
    Op.ABS: _abs,
    Op.FLOOR: _floor,
    Op.CEIL: lambda a: _minus(_floor(_minus(a))),
    Op.TRUNC: lambda a: _signed_as(a, _floor(_abs(a))),
    Op.ROUND: _round,
    Op.LEAST: _least,
    Op.GREATEST: _greatest,
    Op.AS_NUMBER: lambda condition: condition.number,
    Op.DATE_PART: lambda moment, part: civil_date(quotient(moment, DAY))[part],
}
_CONDITIONS: dict[Op, Callable[..., Truth]] = {
    Op.LESS: lambda a, b: Truth(a < b, a >= b),
    Op.EQUAL: lambda a, b: Truth(a.equals(b), (a < b) | (b < a)),
    Op.AMONG: _among,
    Op.IS_NULL: _is_null,
    Op.AND: lambda a, b: Truth(a.is_true & b.is_true, a.is_false | b.is_false),
    Op.OR: lambda a, b: Truth(a.is_true | b.is_true, a.is_false & b.is_false),
    Op.NOT: lambda a: Truth(a.is_false, a.is_true),
    Op.TEXT_AMONG: lambda text, value: Truth.of(text.classified(membership(*value))),
}
LOWERINGS: dict[Op, Callable[..., Value]] = {
    **_NUMBERS,
    **_CONDITIONS,
    Op.CASE: _case,
    Op.COALESCE: _coalesce,
    Op.NUMBER_TO_TEXT: partial(Spelled, spell=spelled),
}


def _replaced(support: TextSupport, text: Node, changes: Mapping[str, str]) -> Node:
    return reduce(lambda t, pair: support.call(TextOp.REPLACE, t, *pair), changes.items(), text)


def _like(support: TextSupport, text: Node, pattern: str) -> Truth:
    letters = sorted(each for each in set(pattern) if not each.isascii())
    capitals = {
        c: each for each in letters if len(c := each.upper()) == 1 and c.lower() == each != c
    }
    lowered = support.call(TextOp.LOWER, _replaced(support, text, capitals))
    return Truth.unless(text.is_nan(), support.call(TextOp.LIKE, lowered, pattern).equals(1))


def _searchable(text: Node, sought: str) -> Node:
    """A database may change the case of A to Z alone. That shows only in a search by case."""
    has_other_case = any(not c.isascii() and c.lower() != c.upper() for c in sought)
    calls = {each.op for each in in_order([text]) if isinstance(each, TextCall)}
    if has_other_case and calls & {TextOp.LOWER, TextOp.UPPER}:
        raise Unheld
    return text


def _position(support: TextSupport, text: Node, sought: str) -> Node:
    return support.call(TextOp.POSITION, _searchable(text, sought), sought)


def _split_part(support: TextSupport, text: Node, value: tuple[str, int]) -> Text:
    separator, number = value
    one, most = (Constant(np.array([each], np.float64)) for each in (1, MAX_TEXT_BYTES))
    for _ in range(number - 1):
        place = _position(support, text, separator)
        start = where(place.equals(0), most + 1, place + len(separator))
        text = support.call(TextOp.SUBSTRING, text, start, most)
    place = _position(support, text, separator)
    return Computed(support.call(TextOp.SUBSTRING, text, one, where(place < 1, most, place - 1)))


def _calling(op: TextOp) -> Callable[..., Text]:
    return lambda support, *operands: Computed(support.call(op, *operands))


# These take the format's text functions first, and texts as nodes.
ON_TEXT: dict[Op, Callable[..., Value]] = {
    Op.LIKE: _like,
    Op.LOWER: _calling(TextOp.LOWER),
    Op.UPPER: lambda s, text: Computed(s.call(TextOp.UPPER, _replaced(s, text, _SAME_CAPITAL))),
    Op.TRIM: _calling(TextOp.TRIM),
    Op.LENGTH: lambda s, text: s.call(TextOp.LENGTH, text),
    Op.SUBSTRING: _calling(TextOp.SUBSTRING),
    Op.RIGHT: _calling(TextOp.RIGHT),
    Op.CONCAT: lambda s, *parts: Computed(reduce(lambda a, b: s.call(TextOp.JOIN, a, b), parts)),
    Op.REPLACE: lambda s, text, pair: Computed(
        s.call(TextOp.REPLACE, _searchable(text, pair[0]), *pair)
    ),
    Op.POSITION: _position,
    Op.SPLIT_PART: _split_part,
    Op.TEXT_TO_NUMBER: lambda s, text: s.call(TextOp.NUMBER, text),
}
# Each database compares and orders texts, and writes and reads dates, in its own way.
NOT_EXPORTED = frozenset({Op.TEXT_EQUAL, Op.TEXT_LESS, Op.DATE_TO_TEXT, Op.TEXT_TO_DATE})
