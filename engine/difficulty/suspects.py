"""Rows whose label is a surprise, given how mixed the rows like them are."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.tables.audit.problem import Problem
from engine.tables.table import unique_names
from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import write_table

# A suspect's label gets less than a share of the probability that is usual for its class. These
# are that share's bounds; at the upper one, a region with a tenth of other labels is just noisy.
_BELIEF_RATIOS = 0.03, 0.065
# The least probability of the other class, and the most that one neighbour of five can vote.
_SURE, _ONE_VOTE = 0.8, 0.3


@dataclass(frozen=True, eq=False)
class Suspects:
    """Rows whose label is likely wrong, the least believable first."""

    rows: Array
    likely_labels: Array
    beliefs: Array


def find_suspects(rows: Array, labels: Array, probabilities: Array, votes: Array) -> Suspects:
    """From calibrated out-of-fold probabilities and the neighbours' votes, (n_rows, n_classes).

    Correct labels are unlikely now and then, and those of a rare or noisy class always are. So a
    label is measured against its own class, and only where one other class plainly belongs.
    """
    own = np.arange(len(labels)), labels
    beliefs, usual = probabilities[own], np.zeros(probabilities.shape[1])
    for label in np.unique(labels):
        usual[label] = np.median(beliefs[labels == label])
    # Models expect wrong labels as often as they met them, which the surest rows show. A class
    # that is seldom predicted surely is noisy by nature, and gets no such allowance.
    highest = probabilities.max(axis=1)
    flip_rate = (beliefs < highest)[highest >= np.quantile(highest, 0.75)].mean()
    limits = usual * np.clip(2 * flip_rate * usual**3, *_BELIEF_RATIOS)
    doubted = np.flatnonzero(
        (beliefs < limits[labels]) & (highest > _SURE) & (votes[own] < _ONE_VOTE)
    )
    doubted = doubted[np.argsort(beliefs[doubted], kind="stable")]
    return Suspects(rows[doubted], probabilities[doubted].argmax(axis=1), beliefs[doubted])


def save_suspects(suspects: Suspects, problem: Problem, path: Path) -> None:
    table = problem.table
    added = {
        "row": pa.array(suspects.rows + 1),
        "likely_class": pa.array(problem.classes).take(suspects.likely_labels),
        "belief_in_label": pa.array(suspects.beliefs.astype(np.float64).round(4)),
    }
    learned = {column.name: column.format for column in problem.inputs}
    cells = [passed_on(c, path, learned.get(c.name), suspects.rows) for c in table.columns]
    shares = {len(added) + at for at in table.shares}
    write_table(
        path, [*added, *unique_names(table.names, added)], [*added.values(), *cells], shares=shares
    )
