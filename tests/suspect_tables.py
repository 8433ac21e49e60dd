"""Seeded tables with one column, `v`, that the audit must either keep or set aside."""

import numpy as np
import pandas as pd

FILLER = ["bill", "plan", "router", "speed", "called", "about", "wait", "offer", "price", "again"]


def classes(random, shares, rows=600):
    return random.permutation(
        np.repeat(list("pqrstu")[: len(shares)], np.multiply(shares, rows).round().astype(int))
    )


def table(random, v, y):
    return pd.DataFrame({"x": random.normal(size=len(y)).round(3), "v": v, "y": y})


def by_degrees(random, v, n_classes=2, signal=None):
    """The class follows `signal`, or else the rank of `v`, with noise."""
    signal = pd.Series(v).rank(pct=True) if signal is None else signal
    score = signal + random.normal(0, 0.15, len(v))
    return table(
        random, v, pd.qcut(score, n_classes, labels=list("pqrstu")[:n_classes]).astype(str)
    )


def spaced(random, low, high, rows=400):
    return low + random.choice(high - low, rows, replace=False)


def seasons(random, days):
    return by_degrees(random, days, signal=np.cos(days / 58))


def sorted_by_class(random, v, shares=(0.6, 0.4)):
    return table(random, v, np.sort(classes(random, shares, len(v))))


def only_for(random, shares, holders, fill, blank, rate=1.0, strays=0):
    y = classes(random, shares, 1000)
    holds = np.isin(y, list(holders))
    has_it = holds & (random.random(len(y)) < rate)
    has_it[np.flatnonzero(~holds)[:strays]] = True
    return table(random, pd.Series(fill(random, len(y))).where(has_it, blank), y)


def amounts(random, rows):
    return random.lognormal(6, 1, rows).round(2)


def dates(random, rows):
    return (np.datetime64("2020-01-01") + random.integers(900, size=rows)).astype(str)


def one_of(*values):
    return lambda random, rows: random.choice(values, rows)


def with_notes(random, shares, words, rate=1.0, strays=0):
    frame = only_for(random, shares, "p", one_of(*words), "", rate, strays)
    filler = [" ".join(each) for each in random.choice(FILLER, (len(frame), 6))]
    return frame.assign(v=filler + (" " + frame.v))


QUANTITIES = {
    "sorted price": lambda r: by_degrees(r, np.sort(spaced(r, 100_000, 999_999))),
    "falling price, four classes": lambda r: by_degrees(
        r, np.sort(spaced(r, 10**5, 10**6))[::-1], 4
    ),
    "large revenue": lambda r: by_degrees(r, spaced(r, 10**8, 10**9), 3),
    "revenue that is worst in the middle": lambda r: by_degrees(
        r, v := spaced(r, 10**9, 9 * 10**9), signal=np.abs(v / 4e9 - 1.25)
    ),
    "day of three years": lambda r: seasons(r, np.arange(1095) % 365 + 1),
    "day of a year and a half": lambda r: seasons(r, np.arange(200, 750) % 365 + 1),
    "day with no bearing": lambda r: table(
        r, np.arange(1200) % 365 + 1, classes(r, (0.5, 0.5), 1200)
    ),
}
IDENTIFIERS = {
    "short serial": lambda r: sorted_by_class(r, np.sort(spaced(r, 1, 90_000))),
    "falling serial, five classes": lambda r: sorted_by_class(
        r, np.sort(spaced(r, 10**5, 10**7))[::-1], (0.5, 0.2, 0.2, 0.08, 0.02)
    ),
    "shuffled codes by class": lambda r: sorted_by_class(
        r, np.sort(spaced(r, 10**9, 10**10))
    ).sample(frac=1, random_state=0),
    "count within equal classes": lambda r: sorted_by_class(r, np.arange(400) % 100, [0.25] * 4),
    "row number of a drifting table": lambda r: by_degrees(r, np.arange(400)),
    "row numbers of two exports": lambda r: table(r, np.r_[:400, :200], classes(r, (0.5, 0.5))),
    "dense serial": lambda r: table(r, spaced(r, 1, 3000, 600), classes(r, (0.5, 0.5))),
}
LEAKS = {
    "date for most of a class": lambda r: only_for(r, (0.3, 0.7), "p", dates, None, 0.6),
    "zero for the other two": lambda r: only_for(r, (0.1, 0.5, 0.4), "p", amounts, 0),
    "amount for a third of a class": lambda r: only_for(r, (0.2, 0.8), "p", amounts, 0, 0.35),
    "minus one, with strays": lambda r: only_for(r, (0.3, 0.7), "p", amounts, -1, 0.9, 8),
    "a date in the far future": lambda r: only_for(r, (0.2, 0.8), "p", dates, "2099-12-31"),
    "two classes of four": lambda r: only_for(r, (0.1, 0.2, 0.3, 0.4), "pr", amounts, 0, 0.8, 3),
    "all but a rare class": lambda r: only_for(r, (0.03, 0.3, 0.3, 0.37), "qrs", amounts, 0),
    "a rare class, with strays": lambda r: only_for(r, (0.025, 0.975), "p", amounts, 0, 1, 4),
    "a fee of two sizes": lambda r: only_for(r, (0.3, 0.7), "p", one_of(25, 50), 0, 0.7),
    "a reason or none": lambda r: only_for(
        r, (0.3, 0.7), "p", one_of("cost", "moved"), "none", 0.7
    ),
    "a word": lambda r: with_notes(r, (0.3, 0.3, 0.4), ["cancelled"], 0.8, 3),
    "a word for a rare class": lambda r: with_notes(r, (0.03, 0.97), ["Chargeback"]),
    "one of three words": lambda r: with_notes(r, (0.3, 0.7), ["left", "quit", "gone"]),
}
STRONG = {
    "a smell": lambda r: only_for(r, (0.5, 0.5), "p", one_of("foul", "fishy"), "sweet", 0.95, 9),
    "a word count": lambda r: only_for(r, (0.2, 0.4, 0.4), "p", one_of(1, 2, 3), 0, 0.8),
    "arrears that others have too": lambda r: only_for(r, (0.2, 0.8), "p", amounts, 0, 0.8, 90),
    "a word that others use too": lambda r: with_notes(r, (0.4, 0.6), ["angry"], 0.7, 60),
    "gaps at random": lambda r: only_for(r, (0.005, 0.495, 0.5), "pqr", amounts, None, 0.5),
}
