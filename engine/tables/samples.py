"""Tables to try Discern on, none of which needs a download."""

from typing import Any

import numpy as np
import pandas as pd

from engine.base.catalogue import SAMPLES
from engine.tables.table import Source


def sample_source(name: str) -> Source:
    """`name` is one of `SAMPLES`."""
    from sklearn import datasets

    title = SAMPLES[name].title
    if name == "loans":
        return Source(title, frame=fictional_loans())
    bundle = getattr(datasets, f"load_{name}")(as_frame=True)
    frame = bundle.data.copy()
    frame[SAMPLES[name].target] = np.array(bundle.target_names, dtype=str)[bundle.target]
    return Source(title, frame=frame)


# not translated: the sample's names and values are data
def fictional_loans(rows: int = 3000, seed: int = 7) -> Any:
    """Invented loans with numbers, categories, dates and gaps. No row describes a real person."""
    random = np.random.default_rng(seed)

    def pick(shares: dict[str, float]) -> Any:
        return random.choice(list(shares), rows, p=list(shares.values()))

    income = np.round(np.exp(random.normal(10.8, 0.45, rows)), -2)
    amount = np.round(np.clip(income * random.gamma(3, 0.08, rows), 1000, 60_000), -2)
    score = np.round(np.clip(random.normal(680, 60, rows), 400, 850))
    years = np.minimum(np.round(random.exponential(6, rows)), 35)
    late = random.poisson(np.exp((660 - score) / 70) * 0.7).clip(0, 12)
    term = pick({"3 years": 0.65, "5 years": 0.35})
    home = pick({"rents": 0.45, "mortgage": 0.4, "owns": 0.15})
    purpose = pick(
        {"car": 0.25, "home repair": 0.25, "debts": 0.3, "business": 0.12, "study": 0.08}
    )
    risk = (
        (670 - score) / 38
        + 7 * (amount / income - 0.24)
        + 0.45 * late
        - 0.07 * years
        + 0.8 * (term == "5 years")
        + 1.4 * (purpose == "business") * (home == "rents")
        + 0.4 * (home == "rents")
        - 2
    )
    frame = pd.DataFrame(
        {
            "loan id": [f"FICTION-{number:05d}" for number in range(1, rows + 1)],
            "applied on": np.datetime64("2022-01-01")
            + random.integers(0, 1000, rows).astype("m8[D]"),
            "amount": amount,
            "term": term,
            "purpose": purpose,
            "yearly income": income,
            "years employed": years,
            "home": home,
            "credit score": score,
            "late payments": late,
            "region": pick({"north": 0.3, "south": 0.3, "east": 0.2, "west": 0.2}),
            "outcome": np.where(risk + random.logistic(0, 0.7, rows) > 0, "defaulted", "repaid"),
        }
    )
    for name, share in (("yearly income", 0.04), ("years employed", 0.08), ("home", 0.02)):
        frame[name] = frame[name].mask(random.random(rows) < share)
    return frame
