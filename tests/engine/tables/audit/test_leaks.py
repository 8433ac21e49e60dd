import numpy as np
import pandas as pd
import pytest
from helpers import problem_of
from suspect_tables import LEAKS, STRONG, amounts, classes, only_for, table, with_notes

from engine.base.settings import Role
from engine.report.redaction import redacted_notices
from engine.tables.notices import Topic


@pytest.fixture
def random():
    return np.random.default_rng(0)


def warned(problem):
    return {n.column: n.text for n in problem.notices if n.topic is Topic.NEAR_PERFECT}


@pytest.mark.parametrize("case", LEAKS)
def test_what_exists_only_for_some_outcomes_is_set_aside(random, case):
    problem = problem_of(LEAKS[case](random))
    assert [column.name for column in problem.inputs] == ["x"]
    assert "gives the answer away" in problem.reasons["v"]


@pytest.mark.parametrize("case", STRONG)
def test_a_strong_column_stays(random, case):
    assert problem_of(STRONG[case](random)).roles["v"] is Role.INPUT


def test_a_doubtful_leak_is_kept_and_pointed_out(random):
    problem = problem_of(only_for(random, (0.1, 0.9), "p", amounts, 0, 0.9, 35))
    assert problem.roles["v"] is Role.INPUT
    assert "35 of the other 900" in warned(problem)["v"]


def test_a_note_that_is_restored_or_is_the_only_input_is_kept_and_its_word_named(random):
    frame = with_notes(random, (0.3, 0.7), ["cancelled"])
    for problem in (problem_of(frame, roles={"v": Role.INPUT}), problem_of(frame[["v", "y"]])):
        assert problem.roles["v"] is Role.INPUT
        assert "“cancelled”" in warned(problem)["v"]


def test_the_report_names_the_word_too(random):
    problem = problem_of(with_notes(random, (0.3, 0.7), ["cancelled"]))
    assert "the word “cancelled”" in redacted_notices(problem)[0]


def test_among_word_frequencies_a_zero_is_no_placeholder(random):
    frame = only_for(random, (0.3, 0.7), "p", amounts, 0, 0.6)
    sparse = random.random((1000, 25)).round(2) * (random.random((1000, 25)) < 0.2)
    assert problem_of(frame.join(pd.DataFrame(sparse).add_prefix("w"))).roles["v"] is Role.INPUT


def test_a_class_that_the_sample_would_miss_is_found_and_counted_in_full(random, monkeypatch):
    monkeypatch.setattr("engine.tables.audit.labelled.SAMPLE_ROWS", 300)
    y = classes(random, (0.002, 0.998), 10_000)
    problem = problem_of(table(random, np.where(y == "p", amounts(random, len(y)), 0), y))
    assert "20 of the 20 rows of “p”, and in 0 of the other 9,980" in problem.reasons["v"]


def test_luck_makes_no_leak_in_a_short_wide_table(random):
    cells = np.where(random.random((30, 400)) < 0.2, amounts(random, (30, 400)), np.nan)
    problem = problem_of(
        pd.DataFrame(cells).add_prefix("c").assign(y=classes(random, (0.1, 0.2, 0.7), 30))
    )
    assert not any("answer away" in notice.text for notice in problem.notices)


@pytest.mark.parametrize(("share", "role"), [(1.0, Role.IGNORED), (0.6, Role.INPUT)])
def test_a_word_in_a_short_note_is_named(random, share, role):
    words = np.array(["call", "mail", "visit", "invoice", "review", "offer", "query", "meeting"])
    y = random.choice(["paid", "late"], 800)
    is_marked = (y == "late") & (random.random(800) < share)
    first, second = random.choice(words, (2, 800))
    notes = np.char.add(np.char.add(first, " "), np.where(is_marked, "overdue", second))
    problem = problem_of(pd.DataFrame({"x": random.normal(size=800), "v": notes, "y": y}))
    assert problem.roles["v"] is role
    assert any("the word “overdue”" in notice.text for notice in problem.notices)
