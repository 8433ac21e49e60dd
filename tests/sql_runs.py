"""Running exported queries on real databases, and comparing them with Discern's own scores."""

import os
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pg8000.native
import pytest
import sqlglot
from sqlglot import exp

from engine.export.sql import Dialect, to_sql
from engine.inference.scoring import score_table
from engine.tables.table import Source

# What sqlglot takes for columns.
_KEYWORDS = {"BINARY_DOUBLE_INFINITY", "MILLISECOND", "v"}


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def typed(frame):
    """Each column's SQL type and cells."""
    for name, column in frame.items():
        kind = {"f": "DOUBLE PRECISION", "i": "BIGINT", "b": "BOOLEAN", "M": "TIMESTAMP"}.get(
            column.dtype.kind, "TEXT"
        )
        cells = [None if pd.isna(cell) else cell for cell in column.tolist()]
        if kind == "TIMESTAMP":
            cells = [cell and cell.isoformat(" ") for cell in cells]
        yield name, kind, cells


def declared(names, kinds, types):
    pairs = zip(names, kinds, strict=True)
    return ", ".join(f"{quoted(name)} {types.get(name, kind)}" for name, kind in pairs)


class Sqlite:
    dialect = Dialect.SQLITE

    def run(self, query, frame, table="t", types=None):
        names, kinds, cells = zip(*typed(frame), strict=True)
        columns = declared(names, kinds, types or {})
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute(f"CREATE TABLE {table} ({columns})")
            insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})"
            connection.executemany(insert, zip(*cells, strict=True))
            cursor = connection.execute(query)
            return pd.DataFrame(cursor.fetchall(), columns=[d[0] for d in cursor.description])


class Postgres:
    dialect = Dialect.POSTGRES

    def __init__(self):
        if not (address := os.environ.get("DISCERN_TEST_POSTGRES")):
            pytest.skip("no PostgreSQL server; .ci/run starts one")
        url = urlsplit(address)
        self.connection = pg8000.native.Connection(
            url.username, url.hostname, url.path[1:], url.port, url.password, ssl_context=False
        )
        self.connection.run("SET jit = off")

    def run(self, query, frame, table="t", types=None):
        names, kinds, cells = zip(*typed(frame), strict=True)
        columns = declared(names, kinds, types or {})
        arrays = ", ".join(f"CAST(:c{at} AS {kind}[])" for at, kind in enumerate(kinds))
        run = self.connection.run
        run("BEGIN")
        try:
            run(f"CREATE TABLE {table} ({columns})")
            given = {f"c{at}": own for at, own in enumerate(cells)}
            run(f"INSERT INTO {table} SELECT * FROM unnest({arrays})", **given)
            rows = run(query)
            return pd.DataFrame(rows, columns=[each["name"] for each in self.connection.columns])
        finally:
            run("ROLLBACK")


def assert_agrees(database, model, frame):
    """Within 1e-4 of a probability or, for a number, 1e-4 of the span of the results."""
    frame = frame.drop(columns=model.labelling.target, errors="ignore").reset_index(drop=True)
    query = to_sql(model, database.dialect, "t", ["row id"])
    found = database.run(query, frame.assign(**{"row id": frame.index})).set_index("row id")
    scored = score_table(model, Source("new", frame=frame))
    expected = {name: cells.to_numpy(False) for name, cells in scored.answers.items()}
    expected |= {name: cells for name, cells in scored.extra_columns.items() if name == "score"}
    assert list(found.columns) == list(expected)
    assert sorted(found.index) == list(frame.index)
    found = found.sort_index()
    if model.is_number:
        tolerance = 1e-4 * np.ptp(list(expected.values()))
        for name, values in expected.items():
            np.testing.assert_allclose(found[name].astype(float), values, 1e-14, tolerance, False)
        return
    ranked = np.sort(scored.probabilities * model.class_weights, axis=1)
    gap = ranked[:, -1] - ranked[:, -2]
    is_clear = (gap > 1e-6) | ("score" in expected and len(model.classes) == 2)
    assert list(found.prediction[is_clear]) == list(expected.pop("prediction")[is_clear])
    for name, values in expected.items():
        np.testing.assert_allclose(found[name].astype(float), values, 0, 1e-4, False, name)


def assert_within_limits(query, dialect):
    """Parses it back, and holds it to the strictest database's figures. Returns the statement."""
    grammar = "tsql" if dialect is Dialect.SQLSERVER else dialect.value
    (statement,) = sqlglot.parse(query, grammar)
    assert isinstance(statement, exp.Select)
    waiting = [(statement, 0, 0)]
    while waiting:
        node, depth, cases = waiting.pop()
        cases += isinstance(node, exp.Case)
        assert cases <= 10 and depth < 300
        assert len(node.expressions) <= 1000
        if dialect is Dialect.SQLSERVER:
            # It has no truth values, and before 2022 neither of these functions.
            assert not isinstance(node, exp.Boolean | exp.Greatest | exp.Least)
            assert not (isinstance(node, exp.Alias) and isinstance(node.this, exp.Predicate))
        waiting += [(child, depth + 1, cases) for child in node.iter_expressions()]
    # Each step reads only what the one before it gives.
    given = set()
    for select in *(step.this for step in statement.ctes), statement:
        columns = (each for value in select.expressions for each in value.find_all(exp.Column))
        assert {each.name for each in columns if not each.table} - _KEYWORDS <= given
        given = set(select.named_selects)
        assert len(given) == len(select.expressions)
    return statement
