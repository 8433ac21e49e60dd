"""Seeded random formulas, each with the same in SQLite's own words, and rows to try them on."""

import random

import numpy as np
import pandas as pd

from engine.base.settings import Kind, ReadOptions
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

KINDS = {"s": Kind.CATEGORY, "t": Kind.CATEGORY, "d": Kind.DATE, "e": Kind.DATE}
# Places are {n} for a number, {c} for a condition, {s} for a text and {d} for a date. SQLite's form
# is the same unless it follows a semicolon, and has the places by their positions.
NUMBERS = (
    "({n} + {n})", "({n} - {n})", "({n} * {n})", "(- {n})", "({n} / {n}); ({0} * 1.0 / {1})",
    "({n} + {n} * {n} - {n})", "({n} % {n}); ({0} - TRUNC({0} * 1.0 / {1}) * {1})", "ABS({n})",
    "SIGN({n})", "FLOOR({n})", "CEIL({n})", "TRUNC({n})", "CAST({n} AS INTEGER)", "SQRT({n})",
    "ROUND({n})", "({n} ^ 2); ({0} * {0})", "COALESCE({n}, {n})", "NULLIF({n}, {n})",
    "LEAST({n}, {n}); COALESCE(MIN({0}, {1}), {0}, {1})", "IIF({c}, {n}, {n})", "({c} + 0)",
    "GREATEST({n}, {n}); COALESCE(MAX({0}, {1}), {0}, {1})", "CASE WHEN {c} THEN {n} END",
    "CASE {n} WHEN 1 THEN {n} WHEN {n} THEN 7 ELSE {n} END",
    "YEAR({d}); (STRFTIME('%Y', {0}) + 0)", "MONTH({d}); (STRFTIME('%m', {0}) + 0)",
    "DAY({d}); (STRFTIME('%d', {0}) + 0)", "HOUR({d}); (STRFTIME('%H', {0}) + 0)",
    "WEEKDAY({d}); ((STRFTIME('%w', {0}) + 6) % 7 + 1)",
    "({d} - {d}); ((STRFTIME('%s', {0}) - STRFTIME('%s', {1})) / 86400.0)",
    "DATEDIFF(day, {d}, {d}); (JULIANDAY(DATE({1})) - JULIANDAY(DATE({0})))",
)  # fmt: skip
CONDITIONS = (
    "({n} < {n})", "({n} <= {n})", "({n} > {n})", "({n} >= {n})", "({n} == {n})", "({n} != {n})",
    "({c} AND {c})", "({c} OR {c})", "(NOT {c})", "({c} OR NOT {c} AND {c})", "({n} IS NULL)",
    "({c} IS NOT NULL)", "({n} BETWEEN {n} AND {n})", "({n} NOT BETWEEN -1 AND 2)",
    "({n} IN (1, -2, {n}))", "({n} NOT IN (0, 3))", "({c} = {c})", "({c} IS TRUE)",
    "({n} IS DISTINCT FROM {n}); ({0} IS NOT {1})", "COALESCE({c}, {c})", "({d} < {d})",
    "(s = 'RED'); (s = 'RED' COLLATE NOCASE)", "({s} IS NULL)",
    "({s} NOT IN ('Green', 'x')); (TRIM({0}) COLLATE NOCASE NOT IN ('Green', 'x'))",
)  # fmt: skip
TEXTS = ("IIF({c}, {s}, {s})", "COALESCE({s}, {s})", "CASE WHEN {c} THEN 'x' WHEN {c} THEN {s} END")
DATES = (
    "({d} + 45); DATETIME({0}, '+45 days')", "({d} - 0.25); DATETIME({0}, '-6 hours')",
    "DATE_TRUNC(month, {d}); DATETIME({0}, 'start of month')", "COALESCE({d}, {d})",
    "CAST({d} AS DATE); DATETIME({0}, 'start of day')",
)  # fmt: skip
# Those that ONNX cannot hold.
OF_TEXT = {
    "n": ("LENGTH({s})", "INSTR({s}, 'e')", "INSTR({s}, '5%')"),
    "c": (
        "({s} LIKE '%e_')", "({s} NOT LIKE 'R%')", "({s} LIKE '%$%%' ESCAPE '$')",
        "({s} IN ('red', 'ab', t)); (TRIM({0}) COLLATE NOCASE IN ('red', 'ab', t))",
        "CONTAINS({s}, '_'); (INSTR({0}, '_') > 0)", "STARTS_WITH({s}, '[a'); ({0} LIKE '[a%')",
    ),
    "s": (
        "({s} || {s})", "UPPER({s})", "LOWER({s})", "TRIM({s})", "REPLACE({s}, 'e', '-!')",
        "LEFT({s}, 2); SUBSTR({0}, 1, 2)", "RIGHT({s}, 3); SUBSTR({0}, -3)", "SUBSTR({s}, 2)",
        "SUBSTR({s}, ABS(a) + 1, ABS(b)); SUBSTR({0}, ABS(a) + 1, ABS(b))",
        "CONCAT({s}, '/', {s}); (IFNULL({0}, '') || '/' || IFNULL({1}, ''))",
    ),
}  # fmt: skip
LEAVES = {
    "n": ("a", "b", "a", "b", "x", "0", "2", "0.5"),
    "c": ("(a > 0)", "(x < b)", "(a > 0)", "TRUE"),
    "s": ("s", "t", "s", "IIF(b > 0, 'ab', s)"),
    "d": ("d", "e", "d", "DATE '2020-02-29'; '2020-02-29 00:00:00'"),
}


def random_formulas(count, seed, kinds="ncsd", with_text=True, depth=3):
    chance = random.Random(seed)
    forms = {"n": NUMBERS, "c": CONDITIONS, "s": TEXTS, "d": DATES}
    if with_text:
        forms = {kind: own + OF_TEXT.get(kind, ()) for kind, own in forms.items()}

    def made(kind, depth):
        ours, _, theirs = chance.choice(forms[kind] if depth else LEAVES[kind]).partition("; ")
        first, *rest = ours.split("{")
        parts = [made(each[0], chance.randrange(depth)) for each in rest]
        ours = first + "".join(f"{{{at}}}{each[2:]}" for at, each in enumerate(rest))
        return ours.format(*(p[0] for p in parts)), (theirs or ours).format(*(p[1] for p in parts))

    return [made(kinds[at % len(kinds)], depth) for at in range(count)]


def random_rows(rows=60, seed=0):
    chance = np.random.default_rng(seed)
    words = ["red", "Red", "green", "ab", "15% off", "a_b", "[a]", "it's", "蓝色", "a\\e"]

    def moments(span):
        hours = chance.integers(-span, span, rows) * 6
        return pd.Timestamp("2020-02-29") + pd.to_timedelta(hours, "h")

    frame = pd.DataFrame(
        {
            "a": chance.integers(-3, 5, rows).astype(float),
            "b": chance.integers(-2, 3, rows).astype(float),
            "x": chance.integers(-900, 900, rows) / 8,
            "s": chance.choice(words, rows),
            "t": chance.choice(words[:4], rows),
            "d": moments(120_000),
            "e": moments(9),
        }
    )
    return frame.mask(chance.random(frame.shape) < 0.12)


def table_of(frame, **options):
    kinds = {name: kind for name, kind in KINDS.items() if name in frame}
    return read_table(Source("rows", frame=frame), ReadOptions(kinds=kinds, **options))
