"""Each database's text functions. The operands go in place of {0}, {1} and {2}.

One that a database cannot compute as Discern does is left out. Oracle has none, since it takes
an empty text for NULL.
"""

from engine.export.graph import TextOp
from engine.export.lowering.texts import TextSupport
from engine.export.sql.dialects import Dialect
from engine.tables.preparation.formula.texts import NUMBER_PATTERN

# not translated: SQL
_COMMON = {
    TextOp.LOWER: "LOWER({0})",
    TextOp.UPPER: "UPPER({0})",
    TextOp.TRIM: "TRIM({0})",
    TextOp.LENGTH: "LENGTH({0})",
    TextOp.JOIN: "({0} || {1})",
    TextOp.REPLACE: "REPLACE({0}, {1}, {2})",
    TextOp.POSITION: "INSTR({0}, {1})",
    TextOp.LIKE: "CASE WHEN {0} LIKE {1} ESCAPE '!' THEN 1 ELSE 0 END",
}
# not translated: SQL
TEXT_CALLS: dict[Dialect, dict[TextOp, str]] = {
    Dialect.SQLITE: {
        **_COMMON,
        TextOp.SUBSTRING: "SUBSTR({0}, {1}, {2})",
        TextOp.RIGHT: "SUBSTR({0}, -({1}), {1})",
        TextOp.NUMBER: "CASE WHEN CAST({0} AS NUMERIC) = {0} "
        "AND {0} NOT GLOB '*[eE]*[0-9][0-9][0-9]*' THEN CAST({0} AS REAL) END",
    },
    Dialect.POSTGRES: {
        **_COMMON,
        TextOp.SUBSTRING: "SUBSTR({0}, CAST({1} AS INTEGER), CAST({2} AS INTEGER))",
        TextOp.RIGHT: "RIGHT({0}, CAST({1} AS INTEGER))",
        TextOp.POSITION: "STRPOS({0}, {1})",
        # With the test outside the cast, a constant that is no number would stop the planner.
        TextOp.NUMBER: f"CAST(CASE WHEN {{0}} ~ '{NUMBER_PATTERN}' THEN {{0}} END AS FLOAT8)",
    },
    Dialect.SQLSERVER: {
        **_COMMON,
        TextOp.TRIM: "LTRIM(RTRIM({0}))",
        # LEN leaves out spaces at the end.
        TextOp.LENGTH: "(LEN({0} + N'.') - 1)",
        TextOp.SUBSTRING: "SUBSTRING({0}, CAST({1} AS INT), CAST({2} AS INT))",
        TextOp.RIGHT: "RIGHT({0}, CAST({1} AS INT))",
        TextOp.JOIN: "({0} + {1})",
        TextOp.POSITION: "CHARINDEX({1}, {0})",
    },
    Dialect.MYSQL: {
        **_COMMON,
        TextOp.LENGTH: "CHAR_LENGTH({0})",
        TextOp.SUBSTRING: "SUBSTRING({0}, {1}, {2})",
        TextOp.RIGHT: "RIGHT({0}, {1})",
        TextOp.JOIN: "CONCAT({0}, {1})",
        TextOp.NUMBER: f"CASE WHEN {{0}} REGEXP '{NUMBER_PATTERN}' THEN CAST({{0}} AS DOUBLE) END",
    },
    Dialect.ORACLE: {},
}


def text_support(dialect: Dialect) -> TextSupport:
    return TextSupport(dialect.label, TEXT_CALLS[dialect])
