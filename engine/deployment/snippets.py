"""The code in a guide. Whatever the user named goes in as a literal."""

from pathlib import Path

from engine.base.settings import Kind
from engine.deployment.check_rows import CheckRows
from engine.deployment.formats import ExportPaths
from engine.deployment.wording import as_argument
from engine.export.sql import Dialect

# not translated: code
_CALL = """\
import numpy as np
import onnxruntime
{days}
session = onnxruntime.InferenceSession({file!r})
rows = {{
{rows}
}}
{outputs} = session.run(None, rows)
print({outputs})"""
# not translated: code
_DAYS = """
def days(dates):
    return (np.array(dates, "datetime64[s]") - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
"""
# not translated: code
_CHECK = """\
import csv
import re

import numpy as np
import onnxruntime
{days}
def values(cells, given):
    if given.type == "tensor(string)":
        return np.array(cells, object)
{dates}    return np.array([float(cell or "nan") for cell in cells])

with open({rows!r}, encoding="utf-8", newline="") as file:
    # The file has an apostrophe before text that a spreadsheet would run.
    rows = [[re.sub(r"^'(?=\\s*[=+@-])", "", cell) for cell in row] for row in csv.reader(file)]
columns = list(zip(*rows[1:]))[2:]
session = onnxruntime.InferenceSession({file!r})
inputs = session.get_inputs()
found = session.run(None, {{i.name: values(cells, i) for i, cells in zip(inputs, columns)}})
expected = columns[len(inputs) :]
{compare}
print("All", len(rows) - 1, "rows agree.")"""
# not translated: code
_CHECK_DATES = "    if given.name in {names!r}:\n        return days(cells)\n"
# not translated: code
_SAME_CLASSES = """\
assert list(found[0]) == list(expected[0])
np.testing.assert_allclose(found[1].T, np.array(expected[1:], float), rtol=0, atol={tolerance})"""
# not translated: code
_SAME_NUMBERS = "np.testing.assert_allclose(found, np.array(expected, float), 0, atol={tolerance})"
# not translated: code
_CLIENTS = {
    Dialect.SQLITE: "sqlite3 -header {database} < {file}",
    Dialect.POSTGRES: 'psql -d DATABASE -c "SET jit = off" -f {file}',
}


def onnx_call(checks: CheckRows, paths: ExportPaths) -> str:
    """Scores the first check row."""
    # not translated: code
    forms = {
        Kind.NUMBER: "np.array([{!r}])",
        Kind.DATE: "days([{!r}])",
        Kind.CATEGORY: "np.array([{!r}], object)",
    }
    rows = []
    for each in checks.inputs:
        value = checks.columns[each.name][0].as_py()
        rows.append(
            f"    {each.name!r}: {forms[each.kind].format('' if value is None else value)},"
        )
    # not translated: code
    outputs = "prediction, low, high" if checks.model.is_number else "prediction, probabilities"
    days = _DAYS if _dates(checks) else ""
    return _CALL.format(days=days, file=paths.export.name, rows="\n".join(rows), outputs=outputs)


def onnx_check(checks: CheckRows, paths: ExportPaths) -> str:
    dates, compare = _dates(checks), _SAME_NUMBERS if checks.model.is_number else _SAME_CLASSES
    return _CHECK.format(
        days=_DAYS if dates else "",
        dates=_CHECK_DATES.format(names=dates) if dates else "",
        rows=paths.rows.name,
        file=paths.export.name,
        compare=compare.format(tolerance=checks.tolerance),
    )


def _dates(checks: CheckRows) -> list[str]:
    return [each.name for each in checks.inputs if each.kind is Kind.DATE]


def sql_command(dialect: Dialect, path: Path, needs_table: bool) -> str | None:
    """Only for the clients with which it has been run."""
    database = "DATABASE" if needs_table else ":memory:"
    command = _CLIENTS.get(dialect)
    return command and command.format(database=database, file=as_argument(path.name))
