"""The order of a column's categories: months, sizes and amounts by meaning, the rest by name."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.tables.reading.values import units
from engine.tables.views.order import natural_ranks

# Each from low to high. Commas part the steps, and bars the spellings of one step.
# not translated: words to be read
_SCALES = (
    "january|jan|一月, february|feb|二月, march|mar|三月, april|apr|四月, may|五月, june|jun|六月, "
    "july|jul|七月, august|aug|八月, september|sep|sept|九月, october|oct|十月, "
    "november|nov|十一月, december|dec|十二月",
    "monday|mon|周一|星期一, tuesday|tue|tues|周二|星期二, wednesday|wed|周三|星期三, "
    "thursday|thu|thur|thurs|周四|星期四, friday|fri|周五|星期五, saturday|sat|周六|星期六, "
    "sunday|sun|周日|星期日|星期天",
    "spring|春|春季, summer|夏|夏季, autumn|fall|秋|秋季, winter|冬|冬季",
    "morning, noon|midday, afternoon, evening, night",
    "xxs|2xs, xs, s, m, l, xl, xxl|2xl, xxxl|3xl, 4xl, 5xl",
    "tiny|extra small|x small|very small, small|小, medium|med|mid|中, large|big|大, "
    "huge|extra large|x large|very large",
    "none|无, very low|vlow, low|低, medium|med|mid|middle|moderate|normal|average|中, high|高, "
    "very high|vhigh, critical|extreme|urgent",
    "none, mild|minor|light, moderate, severe|major|heavy, critical",
    "very poor|very bad|terrible, poor|bad|差, fair|average|ok|中, good|良, very good, "
    "excellent|优",
    "strongly disagree, disagree, somewhat disagree, neutral|neither agree nor disagree, "
    "somewhat agree, agree, strongly agree",
    "very dissatisfied, dissatisfied, neutral, satisfied, very satisfied",
    "never, rarely|seldom, occasionally, sometimes, often|frequently, usually, always",
    "hourly, daily, weekly, fortnightly, monthly, quarterly, yearly|annual|annually",
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth",
    "i, ii, iii, iv, v, vi, vii, viii, ix, x",
    "bronze, silver, gold, platinum, diamond",
)
_STEPS = [
    {word: at for at, step in enumerate(scale.split(", ")) for word in step.split("|")}
    for scale in _SCALES
]
# not translated: words to be read
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {word: str(at) for at, word in enumerate(_COUNTING.split())}
# not translated: words to be read
_BELOW = r"<=?|≤|under|below|less than|fewer than|up to"
# not translated: words to be read
_ABOVE = r">=?|≥|over|above|more than|at least"
_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?"
_PERIOD = re.compile(r"(?:hour|day|week|month|year)(?=ly\b|\b)", re.IGNORECASE)
_AMOUNT = re.compile(
    rf"(?:(?P<below>{_BELOW})|(?P<above>{_ABOVE}))?[\s(\[]*(?P<minus>[-−])?[$£¥€₹]?\s*"
    rf"(?P<number>{_NUMBER})\s*(?P<unit>(?!to\b)[^\W\d]+)?(?P<plus>\+)?"
    rf"(?:\s*(?:[-–~,]|to)\s*[-−]?[$£¥€₹]?\s*(?:{_NUMBER}))?\s*(?P<last_unit>[^\W\d]+)?",
    re.IGNORECASE,
)


def level_order(names: Sequence[str]) -> tuple[Array, int]:
    """The positions of the names in order, and how many of the first lie on one scale.

    A scale must hold most of the names. The others, such as “unknown”, follow it.
    """
    words = [" ".join(re.split(r"[\s_-]+", name.lower().strip(". "))) for name in names]
    readings = [np.array([steps.get(word, np.nan) for word in words]) for steps in _STEPS]
    amounts, sides = _amounts(names)
    places = max([*readings, amounts], key=lambda each: np.isfinite(each).sum())
    n_placed = int(np.isfinite(places).sum())
    by_name = natural_ranks(pa.array(names, pa.string()))
    if n_placed <= len(names) / 2:
        return np.argsort(by_name, kind="stable"), 0
    return np.lexsort((by_name, sides, places)), n_placed


def _amounts(names: Sequence[str]) -> tuple[Array, Array]:
    """The amount that each name starts with, or NaN; and -1 for “under” it or 1 for “over” it."""
    amounts, sides = np.full(len(names), np.nan), np.zeros(len(names))
    in_figures = (re.sub(r"\w+", lambda w: _NUMERALS.get(w[0].lower(), w[0]), n) for n in names)
    found = {at: each for at, text in enumerate(in_figures) if (each := _AMOUNT.match(text))}
    words = {at: each["unit"] or each["last_unit"] or "" for at, each in found.items()}
    dimensions = {units.unit_called(word).dimension for word in words.values() if word}
    for at, each in found.items():
        number = float(re.sub(r",(?=\d{3}\b)", "", each["number"]).replace(",", "."))
        size = units.unit_called(words[at], dimensions).size if words[at] else 1
        amounts[at] = number * size * (-1 if each["minus"] else 1)
        sides[at] = -1 if each["below"] else bool(each["above"] or each["plus"])
    # Beside amounts, “none” is the least, and “month-to-month” is one month.
    for at, name in enumerate(names):
        if found and name.lower() in ("none", "never", "no"):
            amounts[at], sides[at] = 0, -1
        elif units.TIME in dimensions and (period := _PERIOD.match(name)):
            amounts[at] = units.unit_called(period[0].lower()).size
    return amounts, sides
