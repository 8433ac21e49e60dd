"""The databases that a query can be written for, and how much each of them takes."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True)
class Limits:
    # In one SELECT.
    columns: int
    # In bytes of UTF-8 or, with `counts_characters`, in characters.
    name_length: int
    counts_characters: bool = False
    # Whether "Age" and "age" are one column, even in quotes.
    ignores_case: bool = True


class Dialect(StrEnum):
    SQLITE = auto()
    POSTGRES = auto()
    SQLSERVER = auto()
    MYSQL = auto()
    ORACLE = auto()

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def limits(self) -> Limits:
        return _LIMITS[self]


# not translated: they are the products' names
_LABELS = {
    Dialect.SQLITE: "SQLite",
    Dialect.POSTGRES: "PostgreSQL",
    Dialect.SQLSERVER: "SQL Server",
    Dialect.MYSQL: "MySQL",
    Dialect.ORACLE: "Oracle",
}
_LIMITS = {
    Dialect.SQLITE: Limits(2000, 1_000_000),
    # A SELECT takes 1,664 columns, and a table or view 1,600.
    Dialect.POSTGRES: Limits(1600, 63, ignores_case=False),
    # A SELECT takes 4,096 columns, and a table or view 1,024.
    Dialect.SQLSERVER: Limits(1024, 128, counts_characters=True),
    # A step is a temporary table. On disk its row must fit 8,126 bytes, at 8 for each number.
    Dialect.MYSQL: Limits(900, 64, counts_characters=True),
    Dialect.ORACLE: Limits(1000, 128, ignores_case=False),
}

# These hold in all five, each being set by the strictest.
# SQL Server nests CASE 10 deep.
MAX_CASE_NESTING = 10
# SQLite's parser has a stack of 100 symbols before version 3.46; the statement takes the rest.
MAX_PARSER_STACK = 70
# SQL Server's expression holds 65,535 names and constants, and Oracle's CASE as many arguments.
MAX_EXPRESSION_SIZE = 60_000
# Oracle's.
MAX_LIST_LENGTH = 1000
# A sum is as deep as it is long. SQLite allows a depth of 1,000, and the others have their stacks.
MAX_CHAIN_LENGTH = 100
# MySQL nests SELECT 63 deep.
MAX_STEPS = 60
# MySQL's client sends 16 MB at once. The others take more, but need minutes to plan it.
MAX_QUERY_BYTES = 16_000_000
# Trees take about 70 bytes a split, so more are refused without writing them.
MAX_SPLITS = 220_000
