"""Whether a run should look for a reduct, and use it, when the user has not asked for one.

The models of a number gain from weak columns and lose much to noise, and the search takes time
from them. So for a number it is only a way to be rid of many columns of noise. For classes it is
also sought whenever that is quick.
"""

import numpy as np

from engine.base.arrays import spread
from engine.base.progress import Monitor
from engine.learners.data import TrainingData
from engine.learners.proxy import TRAINING_ROWS
from engine.roughset import ranking
from engine.roughset.decision_table import DecisionTable
from engine.roughset.evidence import Verdict
from engine.roughset.selection import ReductSearch, Selection

# Many columns are at least so many, and such a share of all.
_MANY, _MANY_SHARE = 4, 0.4
# With more rows, noise does little harm, and the quick model's sample would miss weak columns.
_MOST_ROWS = 4 * TRAINING_ROWS


def is_worth_seeking(
    data: TrainingData, search: ReductSearch, monitor: Monitor, is_quick: bool = True
) -> bool:
    if is_quick and not data.is_number:
        return True
    if len(data.delivered_rows) > _MOST_ROWS or not _drops_many(data, []):
        return False
    telling = ranking.tell_alone(_sample(data, search, monitor))
    return _drops_many(data, np.flatnonzero(telling).tolist())


def is_worth_using(
    data: TrainingData, search: ReductSearch, found: Selection, monitor: Monitor
) -> bool:
    cost = found.costs[0]
    if not data.is_number:
        # Not even a loss that counts as doing as well is accepted.
        return found.costs_nothing and cost.loss <= 0
    if found.costs_nothing and cost.most <= 0:
        return True
    # Few rows can seldom prove a gain, though that is where noise does most harm.
    return (
        found.verdict in (Verdict.AS_GOOD, Verdict.UNCLEAR)
        and cost.loss <= cost.allowed
        and _drops_many(data, found.features)
        and ranking.rest_is_noise(_sample(data, search, monitor), found.features, monitor)
    )


def _drops_many(data: TrainingData, kept: list[int]) -> bool:
    sources = data.features.sources
    n_columns = len(np.unique(sources))
    return n_columns - len(np.unique(sources[kept])) >= max(_MANY, _MANY_SHARE * n_columns)


def _sample(data: TrainingData, search: ReductSearch, monitor: Monitor) -> DecisionTable:
    rows = data.delivered_rows[spread(len(data.delivered_rows), ranking.MAX_ROWS)]
    return DecisionTable.of(data, rows, search.discretisation.cuts(data, rows, monitor), monitor)
