"""Using an export as its guide says, with nothing of Discern's."""

import contextlib
import html
import re
import sqlite3


def snippets(guide):
    return [html.unescape(code) for code in re.findall(r"<pre>(.*?)</pre>", text(guide), re.S)]


def text(path):
    return path.read_bytes().decode()


def run_python(guide):
    """The variables that each snippet leaves."""
    found = []
    with contextlib.chdir(guide.parent):
        for code in snippets(guide):
            exec(code, names := {})
            found.append(names)
    return found


def run_check_script(script):
    """How many rows SQLite checked and how many were wrong. The database must be left empty."""
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        statement, answers = "", []
        for line in script.splitlines(keepends=True):
            statement += line
            if line.endswith(";\n") and sqlite3.complete_statement(statement):
                answers.append(database.execute(statement).fetchall())
                statement = ""
        assert not database.execute("SELECT * FROM sqlite_master").fetchall()
    wrong, [(checked, n_wrong)] = answers[-4:-2]
    assert len(wrong) == n_wrong
    return checked, n_wrong
