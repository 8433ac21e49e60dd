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
    if invent := {"loans": fictional_loans, "homes": fictional_homes}.get(name):
        return Source(title, frame=invent())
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


# not translated: the sample's names and values are data
def fictional_homes(rows: int = 3000, seed: int = 11) -> Any:
    """Invented sales. Prices are skewed, and less certain for old, run-down and waterside homes."""
    random = np.random.default_rng(seed)

    def pick(options: dict[str, tuple[float, float]]) -> tuple[Any, Any]:
        """Each option has its share of the rows, and a figure."""
        shares, figures = np.array(list(options.values())).T
        chosen = random.choice(len(options), rows, p=shares)
        return np.array(list(options))[chosen], figures[chosen]

    district, price_a_metre = pick(
        {
            "Old Town": (0.14, 4300),
            "Lakeside": (0.1, 4900),
            "Hillcrest": (0.18, 3400),
            "Parkway": (0.24, 2800),
            "Millfield": (0.2, 2200),
            "Outskirts": (0.14, 1800),
        }
    )
    kind, usual_area = pick(
        {"apartment": (0.35, 68), "townhouse": (0.3, 110), "house": (0.35, 160)}
    )
    condition, upkeep = pick(
        {"needs work": (0.12, -0.2), "fair": (0.3, -0.05), "good": (0.43, 0), "new": (0.15, 0.1)}
    )
    area = np.round(usual_area * np.exp(random.normal(0, 0.27, rows)))
    age = np.minimum(np.round(random.gamma(2, np.where(district == "Old Town", 35, 16))), 170)
    garden = np.round(area * random.gamma(2, 0.9, rows) * (kind != "apartment"), -1)
    to_station = np.round(random.gamma(2, np.where(district == "Outskirts", 1.8, 0.6)) + 0.1, 1)
    has_view = random.random(rows) < np.where(district == "Lakeside", 0.45, 0.02)
    log_price = (
        np.log(price_a_metre * 100)
        + 0.85 * np.log(area / 100)
        + upkeep
        + 0.09 * np.log1p(garden / 100)
        - 0.1 * np.log1p(to_station) * (1 + (kind == "apartment"))
        + 0.25 * has_view
        # Homes lose value for decades, and then gain it as period homes.
        + 0.12 * (np.minimum(np.abs(age - 55), 70) / 55) ** 2
    )
    noise = 0.05 + 0.1 * (condition == "needs work") + 0.08 * has_view + 0.04 * (age > 80)
    price = np.round(np.exp(log_price + random.normal(0, noise)), -2)
    frame = pd.DataFrame(
        {
            "listing": [f"FICTION-{number:05d}" for number in range(1, rows + 1)],
            "price": [f"${value:,.0f}" for value in price],
            "district": district,
            "kind": kind,
            "floor area (m²)": area,
            "bedrooms": np.clip(np.round(area / 38 + random.normal(0, 0.6, rows)), 1, 7),
            "garden (m²)": garden,
            "year built": 2024 - age,
            "condition": condition,
            "km to station": to_station,
            "lake view": np.where(has_view, "yes", "no"),
            "agent": random.choice(["Ash & Co", "Birch", "Cedar", "private"], rows),
        }
    )
    for name, share in (("garden (m²)", 0.06), ("year built", 0.04), ("condition", 0.03)):
        frame[name] = frame[name].mask(random.random(rows) < share)
    return frame
