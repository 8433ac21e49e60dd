"""Making expressions. One that reads no column is worked out at once."""

from collections.abc import Sequence
from typing import Any

from engine.tables.preparation.formula.expression import Expr, Op, Type
from engine.tables.preparation.formula.kernels import compute, first_value
from engine.tables.preparation.formula.texts import TextBudget

Operand = Expr | float


def constant(value: float | str | bool | None, kind: Type = Type.NUMBER) -> Expr:
    """`kind` is that of a gap."""
    if isinstance(value, bool | str):
        return Expr(Op.CONSTANT, Type.TEXT if isinstance(value, str) else Type.CONDITION, (), value)
    return Expr(Op.CONSTANT, kind, (), None if value is None else float(value))


def _made(op: Op, kind: Type, operands: Sequence[Operand], value: Any = None) -> Expr:
    args = tuple(each if isinstance(each, Expr) else constant(each) for each in operands)
    expr = Expr(op, kind, args, value)
    if expr.columns:
        return expr
    budget = TextBudget()
    given = [compute(each, (), budget) for each in args]
    return constant(first_value(compute(expr, given, budget)), kind)


def number(op: Op, *args: Operand, value: Any = None) -> Expr:
    return _made(op, Type.NUMBER, args, value)


def test(op: Op, *args: Operand, value: Any = None) -> Expr:
    return _made(op, Type.CONDITION, args, value)


def text(op: Op, *args: Operand, value: Any = None) -> Expr:
    return _made(op, Type.TEXT, args, value)


def case(*args: Operand) -> Expr:
    """A condition and its result in turn, and last the default. Without one, that is a gap."""
    kind = args[1].type if isinstance(args[1], Expr) else Type.NUMBER
    return _made(Op.CASE, kind, args if len(args) % 2 else (*args, constant(None, kind)))


def coalesce(*args: Expr) -> Expr:
    return _made(Op.COALESCE, args[0].type, args)


def add(left: Operand, right: Operand) -> Expr:
    return number(Op.ADD, left, right)


def subtract(left: Operand, right: Operand) -> Expr:
    return number(Op.SUBTRACT, left, right)


def multiply(left: Operand, right: Operand) -> Expr:
    return number(Op.MULTIPLY, left, right)


def divide(left: Operand, right: Operand) -> Expr:
    return number(Op.DIVIDE, left, right)


def floor(value: Operand) -> Expr:
    return number(Op.FLOOR, value)


def quotient(value: Operand, divisor: Operand) -> Expr:
    return floor(divide(value, divisor))


def remainder(value: Operand, divisor: Operand) -> Expr:
    """With the divisor's sign."""
    return subtract(value, multiply(quotient(value, divisor), divisor))


def less(left: Operand, right: Operand) -> Expr:
    return test(Op.LESS, left, right)


def at_most(left: Operand, right: Operand) -> Expr:
    return negated(less(right, left))


def negated(condition: Expr) -> Expr:
    return condition.args[0] if condition.op is Op.NOT else test(Op.NOT, condition)


def joined(op: Op, conditions: Sequence[Expr]) -> Expr:
    """By AND or OR, in a tree that stays shallow."""
    if len(conditions) == 1:
        return conditions[0]
    half = len(conditions) // 2
    return test(op, joined(op, conditions[:half]), joined(op, conditions[half:]))
