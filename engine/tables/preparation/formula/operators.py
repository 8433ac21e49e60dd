"""What each operator makes of its operands, by the name that sqlglot has for it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from engine.base.language import marked
from engine.tables.preparation.formula import building as b
from engine.tables.preparation.formula import dates
from engine.tables.preparation.formula.expression import Expr, Op, Type
from engine.tables.preparation.formula.values import Value, alike

Typed = tuple[Expr, Type]


def numbers(values: Sequence[Value]) -> list[Expr]:
    return [each.to(Type.NUMBER) for each in values]


def _add(left: Value, right: Value) -> Typed:
    for moment, days in (left, right), (right, left):
        if moment.type is Type.DATE:
            return dates.shifted("day", days.to(Type.NUMBER), moment.expr), Type.DATE
    if left.type is right.type is Type.TEXT:
        raise left.error(marked("{part} is text, which cannot be added; join texts with ||."))
    return b.add(*numbers([left, right])), Type.NUMBER


def _subtract(left: Value, right: Value) -> Typed:
    if right.type is Type.DATE or (left.type, right.type) == (Type.DATE, Type.TEXT):
        return dates.days_between(right.to(Type.DATE), left.to(Type.DATE)), Type.NUMBER
    if left.type is not Type.DATE:
        return b.subtract(*numbers([left, right])), Type.NUMBER
    return dates.shifted("day", b.subtract(0, right.to(Type.NUMBER)), left.expr), Type.DATE


def modulo(value: Expr, divisor: Expr) -> Expr:
    """With the value's sign, as in SQL."""
    return b.subtract(value, b.multiply(b.number(Op.TRUNC, b.divide(value, divisor)), divisor))


def power(base: Expr, exponent: Expr) -> Expr:
    if exponent.op is Op.CONSTANT and exponent.value == 2:
        return b.multiply(base, base)
    return b.number(Op.POWER, base, exponent)


def _comparable(values: Sequence[Value]) -> list[Value]:
    found = alike(values)
    if found[0].type is not Type.CONDITION:
        return found
    return [replace(each, expr=each.to(Type.NUMBER), type=Type.NUMBER) for each in found]


def _matches_case(values: Sequence[Value]) -> bool:
    return all(each.matches_case or each.is_constant for each in values) and any(
        each.matches_case for each in values
    )


def among(*values: Value) -> Expr:
    """Whether the first equals any of the others."""
    subject, *items = values = tuple(_comparable(values))
    if subject.is_constant and len(items) == 1:
        subject, items = items[0], [subject]
    fixed = [each for each in items if each.is_constant and each.expr.value is not None]
    listed = tuple(dict.fromkeys(each.expr.value for each in fixed))
    others = [each for each in items if each not in fixed]
    if subject.type is Type.TEXT:
        value = listed, subject.matches_case
        tests = [b.test(Op.TEXT_AMONG, subject.expr, value=value)] if listed else []
        tests += [
            b.test(Op.TEXT_EQUAL, subject.expr, each.expr, value=_matches_case([subject, each]))
            for each in others
        ]
    else:
        tests = [b.test(Op.AMONG, subject.expr, value=listed)] if listed else []
        tests += [b.test(Op.EQUAL, subject.expr, each.expr) for each in others]
    return b.joined(Op.OR, tests)


def _equals(*values: Value) -> Expr:
    """As `among`, but refusing what is never meant."""
    for each in values:
        is_blank = each.typed in ("''", "‘’") and any(v.expr.op is Op.COLUMN for v in values)
        if each.type is Type.GAP or is_blank:
            raise each.error(marked("No row equals {part}; to find gaps, write IS NULL."))
    if all(each.type is Type.TEXT and each.is_constant for each in values):
        raise values[0].error(marked("{part} is a text; put a column's name in double quotes."))
    return among(*values)


def _less(left: Value, right: Value) -> Expr:
    left, right = _comparable([left, right])
    if left.type is Type.TEXT:
        return b.test(Op.TEXT_LESS, left.expr, right.expr, value=_matches_case([left, right]))
    return b.less(left.expr, right.expr)


