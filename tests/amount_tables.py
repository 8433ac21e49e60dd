"""Seeded tables with a number `y`: with leaks, with strong but honest columns, and with dates."""

import numpy as np
import pandas as pd

from tests.dated_tables import AHEAD, DAYS, START, turned, wave


def houses(random, rows):
    area, x = random.lognormal(4.6, 0.35, rows).round(), random.normal(size=rows).round(3)
    y = area * 3000 * np.exp(0.2 * x + random.normal(0, 0.2, rows))
    return pd.DataFrame({"area": area, "x": x, "y": y.round(-2)})


def claims(random, rows, share=0.15):
    frame = houses(random, rows)
    return frame.assign(y=np.where(random.random(rows) < share, frame.y / 100, 0))


def _marks(random, rows):
    return houses(random, rows).assign(y=random.binomial(24, random.beta(4, 3, rows)))


def _with(make, name="v", table=houses):
    """`make` takes the target and the generator."""

    def build(random, rows):
        frame = table(random, rows)
        return frame.assign(**{name: make(frame.y, random)})

    return build


def _some(random, values, share, others):
    return np.where(random.random(len(values)) < share, others, values)


def _correlated(r):
    return lambda y, random: (y + random.normal(0, y.std() * np.sqrt(r**-2 - 1), len(y))).round()


def _counts(random, rows):
    busy = random.lognormal(4, 0.9, rows)
    u, v = random.poisson(busy * random.uniform(0.05, 0.4, rows)), random.poisson(busy)
    return houses(random, rows).assign(u=u, v=v, y=u + v)


def _invoices(random, rows, wrong=0.0, others=0):
    net = random.lognormal(5, 1, rows)
    tax = net * random.choice([0, 0.07, 0.19], rows)
    total = _some(random, net + tax, wrong, (net + tax) * random.lognormal(0, 1, rows))
    noise = pd.DataFrame(random.lognormal(3, 1, (rows, others)).round(2)).add_prefix("n")
    return houses(random, rows).join(noise).assign(u=net, v=tax, y=total).round(2)


def _profit(random, rows, others=0):
    frame = _invoices(random, rows, others=others)
    cost = (frame.u * random.uniform(0.7, 1.2, rows)).round(2)
    return frame.assign(v=cost, y=(frame.u - cost).round(2))


def _with_fee(random, rows):
    frame = _invoices(random, rows)
    fee = _some(random, np.full(rows, np.nan), 0.3, random.integers(2, 30, rows))
    return frame.assign(w=fee, y=(frame.y + np.nan_to_num(fee)).round(2))


def _balance(random, rows):
    frame = _invoices(random, rows).rename(columns={"u": "opening balance"})
    change = random.normal(0, 60, rows).round(2)
    return frame.assign(v=change, y=frame["opening balance"] + change)


def _weighted(first, second, constant=0):
    def build(random, rows):
        u, v = random.integers(20, 100, (2, rows))
        return houses(random, rows).assign(u=u, v=v, y=(first * u + second * v + constant).round(1))

    return build


def _per_area(decimals, gaps=0.0, name="v"):
    def build(random, rows):
        frame = houses(random, rows)
        rate = _some(random, (frame.y / frame.area).round(decimals), gaps, np.nan)
        return frame.assign(**{name: rate})

    return build


def _rate_as_target(random, rows):
    frame = houses(random, rows)
    return frame.assign(v=frame.y, y=(frame.y / frame.area).round(1))


def _orders(random, rows, discounts=(0,)):
    quantity, price = random.integers(1, 20, rows), random.lognormal(3, 0.7, rows).round(2)
    discount = random.choice(discounts, rows)
    total = (quantity * price * (1 - discount)).round(2)
    frame = houses(random, rows).assign(v=quantity, unit_price=price, y=total)
    return frame.assign(discount=discount) if discount.any() else frame


def _kinds(apart, labels):
    """Kinds of thing whose targets lie so many standard deviations apart."""

    def build(random, rows):
        kind = random.integers(len(labels), size=rows)
        y = (20 + apart * kind + random.normal(size=rows)).round(2)
        return houses(random, rows).assign(v=np.array(labels)[kind], y=y)

    return build


