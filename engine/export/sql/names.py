"""The names that a query takes from the user, and those that a database cannot hold."""

import re
from collections.abc import Iterable, Sequence

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.export.sql.dialects import Dialect

# In double quotes, brackets or backticks, as databases write them, or bare.
_PART = r'"(?:[^"]|"")+"|\[(?:[^\]]|\]\])+\]|`(?:[^`]|``)+`|[^.]+'
_MAX_PARTS = 3
_UNHELD = {
    # Their clients end a statement at a line that holds only GO or a slash.
    Dialect.SQLSERVER: "[\0\r\n]",
    Dialect.ORACLE: '["\0\r\n]',
    # A space at the end, or a character beyond the Basic Multilingual Plane.
    Dialect.MYSQL: "[\0\U00010000-\U0010ffff]| $",
}


def table_parts(table: str) -> list[str]:
    """Of a name such as sales.customers. A part in quotes may hold a dot."""
    parts: list[str] = re.findall(rf"({_PART})(?:\.|\Z)", table.strip())
    if not 0 < len(parts) <= _MAX_PARTS or ".".join(parts) != table.strip():
        raise InputError(
            tr("Name the table as “name” or “schema.name”, not as “{name}” (--table).", name=table)
        )
    return [_unquoted(part) for part in parts]


def _unquoted(part: str) -> str:
    is_quoted = len(part) > 2 and part[0] + part[-1] in ('""', "[]", "``")
    return part[1:-1].replace(part[-1] * 2, part[-1]) if is_quoted else part


def fault_in(names: Iterable[str], dialect: Dialect) -> tuple[str, str] | None:
    """The first name that the database cannot hold, and a sentence that says so."""
    limits = dialect.limits
    for name in names:
        if len(name if limits.counts_characters else name.encode()) > limits.name_length:
            text = marked("The name “{name}” is too long for {database}.")
        elif re.search(_UNHELD.get(dialect, "\0"), name):
            text = marked(
                "The name “{name}” has a character that a query in {database} cannot hold."
            )
        else:
            continue
        return name, tr(text, name=name, database=dialect.label)
    return None


def as_held(name: str, dialect: Dialect) -> str:
    """PostgreSQL cuts a long name short, both when it makes a table and when it reads one."""
    if dialect is not Dialect.POSTGRES:
        return name
    return name.encode()[: dialect.limits.name_length].decode(errors="ignore")


def twins(names: Sequence[str], dialect: Dialect) -> tuple[str, str] | None:
    """Two names that the database would take for one column."""
    seen: dict[str | bytes, str] = {}
    for name in names:
        key: str | bytes = as_held(name, dialect)
        if dialect.limits.ignores_case:
            key = name.encode().lower() if dialect is Dialect.SQLITE else name.lower()
        if key in seen:
            return seen[key], name
        seen[key] = name
    return None
