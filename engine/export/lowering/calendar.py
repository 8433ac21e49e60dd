"""The parts of a date, by arithmetic on days since 1970."""

from engine.export.graph import Node, Op, apply, where


def quotient(values: Node, divisor: int) -> Node:
    return apply(Op.FLOOR, values / divisor)


def remainder(values: Node, divisor: int) -> Node:
    return values - quotient(values, divisor) * divisor


def civil_date(whole_days: Node) -> dict[str, Node]:
    """Hinnant's `civil_from_days`, whose years begin in March."""
    shifted = whole_days + 719_468
    of_era = remainder(shifted, 146_097)
    leap_days = quotient(of_era, 1460) - quotient(of_era, 36_524) + quotient(of_era, 146_096)
    year = quotient(of_era - leap_days, 365)
    of_year = of_era - (year * 365 + quotient(year, 4) - quotient(year, 100))
    month = quotient(of_year * 5 + 2, 153)
    return {
        "year": quotient(shifted, 146_097) * 400 + where(month < 10, year, year + 1),
        "month": where(month < 10, month + 3, month - 9),
        "day": of_year - quotient(month * 153 + 2, 5) + 1,
    }
