"""A table with every kind of column, for the models that can be read."""

import numpy as np
import pandas as pd
from helpers import problem_of

from engine.base.progress import Monitor
from engine.inference.scoring import matched, predict
from engine.tables.encoding.encoders import encode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

JOBS = "Nurse", "Clerk, senior", "=SUM(A1)", "Farmer"


def awkward_frame(target, rows=700, seed=0, is_new=False):
    """`target` is "two", "three" or "price". New rows have far values and unseen categories."""
    random = np.random.default_rng(seed)
    income, days = random.lognormal(10, 0.5, rows).round(2), random.integers(0, 900, rows)
    level, town = random.normal(0, 1, rows), random.integers(0, 55, rows)
    job, is_late = random.integers(0, len(JOBS), rows), random.random(rows) < 0.3
    words = random.choice([f"w{a}{b}" for a in "abcd" for b in "abcde"], (rows, 7))
    signal = np.log(income) * 2 - 20 + np.abs(level) + job / 2 + town % 2 + days / 400 + is_late
    signal += random.normal(0, 0.6, rows)
    frame = pd.DataFrame(
        {
            "income": income,
            "pressure": (101_300 + 3 * level).round(2),
            "job": np.array(JOBS, dtype=object)[job],
            "town": [f"Town {chr(65 + each // 8)}{chr(97 + each % 8)}" for each in town],
            "joined": (np.datetime64("2020-01-01") + days).astype(str),
            "note": [
                " ".join([*row, *["late"] * int(n)]) for row, n in zip(words, is_late, strict=True)
            ],
        }
    )
    frame.loc[:1, "town"] = "Lone", "Rare"
    for name in ("income", "job", "joined", "note"):
        frame.loc[random.random(rows) < 0.06, name] = np.nan
    if is_new:
        frame.loc[2:5, ["job", "town"]] = "Unheard of"
        frame.loc[6:8, ["town", "pressure"]] = np.nan
        frame.loc[9:10, "income"] = -5e6, 9e9
    targets = {
        "two": np.where(signal > 4.2, "bad", "good"),
        "three": np.array(["low", "mid", "top"])[np.digitize(signal, [2.8, 4.2])],
        "price": (1000 * np.exp(signal / 2)).round(),
    }
    return frame.assign(y=targets[target])


def encoded(model, frame):
    table = read_table(Source("new", frame=frame), expected=model.expected)
    return encode(model.encoders, matched(model, table), np.arange(table.rows)).matrix


def outputs_for(model, frame):
    return predict(model, encoded(model, frame), Monitor(), with_bounds=False).outputs


def awkward_problem(target):
    return problem_of(awkward_frame(target), finds_relatives=False, finds_time_order=False)


def value_of(term, row):
    """The value of a row that a term or a card's column reads, as docs/commands.md has it."""
    cell = row[term["column"]]
    if term["kind"] == "text":
        words = [] if pd.isna(cell) else cell.lower().split()
        return float(term["word"] in words) if term["part"] == "word" else len(words)
    if term["kind"] != "date" or pd.isna(cell):
        return cell
    day = pd.Timestamp(cell)
    parts = {"month": day.month, "day": day.day, "weekday": day.weekday()}
    return parts.get(term["part"], (day - pd.Timestamp("1970-01-01")).days)
