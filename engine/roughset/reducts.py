"""Searching for reducts: the least sets of attributes that keep the dependency of all."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.roughset.decision_table import DecisionTable, is_mixed, renumber

# A step's attribute is chosen on about this many rows; whether to go on is decided on all.
_CHOOSING_ROWS = 8000


def rows_to_keep(table: DecisionTable, candidates: Sequence[int], tolerance: float) -> int:
    """How many rows a reduct's positive region must hold."""
    everything = table.positive_rows(table.fingerprint(candidates))
    return everything - int(tolerance * len(table.labels) + 1e-9)


def eliminate(
    table: DecisionTable,
    attributes: Sequence[int],
    needed_rows: int,
    pinned: Sequence[int],
    monitor: Monitor,
) -> list[int]:
    """The article's search: drop attributes in the given order while the dependency holds."""
    kept, fingerprint = list(attributes), table.fingerprint(attributes)
    for attribute in attributes:
        monitor.check()
        if attribute not in pinned and len(kept) > 1:
            without = fingerprint - table.fingerprint([attribute])
            if table.positive_rows(without) >= needed_rows:
                kept.remove(attribute)
                fingerprint = without
    return kept


def greedy_reduct(
    table: DecisionTable,
    candidates: Sequence[int],
    needed_rows: int,
    pinned: Sequence[int] = (),
    leads: Sequence[int] = (),
    monitor: Monitor | None = None,
) -> list[int]:
    """Add the attribute that best unmixes the still-mixed blocks, then drop what is not needed.

    `leads` are taken first and dropped last.
    """
    monitor = monitor or Monitor()
    chosen: list[int] = []
    waiting = list(dict.fromkeys([*pinned, *leads]))
    rows, labels = np.arange(len(table.labels)), table.labels.astype(np.int16)
    blocks = np.zeros(len(rows), dtype=np.int64)
    while not chosen or len(chosen) < len(pinned) or len(table.labels) - len(rows) < needed_rows:
        monitor.check()
        others = [attribute for attribute in candidates if attribute not in chosen]
        if not others:
            break
        attribute = waiting.pop(0) if waiting else _best_split(table, rows, blocks, others)
        chosen.append(attribute)
        # Blocks are numbered afresh only when their numbers get sparse, since that is slow.
        if blocks.max(initial=0) * table.sizes[attribute] > 4 * len(rows):
            blocks = renumber(blocks)
        blocks = blocks * table.sizes[attribute] + table.codes[attribute].take(rows)
        if blocks.max(initial=0) > 20 * len(rows):
            blocks = renumber(blocks)
        if not (mixed := is_mixed(blocks, labels)).all():
            rows, blocks, labels = rows[mixed], blocks[mixed], labels[mixed]
    kept = eliminate(table, chosen[::-1], needed_rows, pinned, monitor)
    return kept[::-1]


def _best_split(table: DecisionTable, rows: Array, blocks: Array, candidates: list[int]) -> int:
    """The candidate that leaves the least Gini impurity."""
    if len(rows) > _CHOOSING_ROWS:
        # Small blocks are sampled whole: a scatter of rows would make them all look pure.
        count = len(np.unique(blocks[spread(len(rows), _CHOOSING_ROWS)]))
        share = min(1, max(_CHOOSING_ROWS / len(rows), 200 / count * (count < _CHOOSING_ROWS / 2)))
        scattered = blocks.astype(np.uint32) * np.uint32(2_654_435_769)
        whole = np.flatnonzero(scattered <= np.uint32(share * (2**32 - 1)))
        some = (
            whole[spread(len(whole), 2 * _CHOOSING_ROWS)] if len(whole) else slice(_CHOOSING_ROWS)
        )
        rows, blocks = rows[some], blocks[some]
    blocks, labels = renumber(blocks), table.labels[rows]
    count = blocks.max() + 1
    alike = renumber(blocks * table.n_classes + labels)

    def sizes_of(groups: Array, size: int, codes: Array) -> Array:
        keys = groups * size + codes
        if count * size > 50 * len(rows):
            keys = renumber(keys)
        found: Array = np.bincount(keys)[keys]
        return found

    purities = []
    for attribute in candidates:
        codes, size = table.codes[attribute].take(rows), table.sizes[attribute]
        purities.append((sizes_of(alike, size, codes) / sizes_of(blocks, size, codes)).sum())
    return candidates[int(np.argmax(purities))]
