"""Rows whose label is a surprise, given how mixed the rows like them are."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.difficulty.outliers import Outliers
from engine.tables.audit.problem import Problem
from engine.tables.table import unique_names
from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import write_table

# A surprising label gets less than this share of the probability that is usual for its class,
# or less than the second share if its row is also remote from that class.
_BELIEF_RATIO, _REMOTE_BELIEF_RATIO = 0.035, 0.1
# The least probability of the other class, and the most that one neighbour of five can vote.
_SURE, _ONE_VOTE = 0.8, 0.3
# A row is remote beyond these log-odds. Two halves of one evenly filled range give at most 12.
_REMOTE_LOG_ODDS = 15
# The most suspects: this share of the rows, or so many for each remote one.
_MOST_SHARE, _PER_REMOTE_ROW = 0.008, 2
# A number with fewer values parts the rows into clumps by itself, whatever their classes.
_FEWEST_VALUES = 11
_MOST_AXES = 200


@dataclass(frozen=True, eq=False)
class Suspects:
    """Rows whose label is likely wrong, the least believable first."""

    rows: Array
    likely_labels: Array
    beliefs: Array
    # The number of surprising labels, of which these rows have the least believable.
    n_surprising: int


def find_suspects(
    rows: Array, labels: Array, probabilities: Array, votes: Array, numbers: Array
) -> Suspects:
    """From calibrated out-of-fold probabilities and the neighbours' votes, (n_rows, n_classes),
    and the numeric columns without gaps, (n_rows, n_numbers).

    Correct labels are unlikely now and then, and those of a rare or noisy class always are. So a
    label is measured against its own class, and only where one other class plainly belongs.
    The labels alone cannot tell flips from a region that is 95% pure by nature, so many rows are
    named only if the columns also put them far from their class.
    """
    own, likely = (np.arange(len(labels)), labels), probabilities.argmax(axis=1)
    beliefs, usual = probabilities[own], np.zeros(probabilities.shape[1])
    for label in np.unique(labels):
        usual[label] = np.median(beliefs[labels == label])
    is_remote = _log_odds_against(labels, likely, numbers) > _REMOTE_LOG_ODDS
    limits = usual[labels] * np.where(is_remote, _REMOTE_BELIEF_RATIO, _BELIEF_RATIO)
    surprising = np.flatnonzero(
        (beliefs < limits) & (probabilities.max(axis=1) > _SURE) & (votes[own] < _ONE_VOTE)
    )
    most = max(_MOST_SHARE * len(labels), _PER_REMOTE_ROW * is_remote[surprising].sum())
    named = surprising[np.argsort(beliefs[surprising], kind="stable")][: int(most)]
    return Suspects(rows[named], likely[named], beliefs[named], len(surprising))


def _log_odds_against(labels: Array, likely: Array, numbers: Array) -> Array:
    """(n_rows,): a linear discriminant's log-odds of the likely class against the labelled one.

    It is fitted on the rows where the two agree, so that wrong labels do not widen a class.
    """
    agreed = labels == likely
    n_values = np.count_nonzero(np.diff(np.sort(numbers, axis=0), axis=0), axis=0) + 1
    points = numbers[:, n_values >= _FEWEST_VALUES].astype(np.float64)
    if not (points.size and agreed.any()):
        return np.zeros(len(labels))
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    members = labels[agreed] == np.arange(max(labels.max(), likely.max()) + 1)[:, None]
    sizes = members.sum(axis=1)
    means = members @ points[agreed] / np.maximum(sizes, 1)[:, None]
    axes = np.argsort(-(sizes @ means**2), kind="stable")[:_MOST_AXES]
    points, means = points[:, axes], means[:, axes]
    offsets = points[agreed] - means[labels[agreed]]
    # The fewer rows there are for each axis, the less their correlations are trusted.
    ridge = max(0.01, len(axes) / len(offsets))
    within = offsets.T @ offsets / len(offsets) + ridge * np.eye(len(axes))
    weights = np.linalg.solve(within, means.T)
    scores = points @ weights - (means.T * weights).sum(axis=0) / 2
    every = np.arange(len(labels))
    return np.where(sizes[labels] > 0, scores[every, likely] - scores[every, labels], 0)


def save_suspects(
    suspects: Suspects | Outliers, problem: Problem, path: Path, rows: Array | None = None
) -> None:
    """`rows` are the table's positions of the suspects to save, in order; by default all."""
    table, added = problem.table, {"row": pa.array(suspects.rows + 1)}
    if isinstance(suspects, Outliers):
        added["actual_value"] = pa.array(suspects.actual)
        added["expected_value"] = pa.array(suspects.expected)
    else:
        added["likely_class"] = pa.array(problem.classes).take(suspects.likely_labels)
        added["belief_in_label"] = pa.array(suspects.beliefs.astype(np.float64).round(4))
    learned = {column.name: column.format for column in problem.inputs}
    rows, order = suspects.rows if rows is None else rows, np.argsort(suspects.rows)
    places = order[suspects.rows[order].searchsorted(rows)]
    added = {name: cells.take(places) for name, cells in added.items()}
    cells = [passed_on(c, path, learned.get(c.name), rows) for c in table.columns]
    shares = {len(added) + at for at in table.shares}
    shares |= {at for at, name in enumerate(added) if name == "belief_in_label"}
    write_table(
        path, [*added, *unique_names(table.names, added)], [*added.values(), *cells], shares=shares
    )
