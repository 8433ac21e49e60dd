"""Seeded tables with a date, in which the pattern changes over time or does not."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

START, DAYS = pd.Timestamp("2021-01-01"), 1095
# The fresh rows cover this share of the table's span again, right after it.
AHEAD = 0.15


def dated(kind, rows=2000, seed=0, fresh=0):
    """A table of `rows` over three years, and `fresh` rows from the months after it."""
    random = np.random.default_rng([seed, rows])
    times = np.sort(np.append(random.random(rows), 1 + AHEAD * random.random(fresh)))
    frame = pd.DataFrame(random.normal(size=(len(times), 5)).round(3), columns=list("abcde"))
    frame.insert(0, "date", START + pd.to_timedelta(np.floor(times * DAYS), "D"))
    frame = {**CHANGING, **HARMLESS}[kind](frame, times, random)
    frame["y"] = frame.pop("y")
    return frame[frame.index < rows], frame[frame.index >= rows]


def _labelled(frame, signal, random):
    is_yes = signal + random.logistic(0, 0.3, len(frame)) > 0
    return frame.assign(y=np.where(is_yes, "yes", "no"))


def turned(frame, degrees):
    return np.cos(np.radians(degrees)) * frame.a + np.sin(np.radians(degrees)) * frame.b


def turning(degrees, shift=0):
    return lambda f, t, r: _labelled(f, turned(f, degrees * t) + shift, r)


def abrupt(at):
    return lambda f, t, r: _labelled(f, turned(f, 100 * (t > at)), r)


def many_classes(degrees):
    def make(frame, times, random):
        angles = np.arctan2(frame.a, frame.b) + np.radians(degrees) * times
        sectors = (angles + random.normal(0, 0.2, len(frame))) / (2 * np.pi) % 1 * 6
        return frame.assign(y=[f"kind {int(sector)}" for sector in sectors])

    return make


def wave(times, random, days):
    """Noise of unit variance that takes about so many days to forget itself."""
    keep = np.exp(-1 / days)
    daily = lfilter([np.sqrt(1 - keep**2)], [1, -keep], random.normal(size=2 * DAYS))
    return daily[(times * DAYS).astype(int) + DAYS // 2]


def slow_series(frame, times, random):
    frame = frame.assign(**{name: wave(times, random, 5) + frame[name] / 10 for name in "abcde"})
    return _labelled(
        frame.round(dict.fromkeys("abcde", 3)), frame.a + wave(times, random, 5), random
    )


def panel(degrees):
    def make(frame, times, random):
        # The fresh rows are of other people.
        people = random.integers(200, size=len(frame)) + 200 * (times > 1) * (1 + frame.index % 9)
        build, taste = random.normal(size=(2, 2000))[:, people]
        frame = frame.assign(customer_id=[f"c{n}" for n in people], c=build.round(3))
        return _labelled(frame, turned(frame, degrees * times) + taste / 2, random)

    return make


def born(frame, times, random):
    ages = random.uniform(18, 80, len(frame))
    frame = frame.assign(since=frame.date - pd.to_timedelta((ages * 365).round(), "D"))
    return _labelled(frame, frame.a + (ages - 50) / 20, random)


def _then(make, change):
    return lambda f, t, r: change(make(f, t, r), r)


def _shuffled(frame, random):
    return frame.sample(frac=1, random_state=random)


def _with_gaps(frame, random):
    return frame.assign(date=frame.date.mask(random.random(len(frame)) < 0.25))


def _with_birth(frame, random):
    days = random.integers(18 * 365, 80 * 365, len(frame))
    frame.insert(0, "since", frame.date - pd.to_timedelta(days, "D"))
    return _shuffled(frame, random)


def _as_periods(form):
    return lambda frame, _: frame.assign(date=frame.date.dt.to_period("M").dt.strftime(form))


def _season(frame):
    return np.cos(2 * np.pi * frame.date.dt.month / 12)


CHANGING = {
    "rotation": turning(180),
    "slow rotation": turning(70),
    "rare class": turning(150, shift=-1.6),
    "six classes": many_classes(90),
    "early change": abrupt(0.3),
    "middle change": abrupt(0.6),
    "late change": abrupt(0.88),
    "base rate": lambda f, t, r: _labelled(f, 0.6 * f.a + 0.8 * (t - 0.6), r),
    "steep base rate": lambda f, t, r: _labelled(f, 0.6 * f.a + 1.6 * (t - 0.5), r),
    "rare base rate": lambda f, t, r: _labelled(f, 0.4 * f.a + 0.7 * t - 1.4, r),
    "fading": lambda f, t, r: _labelled(f, (1.2 - t) * f.a, r),
    "wandering": lambda f, t, r: _labelled(f, turned(f, 40 * wave(t, r, 300)), r),
    "slow series": slow_series,
    "interaction": lambda f, t, r: _labelled(f, 2 * f.c * turned(f, 150 * t), r),
    "weekday and rotation": lambda f, t, r: _labelled(
        f, turned(f, 150 * t) + 2 * (f.date.dt.day_of_week >= 5) - 0.6, r
    ),
    "panel": panel(150),
    "gaps": _then(turning(150), _with_gaps),
    "shuffled, with births": _then(turning(150), _with_birth),
    "months": _then(turning(150), _as_periods("%Y%m")),
    "quarters": _then(turning(150), _as_periods("%Y-Q%q")),
}
HARMLESS = {
    "steady": turning(0),
    "steady, rare class": turning(0, shift=-1.6),
    "steady, six classes": many_classes(0),
    "noise": lambda f, t, r: _labelled(f, 0 * f.a, r),
    "steady panel": panel(0),
    "moving inputs": lambda f, t, r: turning(0)(f.assign(a=f.a + t - 0.5, c=f.c + 3 * t), t, r),
    "weekday": lambda f, t, r: _labelled(f, f.a + 2 * (f.date.dt.day_of_week >= 5) - 0.6, r),
    "season": lambda f, t, r: _labelled(f, f.a + _season(f), r),
    "age": born,
    "age alone": _then(born, lambda frame, _: frame.drop(columns="date")),
}
