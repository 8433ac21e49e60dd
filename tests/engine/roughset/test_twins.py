"""Columns that are exact functions of each other are found, and no others."""

import numpy as np

from engine.base.progress import Monitor
from engine.roughset.twins import find_twins
from engine.tables.encoding.encoders import Features


def twins_among(*columns, levels=None, preferred=None):
    features = Features.of(np.column_stack(columns), levels)
    return find_twins(features, preferred or range(len(columns)), Monitor())


def test_monotone_functions_are_twins_even_when_rounded_or_reversed():
    random = np.random.default_rng(0)
    area = random.lognormal(size=3000)
    area[::50] = np.nan
    columns = area, random.normal(size=3000), np.sqrt(area).round(4), 1 / area, area**3
    assert twins_among(*columns) == {2: 0, 3: 0, 4: 0}
    assert twins_among(*columns, preferred=[3, 1, 0]) == {0: 3}


def test_a_code_and_its_name_are_twins():
    code = np.random.default_rng(0).integers(6, size=500)
    name = np.array([3, 0, 5, 1, 4, 2])[code]
    assert twins_among(code, name, name // 2, levels=[0, 6, 3]) == {1: 0}


def test_a_band_a_close_relative_and_a_rare_exception_are_no_twins():
    random = np.random.default_rng(0)
    age, flag = random.uniform(18, 90, 20_000), np.arange(20_000) % 2
    but_one = flag.copy()
    but_one[12_345] = 0
    assert twins_among(age, age // 10, age + random.normal(0, 0.1, 20_000), flag, but_one) == {}
