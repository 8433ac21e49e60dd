import re

import numpy as np
import pandas as pd
import pytest

from engine.base.settings import Role, TaskKind
from engine.report.redaction import redacted_notices
from tests.amount_tables import HONEST, LEAKS, claims, houses
from tests.helpers import problem_of


def table_of(case, rows=250):
    return (LEAKS[case][0] if case in LEAKS else HONEST[case])(np.random.default_rng(0), rows)


def audited(frame, **target_spec):
    return problem_of(frame, task=TaskKind.NUMBER, **target_spec)


def said_of(problem, name):
    return " ".join(notice.text for notice in problem.notices if notice.column == name)


@pytest.mark.parametrize("case", LEAKS)
def test_just_the_leak_is_set_aside(case):
    problem = audited(table_of(case))
    assert {column.name for column in problem.with_role(Role.IGNORED)} == set(LEAKS[case][1])
    assert not re.search("class|range|to under", " ".join(n.text for n in problem.notices))


@pytest.mark.parametrize("case", HONEST)
def test_a_strong_column_stays(case):
    assert not audited(table_of(case)).reasons


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("other currency", "it is “y” in other units"),
        ("named bands", "it is “y” sorted into 4 bands"),
        ("mostly gaps", "where it is filled in"),
        ("difference among many", "“y” is “u” − “v”,"),
        ("ratio", "“y” is “v” ÷ “area”,"),
        ("quantity and discount", "“y” is “v” × “unit_price” × (1 − “discount”),"),
    ],
)
def test_the_reason_is_given_and_reaches_the_report(case, reason):
    assert reason in " ".join(redacted_notices(audited(table_of(case))))


def test_the_share_of_rows_in_a_reason_is_counted():
    frame = table_of("sum with exceptions")
    share = np.mean((frame.u + frame.v - frame.y).abs() < 0.015)
    assert f"in {share:.0%} of rows" in audited(frame).reasons["u"]


def test_the_other_factor_is_pointed_out_and_the_leak_can_be_restored():
    problem = audited(table_of("price per area"), roles={"v": Role.INPUT})
    assert [column.name for column in problem.inputs] == ["area", "x", "v"]
    assert "without “v”" in said_of(problem, "area")
    assert "may give the answer away" in said_of(problem, "v")


def test_parts_that_are_the_only_inputs_are_kept():
    problem = audited(table_of("sum of counts")[["u", "v", "y"]])
    assert not problem.obstacle
    assert "“y” is “u” + “v”" in said_of(problem, "u")


def test_a_part_without_the_rest_is_pointed_out():
    problem = audited(table_of("sum of counts").drop(columns="u"))
    assert problem.roles["v"] is Role.INPUT
    assert "never exceeds it" in said_of(problem, "v")


def test_a_near_perfect_column_is_pointed_out_with_its_r2():
    frame = table_of("r = 0.997")
    assert f"{frame.v.corr(frame.y) ** 2:.1%} of the variation" in said_of(audited(frame), "v")
    assert not said_of(audited(table_of("r = 0.99")), "v")


def test_rare_claims_are_counted_in_full():
    frame = claims(np.random.default_rng(0), 5000, share=0.005)
    count = np.count_nonzero(frame.y)
    reason = audited(frame.assign(v=frame.y > 0)).reasons["v"]
    assert f"{count} of the {count} rows where “y” is not 0, and in 0 of the other" in reason


def test_luck_makes_no_leak_in_a_short_wide_table():
    random = np.random.default_rng(0)
    cells = random.lognormal(size=(25, 200)).round(1)
    frame = houses(random, 25).join(pd.DataFrame(cells).add_prefix("c"))
    assert not any("answer" in notice.text for notice in audited(frame).notices)


@pytest.mark.parametrize("size", [1e-30, -1, 1e22])
def test_any_size_of_number_is_checked(size):
    frame = table_of("other currency")
    assert "v" in audited(frame.assign(y=frame.y * size)).reasons
