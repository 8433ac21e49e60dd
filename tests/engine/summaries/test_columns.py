"""What is shown about a column."""

import numpy as np
import pandas as pd
import pytest
from helpers import priced_frame, problem_of

from engine.summaries.columns import histogram


def test_histogram_counts_every_filled_row_by_class():
    values = np.append(np.random.default_rng(0).normal(size=297), [1e9, np.nan, np.nan])
    problem = problem_of(pd.DataFrame({"x": values, "y": np.arange(300) % 3}))
    assert histogram(problem, problem.inputs[0]).counts.sum(axis=0).tolist() == [100, 99, 99]


def test_each_bar_has_the_mean_of_a_numeric_target():
    frame = priced_frame(120)
    problem = problem_of(frame)
    by_colour = histogram(problem, problem.table.column("colour"))
    expected = frame.groupby("colour").y.mean()[list(by_colour.names)]
    assert by_colour.means == pytest.approx(expected.to_numpy())
    by_b = histogram(problem, problem.table.column("b"))
    assert np.nansum(by_b.means * by_b.counts[:, 0]) == pytest.approx(frame.dropna().y.sum())
    assert histogram(problem, problem.target).means is None
