"""The text of a query: a WITH clause of steps, and the SELECT that reads the last of them."""

from collections.abc import Sequence

from sqlglot import exp

from engine.export.sql.dialects import Dialect
from engine.export.sql.names import table_parts
from engine.export.sql.steps import Layout
from engine.export.sql.syntax import SOURCE, Syntax
from engine.export.sql.terms import Op, Term

_LINE_WIDTH = 100
# Where it may, a database merges the steps and writes out a column's expression at each use of it,
# which grows exponentially. These stop that: they go after SELECT, and after FROM.
# not translated: SQL
_FENCES = {
    Dialect.SQLITE: ("", "LIMIT -1 OFFSET 0"),
    Dialect.POSTGRES: ("", "OFFSET 0"),
    Dialect.SQLSERVER: (" TOP (9223372036854775807)", ""),
    Dialect.MYSQL: ("", "LIMIT 9223372036854775807"),
    Dialect.ORACLE: (" /*+ NO_MERGE */", ""),
}
# not translated: a comment in SQL, which holds nothing of the user's
_HEADER = """\
-- A model from Discern, for {database}. It gives one row for each row of the table.
-- Values must be clean and typed, with NULL for a gap. Dates are compared as days since 1970.
-- A cut such as 29.999999046325684 is where a number begins to be 30 in the model's precision.
-- {fence} drops no row. It keeps the steps apart; do not remove it.
"""
# not translated: comments in SQL
_ADVICE = {
    Dialect.POSTGRES: "-- Run SET jit = off first: compiling a long query only slows it.\n",
    Dialect.ORACLE: "-- In SQL*Plus, run SET DEFINE OFF first.\n",
}


def statement(layout: Layout, outputs: dict[str, Term], dialect: Dialect, table: str) -> str:
    syntax, names = Syntax(dialect, layout.names), layout.names
    before, after = _FENCES[dialect]
    source = syntax.write(exp.alias_(syntax.table(table), SOURCE, table=True))
    # A step of the table's name would hide the table.
    stem = "stage" if table_parts(table)[-1].lower().startswith("step") else "step"
    steps = []
    for number, step in enumerate(layout.steps, 1):
        columns = [names[each] for each in step.carried]
        columns = [", ".join(columns[at : at + 6]) for at in range(0, len(columns), 6)]
        columns += [f"{_laid_out(each, syntax, names)} AS {names[each]}" for each in step.computed]
        # not translated: SQL, for a model that reads no column
        select = _select(before, columns or ["1 AS one_row"], f"{source} {after}".strip())
        source = f"{stem}_{number}"
        steps.append(f"{source} AS (\n{select}\n)")
    columns = [
        f"{names.get(value) or _laid_out(value, syntax, names)} AS {syntax.write(syntax.name(key))}"
        for key, value in outputs.items()
    ]
    fence = "NO_MERGE" if dialect is Dialect.ORACLE else (before or after).strip()
    header = _HEADER.format(database=dialect.label, fence=fence) + _ADVICE.get(dialect, "")
    return f"{header}WITH {', '.join(steps)}\n{_select('', columns, source)}\n"


def _select(option: str, columns: Sequence[str], source: str) -> str:
    return f"SELECT{option}\n  " + ",\n  ".join(columns) + f"\nFROM {source}"


def _laid_out(value: Term, syntax: Syntax, names: dict[Term, str]) -> str:
    """A CASE with a line for each branch."""
    if value.op is Op.NAMED and value.args[0] not in names:
        value = value.args[0]
    if value.op is not Op.CASE:
        return syntax.write(syntax.defined(value))
    *parts, default = (syntax.write(syntax.of(each)) for each in value.args)
    lines = [f"WHEN {when} THEN {then}" for when, then in zip(parts[::2], parts[1::2], strict=True)]
    lines.append(f"ELSE {default}")
    if len(parts) == 2 and sum(map(len, lines)) < _LINE_WIDTH:
        return f"CASE {' '.join(lines)} END"
    return "CASE\n    " + "\n    ".join(lines) + "\n  END"