def _series(random, rows):
    walk = (1000 + random.normal(1, 1, rows + 1).cumsum()).round(2)
    return houses(random, rows).assign(v=walk[:-1], y=walk[1:])


def _price_list(random, rows):
    item = random.integers(25, size=rows)
    prices = random.lognormal(3, 1, 25).round(2)
    return houses(random, rows).assign(v=[f"item {n}" for n in item], y=prices[item])


def _nearly(combine, noise):
    def build(random, rows):
        frame = houses(random, rows).assign(v=random.lognormal(4, 0.4, rows).round(1))
        exact = combine(frame.area, frame.v)
        return frame.assign(y=(exact * random.lognormal(0, noise, rows)).round(1))

    return build


def _few_zeros(random, rows):
    frame = claims(random, rows, share=0.95)
    return frame.assign(v=random.poisson(8, rows) * (random.random(rows) < 0.6) * (frame.y > 0))


_GRADES = ["fair", "low", "top", "mid"]
# For each kind: the table, and the columns that must be set aside.
LEAKS = {
    "copy": (_with(lambda y, r: y), "v"),
    "other currency": (_with(lambda y, r: (y * 0.9173).round(2)), "v"),
    "shifted and reversed": (_with(lambda y, r: 32 - y / 1.8), "v"),
    "rounded": (_with(lambda y, r: (y / 50_000).round()), "v"),
    "logged": (_with(lambda y, r: np.log(y).round(2)), "v"),
    "reciprocal": (_with(lambda y, r: 1e6 / y), "v"),
    "a daily rate": (_with(lambda y, r: (y * r.normal(0.9, 0.004, len(y))).round(2)), "v"),
    "a few mistakes": (_with(lambda y, r: _some(r, y / 7, 0.02, r.permutation(y) / 7)), "v"),
    "mostly gaps": (_with(lambda y, r: _some(r, y / 7, 0.7, np.nan)), "v"),
    "zeros for gaps": (_with(lambda y, r: _some(r, y / 7, 0.4, 0)), "v"),
    "named bands": (_with(lambda y, r: pd.qcut(y, 4, labels=_GRADES).astype(str)), "v"),
    "numbered bands": (_with(lambda y, r: np.digitize(y, [2e5, 3e5, 5e5, 8e5])), "v"),
    "above a line": (_with(lambda y, r: np.where(y > 4e5, "yes", "no")), "v"),
    "letter grades": (_with(lambda y, r: np.array(list("EDCBA"))[y // 5], table=_marks), "v"),
    "sum of counts": (_counts, "uv"),
    "net and tax": (_invoices, "uv"),
    "sum with exceptions": (lambda r, n: _invoices(r, n, wrong=0.04), "uv"),
    "sum among many": (lambda r, n: _invoices(r, n, wrong=0.03, others=120), "uv"),
    "difference among many": (lambda r, n: _profit(r, n, others=120), "uv"),
    "sum with a blank part": (_with_fee, "uvw"),
    "change in a balance": (_balance, "v"),
    "change, unnamed": (lambda r, n: _balance(r, n).rename(columns={"opening balance": "u"}), "v"),
    "weighted average": (_weighted(0.3, 0.7), "uv"),
    "price per area": (_per_area(2), "v"),
    "whole price per area": (_per_area(0), "v"),
    "unrounded price per area": (_per_area(12), "v"),
    "price per area with gaps": (_per_area(0, gaps=0.3), "v"),
    "coarse price per area": (_per_area(-2, name="per m2"), ["per m2"]),
    "ratio": (_rate_as_target, "v"),
    "quantity": (_orders, "v"),
    "quantity and discount": (lambda r, n: _orders(r, n, (0, 0.1, 0.25)), "v"),
    "claim flag": (_with(lambda y, r: np.where(y > 0, "Y", "N"), table=claims), "v"),
    "claim count": (_with(lambda y, r: (y > 0) * r.geometric(0.8, len(y)), table=claims), "v"),
    "claims for nothing": (_with(lambda y, r: _some(r, y > 0, 0.015, 1), table=claims), "v"),
    "kind of claim": (
        _with(lambda y, r: np.where(y > 0, r.choice(_GRADES, len(y)), None), table=claims),
        "v",
    ),
    "visits, few without": (
        _with(
            lambda y, r: (y > 0) * r.geometric(0.3, len(y)), table=lambda r, n: claims(r, n, 0.8)
        ),
        "v",
    ),
}
HONEST = {
    "r = 0.97": _with(_correlated(0.97)),
    "r = 0.99": _with(_correlated(0.99)),
    "r = 0.997": _with(_correlated(0.997)),
    "last month": _with(lambda y, r: _some(r, y, 0.03, y * 0.9), name="last month"),
    "mostly unchanged": _with(lambda y, r: _some(r, y, 0.3, (y * r.uniform(0.8, 1.2, len(y))))),
    "the row before": _series,
    "bands of an estimate": _with(lambda y, r: pd.qcut(_correlated(0.99)(y, r), 5, labels=False)),
    "two kinds": _kinds(5, [3.5, 7.0]),
    "four kinds": _kinds(7, _GRADES),
    "many kinds": _kinds(6, range(14)),
    "price list": _price_list,
    "tariff": _weighted(2, 0.5, 3),
    "nearly a sum": _nearly(np.add, 0.03),
    "nearly a product": _nearly(np.multiply, 0.05),
    "earlier claims": _with(lambda y, r: r.poisson(0.2 + (y > 0)), table=claims),
    "shop is open": _with(lambda y, r: y > 0, "open", lambda r, n: claims(r, n, 0.8)),
    "a few zeros alike": _few_zeros,
}


def dated_amounts(kind, rows=2000, seed=0, fresh=0):
    """A table of `rows` over three years, and `fresh` rows from the months after it."""
    random = np.random.default_rng([seed, rows])
    times = np.sort(np.append(random.random(rows), 1 + AHEAD * random.random(fresh)))
    frame = pd.DataFrame(random.normal(size=(len(times), 5)).round(3), columns=list("abcde"))
    frame.insert(0, "date", START + pd.to_timedelta(np.floor(times * DAYS), "D"))
    frame["y"] = {**CHANGING, **HARMLESS}[kind](frame, times, random).round(2)
    return frame[:rows], frame[rows:]


def _prices(growth, noise=0.12):
    return lambda f, t, r: (
        2e5 * np.exp(0.4 * f.a - 0.2 * f.b + growth * t + r.normal(0, noise, len(f)))
    )


def _level(signal):
    return lambda f, t, r: 100 + 10 * signal(f, t, r) + r.normal(0, 4, len(f))


CHANGING = {
    "inflation": _prices(0.3),
    "steep inflation": _prices(0.9),
    "deflation": _prices(-0.5),
    "trend": _level(lambda f, t, r: f.a + 2 * t),
    "jump": _level(lambda f, t, r: f.a + 1.5 * (t > 0.6)),
    "new pattern": _level(lambda f, t, r: turned(f, 100 * (t > 0.6))),
    "late new pattern": _level(lambda f, t, r: turned(f, 100 * (t > 0.88))),
    "rotation": _level(lambda f, t, r: turned(f, 150 * t)),
    "wandering level": _level(lambda f, t, r: f.a + wave(t, r, 20)),
    "growing noise": _level(lambda f, t, r: f.a + t * r.normal(size=len(f))),
}
HARMLESS = {
    "steady": _level(lambda f, t, r: f.a),
    "steady prices": _prices(0),
    "heavy tail": _prices(0, noise=1.5),
    "noise": _level(lambda f, t, r: 0 * f.a),
    "mostly zero": lambda f, t, r: _prices(0, 1)(f, t, r) * (f.c + r.normal(size=len(f)) > 2),
    "weekday": _level(lambda f, t, r: f.a + 2 * (f.date.dt.day_of_week >= 5)),
    "season": _level(lambda f, t, r: f.a + np.cos(2 * np.pi * f.date.dt.month / 12)),
}
