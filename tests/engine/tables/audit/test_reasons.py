"""Every reason that the audit gives is checked against the table with pandas."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of
from suspect_tables import IDENTIFIERS, LEAKS, QUANTITIES, STRONG, classes, spaced, table

NUMBER = r"([\d,]+)"
COUNTS = (
    rf"(?:in|for) {NUMBER} of the {NUMBER} rows of (.*), and \w+ {NUMBER} of the other {NUMBER}"
)
CHECKS = {}


def checks(pattern):
    return lambda check: CHECKS.setdefault(pattern, check)


def whole(text):
    return int(text.replace(",", ""))


def is_function(keys, values):
    return values.groupby(keys).nunique().max() == 1


def counts_hold(has_it, y, count, rows, names, strays, others):
    holds = y.isin(re.findall("“(.*?)”", names))
    found = (has_it & holds).sum(), holds.sum(), (has_it & ~holds).sum(), (~holds).sum()
    return found == tuple(map(whole, (count, rows, strays, others)))


@checks(r"among the rows with a label, (.*)")
def _(v, y, rest):
    return is_true(rest, v[y.notna()], y.dropna())


@checks(r"where it is filled in, (.*)")
def _(v, y, rest):
    return is_true(rest, v.dropna(), y[v.notna()])


@checks(r"it is empty")
def _(v, y):
    return v.isna().all()


@checks(r"it is almost empty \((.*)% missing\)")
def _(v, y, share):
    return (
        v.notna().any()
        and 98 <= float(share) < 100
        and abs(v.isna().mean() * 100 - float(share)) < 0.1
    )


@checks(r"it has the same value in every row")
def _(v, y):
    return v.nunique(dropna=False) == 1


@checks(r"it is an identifier: nearly every row has its own value")
def _(v, y):
    return v.nunique() >= 0.9 * len(v)


@checks(rf"it looks like an identifier, with {NUMBER} different values in {NUMBER} rows")
def _(v, y, count, rows):
    return (v.nunique(), v.count()) == (whole(count), whole(rows))


@checks(r"it is a row number")
def _(v, y):
    return (v.dropna().diff().abs() == 1).mean() > 0.85


@checks(r"it is an identifier: whole numbers that lie close together yet hardly repeat")
def _(v, y):
    return v.nunique() >= 0.9 * v.count() and v.sort_values().diff().median() < v.count() / 10


@checks(r"it looks like an identifier: different whole numbers, all of (\d+) digits")
def _(v, y, digits):
    return v.dropna().is_unique and {len(str(int(each))) for each in v.dropna()} == {int(digits)}


@checks(r"it looks like an identifier: whole numbers that run class by class")
def _(v, y):
    ordered = y[v.dropna().sort_values().index].dropna()
    return (ordered != ordered.shift()).sum() <= 2 * y.nunique() + len(y) / 100


@checks(r"it is “y” under other names")
def _(v, y):
    return v[y.notna()].notna().all() and is_function(v, y) and is_function(y, v)


@checks(r"“y” can be read straight off it")
def _(v, y):
    return v[y.notna()].notna().all() and is_function(v, y)


@checks(r"it can be read straight off “y”")
def _(v, y):
    return is_function(y, v.astype(str))


@checks(rf"it is filled in {COUNTS}")
def _(v, y, *counts):
    return counts_hold(v.notna()[y.notna()], y.dropna(), *counts)


@checks(rf"it has a value other than “?(\S+?)”? {COUNTS}")
def _(v, y, value, *counts):
    is_other = v != (float(value) if pd.api.types.is_numeric_dtype(v) else value)
    return counts_hold((v.notna() & is_other)[y.notna()], y.dropna(), *counts)


@checks(rf"(?:the word|one of the words) (.*) is {COUNTS}")
def _(v, y, words, *counts):
    pattern = rf"(?i)\b(?:{'|'.join(re.findall('“(.*?)”', words))})\b"
    return counts_hold(v.str.contains(pattern, na=False)[y.notna()], y.dropna(), *counts)


USED = set()


def is_true(reason, v, y):
    for pattern, check in CHECKS.items():
        if match := re.fullmatch(pattern, reason.removesuffix(", which gives the answer away")):
            USED.add(pattern)
            return check(v, y, *match.groups())
    pytest.fail(f"no check for “{reason}”")


def plain_suspects(random):
    y = pd.Series(classes(random, (0.3, 0.3, 0.4)))
    is_labelled = np.arange(600) >= 30
    return table(random, spaced(random, 10**9, 10**10, 600), y.where(is_labelled)).assign(
        empty=np.nan,
        almost=np.where(np.arange(600) == 99, 1, np.nan),
        constant=np.where(is_labelled, 1, 2),
        key=[f"K{n}" for n in range(600)],
        scan_ref=[f"S{n % 400}" for n in range(600)],
        renamed=y + "!",
        finer=y + random.choice(["1", "2"], 600),
        Y=np.where(y == "p", "a", "b"),
        nearly=np.where(np.arange(600) == 301, "q!" if y[301] == "p" else "p!", y + "!"),
    )


def test_every_reason_is_true_of_the_table(monkeypatch):
    # So that a claim which holds only in the sample would show.
    monkeypatch.setattr("engine.tables.audit.labelled.SAMPLE_ROWS", 200)
    monkeypatch.setattr(
        "engine.tables.audit.recodings._is_named_after_target", lambda n, _: n == "Y"
    )
    makers = plain_suspects, *{**IDENTIFIERS, **QUANTITIES, **LEAKS, **STRONG}.values()
    for seed in range(3):
        random = np.random.default_rng(seed)
        for make in makers:
            frame = make(random).reset_index(drop=True)
            for name in frame.columns[1:] if seed else ():
                frame[name] = frame[name].where(random.random(len(frame)) > 0.01 * seed)
            if seed == 2:
                frame = pd.concat([frame, frame[:100]], ignore_index=True)
            problem = problem_of(frame)
            said = list(problem.reasons.items())
            for notice in problem.notices:
                if match := re.search(r"may give the answer away: (.*)\. It is kept", notice.text):
                    said.append((notice.column, match[1]))
            for name, reason in said:
                assert is_true(reason, frame[name], frame.y), reason
    assert set(CHECKS) == USED
