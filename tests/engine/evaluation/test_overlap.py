import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of
from scipy import stats

from engine.evaluation.overlap import OverlapTally, chance_of_tipping, row_hashes, sketch_rows

NAMES = ["a", "b", "noise", "colour"]


@pytest.fixture(scope="module")
def trained():
    problem = problem_of(mixed_frame(2000))
    return problem, sketch_rows(problem, NAMES)


def overlap(sketch, problem, rows=None, trained_on=None):
    tally = OverlapTally(sketch, trained_on)
    for piece in np.array_split(problem.rows if rows is None else rows, 3):
        tally.add({column.name: column for column in problem.table.columns}, piece)
    return tally.overlap()


def test_the_share_of_training_rows_is_estimated_or_counted(trained):
    problem, sketch = trained
    assert overlap(sketch, problem_of(mixed_frame(2000)[::-1])).least == 1
    mixed = problem_of(pd.concat([mixed_frame(2000)[:1400], mixed_frame(600, seed=1)]))
    assert 0.5 < overlap(sketch, mixed).least < 0.7
    assert overlap(sketch, mixed).share == pytest.approx(0.7, abs=0.1)
    assert overlap(sketch, mixed, trained_on=problem).share == 0.7


def test_fresh_rows_raise_no_alarm(trained):
    fresh, random = problem_of(mixed_frame(20_000, seed=1)), np.random.default_rng(0)
    for size in np.repeat([3, 30, 300, 2000], 25):
        assert overlap(trained[1], fresh, random.choice(20_000, size, replace=False)).share == 0


@pytest.mark.parametrize("n_columns", [3, 6, 8])
def test_new_cases_that_coincide_with_old_ones_are_not_taken_for_them(n_columns):
    def problem(seed):
        cells = np.random.default_rng(seed).choice(list("abc"), (1000, n_columns + 1))
        return problem_of(pd.DataFrame(cells, columns=list("ycdefghij")[: n_columns + 1]))

    old, new = problem(0), problem(1)
    sketch = sketch_rows(old, old.table.names[1:])
    for found in (overlap(sketch, new), overlap(sketch, new, trained_on=old)):
        assert found is None or found.share == 0


def test_a_single_row_can_be_neither_confirmed_nor_ruled_out(trained):
    problem, sketch = trained

    def agreeing(each):
        hashes = row_hashes([each.table.column(name) for name in NAMES], each.rows)
        return np.mean((sketch.signs[(hashes >> 1) % len(sketch.signs)] > 0) == hashes % 2)

    assert 0.6 < agreeing(problem) < 0.72
    assert agreeing(problem_of(mixed_frame(2000, seed=1))) == pytest.approx(0.5, abs=0.04)


def test_the_hash_that_saved_models_rely_on_stays_as_it_is():
    problem = problem_of(pd.DataFrame({"a": [1.5, np.nan], "c": ["Red", None], "y": ["p", "q"]}))
    assert row_hashes(problem.table.columns[:2], np.arange(2)).tolist() == [
        11815306130046424202,
        3189134754890875777,
    ]


@pytest.mark.parametrize("load", [0.5, 4, 15.3, 700, 10_000])
def test_the_chance_of_tipping_a_bucket_is_skellams(load):
    expected = stats.skellam.pmf([0, -1], load / 2, load / 2).sum()
    assert chance_of_tipping(load) == pytest.approx(expected, rel=1e-10)
