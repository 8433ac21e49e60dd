import numpy as np
import pandas as pd
import pytest
from helpers import problem_of, topics
from loan_steps import loans

from engine.base.settings import Kind, TargetSpec
from engine.tables.audit.gap_codes import gap_codes, gap_step
from engine.tables.audit.problem import audit
from engine.tables.notices import Topic
from engine.tables.preparation.steps import Derive, MarkGaps
from engine.workspace.choices import Choices

AGES = np.tile(np.arange(18.0, 90), 3)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (AGES, [-999]),
        (AGES, [-9, 999]),
        (AGES, [-1]),
        (np.tile([1.0, 2, 3, 4, 5], 20), [98, 99]),
        (np.linspace(-30, 40, 200), [-9999, 999.9]),
        (np.arange(-1.0, 40), [-999]),
    ],
)
def test_codes_are_found(values, codes):
    assert gap_codes(np.append(values, np.repeat(codes, 12)), Kind.NUMBER) == codes


@pytest.mark.parametrize(
    "values",
    [
        np.arange(100),
        np.arange(-99, 100),
        np.arange(-1, 60).repeat(9),
        np.tile([-1, 0, 1], 50),
        np.tile([9, 19, 29, 49, 999], 20),
        np.append(AGES, [99] * 20),
        [999] * 9,
        [],
    ],
)
def test_honest_values_are_not(values):
    assert not gap_codes(np.array(values, float), Kind.NUMBER)


def test_skewed_counts_and_amounts_hardly_ever_raise_an_alarm():
    random = np.random.default_rng(0)
    columns = (random.lognormal(random.uniform(0, 5), 1.5, 300).round() for _ in range(500))
    assert sum(bool(gap_codes(column, Kind.NUMBER)) for column in columns) <= 1


def test_the_offered_step_ends_the_notice_and_comes_before_a_formula_that_reads_the_column():
    frame = loans()
    days = pd.Series(pd.date_range("2020-01-01", periods=300)).dt.strftime("%Y-%m-%d")
    frame["ended"] = days.sample(frac=1, random_state=0).mask(frame.age < 30, "9999-12-31").values
    steps = (Derive("months", "age * 12"),)
    problem = problem_of(frame, "days", steps=steps)
    assert {n.column for n in problem.notices if n.topic is Topic.GAP_CODE} == {"age", "ended"}
    assert gap_step(problem, "age") == MarkGaps("age", ("-999",))
    assert gap_step(problem, "debt") is None
    choices = Choices(target_spec=TargetSpec("days", steps=steps))
    for name in ("age", "ended"):
        choices = choices.with_gaps_marked(problem, gap_step(problem, name))
        problem = audit(problem.table, choices.target_spec)
    assert Topic.GAP_CODE not in topics(problem)
    assert np.array_equal(problem.table.column("months").gaps, frame.age == -999)
