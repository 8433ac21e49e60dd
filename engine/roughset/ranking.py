"""Ordering attributes by what each adds to predicting the target.

Dependency rewards anything that tells rows apart, noise included, and says nothing once every row
is alone in its block. Here an attribute is judged by whether its blocks share the errors that the
attributes before it leave, beyond what chance would give.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.roughset.decision_table import DecisionTable
from engine.roughset.residuals import Residuals

MAX_ROWS = 6000
STEPS = 36
_MAX_VALUES = 40
_SHORTLIST = 300
_PAIRED = 30
_JOINT_SEARCH = 80
_ROWS_A_BLOCK = 40
# Fewer rows than this for each attribute cannot show what one more adds.
_ROWS_A_STEP = 10
_CHANCE_DEVIATIONS = 2.0


@dataclass(frozen=True)
class Ranking:
    order: list[int]
    # How many attributes at the head of the order earned their place beyond doubt.
    sure: int


def _coarse(table: DecisionTable) -> DecisionTable:
    table = table.take(spread(len(table.labels), min(MAX_ROWS, 200_000 // table.n_classes)))
    # Categories are numbered commonest first, so this pools the rare ones.
    codes = np.minimum(table.codes, _MAX_VALUES - 1).astype(np.uint8)
    return replace(table, codes=codes, sizes=np.minimum(table.sizes, _MAX_VALUES))


def _gains_alone(state: Residuals, attributes: Array) -> Array:
    n_batches = 1 + len(attributes) // _SHORTLIST
    batches = np.array_split(attributes, n_batches) if len(attributes) else []
    return np.concatenate([[], *map(state.gains, batches)])


def _doubt(n_attributes: int) -> float:
    """The gain that the luckiest of so many attributes might have."""
    return float(2 + np.log(n_attributes))


def tell_alone(table: DecisionTable) -> Array:
    """Which attributes say something about the target by themselves."""
    every = np.arange(len(table.sizes))
    return _gains_alone(Residuals.of(_coarse(table)), every) > _doubt(len(every))


def rest_is_noise(table: DecisionTable, kept: Sequence[int], monitor: Monitor) -> bool:
    """Whether `kept` has every sure attribute, and the others together say no more than chance.

    Those that are kept but not sure count among the others, or only the weakest would be tested.
    """
    table, every = _coarse(table), range(len(table.sizes))
    ranked, state = rank(table, every, (), monitor), Residuals.of(table)
    sure, rest = ranked.order[: ranked.sure], np.array(ranked.order[ranked.sure :], dtype=np.int64)
    if not set(sure) <= set(kept):
        return False
    for attribute in sure * 2:
        state.absorb(table.codes[attribute].astype(np.int32), 2)
    # Two chi-squared tests, as standard scores: of any pattern and, with more power, of trends.
    patterns = _gains_alone(state, rest).sum() / np.sqrt(max(state.freedom(rest).sum(), 1) / 2)
    codes = table.codes[rest].astype(np.float32)
    codes -= codes.mean(axis=1, keepdims=True)
    squares = (codes @ state.errors) ** 2 / ((codes**2).sum(axis=1, keepdims=True) + 1e-9)
    trends = (squares.mean(axis=1) - 1).sum() / np.sqrt(2 * max(len(rest), 1))
    return bool(max(patterns, trends) < _CHANCE_DEVIATIONS)


def rank(
    table: DecisionTable,
    candidates: Sequence[int],
    pinned: Sequence[int],
    monitor: Monitor,
    steps: int = STEPS,
) -> Ranking:
    """After `steps` attributes, the rest follow in the order of their last gains."""
    table = _coarse(table)
    codes, state, doubt = table.codes, Residuals.of(table), _doubt(len(candidates))
    order: list[int] = []
    contexts: list[Array] = []

    def has_rows_for(pair: list[int]) -> bool:
        """With under a row for each class in each block, a pair's table would be noise."""
        return bool((table.sizes[pair] - 1).prod() * state.n_outputs <= 2 * len(table.labels))

    def admit(attributes: Sequence[int], together: bool) -> None:
        for attribute in attributes:
            own = codes[attribute].astype(np.int32)
            state.absorb(own, 2)
            for earlier in order[:4][::-1]:
                if has_rows_for([attribute, earlier]):
                    state.absorb(own * table.sizes[earlier] + codes[earlier], 15)
            order.append(attribute)
        contexts[:] = [codes[each] for each in order[:2] if has_rows_for([each, each])]
        if together:
            for _ in range(3):
                state.absorb(table.blocks(attributes), 2)
        elif len(order) > 1 and (whole := table.blocks(order)).max() < len(whole) / _ROWS_A_BLOCK:
            state.absorb(whole, 15)
            contexts.append(whole)

    admit(pinned, together=False)
    others = np.setdiff1d(candidates, pinned).astype(np.int64)
    alone = _gains_alone(state, others)
    waiting, also_ran = np.split(others[np.argsort(-alone, kind="stable")], [_SHORTLIST])
    sure, may_hide_parity = None, True
    while len(waiting):
        monitor.check()
        gains = state.safe_gains(waiting)
        leaders = np.argsort(-gains, kind="stable")[:_PAIRED]
        for context in contexts:
            within = 0.7 * state.safe_gains(waiting[leaders], context)
            gains[leaders] = np.maximum(gains[leaders], within)
        waiting = waiting[np.argsort(-gains, kind="stable")]
        is_sure, together = gains.max() > doubt, []
        is_first = len(order) == len(pinned)
        if may_hide_parity and (is_first or not is_sure or len(order) in (3, 6)):
            together = _only_together(table, order, waiting.tolist(), state, gains.max())
            may_hide_parity = bool(together or is_sure)
        if sure is None and not (is_sure or together):
            sure = len(order)
        if len(order) >= min(steps, STEPS, len(table.labels) // _ROWS_A_STEP):
            break
        admit(together or [int(waiting[0])], bool(together))
        waiting = waiting[~np.isin(waiting, order)]
    ranked = [*order, *waiting.tolist(), *also_ran.tolist()]
    return Ranking(ranked, len(order) if sure is None else sure)


def reconcile(order: list[int], of_folds: Sequence[list[int]], sources: Array) -> list[int]:
    """`order`, changed so that a column among every fold's first n is among its first n too.

    It is the folds' leading columns that are scored, and their score holds only for a choice that
    has whatever they agree on. `sources` is each feature's column. This is Lawler's rule: each
    place, from the last, goes to the worst of the columns that may come so late.
    """

    def places_of(features: list[int]) -> Array:
        """(n_columns,): each column's place, by its best feature."""
        return np.argsort(np.argsort(np.unique(sources[features], return_index=True)[1]))

    own, latest = places_of(order), np.max([places_of(each) for each in of_folds], axis=0)
    by_latest, places = np.argsort(latest, kind="stable").tolist(), []
    waiting: list[int] = []
    for place in reversed(range(len(own))):
        while by_latest and latest[by_latest[-1]] >= place:
            heapq.heappush(waiting, -int(own[by_latest.pop()]))
        places.append(-heapq.heappop(waiting))
    firsts = np.sort(np.unique(sources[order], return_index=True)[1])
    return list(dict.fromkeys([*(order[at] for at in firsts[places[::-1]]), *order]))


def _only_together(
    table: DecisionTable,
    chosen: list[int],
    waiting: list[int],
    state: Residuals,
    alternative: float,
) -> list[int]:
    """Two or three attributes whose parity tells what none of them tells alone, if there are any.

    With each attribute halved into ±1, every such product is one matrix multiplication away.
    """
    pool = np.array([*chosen, *waiting][:_JOINT_SEARCH])
    rows = spread(len(table.labels), 3000)
    codes = table.codes[pool][:, rows]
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
    best_strength, best = 0.0, (0, 0, 0)
    for output in state.leading_outputs(rows):
        residual = state.errors[rows, output]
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
    return found if best_strength / 2 * len(table.labels) / len(rows) > 1.5 * alternative else []
