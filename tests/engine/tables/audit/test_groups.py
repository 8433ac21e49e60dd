"""Sets of rows are joined into groups, but never chained into a giant one."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of

from engine.base.settings import Role
from engine.tables.audit.groups import linked

CUSTOMERS = np.arange(300) // 3
BOTH = {"customer": Role.GROUP, "staff": Role.GROUP}


@pytest.mark.parametrize("seed", range(5))
def test_linking_agrees_with_a_transitive_closure(seed):
    first, second = np.random.default_rng(seed).integers(70, size=(2, 60))
    reaches = (first[:, None] == first) | (second[:, None] == second)
    for _ in range(6):
        reaches = reaches @ reaches
    assert linked(first, second).tolist() == pd.factorize(reaches.argmax(axis=1))[0].tolist()


def test_of_two_named_groups_that_would_chain_the_finer_is_kept():
    frame = mixed_frame().assign(staff=np.arange(300) % 20, customer=CUSTOMERS)
    problem = problem_of(frame, roles=BOTH)
    assert (problem.groups == CUSTOMERS).all()
    assert [n.column for n in problem.notices if "not kept together" in n.text] == ["staff"]
    # A project from before was trained on the chain.
    assert problem_of(frame, roles=BOTH, finds_relatives=None).groups.max() == 0


def test_two_named_groups_that_nest_are_both_kept():
    problem = problem_of(
        mixed_frame().assign(staff=CUSTOMERS // 25, customer=CUSTOMERS), roles=BOTH
    )
    assert (problem.groups == CUSTOMERS // 25).all()


def test_copies_do_not_chain_the_groups():
    frame = mixed_frame().assign(customer=CUSTOMERS)
    frame.loc[::6, ["a", "b", "noise", "colour", "y"]] = 0, 0, 0, "red", "no"
    problem = problem_of(frame, roles={"customer": Role.GROUP})
    assert (problem.groups == CUSTOMERS).all()
    assert not any("copies stay" in notice.text for notice in problem.notices)
