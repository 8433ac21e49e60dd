"""A script that runs a query on the check rows in the user's own database, and compares."""

import hashlib
from collections.abc import Iterator

from engine.base.settings import Kind
from engine.deployment.check_rows import CheckRows, names_beside
from engine.deployment.formats import SqlFormat
from engine.export.sql import Dialect, to_sql

# not translated: a later export knows the file by it
SIGNATURE = "-- Discern export: invented rows, and the query on them. rows_wrong should be 0."
# not translated: SQL. The types of a number, a text and a date.
_TYPES = {
    Dialect.SQLITE: ("REAL", "TEXT", "TEXT"),
    Dialect.POSTGRES: ("DOUBLE PRECISION", "TEXT", "TIMESTAMP"),
    Dialect.SQLSERVER: ("FLOAT", "NVARCHAR(4000)", "DATETIME2"),
    Dialect.MYSQL: ("DOUBLE", "TEXT", "DATETIME"),
    Dialect.ORACLE: ("BINARY_DOUBLE", "NVARCHAR2(2000)", "TIMESTAMP"),
}
# not translated: SQL. Compiling a long query takes minutes, and Oracle's clients act on "&".
_PREAMBLES = {Dialect.POSTGRES: "SET jit = off;\n", Dialect.ORACLE: "SET DEFINE OFF\n"}


def check_script(wanted: SqlFormat, checks: CheckRows) -> str:
    # SQL Server takes CREATE VIEW only as a batch of its own.
    end = ";\nGO\n" if wanted.dialect is Dialect.SQLSERVER else ";\n"
    statements = "".join(each + end for each in _statements(wanted.dialect, checks))
    return f"{SIGNATURE}\n{_PREAMBLES.get(wanted.dialect, '')}{statements}"


# not translated: SQL
def _statements(dialect: Dialect, checks: CheckRows) -> Iterator[str]:
    # Imported late, so that the window need not wait for sqlglot.
    from engine.export.sql.syntax import Syntax

    syntax = Syntax(dialect)

    def quote(name: str) -> str:
        return syntax.write(syntax.name(name))

    def literal(value: float | str | None, kind: Kind) -> str:
        if value is None:
            return "NULL"
        if not isinstance(value, str):
            return syntax.write(syntax.number(value))
        if kind is Kind.DATE and dialect is Dialect.ORACLE:
            return f"TIMESTAMP '{(value + ' 00:00:00')[:19]}'"
        return syntax.write(syntax.text(value))

    # Named for its rows, so that it is no table of the user's or of another export's.
    stem = f"discern_check_{hashlib.sha256(checks.csv()).hexdigest()[:8]}"
    table, view = quote(stem), quote(f"{stem}_scores")
    # A class may be too long for a name, so the outputs are numbered.
    found = [f"found_{number}" for number in range(1, len(checks.expected) + 1)]
    given = [each.name for each in checks.inputs]
    own = ["check_row", "check_case", *(name.replace("found", "expected") for name in found)]
    number, case, *expected = names_beside(own, given)
    names = [number, case, *given, *expected]
    first = Kind.NUMBER if checks.model.is_number else Kind.CATEGORY
    kinds = [Kind.NUMBER, Kind.CATEGORY, *(each.kind for each in checks.inputs), first]
    kinds += [Kind.NUMBER] * (len(found) - 1)
    types = dict(zip((Kind.NUMBER, Kind.CATEGORY, Kind.DATE), _TYPES[dialect], strict=True))

    columns = (f"  {quote(name)} {types[kind]}" for name, kind in zip(names, kinds, strict=True))
    yield f"CREATE TABLE {table} (\n" + ",\n".join(columns) + "\n)"
    for row in zip(*(cells.to_pylist() for cells in checks.columns.values()), strict=True):
        yield f"INSERT INTO {table} VALUES ({', '.join(map(literal, row, kinds))})"
    query = to_sql(checks.model, dialect, stem, (number,))
    yield f"CREATE VIEW {view} (scored_row, {', '.join(found)}) AS\n{query.rstrip()}"

    pairs = [(f"s.{own}", f"c.{quote(name)}") for own, name in zip(found, expected, strict=True)]
    tests = [f"ABS({a} - {b}) <= {checks.tolerance!r}" for a, b in pairs]
    if first is Kind.CATEGORY:
        tests[0] = " = ".join(pairs[0])
    # A row that is missing, or has a NULL, is wrong too.
    is_wrong = f"CASE WHEN {' AND '.join(tests)} THEN 0 ELSE 1 END"
    rows = f"FROM {table} c LEFT JOIN {view} s ON s.scored_row = c.{quote(number)}"
    yield f"SELECT c.*, s.*\n{rows}\nWHERE {is_wrong} = 1"
    yield f"SELECT COUNT(*) AS rows_checked, SUM({is_wrong}) AS rows_wrong\n{rows}"
    yield f"DROP VIEW {view}"
    yield f"DROP TABLE {table}"
