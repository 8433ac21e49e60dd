import numpy as np
import pytest
from helpers import problem_of
from suspect_tables import IDENTIFIERS, QUANTITIES, classes, spaced, table

from engine.base.settings import Role
from engine.tables.audit.identifiers import why_identifier
from engine.tables.preparation.computed import quantity_column


@pytest.mark.parametrize("case", QUANTITIES)
def test_a_quantity_that_never_repeats_or_counts_up_is_kept(case):
    assert problem_of(QUANTITIES[case](np.random.default_rng(0))).roles["v"] is Role.INPUT


@pytest.mark.parametrize("case", IDENTIFIERS)
def test_an_identifier_is_set_aside_even_if_it_tracks_the_class(case):
    reason = problem_of(IDENTIFIERS[case](np.random.default_rng(0))).reasons["v"]
    assert "identifier" in reason or "row number" in reason


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("v", Role.IGNORED),
        ("sales_order", Role.IGNORED),
        ("order_total", Role.INPUT),
        ("RevenueJPY", Role.INPUT),
        ("销售额", Role.INPUT),
    ],
)
def test_the_heading_decides_where_the_values_cannot(name, role):
    random = np.random.default_rng(0)
    frame = table(random, spaced(random, 10**9, 10**10, 600), classes(random, (0.5, 0.5)))
    assert problem_of(frame.rename(columns={"v": name})).roles[name] is role


@pytest.mark.filterwarnings("error")
def test_numbers_at_the_ends_of_the_range_do_not_overflow():
    column = quantity_column("id", np.resize([1.7e308, -1.7e308], 40))
    assert why_identifier(column, np.arange(40), np.arange(40) % 2, False) is None
