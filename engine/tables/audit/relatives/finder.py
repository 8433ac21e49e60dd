"""The search for relatives, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, first_positions, spread
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.tables.audit.groups import joined, linked
from engine.tables.audit.relatives.codes import Code, candidate_codes
from engine.tables.audit.relatives.evidence import Evidence, Sample
from engine.tables.audit.relatives.near_copies import find_near_copies
from engine.tables.audit.relatives.similarity import Scale
from engine.tables.column import Column
from engine.tables.headings import (
    is_named_as_category,
    is_named_as_place,
    is_named_as_quantity,
)
from engine.tables.labels import name_words

_MAX_SCALES = 32
_SCALE_ROWS = 4000
# A code with fewer values than this is plainly a category.
_DOUBTFUL_VALUES = 30
_COORDINATES = {"lat", "latitude", "lon", "long", "lng", "longitude", "纬度", "经度"}


@stored("relatives")
@dataclass(frozen=True, eq=False)
class Relatives:
    """Related rows share a number in `sets`, (n_labelled_rows,); None if there are none."""

    sets: Array | None = None
    # The columns whose values the rows of a set share, and those of them that only name the set.
    shared: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    has_near_copies: bool = False
    # The codes that were taken for categories, though they might name subjects with many rows.
    categories: tuple[str, ...] = ()

    @property
    def sizes(self) -> Array:
        """Of the sets that have several rows."""
        sizes = np.zeros(0, dtype=int) if self.sets is None else np.bincount(self.sets)
        return sizes[sizes > 1]

    def check(self, n_rows: int, names: Sequence[str]) -> None:
        sets = np.arange(n_rows) if self.sets is None else self.sets
        if not (
            sets.shape == (n_rows,)
            and sets.dtype.kind == "i"
            and 0 <= sets.min() <= sets.max() < n_rows
            and {*self.shared, *self.codes, *self.categories} <= set(names)
        ):
            raise ValueError("the relatives do not fit the table")


class _Search:
    """`sets` hold what has been found, and `groups` all that is known to belong together."""

    def __init__(self, groups: Array) -> None:
        self.groups, self.has_near_copies = groups, False
        self.sets: Array | None = None
        self.shared: list[str] = []
        self.codes: list[str] = []
        # Products and the like, whose attributes repeat without making their rows relatives.
        self._categories: list[Code] = []
        self._tried: dict[Code, tuple[Array, Evidence | None]] = {}

    def join(self, sets: Array) -> bool:
        groups = joined(self.groups, sets)
        if groups is not None:
            self.groups = groups
            self.sets = linked(np.arange(len(sets)) if self.sets is None else self.sets, sets)
        return groups is not None

    def join_unless_category(self, sets: Array) -> bool:
        return all(code.share_within(sets) < 0.5 for code in self._categories) and self.join(sets)

    def _evidence(self, code: Code) -> Evidence | None:
        """It changes only with the groups."""
        if code not in self._tried or self._tried[code][0] is not self.groups:
            self._tried[code] = self.groups, code.evidence(self.groups)
        return self._tried[code][1]

    def is_doubtful(self, code: Code) -> bool:
        name = code.column.name
        return (
            code.looks_like_code
            and code.n_sets >= _DOUBTFUL_VALUES
            and not (is_named_as_category(name) or is_named_as_quantity(name))
            and self._evidence(code) is not None
        )

    def try_code(self, code: Code, only_if_sure: bool) -> bool:
        name, evidence = code.column.name, self._evidence(code)
        if evidence is None:
            return False
        # A place is often one of a subject's own attributes.
        if code.is_named_category(evidence) and not is_named_as_place(name):
            self._categories.append(code)
        if not code.marks_subjects(evidence):
            return False
        is_sure = code.column.is_coded or (code.looks_like_code and evidence.is_telling)
        join = self.join if code.looks_like_code else self.join_unless_category
        if (only_if_sure and not is_sure) or not join(code.sets()):
            return False
        self.shared.append(name)
        if code.is_only_a_name(evidence.has_one_label):
            self.codes.append(name)
        return True

    def name_sets_by(self, code: Code) -> None:
        """A code may name the sets that were found by other means."""
        if (
            self.sets is not None
            and (code.column.is_coded or code.is_serial)
            and code.share_within(self.sets) >= 0.9
            and code.is_only_a_name(has_one_label=True)
            and self.join(code.sets())
        ):
            self.shared.append(code.column.name)
            self.codes.append(code.column.name)


def find_relatives(
    inputs: Sequence[Column],
    possible_codes: Sequence[Column],
    rows: Array,
    labels: Array,
    copies: Array,
    groups: Array | None,
    monitor: Monitor,
) -> Relatives:
    """Beyond the `groups` that there are already. Rows with equal inputs share one of `copies`."""
    if labels.dtype.kind == "f":
        # Neighbours have like prices, and new rows will have neighbours too.
        inputs = [column for column in inputs if not _COORDINATES & set(name_words(column.name))]
    sample = Sample(rows, labels, _scales(inputs, rows))
    search = _Search(np.arange(len(rows)) if groups is None else groups)
    codes = candidate_codes(possible_codes, sample)
    monitor.check()
    # A subject's age repeats too, so doubtful codes wait until the near-copies are accounted for.
    codes = [code for code in codes if not search.try_code(code, only_if_sure=True)]
    originals = first_positions(copies, int(copies.max()) + 1)
    sets = find_near_copies(sample, originals, search.groups, monitor)
    search.has_near_copies = sets is not None and search.join_unless_category(sets[copies])
    codes = [code for code in codes if not search.try_code(code, only_if_sure=False)]
    for code in codes:
        search.name_sets_by(code)
    return Relatives(
        None if search.sets is None else search.sets.astype(np.int32),
        tuple(search.shared),
        tuple(search.codes),
        search.has_near_copies,
        tuple(code.column.name for code in codes if search.is_doubtful(code)),
    )


def _scales(inputs: Sequence[Column], rows: Array) -> list[Scale]:
    """Of a wide table: its first columns, which tend to describe the subject, and some others."""
    some = rows[spread(len(rows), _SCALE_ROWS)]
    first = min(len(inputs), _MAX_SCALES // 2)
    chosen = [*range(first), *(first + spread(len(inputs) - first, _MAX_SCALES - first))]
    scales = (Scale(inputs[at], some) for at in chosen)
    return [scale for scale in scales if scale.equal_share < 1]
