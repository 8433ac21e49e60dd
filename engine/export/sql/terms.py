"""The scalar expressions of a query, in no dialect. Equal terms are one object, and a gap is NULL.

A condition is TRUE where it holds, and FALSE or NULL elsewhere. WHEN treats those two alike, and
`negated` never writes NOT, so SQL's third truth value does not show.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import Any
from weakref import WeakValueDictionary

from engine.export.sql.dialects import MAX_CHAIN_LENGTH, MAX_LIST_LENGTH


class Op(IntEnum):
    # The comments say what a term's `value` is.
    NUMBER = auto()  # a finite float
    CUT = auto()  # a finite float, and the round number or date that it stands for
    TEXT = auto()  # a string
    NULL = auto()
    # A column of the user's table, by its name: as it is, or read as a type.
    COLUMN = auto()
    NUMBER_COLUMN = auto()
    DATE_COLUMN = auto()
    TEXT_COLUMN = auto()
    LOWER_TEXT_COLUMN = auto()
    SUM = auto()
    ARITHMETIC = auto()  # "-", "*" or "/"
    CALL = auto()  # a function of numbers, by its standard name
    REPLACE = auto()
    TEXT_CALL = auto()  # a TextOp
    DOUBLE = auto()
    COALESCE = auto()
    FLOAT32 = auto()
    CASE = auto()  # the arguments are a condition and its result in turn, and last the default
    NAMED = auto()  # the subject and the role, of which a step makes a column's name
    COMPARISON = auto()  # the sign, and whether a gap passes
    AMONG = auto()  # whether the value is to be in the list or not, and whether a gap passes
    IS_NULL = auto()  # False for IS NOT NULL
    ALL = auto()
    ANY = auto()


LEAVES = frozenset({Op.NUMBER, Op.CUT, Op.TEXT, Op.NULL})
TESTS = frozenset({Op.COMPARISON, Op.AMONG, Op.IS_NULL})
CONDITIONS = TESTS | {Op.ALL, Op.ANY}
_NULLABLE = (
    Op.NULL,
    Op.COLUMN,
    Op.NUMBER_COLUMN,
    Op.DATE_COLUMN,
    Op.TEXT_COLUMN,
    Op.LOWER_TEXT_COLUMN,
    Op.TEXT_CALL,
)
_REALS = Op.NUMBER_COLUMN, Op.DATE_COLUMN, Op.DOUBLE
_DOUBLES = *_REALS, Op.ARITHMETIC, Op.CALL, Op.FLOAT32
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "<>", "<>": "="}


class Term:
    """Made by `term`, so that identity is equality."""

    __slots__ = "__weakref__", "args", "is_double", "is_real", "may_be_null", "op", "value"

    def __init__(self, op: Op, args: tuple["Term", ...], value: Any) -> None:
        self.op, self.args, self.value = op, args, value
        results = (*args[1::2], args[-1]) if op is Op.CASE else args
        # Otherwise a database may take it for an integer or a decimal.
        own = () if op is Op.TEXT_CALL else results
        self.is_double: bool = op in _DOUBLES or any(each.is_double for each in own)
        # In every row: SQLite's types are those of values, and it divides integers as integers.
        reals = [each.is_real for each in own if each.op is not Op.NULL]
        is_mixed = op in (Op.SUM, Op.ARITHMETIC) and any(reals)
        self.is_real: bool = op in _REALS or is_mixed or (bool(reals) and all(reals))
        nullable = args[-1:] if op is Op.COALESCE else results
        self.may_be_null: bool = op in _NULLABLE or any(each.may_be_null for each in nullable)

    def __add__(self, other: "Term | float") -> "Term":
        return total([self, constant(other)])

    def __sub__(self, other: "Term | float") -> "Term":
        other = constant(other)
        if other.op is Op.NUMBER:
            return total([self, constant(-other.value)])
        return term(Op.ARITHMETIC, self, other, value="-")

    def __mul__(self, other: "Term | float") -> "Term":
        other = constant(other)
        if self.op is Op.NUMBER:
            return constant(self.value * other.value) if other.op is Op.NUMBER else other * self
        if other is ONE:
            return self
        if other is ZERO and not self.may_be_null:
            return ZERO
        if other.op is Op.NUMBER and is_choice_of_numbers(self):
            return with_results(self, (result * other for result in results_of(self)))
        return term(Op.ARITHMETIC, self, other, value="*")

    def __truediv__(self, other: "Term | float") -> "Term":
        other = constant(other)
        if self.op is other.op is Op.NUMBER:
            return constant(self.value / other.value)
        return self if other is ONE else term(Op.ARITHMETIC, self, other, value="/")


_KNOWN: WeakValueDictionary[Hashable, Term] = WeakValueDictionary()


def term(op: Op, *args: Term, value: Hashable = None) -> Term:
    key = op, args, value
    return _KNOWN.get(key) or _KNOWN.setdefault(key, Term(op, args, value))


NULL, TRUE, FALSE = term(Op.NULL), term(Op.ALL), term(Op.ANY)


def constant(value: Term | float | str) -> Term:
    if isinstance(value, Term):
        return value
    if isinstance(value, str):
        return term(Op.TEXT, value=str(value))
    return NULL if math.isnan(value) else term(Op.NUMBER, value=float(value) + 0.0)


ZERO, ONE = constant(0), constant(1)


def named(value: Term, role: str, subject: str = "") -> Term:
    """As a column of its own, such as age_points."""
    if value.op is Op.NAMED:
        value = value.args[0]
    return value if value.op in LEAVES else term(Op.NAMED, value, value=(subject, role))


def _chunks(items: Sequence[Term], size: int) -> Iterator[Sequence[Term]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def total(parts: Iterable[Term]) -> Term:
    parts = list(parts)
    if NULL in parts:
        return NULL
    fixed = math.fsum(part.value for part in parts if part.op is Op.NUMBER)
    parts = [part for part in parts if part.op is not Op.NUMBER]
    if len(parts) > MAX_CHAIN_LENGTH:
        subtotals = (named(total(some), "subtotal") for some in _chunks(parts, MAX_CHAIN_LENGTH))
        return total([*subtotals, constant(fixed)])
    if fixed or not parts:
        parts.append(constant(fixed))
    return parts[0] if len(parts) == 1 else term(Op.SUM, *parts)


def call(name: str, value: Term) -> Term:
    return NULL if value is NULL else term(Op.CALL, value, value=name)


def text_call(op: Hashable, *operands: Term) -> Term:
    return NULL if NULL in operands else term(Op.TEXT_CALL, *operands, value=op)


def to_double(value: Term) -> Term:
    return value if value.is_real or value.op in LEAVES else term(Op.DOUBLE, value)


def to_float32(value: Term) -> Term:
    """The nearest float32, as a double."""
    return term(Op.FLOAT32, value)


def filled(value: Term, gap: Term) -> Term:
    if value is NULL:
        return gap
    return term(Op.COALESCE, value, gap) if value.may_be_null else value


def greatest(values: Sequence[Term]) -> Term:
    """Of values that are never NULL, on which the databases disagree."""
    if len(values) > MAX_CHAIN_LENGTH:
        return greatest([greatest(some) for some in _chunks(values, MAX_CHAIN_LENGTH)])
    if all(each.op is Op.NUMBER for each in values):
        return constant(max(each.value for each in values))
    return values[0] if len(values) == 1 else term(Op.CALL, *values, value="GREATEST")


def compare(left: Term, sign: str, right: Term | float, gap_passes: bool = False) -> Term:
    right = constant(right)
    if NULL in (left, right):
        return TRUE if gap_passes else FALSE
    if left.op is right.op is Op.NUMBER:
        order = "<" if left.value < right.value else ">" if left.value > right.value else "="
        return TRUE if order in sign else FALSE
    if right.op is Op.NUMBER and math.isinf(right.value):
        holds = ("<" if right.value > 0 else ">") in sign
        return _by_gap(left, holds, gap_passes)
    gap_passes = gap_passes and (left.may_be_null or right.may_be_null)
    return term(Op.COMPARISON, left, right, value=(sign, gap_passes))


def _by_gap(value: Term, if_filled: bool, if_gap: bool) -> Term:
    if if_filled == if_gap:
        return TRUE if if_gap else FALSE
    return is_null(value) if if_gap else negated(is_null(value))


def among(value: Term, items: Iterable[float | str], gap_passes: bool = False) -> Term:
    listed = [constant(item) for item in items]
    if not listed:
        return _by_gap(value, False, gap_passes)
    if value.op in LEAVES:
        return TRUE if value in listed or (value is NULL and gap_passes) else FALSE
    how = True, gap_passes and value.may_be_null
    return any_of(
        term(Op.AMONG, value, *some, value=how) for some in _chunks(listed, MAX_LIST_LENGTH)
    )


def is_null(value: Term) -> Term:
    if value is NULL:
        return TRUE
    return term(Op.IS_NULL, value, value=True) if value.may_be_null else FALSE


def _joined(op: Op, conditions: Iterable[Term], decisive: Term) -> Term:
    flat = (each.args if each.op is op else (each,) for each in conditions)
    parts = list(dict.fromkeys(part for some in flat for part in some))
    if decisive in parts:
        return decisive
    return parts[0] if len(parts) == 1 else term(op, *parts)


def all_of(conditions: Iterable[Term]) -> Term:
    return _joined(Op.ALL, conditions, FALSE)


def any_of(conditions: Iterable[Term]) -> Term:
    return _joined(Op.ANY, conditions, TRUE)


def negated(condition: Term) -> Term:
    op, args = condition.op, condition.args
    if op is Op.IS_NULL:
        return term(op, *args, value=not condition.value)
    if op in TESTS:
        how, gap_passes = condition.value
        opposite = _OPPOSITES[how] if op is Op.COMPARISON else not how
        return term(op, *args, value=(opposite, condition.may_be_null and not gap_passes))
    return (any_of if op is Op.ALL else all_of)(map(negated, args))


def or_gap(condition: Term, value: Term) -> Term:
    """Of a condition on `value` alone."""
    if condition.op is Op.COMPARISON:
        return compare(value, condition.value[0], condition.args[1], gap_passes=True)
    return any_of([condition, is_null(value)])


def case(branches: Iterable[tuple[Term, Term | float]], default: Term | float) -> Term:
    """The first branch that holds. A CASE as the default is merged in, and so does not nest."""
    args: list[Term] = []
    default = constant(default)
    for condition, result in branches:
        if condition is TRUE:
            default = constant(result)
            break
        if condition is not FALSE:
            args += condition, constant(result)
    while args and args[-1] is default:
        del args[-2:]
    if not args:
        return default
    return term(Op.CASE, *args, *(default.args if default.op is Op.CASE else (default,)))


def results_of(choice: Term) -> tuple[Term, ...]:
    return *choice.args[1::2], choice.args[-1]


def with_results(choice: Term, results: Iterable[Term]) -> Term:
    *firsts, default = results
    return case(zip(choice.args[:-1:2], firsts, strict=True), default)


def is_choice_of_numbers(value: Term) -> bool:
    return value.op is Op.CASE and all(each.op is Op.NUMBER for each in results_of(value))


def clipped(value: Term, low: float = -math.inf, high: float = math.inf) -> Term:
    ends = ("<", low), (">", high)
    return case(((compare(value, sign, end), end) for sign, end in ends), value)