def _is(left: Value, right: Value) -> Expr:
    gaps = [b.test(Op.IS_NULL, each.expr) for each in (left, right)]
    if right.type is Type.GAP:
        return gaps[0]
    return b.coalesce(among(left, right), b.joined(Op.AND, gaps))


def matching(text: Expr, pattern: str) -> Expr:
    """`pattern` has ! as its escape."""
    return b.test(Op.LIKE, text, value=pc.utf8_lower(pa.scalar(pattern)).as_py())


def escaped(literal: str) -> str:
    """SQL Server's LIKE gives a meaning to [ too."""
    return re.sub(r"[%_!\[]", r"!\g<0>", literal)


def _like(text: Value, pattern: Value, escape: Value | None = None) -> Expr:
    mark = escape.fixed_text() if escape else ""
    if escape and len(mark) > 1:
        raise escape.error(marked("In place of {part}, write one character."))
    parts = re.findall(f"(?s){re.escape(mark)}.|.", pattern.fixed_text(may_be_empty=True))
    own = (part if part in ("%", "_") else escaped(part[-1]) for part in parts)
    return matching(text.to(Type.TEXT), "".join(own))


def _choice(conditions: Sequence[Expr], results: Sequence[Value]) -> Typed:
    results = alike(results)
    pairs = zip(conditions, (each.expr for each in results), strict=False)
    default = [each.expr for each in results[len(conditions) :]]
    return b.case(*(part for pair in pairs for part in pair), *default), results[0].type


def case(*args: Value) -> Typed:
    end = len(args) // 2 * 2
    return _choice([each.to(Type.CONDITION) for each in args[:end:2]], args[1::2] + args[end:])


def _switch(subject: Value, *args: Value) -> Typed:
    end = len(args) // 2 * 2
    return _choice([_equals(subject, each) for each in args[:end:2]], args[1::2] + args[end:])


def connected(op: Op, *values: Value) -> Typed:
    return b.joined(op, [each.to(Type.CONDITION) for each in values]), Type.CONDITION


def arithmetic(build: Callable[..., Expr]) -> Callable[..., Typed]:
    return lambda *values: (build(*numbers(values)), Type.NUMBER)


def _testing(build: Callable[..., Expr], is_negated: bool = False) -> Callable[..., Typed]:
    return lambda *values: (
        b.negated(build(*values)) if is_negated else build(*values),
        Type.CONDITION,
    )


OPERATORS: dict[str, Callable[..., Typed]] = {
    "add": _add,
    "sub": _subtract,
    "mul": arithmetic(b.multiply),
    "div": arithmetic(b.divide),
    "mod": arithmetic(modulo),
    "pow": arithmetic(power),
    "neg": arithmetic(lambda value: b.subtract(0, value)),
    "pos": arithmetic(lambda value: value),
    "dpipe": lambda *values: (b.text(Op.CONCAT, *(v.to(Type.TEXT) for v in values)), Type.TEXT),
    "eq": _testing(_equals),
    "neq": _testing(_equals, is_negated=True),
    "in": _testing(_equals),
    "lt": _testing(_less),
    "gte": _testing(_less, is_negated=True),
    "gt": _testing(lambda left, right: _less(right, left)),
    "lte": _testing(lambda left, right: _less(right, left), is_negated=True),
    "between": _testing(
        lambda value, low, high: b.joined(Op.OR, [_less(value, low), _less(high, value)]),
        is_negated=True,
    ),
    "is": _testing(_is),
    "nullsafeeq": _testing(_is),
    "nullsafeneq": _testing(_is, is_negated=True),
    "like": _testing(_like),
    "ilike": _testing(_like),
    "not": _testing(lambda value: value.to(Type.CONDITION), is_negated=True),
    "and": lambda *values: connected(Op.AND, *values),
    "or": lambda *values: connected(Op.OR, *values),
    "case": case,
    "switch": _switch,
}
