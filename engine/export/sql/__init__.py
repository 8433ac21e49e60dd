"""A model as one SELECT. Importing this loads neither NumPy nor sqlglot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.export.errors import NotExportable
from engine.export.sql.dialects import Dialect

if TYPE_CHECKING:
    from engine.training.model import Model

# not translated: names in code
__all__ = ["Dialect", "sql_obstacle", "to_sql"]


def to_sql(model: "Model", dialect: Dialect, table: str, keys: Sequence[str] = ()) -> str:
    """`keys` are columns of the table that are copied into the result, to join it back by.

    Raises NotExportable for a model that the database cannot hold, and InputError for a bad name.
    """
    from engine.export.sql.query import write_query

    return write_query(model, dialect, table, keys)


def sql_obstacle(model: "Model", dialect: Dialect) -> str | None:
    """Why the database cannot hold the model. It is quick, and so leaves size to `to_sql`."""
    from engine.export.sql.suitability import check_model

    try:
        check_model(model, dialect)
    except NotExportable as refusal:
        return str(refusal)
    return None
