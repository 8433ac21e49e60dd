"""Columns that say nothing, or that would fake a good score."""

import numpy as np

from engine.base.arrays import Array, cross_count, spread
from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.labels import name_words
from engine.tables.reading.values import numbers

SAMPLE_ROWS = 20_000
ALMOST_EMPTY = 0.98
_OWN_VALUES = marked("it is an identifier: nearly every row has its own value")
_ID_WORDS = {"id", "uuid", "guid", "key", "no", "nr", "number", "index", "idx", "#", "row", "ref"}
_PEOPLE = {
    "customer",
    "cust",
    "client",
    "patient",
    "user",
    "member",
    "account",
    "subject",
    "person",
    "household",
    "participant",
    "employee",
    "student",
    "borrower",
    "respondent",
}


def _is_named_as_id(name: str) -> bool:
    words = name_words(name)
    return bool(words) and (
        words[-1] in _ID_WORDS - {"index", "number", "row"}
        or words[0] in ("id", "unnamed")
        or (
            set(words) <= _ID_WORDS | _PEOPLE | {"case", "record", "serial", "order"}
            and bool(set(words) & _ID_WORDS)
        )
        or (words[-1].removesuffix("id") in _PEOPLE and words[-1].endswith("id"))
        or name.endswith(("编号", "序号"))
    )


def why_useless(column: Column, rows: Array) -> str | None:
    """Why a column cannot help on the rows that are studied, if it cannot."""
    gaps = column.gaps if len(rows) == len(column.values) else column.gaps[rows]
    missing = np.count_nonzero(gaps)
    if missing == len(rows):
        return tr("it is empty")
    if missing >= ALMOST_EMPTY * len(rows) and len(rows) - missing < 100:
        return tr("it is almost empty ({share} missing)", share=f"{missing / len(rows):.1%}")
    start = column.values[rows[:100]]
    if not missing and (start == start[0]).all() and (column.values[rows] == start[0]).all():
        return tr("it has the same value in every row")
    return None


def why_identifier(column: Column, originals: Array) -> str | None:
    """`originals` are the rows that do not repeat an earlier row in full."""
    if column.kind in (Kind.DATE, Kind.TEXT):
        return None
    if not column.is_coded and not numbers.all_whole(column.values[:200]):
        return None
    values = column.values[originals]
    values = values[~column.gaps[originals]] if column.missing else values
    count = len(values)
    if count < 8:
        return None
    if column.is_coded:
        share = np.count_nonzero(np.bincount(values)) / count
        is_unique = share >= (0.5 if _is_named_as_id(column.name) and count >= 40 else 0.9)
        return tr(_OWN_VALUES) if is_unique else None
    steps = np.diff(values)
    restarts = np.count_nonzero(np.abs(steps) != 1)
    # A row number may start again for each class; hours of the day start again far more often.
    counts_up = max(np.count_nonzero(steps == 1), np.count_nonzero(steps == -1)) >= 0.9 * len(steps)
    if counts_up and (restarts <= 10 or count / (restarts + 1) > 60):
        return tr("it is a row number")
    if values.max() - values.min() < 0.45 * count or not numbers.all_whole(values):
        return None
    gaps = np.diff(np.sort(values))
    ties = np.count_nonzero(gaps == 0)
    if _is_named_as_id(column.name) and ties <= 0.5 * count:
        return tr(_OWN_VALUES)
    if ties > 0.1 * count:
        return None
    # Measurements this close together would often tie; numbers that are handed out never do.
    expected_ties = 0.35 * count / np.median(gaps)
    same_length = values.min() > 0 and len(f"{values.min():.0f}") == len(f"{values.max():.0f}")
    is_serial = same_length and values.min() >= (1e4 if (steps > 0).all() else 1e8)
    if expected_ties > 5 + 5 * ties or (is_serial and not ties and count >= 20):
        return tr("it is an identifier: whole numbers that never repeat")
    return None


