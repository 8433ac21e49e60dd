"""The calendar as arithmetic on milliseconds, which every export can repeat exactly."""

from engine.tables.preparation.formula.building import (
    Operand,
    add,
    at_most,
    case,
    divide,
    floor,
    joined,
    less,
    multiply,
    number,
    quotient,
    remainder,
    subtract,
    test,
)
from engine.tables.preparation.formula.expression import DAY, Expr, Op
from engine.tables.preparation.formula.kernels import END_MOMENT, FIRST_MOMENT

_MONTHS = {"year": 12, "quarter": 3, "month": 1}
_LENGTHS = {"week": 7 * DAY, "day": DAY, "hour": 3_600_000, "minute": 60_000, "second": 1000}
UNITS = *_MONTHS, *_LENGTHS
PARTS = *UNITS, "weekday", "dayofyear"
# 1970 began on a Thursday, and a week begins on Monday.
_SINCE_MONDAY = 3 * DAY


def whole(milliseconds: Expr) -> Expr:
    return floor(add(milliseconds, 0.5))


def _within_calendar(moment: Expr) -> Expr:
    return case(joined(Op.AND, [at_most(FIRST_MOMENT, moment), less(moment, END_MOMENT)]), moment)


def _month_number(moment: Expr) -> Expr:
    """Counted from January of the year 0."""
    return add(multiply(part("year", moment), 12), subtract(part("month", moment), 1))


def _month_start(months: Expr) -> Expr:
    """Hinnant's `days_from_civil`, whose years begin in March."""
    since_march = subtract(months, 2)
    year = quotient(since_march, 12)
    month = subtract(since_march, multiply(year, 12))
    leap_days = add(subtract(quotient(year, 4), quotient(year, 100)), quotient(year, 400))
    days = add(add(multiply(year, 365), leap_days), quotient(add(multiply(month, 153), 2), 5))
    return multiply(subtract(days, 719_468), DAY)


def _count(unit: str, moment: Expr) -> Expr:
    if unit in _MONTHS:
        return quotient(_month_number(moment), _MONTHS[unit])
    return quotient(add(moment, _SINCE_MONDAY) if unit == "week" else moment, _LENGTHS[unit])


def part(name: str, moment: Expr) -> Expr:
    match name:
        case "year" | "month" | "day":
            return number(Op.DATE_PART, moment, value=name)
        case "quarter":
            return quotient(add(part("month", moment), 2), 3)
        case "weekday":
            return add(remainder(add(_count("day", moment), 3), 7), 1)
        case "dayofyear":
            return add(boundaries("day", start_of("year", moment), moment), 1)
        case "week":
            # ISO 8601: a week is of the year that has its Thursday.
            thursday = add(start_of("week", moment), 3 * DAY)
            return quotient(add(part("dayofyear", thursday), 6), 7)
    return remainder(_count(name, moment), 24 if name == "hour" else 60)


def start_of(unit: str, moment: Expr) -> Expr:
    if unit in _MONTHS:
        return _month_start(multiply(_count(unit, moment), _MONTHS[unit]))
    start = multiply(_count(unit, moment), _LENGTHS[unit])
    return subtract(start, _SINCE_MONDAY) if unit == "week" else start


def boundaries(unit: str, start: Expr, end: Expr) -> Expr:
    return subtract(_count(unit, end), _count(unit, start))


def days_between(start: Expr, end: Expr) -> Expr:
    return divide(subtract(end, start), DAY)


def full_months(start: Expr, end: Expr, size: int = 1) -> Expr:
    """In units of `size` months. A month is full on the same day of the next."""
    months = boundaries("month", start, end)
    days = subtract(part("day", end), part("day", start))
    # Any fraction of the right sign will do.
    return number(Op.TRUNC, divide(add(months, divide(days, 32)), size))


def shifted(unit: str, count: Operand, moment: Expr) -> Expr:
    """A month after 31 January is the last day of February."""
    if unit in _LENGTHS:
        return _within_calendar(add(moment, whole(multiply(count, _LENGTHS[unit]))))
    months = add(_month_number(moment), multiply(number(Op.TRUNC, count), _MONTHS[unit]))
    day = add(_month_start(months), multiply(subtract(part("day", moment), 1), DAY))
    day = number(Op.LEAST, day, subtract(_month_start(add(months, 1)), DAY))
    return _within_calendar(add(day, remainder(moment, DAY)))


def made_of(year: Expr, month: Expr, day: Expr) -> Expr:
    start = _month_start(add(multiply(floor(year), 12), subtract(floor(month), 1)))
    moment = _within_calendar(add(start, multiply(subtract(floor(day), 1), DAY)))
    given = {"year": year, "month": month, "day": day}
    is_same = [test(Op.EQUAL, part(name, moment), value) for name, value in given.items()]
    return case(joined(Op.AND, is_same), moment)
