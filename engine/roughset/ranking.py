"""Ordering attributes by what they add to predicting rows that they have not seen.

Dependency rewards anything that tells rows apart, noise included. Here each row is predicted from
the other rows of its block, so splitting a block on noise only loses.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Array, spread
from engine.learners.base import class_shares
from engine.progress import Monitor
from engine.roughset.decision_table import DecisionTable, renumber

MAX_ROWS = 8000
_MAX_VALUES = 64
_SHORTLIST = 250
_PAIRED_STEPS = 40
_MAX_JOINT_SEARCH = 80
_TABLE_CELLS = 2_000_000


@dataclass(frozen=True)
class Ranking:
    order: list[int]
    # How many attributes at the head of the order earned their place beyond doubt.
    sure: int


def rank(
    table: DecisionTable, candidates: Sequence[int], pinned: Sequence[int], monitor: Monitor
) -> Ranking:
    table = table.take(spread(len(table.labels), MAX_ROWS))
    # Categories are numbered commonest first, so this pools the rare ones.
    codes = np.minimum(table.codes, _MAX_VALUES - 1).astype(np.uint8)
    table = DecisionTable(codes, np.minimum(table.sizes, _MAX_VALUES), table.labels, table.classes)
    order = list(pinned)
    others = np.array([attribute for attribute in candidates if attribute not in order], dtype=int)
    alone = _gains(table, table.blocks([]), others)
    by_merit = others[np.argsort(-alone, kind="stable")].tolist()
    waiting, also_ran = by_merit[:_SHORTLIST], by_merit[_SHORTLIST:]
    doubt = 2 + np.log(len(candidates))

    while waiting:
        monitor.check()
        blocks = table.blocks(order)
        gains = _gains(table, blocks, np.array(waiting))
        is_sure = gains.max() > doubt
        together = _only_together(table, order, waiting) if not order or not is_sure else []
        if not (additions := together or [waiting[gains.argmax()]] * bool(is_sure)):
            break
        order += additions
        waiting = [attribute for attribute in waiting if attribute not in additions]
    sure = len(order)

    # Blocks on all chosen attributes are now too small to judge by; blocks on each one are not.
    merit = np.zeros(len(table.sizes))
    merit[others] = alone
    judged = 0
    while waiting and len(order) < _PAIRED_STEPS:
        monitor.check()
        for attribute in order[judged:]:
            gains = _gains(table, table.blocks([attribute]), np.array(waiting))
            merit[waiting] = np.minimum(merit[waiting], gains) if judged else gains
            judged += 1
        order.append(waiting.pop(int(merit[waiting].argmax())))
    rest = sorted(waiting, key=lambda attribute: -merit[attribute])
    return Ranking([*order, *rest, *also_ran], sure)


def _left_out(groups: Array, labels: Array, classes: int, prior: Array, strength: float) -> Array:
    """The probability of each row's label, going by the other rows of its group."""
    alike = groups * classes + labels
    same, every = (np.bincount(keys.ravel()).astype(np.float32)[keys] for keys in (alike, groups))
    result: Array = (same - 1 + strength * prior) / (every - 1 + strength)
    return result


def _gains(table: DecisionTable, blocks: Array, attributes: Array) -> Array:
    """How much splitting the blocks on each attribute adds to the leave-one-out log-likelihood."""
    labels, classes = table.labels, table.classes
    prior = class_shares(labels, classes).astype(np.float32)[labels]
    parent = _left_out(blocks, labels, classes, prior, 2)
    strength = 4 + classes / 2
    unsplit = np.log(_left_out(blocks, labels, classes, parent, strength)).sum(dtype=np.float64)
    count = int(blocks.max()) + 1
    cells = max(len(labels) * 8, count * int(table.sizes.max()) * classes)
    gains = [np.empty(0)]
    for batch in np.array_split(
        attributes, max(1, min(len(attributes), len(attributes) * cells // _TABLE_CELLS))
    ):
        if not len(batch):
            continue
        starts = np.cumsum(table.sizes[batch]) - table.sizes[batch]
        groups = (table.codes[batch] + starts[:, None]) * count + blocks
        if cells > _TABLE_CELLS:
            groups = renumber(groups.ravel()).reshape(groups.shape)
        split = _left_out(groups, labels, classes, parent, strength)
        gains.append(np.log(split).sum(axis=1, dtype=np.float64) - unsplit)
    return np.concatenate(gains)


def _only_together(table: DecisionTable, chosen: list[int], waiting: list[int]) -> list[int]:
    """Two or three attributes whose parity tells what none of them tells alone, if there are any.

    With each attribute halved into ±1, every such product is one matrix multiplication away.
    """
    pool = np.array([*chosen, *waiting][:_MAX_JOINT_SEARCH])
    rows = spread(len(table.labels), 3000)
    codes, labels = table.codes[pool][:, rows], table.labels[rows]
    if len(pool) < 2 or len(rows) < 40:
        return []
    medians = np.median(codes, axis=1, keepdims=True)
    above, reached = codes > medians, codes >= medians
    is_evener = np.abs(above.mean(axis=1) - 0.5) <= np.abs(reached.mean(axis=1) - 0.5)
    signs = np.where(is_evener[:, None], above, reached).astype(np.float32)
    signs -= signs.mean(axis=1, keepdims=True)
    signs /= signs.std(axis=1, keepdims=True) + 1e-6
    # A row of ones turns some of the triples into pairs.
    terms = np.vstack([signs, np.ones(len(rows), dtype=np.float32)])
    is_new = np.append(~np.isin(pool, chosen), False)
    blocks = renumber(table.blocks(chosen)[rows])
    best_strength, best = 0.0, (0, 0, 0)
    for label in np.argsort(-np.bincount(labels))[: 1 if table.classes == 2 else 3]:
        residual = (labels == label).astype(np.float32)
        if blocks.max() < len(rows) / 10:
            residual -= (np.bincount(blocks, residual) / np.bincount(blocks))[blocks]
        # What single attributes say must not count towards their products.
        residual -= (
            np.linalg.lstsq(terms.T, residual)[0] @ terms
            if len(terms) < len(rows) / 4
            else residual.mean()
        )
        squares = terms * terms
        for first in range(len(pool) - 1):
            later, later_squares = terms[first + 1 :], squares[first + 1 :]
            products = (later * (terms[first] * residual)) @ later.T
            spread_by_chance = (later_squares * (squares[first] * residual**2)) @ later_squares.T
            strengths = np.triu(products**2 / (spread_by_chance + 1e-3), 1)
            strengths *= is_new[first] | is_new[first + 1 :, None] | is_new[first + 1 :]
            second, third = np.unravel_index(strengths.argmax(), strengths.shape)
            if strengths[second, third] > best_strength:
                best_strength = float(strengths[second, third])
                best = first, first + 1 + int(second), first + 1 + int(third)
    if best_strength < 6 * np.log(len(pool)) + 12:
        return []
    found = [int(pool[place]) for place in best if is_new[place]]
    # Only worth its place if the product says more than the best single attribute would.
    rival = _gains(table, table.blocks(chosen), np.array(waiting)).max()
    return found if best_strength / 2 * len(table.labels) / len(rows) > 1.5 * rival else []
