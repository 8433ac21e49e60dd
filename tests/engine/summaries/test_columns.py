"""What is shown about a column."""

import numpy as np
import pandas as pd
from helpers import problem_of

from engine.summaries.columns import histogram


def test_histogram_counts_every_filled_row_by_class():
    values = np.append(np.random.default_rng(0).normal(size=297), [1e9, np.nan, np.nan])
    problem = problem_of(pd.DataFrame({"x": values, "y": np.arange(300) % 3}))
    assert histogram(problem, problem.inputs[0]).counts.sum(axis=0).tolist() == [100, 99, 99]