class TargetProbe:
    """Measures how much single columns give away about the labels, on a sample of the rows."""

    def __init__(self, target: str, classes: tuple[str, ...], rows: Array, labels: Array) -> None:
        chosen = spread(len(rows), SAMPLE_ROWS)
        self._target, self._classes = target, classes
        self._rows, self._labels = rows[chosen], labels[chosen]

    def why_recoding(self, column: Column) -> str | None:
        """Whether the column is the target over again: renamed, split finer, or merged."""
        if column.kind is Kind.TEXT or len(self._rows) < 10:
            return self._why_gaps_tell(column)
        filled = ~column.gaps[self._rows]
        distinct, codes = np.unique(column.values[self._rows][filled], return_inverse=True)
        count = len(self._classes)
        if 2 <= len(distinct) <= min(max(12, 3 * count), len(codes) / 3):
            seen = cross_count(codes, len(distinct), self._labels[filled], count) > 0
            seen = seen[:, seen.any(axis=0)]
            gives_class, follows_class = (seen.sum(axis=axis).max() == 1 for axis in (1, 0))
            related = self._is_named_after_target(column.name)
            # A rare class can line up with a rare value by chance.
            minority = len(codes) - np.bincount(self._labels[filled]).max()
            is_label = column.is_coded or numbers.all_whole(distinct)
            if minority >= 4 and filled.mean() >= 0.5:
                if gives_class and follows_class:
                    return tr("it is “{target}” under other names", target=self._target)
                if gives_class and (related or (is_label and minority >= 20)):
                    return tr("“{target}” can be read straight off it", target=self._target)
                if follows_class and related:
                    return tr("it is made from “{target}”", target=self._target)
        return self._why_gaps_tell(column)

    def _why_gaps_tell(self, column: Column) -> str | None:
        if not column.missing or len(self._classes) != 2:
            return None
        table = cross_count(column.gaps[self._rows], 2, self._labels, 2)
        if (
            np.count_nonzero(table) == 2
            and table.sum(axis=0).min() >= 5
            and table.any(axis=1).all()
        ):
            return tr(
                "it is filled in for one class of “{target}” and empty for the other",
                target=self._target,
            )
        return None

    def _is_named_after_target(self, name: str) -> bool:
        own, target = "".join(name_words(name)), "".join(name_words(self._target))
        if min(len(own), len(target)) >= 3 and (own in target or target in own):
            return True
        return any(len(label) >= 3 and label.lower() in name.lower() for label in self._classes)

    def near_perfect_accuracy(self, column: Column) -> float | None:
        """Accuracy of the column alone, if it removes nine tenths of guessing's errors."""
        if len(self._rows) < 30 or column.kind is Kind.TEXT:
            return None
        values, count = column.values[self._rows], len(self._classes)
        if not column.is_coded:
            ranked = np.sort(values)
            steps = min(max(100, 4 * count), len(values) // 8)
            edges = np.unique(ranked[np.arange(1, steps) * len(ranked) // steps])
            values = np.where(np.isnan(values), -1, edges.searchsorted(values, "right"))
        distinct, codes = np.unique(values, return_inverse=True)
        table = cross_count(codes, len(distinct), self._labels, count)
        # Leave one out: a row is right if its class still leads its value without it.
        runner_up, leader = np.sort(table, axis=1)[:, -2:].T
        accuracy = leader[leader - 1 > runner_up].sum() / len(codes)
        if not column.is_coded and count == 2:
            accuracy = max(accuracy, self._best_threshold(column.values[self._rows]))
        guessing_errors = 1 - np.bincount(self._labels).max() / len(self._labels)
        return float(accuracy) if 1 - accuracy <= 0.1 * guessing_errors else None

    def _best_threshold(self, values: Array) -> float:
        """Steps of equal size blur a clean cut, above all one that sets off a rare class."""
        order = np.argsort(values)
        ranked = np.nan_to_num(values[order], nan=np.inf)
        lead = np.cumsum(1 - 2 * self._labels[order])[:-1][ranked[1:] != ranked[:-1]]
        shares = (lead + self._labels.sum()) / len(values)
        return float(np.maximum(shares, 1 - shares).max(initial=0))
