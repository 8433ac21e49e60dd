"""Each operation on whole arrays. An array of one value stands for every row.

Numbers are float64 with NaN for a gap, as a column holds them, since Arrow's nulls would cost
several times the arithmetic. Conditions are int8: 1, -1, and 0 for a gap. Texts are Arrow's.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.preparation.formula import texts
from engine.tables.preparation.formula.expression import DAY, Expr, Op, Type, rounding_factors

# The years 1 to 9999.
FIRST_MOMENT, END_MOMENT = -719_162 * DAY, 2_932_897 * DAY
_FEW_ITEMS = 8


def compute(expr: Expr, args: Sequence[Any], budget: texts.TextBudget) -> Any:
    if expr.op is Op.CONSTANT:
        return _constant(expr)
    if expr.op in (Op.CASE, Op.COALESCE):
        return _chosen(expr, args, budget)
    if expr.op in texts.KERNELS:
        return texts.KERNELS[expr.op](expr.value, budget, *args)
    with np.errstate(all="ignore"):
        return _KERNELS[expr.op](*args, *([] if expr.value is None else [expr.value]))


def _constant(expr: Expr) -> Any:
    if expr.type is Type.TEXT:
        return pa.array([expr.value], pa.string())
    if expr.type is Type.CONDITION:
        return np.array([{None: 0, True: 1, False: -1}[expr.value]], np.int8)
    return np.array([expr.value], np.float64)


def first_value(values: Any) -> float | str | bool | None:
    if not isinstance(values, np.ndarray):
        text: str | None = values[0].as_py()
        return text
    if values.dtype == np.int8:
        return bool(values[0] > 0) if values[0] else None
    return float(values[0]) if np.isfinite(values[0]) else None


def _gaps(values: Any) -> Array:
    if not isinstance(values, np.ndarray):
        return texts.gaps(values)
    gaps: Array = values == 0 if values.dtype == np.int8 else np.isnan(values)
    return gaps


def _chosen(expr: Expr, args: Sequence[Any], budget: texts.TextBudget) -> Any:
    if expr.op is Op.CASE:
        tests, results = [each > 0 for each in args[:-1:2]], [*args[1::2], args[-1]]
    else:
        tests, results = [~_gaps(each) for each in args[:-1]], list(args)
    is_text = expr.type is Type.TEXT
    *firsts, found = map(np.int16, range(len(results))) if is_text else results
    for test, result in zip(reversed(tests), reversed(firsts), strict=True):
        found = np.where(test, result, found)
    return texts.choose(np.atleast_1d(found), results, budget) if is_text else found


def _finite(function: Callable[..., Array]) -> Callable[..., Array]:
    def kernel(*args: Any) -> Array:
        result = function(*args)
        if (is_infinite := np.isinf(result)).any():
            result[is_infinite] = np.nan
        return result

    return kernel


def _power(base: Array, exponent: Array) -> Array:
    # NumPy has 1 for NaN ** 0 and for 1 ** NaN.
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, np.power(base, exponent))


def _round(values: Array, decimals: int) -> Array:
    before, after = rounding_factors(decimals)
    result = np.abs(values)
    result *= before
    result += 0.5
    np.floor(result, out=result)
    result /= after
    return np.copysign(result, values, out=result)


def _date_part(moments: Array, part: str) -> Array:
    """Looked up by the day, since a table has far fewer days than rows."""
    days = np.floor(moments / DAY)
    is_gap = ~((moments >= FIRST_MOMENT) & (moments < END_MOMENT))
    if is_gap.all():
        return np.full(len(days), np.nan)
    days[is_gap] = days[is_gap.argmin()]
    first, last = int(days.min()), int(days.max())
    is_dense = last - first < len(days)
    listed = np.arange(first, last + 1) if is_dense else days
    parts: Array = pc.call_function(part, [pa.array(listed.astype(np.int32), pa.date32())])
    parts = np.array(parts, np.float64)
    if is_dense:
        days -= first
        parts = parts[days.astype(np.intp)]
    parts[is_gap] = np.nan
    return parts


def _among(values: Array, items: tuple[float, ...]) -> Array:
    if len(items) > _FEW_ITEMS:
        found = np.isin(values, items)
    else:
        found = reduce(np.logical_or, (values == item for item in items))
    return texts.condition(found, np.isnan(values))


def _less(left: Array, right: Array) -> Array:
    found: Array = (left < right).view(np.int8) - (left >= right).view(np.int8)
    return found


def _as_number(conditions: Array) -> Array:
    numbers = (conditions > 0).astype(np.float64)
    numbers[conditions == 0] = np.nan
    return numbers


_KERNELS: dict[Op, Callable[..., Array]] = {
    Op.ADD: np.add,
    Op.SUBTRACT: np.subtract,
    Op.MULTIPLY: np.multiply,
    Op.DIVIDE: _finite(np.divide),
    Op.POWER: _finite(_power),
    Op.SQRT: np.sqrt,
    Op.EXP: _finite(np.exp),
    Op.LN: _finite(np.log),
    Op.LOG: _finite(lambda values, base: (np.log2 if base == 2 else np.log10)(values)),
    Op.ABS: np.abs,
    Op.FLOOR: np.floor,
    Op.CEIL: np.ceil,
    Op.TRUNC: np.trunc,
    Op.ROUND: _round,
    Op.LEAST: lambda *args: reduce(np.fmin, args),
    Op.GREATEST: lambda *args: reduce(np.fmax, args),
    Op.AS_NUMBER: _as_number,
    Op.DATE_PART: _date_part,
    Op.LESS: _less,
    Op.EQUAL: lambda a, b: texts.condition(a == b, np.isnan(a) | np.isnan(b)),
    Op.AMONG: _among,
    Op.IS_NULL: lambda values: _gaps(values).view(np.int8) * 2 - 1,
    Op.AND: np.minimum,
    Op.OR: np.maximum,
    Op.NOT: np.negative,
}
