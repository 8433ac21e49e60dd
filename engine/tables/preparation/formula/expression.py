"""The few operations to which every formula is reduced. Discern computes them, and exports do.

A gap passes through each that does not say otherwise. A date is a number of whole milliseconds
since 1970, which a double holds exactly. Expressions are compared by identity, and may be shared.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

DAY = 86_400_000


class Type(Enum):
    NUMBER = auto()
    TEXT = auto()
    # True, false or a gap.
    CONDITION = auto()
    # These two are held as NUMBER. GAP is NULL, which fits any type.
    DATE = auto()
    GAP = auto()


class Op(Enum):
    # The comments say what an expression's `value` is, or what its arguments are.
    COLUMN = auto()  # its name; a date is in days
    CONSTANT = auto()  # a float, a string, a bool or None
    CASE = auto()  # a condition and its result in turn, and last the default
    COALESCE = auto()

    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    # Where these have no finite result they give a gap.
    DIVIDE = auto()
    POWER = auto()
    SQRT = auto()
    EXP = auto()
    LN = auto()
    LOG = auto()  # the base, 2 or 10
    ABS = auto()
    FLOOR = auto()
    CEIL = auto()
    TRUNC = auto()
    ROUND = auto()  # the number of decimals
    # These two skip gaps.
    LEAST = auto()
    GREATEST = auto()
    AS_NUMBER = auto()
    DATE_PART = auto()  # year, month or day

    LESS = auto()
    EQUAL = auto()
    AMONG = auto()  # the numbers
    IS_NULL = auto()
    AND = auto()
    OR = auto()
    NOT = auto()

    # Texts are compared as categories are, by their keys.
    TEXT_AMONG = auto()  # the texts, and whether case counts
    TEXT_EQUAL = auto()  # whether case counts
    TEXT_LESS = auto()  # whether case counts
    LIKE = auto()  # the pattern in lower case, with ! as its escape
    LOWER = auto()
    UPPER = auto()
    TRIM = auto()
    LENGTH = auto()
    SUBSTRING = auto()  # the text, a whole start from 1, and a whole count from 0
    RIGHT = auto()  # the text, and a whole count from 0
    CONCAT = auto()
    REPLACE = auto()  # the old text, which is not empty, and the new
    POSITION = auto()  # the part, which is not empty
    SPLIT_PART = auto()  # the separator, and the part's number from 1
    NUMBER_TO_TEXT = auto()
    DATE_TO_TEXT = auto()
    TEXT_TO_NUMBER = auto()
    TEXT_TO_DATE = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Expr:
    op: Op
    # NUMBER, TEXT or CONDITION.
    type: Type
    args: tuple["Expr", ...] = ()
    value: Any = None
    # The columns that it depends on.
    columns: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        own = [self.value] if self.op is Op.COLUMN else []
        object.__setattr__(self, "columns", frozenset(own).union(*(a.columns for a in self.args)))

    def parts(self) -> Iterator["Expr"]:
        """All that it is made of, each once and after its arguments. It comes last."""
        done: set[Expr] = set()
        waiting = [self]
        while waiting:
            if needed := [arg for arg in waiting[-1].args if arg not in done]:
                waiting += needed[::-1]
            elif (part := waiting.pop()) not in done:
                done.add(part)
                yield part


def rounding_factors(decimals: int) -> tuple[float, float]:
    """To multiply by before rounding, and to divide by after.

    The first is a hair larger, so that 1.005, which is held as 1.00499…, rounds up as on paper.
    """
    return 10.0**decimals * (1 + 2.0**-51 if decimals else 1), 10.0**decimals
