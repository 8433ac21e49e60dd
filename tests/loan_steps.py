"""Invented loans, one of each step, and the same preparation done with pandas."""

import numpy as np
import pandas as pd

from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode

STEPS = (
    Filter("income > 0"),
    MarkGaps("age", ("-999",)),
    Recode("region", {"north": "upland", "east": "upland"}),
    Derive("burden", "debt / income"),
    Derive("strain", "burden * 100 / age"),
    Derive("late", "days > 30"),
)


def loans(rows=300, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "income": random.integers(-8, 90, rows) * 1000 + random.integers(0, 2, rows) * 250,
            "debt": random.integers(0, 600, rows) * 100,
            "age": np.where(random.random(rows) < 0.08, -999, random.integers(18, 80, rows)),
            "region": random.choice(["north", "east", "south", "west"], rows),
        }
    )
    days = 35 * frame.debt / frame.income.clip(5000) + 15 * frame.region.isin(["north", "east"])
    return frame.assign(days=(days + random.normal(0, 8, rows)).clip(0, 200).round())


def by_hand(frame):
    """After `STEPS`, but with the rows outside the filter."""
    age = frame.age.mask(frame.age == -999)
    burden = frame.debt / frame.income.mask(frame.income == 0)
    return frame.assign(
        age=age,
        region=frame.region.replace({"north": "upland", "east": "upland"}),
        burden=burden,
        strain=burden * 100 / age,
        late=np.where(frame.days > 30, "true", "false"),
    )
