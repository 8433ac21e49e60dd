"""How each database reads a column, whose quoted name goes in place of {0}.

A number becomes a finite double or NULL, a date its days since 1970, and a category trimmed text
that compares letter by letter, whatever the column's collation. Numbers may have been
imported as text, with '' for a gap, which a cast alone would read as 0 or refuse.
"""

from engine.export.sql.dialects import Dialect
from engine.export.sql.terms import Op


def _readings(number: str, date: str, text: str) -> dict[Op, str]:
    return {
        Op.COLUMN: "{0}",
        Op.NUMBER_COLUMN: number,
        Op.DATE_COLUMN: date,
        Op.TEXT_COLUMN: text,
        Op.LOWER_TEXT_COLUMN: f"LOWER({text})",
    }


# not translated: SQL
READINGS = {
    Dialect.SQLITE: _readings(
        "CASE WHEN CAST({0} AS NUMERIC) = {0} AND ABS(CAST({0} AS REAL)) < 9e999\n    "
        "THEN CAST({0} AS REAL) END",
        # A Julian day is too coarse a double, but stands for whole milliseconds.
        "ROUND((JULIANDAY({0}) - 2440587.5) * 86400000) / 86400000.0",
        "TRIM({0}) COLLATE BINARY",
    ),
    Dialect.POSTGRES: _readings(
        "CASE WHEN TRIM(CAST({0} AS TEXT)) = '' THEN NULL\n    "
        "WHEN ABS(CAST({0} AS DOUBLE PRECISION)) < 'Infinity' "
        "THEN CAST({0} AS DOUBLE PRECISION) END",
        "CAST(EXTRACT(EPOCH FROM CAST({0} AS TIMESTAMP)) AS DOUBLE PRECISION) / 86400",
        'TRIM(CAST({0} AS TEXT)) COLLATE "C"',
    ),
    Dialect.SQLSERVER: _readings(
        "CASE WHEN LTRIM({0}) <> '' THEN CAST({0} AS FLOAT) END",
        "CASE WHEN LTRIM({0}) <> ''\n    "
        "THEN DATEDIFF_BIG(MILLISECOND, CAST('19700101' AS DATETIME2), {0}) / 86400000e0 END",
        "LTRIM(RTRIM(CAST({0} AS NVARCHAR(4000)))) COLLATE Latin1_General_100_BIN2",
    ),
    Dialect.MYSQL: _readings(
        "CASE WHEN TRIM({0}) REGEXP '^[-+]?[.]?[0-9]' THEN CAST({0} AS DOUBLE) END",
        "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', {0}) / 86400000000e0",
        "TRIM(CONVERT({0} USING utf8mb4)) COLLATE utf8mb4_bin",
    ),
    Dialect.ORACLE: _readings(
        "CASE WHEN ABS(TO_BINARY_DOUBLE({0})) < BINARY_DOUBLE_INFINITY "
        "THEN TO_BINARY_DOUBLE({0}) END",
        "TO_BINARY_DOUBLE(CAST({0} AS DATE) - DATE '1970-01-01')",
        "TRIM(TO_CHAR({0}))",
    ),
}
