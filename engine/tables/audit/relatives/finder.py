"""The search for relatives, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, first_positions, spread
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.tables.audit.groups import joined, linked
from engine.tables.audit.relatives.codes import Code, candidate_codes
from engine.tables.audit.relatives.evidence import Sample
from engine.tables.audit.relatives.near_copies import find_near_copies
from engine.tables.audit.relatives.similarity import Scale
from engine.tables.column import Column

_MAX_SCALES = 32
_SCALE_ROWS = 4000


@stored("relatives")
@dataclass(frozen=True, eq=False)
class Relatives:
    """Related rows share a number in `sets`, (n_labelled_rows,); None if there are none."""

    sets: Array | None = None
    # The columns whose values the rows of a set share, and those of them that only name the set.
    shared: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    has_near_copies: bool = False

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
            and {*self.shared, *self.codes} <= set(names)
        ):
            raise ValueError("the relatives do not fit the table")


class _Search:
    """`sets` hold what has been found, and `groups` all that is known to belong together."""

    def __init__(self, groups: Array) -> None:
        self.groups, self.has_near_copies = groups, False
        self.sets: Array | None = None
        self.shared: list[str] = []
        self.codes: list[str] = []

    def join(self, sets: Array) -> bool:
        groups = joined(self.groups, sets)
        if groups is not None:
            self.groups = groups
            self.sets = linked(np.arange(len(sets)) if self.sets is None else self.sets, sets)
        return groups is not None

    def try_code(self, code: Code, only_if_sure: bool) -> bool:
        name, evidence = code.column.name, code.evidence(self.groups)
        if evidence is None:
            return False
        is_sure = code.column.is_coded or (
            code.looks_like_code and (evidence.has_one_label or evidence.repeats_measurements)
        )
        if (only_if_sure and not is_sure) or not self.join(code.sets()):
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
    set_aside: Sequence[Column],
    rows: Array,
    labels: Array,
    copies: Array,
    groups: Array | None,
    monitor: Monitor,
) -> Relatives:
    """Beyond the `groups` that there are already. Rows with equal inputs share one of `copies`."""
    sample = Sample(rows, labels, _scales(inputs, rows))
    search = _Search(np.arange(len(rows)) if groups is None else groups)
    codes = candidate_codes([*inputs, *set_aside], sample)
    monitor.check()
    # A subject's age repeats too, so doubtful codes wait until the near-copies are accounted for.
    codes = [code for code in codes if not search.try_code(code, only_if_sure=True)]
    originals = first_positions(copies, int(copies.max()) + 1)
    sets = find_near_copies(sample, originals, search.groups, monitor)
    search.has_near_copies = sets is not None and search.join(sets[copies])
    codes = [code for code in codes if not search.try_code(code, only_if_sure=False)]
    for code in codes:
        search.name_sets_by(code)
    if search.sets is None:
        return Relatives()
    return Relatives(
        search.sets.astype(np.int32),
        tuple(search.shared),
        tuple(search.codes),
        search.has_near_copies,
    )


def _scales(inputs: Sequence[Column], rows: Array) -> list[Scale]:
    """Of a wide table: its first columns, which tend to describe the subject, and some others."""
    some = rows[spread(len(rows), _SCALE_ROWS)]
    first = min(len(inputs), _MAX_SCALES // 2)
    chosen = [*range(first), *(first + spread(len(inputs) - first, _MAX_SCALES - first))]
    scales = (Scale(inputs[at], some) for at in chosen)
    return [scale for scale in scales if scale.equal_share < 1]
