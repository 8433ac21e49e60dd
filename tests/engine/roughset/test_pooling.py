"""Pooled figures are near the true ones, and are nobody's own."""

import numpy as np
import pytest

from engine.roughset.pooling import pooled_median, pooled_quantiles
from engine.tables.encoding.rarity import People


def test_they_are_near_the_quantiles_and_equal_no_single_value():
    values = np.random.default_rng(0).normal(size=1001)
    found = [*pooled_quantiles(values, [0.1, 0.9], People(1001)), pooled_median(values)]
    assert found == pytest.approx(np.quantile(values, [0.1, 0.9, 0.5]), abs=0.02)
    assert not np.isin(found, values).any()


def test_one_person_s_many_rows_do_not_make_a_figure():
    values = np.append(np.arange(200.0), [1000] * 10)
    assert pooled_quantiles(values, [1], People(210)) == [1000]
    assert pooled_quantiles(values, [1], People(210, (values.astype(int),)))[0] < 800
