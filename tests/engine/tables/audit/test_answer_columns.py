import numpy as np
import pandas as pd
from helpers import problem_of
from loan_steps import STEPS, loans

from engine.base.settings import Role
from engine.tables.notices import Topic
from engine.tables.preparation.steps import Derive, Filter


def inputs(problem):
    return {column.name for column in problem.inputs}


def homes():
    random = np.random.default_rng(0)
    area, rooms = random.uniform(30, 200, 200).round(1), random.integers(1, 7, 200)
    price = (area * random.uniform(1000, 4000, 200) + 9000 * rooms).round()
    return pd.DataFrame({"area": area, "rooms": rooms, "price": price})


def test_what_comes_from_the_target_is_no_input_even_if_asked_and_takes_no_other_with_it():
    steps = Derive("rate", "price / area"), Derive("faint", "rooms + rate * 0")
    roles = {"rate": Role.INPUT, "faint": Role.INPUT}
    problem = problem_of(homes(), "price", steps=steps, roles=roles)
    assert inputs(problem) == {"area", "rooms"}
    assert "cannot be an input" in problem.reasons["faint"]


def test_the_parts_of_a_derived_target_are_set_aside_with_all_that_comes_from_them():
    steps = Derive("rate", "price / area"), Derive("dear", "rate > 2500")
    steps += Derive("space", "area / rooms"), Derive("tax", "price / 100")
    assert inputs(problem_of(homes(), "dear", steps=steps)) == {"rooms"}
    restored = problem_of(homes(), "dear", steps=steps, roles={"area": Role.INPUT})
    assert inputs(restored) == {"rooms", "area", "space"}


def test_the_audit_sees_only_the_rows_inside_the_filter():
    frame = loans()
    problem = problem_of(frame, "late", steps=STEPS)
    assert np.array_equal(problem.rows, np.flatnonzero(frame.income > 0))
    assert np.array_equal(problem.labels, (frame.days > 30)[frame.income > 0])


def test_only_a_filter_on_the_answer_gets_a_warning():
    def is_warned(condition):
        notices = problem_of(loans(), "late", steps=(*STEPS, Filter(condition))).notices
        return any("on the answer" in n.text for n in notices if n.topic is Topic.FILTER)

    assert is_warned("days < 100") and not is_warned("debt < 50000")
