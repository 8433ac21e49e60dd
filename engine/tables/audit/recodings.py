"""Columns that are the target over again, or nearly so."""

import numpy as np

from engine.base.arrays import Array, cross_count
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.audit.labelled import Labelled
from engine.tables.audit.leak_headings import are_namesakes
from engine.tables.column import Column
from engine.tables.reading.values import numbers


def why_recoding(column: Column, labelled: Labelled) -> str | None:
    """Whether the column is the target renamed, split finer, or merged."""
    if column.kind is Kind.TEXT or len(labelled.rows) < 10:
        return None
    # A sample can only rule it out.
    return _why(column, labelled.screening_sample) and _why(column, labelled)


def _why(column: Column, labelled: Labelled) -> str | None:
    filled = ~column.gaps[labelled.rows]
    values, labels = column.values[labelled.rows][filled], labelled.labels[filled]
    distinct, count = np.unique(values), len(labelled.classes)
    if not 2 <= len(distinct) <= min(max(12, 3 * count), len(values) / 3):
        return None
    # A rare class can line up with a rare value by chance.
    minority = len(values) - np.bincount(labels).max()
    if minority < 4 or filled.mean() < 0.5:
        return None
    seen = cross_count(distinct.searchsorted(values), len(distinct), labels, count) > 0
    gives_class, follows_class = (seen.sum(axis=axis).max() == 1 for axis in (1, 0))
    is_namesake = _is_named_after_target(column.name, labelled)
    is_label = column.is_coded or numbers.all_whole(distinct)
    if gives_class and follows_class:
        reason = tr("it is “{target}” under other names", target=labelled.target)
    elif gives_class and (is_namesake or (is_label and minority >= 20)):
        reason = tr("“{target}” can be read straight off it", target=labelled.target)
    elif follows_class and is_namesake:
        reason = tr("it can be read straight off “{target}”", target=labelled.target)
    else:
        return None
    return reason if filled.all() else tr("where it is filled in, {reason}", reason=reason)


def _is_named_after_target(name: str, labelled: Labelled) -> bool:
    if are_namesakes(name, labelled.target):
        return True
    return any(len(label) >= 3 and label.lower() in name.lower() for label in labelled.classes)


def near_perfect_accuracy(column: Column, sample: Labelled) -> float | None:
    """Accuracy of the column alone, if it removes nine tenths of guessing's errors."""
    if len(sample.rows) < 30 or column.kind is Kind.TEXT:
        return None
    values, count = column.values[sample.rows], len(sample.classes)
    if not column.is_coded:
        ranked = np.sort(values)
        steps = min(max(100, 4 * count), len(values) // 8)
        edges = np.unique(ranked[np.arange(1, steps) * len(ranked) // steps])
        values = np.where(np.isnan(values), -1, edges.searchsorted(values, "right"))
    distinct, codes = np.unique(values, return_inverse=True)
    table = cross_count(codes, len(distinct), sample.labels, count)
    # Leave one out: a row is right if its class still leads its value without it.
    runner_up, leader = np.sort(table, axis=1)[:, -2:].T
    accuracy = leader[leader - 1 > runner_up].sum() / len(codes)
    if not column.is_coded and count == 2:
        accuracy = max(accuracy, _best_threshold(column.values[sample.rows], sample.labels))
    guessing_errors = 1 - np.bincount(sample.labels).max() / len(sample.labels)
    return float(accuracy) if 1 - accuracy <= 0.1 * guessing_errors else None


def _best_threshold(values: Array, labels: Array) -> float:
    """Steps of equal size blur a clean cut, above all one that sets off a rare class."""
    order = np.argsort(values)
    ranked = np.nan_to_num(values[order], nan=np.inf)
    lead = np.cumsum(1 - 2 * labels[order])[:-1][ranked[1:] != ranked[:-1]]
    shares = (lead + labels.sum()) / len(values)
    return float(np.maximum(shares, 1 - shares).max(initial=0))
