"""Searching single conditions and pairs for a weak segment, with Bonferroni's correction.

Every condition is screened, and so is every pair that begins with one of the best. The best of
those are tested, and must pass as if every possible one had been.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import ndtri

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.evaluation.segmentation import Segmentation
from engine.evaluation.weakness.flaws import Evidence, FlawTests

_MOST_FINDINGS = 3
# The chance of any false finding in a table. Single conditions and pairs have half each.
_ALPHA = 0.05
_FEWEST_ROWS, _LEAST_SHARE, _GREATEST_SHARE = 30, 0.01, 0.6
# For each flaw, so many single conditions are tested and extended, and so many pairs tested.
_BEAM = 3
_WORTH_TESTING = 2.5


@dataclass(frozen=True)
class Span:
    """The condition that a row is in one of a column's segments from `first` to `last`."""

    column: int
    first: int
    last: int

    def holds(self, codes: Array) -> Array:
        flags: Array = (self.first <= codes) & (codes <= self.last)
        return flags


@dataclass(frozen=True)
class Finding:
    conditions: tuple[Span, ...]
    evidence: Evidence


@cache
def _spans(n_cells: int, n_ordered: int) -> tuple[Array, Array]:
    """Each condition's ends, (n_conditions, 2), and its cells, (n_cells, n_conditions).

    A condition is one segment, or a run of ordered ones.
    """
    alone = np.arange(n_cells)
    ends = np.hstack([[alone, alone], np.triu_indices(n_ordered, 1)]).T
    return ends, ((ends[:, 0] <= alone[:, None]) & (alone[:, None] <= ends[:, 1])).astype(float)


class _Screen:
    def __init__(
        self, tests: FlawTests, cuts: Sequence[Segmentation], rows: Array, monitor: Monitor
    ) -> None:
        self._tests, self._monitor = tests, monitor
        self._spans = [_spans(len(cut.names), cut.n_ordered) for cut in cuts]
        self.codes = [cut.codes[rows] for cut in cuts]
        self._sizes = max(_FEWEST_ROWS, _LEAST_SHARE * len(rows)), _GREATEST_SHARE * len(rows)
        self._wholes = [self._sums(at, slice(None), tests.signals) for at in range(len(cuts))]
        self.n_conditions = sum(
            int(self._fits(whole[0] @ members).sum())
            for whole, (_, members) in zip(self._wholes, self._spans, strict=True)
        )

    def _sums(self, column: int, rows: Array | slice, signals: Array) -> Array:
        self._monitor.check()
        codes, n_cells = self.codes[column][rows], len(self._spans[column][1])
        return np.array([np.bincount(codes, signal, n_cells) for signal in signals])

    def _fits(self, counts: Array) -> Array:
        flags: Array = (self._sizes[0] <= counts) & (counts <= self._sizes[1])
        return flags

    def inside(self, conditions: Sequence[Span]) -> Array:
        flags: Array = np.all([each.holds(self.codes[each.column]) for each in conditions], axis=0)
        return flags

    def best(self, *given: Span) -> Iterator[tuple[float, int, tuple[Span, ...]]]:
        """For each other column and each flaw, the best condition to add to those given.

        Each comes as its score, the flaw's position and all the conditions.
        """
        rows = np.flatnonzero(self.inside(given)) if given else slice(None)
        signals, taken = (
            np.ascontiguousarray(self._tests.signals[:, rows]),
            [g.column for g in given],
        )
        for column, (ends, members) in enumerate(self._spans):
            if column in taken:
                continue
            sums = self._sums(column, rows, signals) if given else self._wholes[column]
            scores = self._tests.screen(sums, members, [self._wholes[c] for c in (*taken, column)])
            counts = sums[0] @ members
            # A second condition that sets few rows aside adds only words.
            is_allowed = self._fits(counts) & (counts <= 0.8 * signals.shape[1])
            if is_allowed.any():
                for flaw, at in enumerate(np.where(is_allowed, scores, -np.inf).argmax(axis=1)):
                    yield scores[flaw, at], flaw, (*given, Span(column, *ends[at].tolist()))


def _leaders(
    scored: list[tuple[float, int, tuple[Span, ...]]], count: int
) -> list[tuple[float, int, tuple[Span, ...]]]:
    """The best of each flaw, no two of them on the same columns."""
    found: dict[int, dict[frozenset[int], tuple[float, int, tuple[Span, ...]]]] = {}
    for each in sorted(scored, key=lambda each: -each[0]):
        found.setdefault(each[1], {}).setdefault(frozenset(c.column for c in each[2]), each)
    return [each for own in found.values() for each in list(own.values())[:count]]


def promising_columns(
    tests: FlawTests, cuts: Sequence[Segmentation], count: int, monitor: Monitor
) -> set[int]:
    """The positions of at most `count` columns."""
    singles = list(_Screen(tests, cuts, np.arange(len(tests.truth)), monitor).best())
    return {spans[0].column for _, _, spans in _leaders(singles, count // len(tests.flaws))}


def search(
    tests: FlawTests, cuts: Sequence[Segmentation], breadth: float, monitor: Monitor
) -> list[Finding]:
    """`cuts` were chosen from among `breadth` times as many columns.

    Each finding's rows are set aside before the next is sought, so that none repeats another.
    """
    found: list[Finding] = []
    rows = np.arange(len(tests.truth))
    while len(found) < _MOST_FINDINGS and len(rows) >= 2 * _FEWEST_ROWS:
        own = tests.take(rows) if found else tests
        screen = _Screen(own, cuts, rows, monitor)
        if not (finding := _clearest(own, screen, breadth, monitor)):
            break
        found.append(finding)
        rows = rows[~screen.inside([_widened(c, cuts[c.column]) for c in finding.conditions])]
    return found


def _widened(span: Span, cut: Segmentation) -> Span:
    """A weakness seldom ends just at a cut, and its fringe is not another one."""
    if span.first >= cut.n_ordered or cut.n_ordered < 8:
        return span
    return Span(span.column, span.first - 1, min(span.last + 1, cut.n_ordered - 1))


def _clearest(
    tests: FlawTests, screen: _Screen, breadth: float, monitor: Monitor
) -> Finding | None:
    singles = _leaders(list(screen.best()), _BEAM)
    parents = dict.fromkeys(spans[0] for _, _, spans in singles)
    pairs = _leaders([each for parent in parents for each in screen.best(parent)], _BEAM)
    n_singles = max(2.0, screen.n_conditions * breadth)
    best, most = None, 0.0
    for candidates, n_possible in ((singles, n_singles), (pairs, n_singles**2 / 2)):
        needed = -ndtri(_ALPHA / 2 / len(tests.flaws) / n_possible)
        for score, flaw, spans in candidates:
            if score < _WORTH_TESTING:
                continue
            monitor.check()
            cells = [screen.codes[each.column] for each in spans]
            evidence = tests.test(tests.flaws[flaw], screen.inside(spans), cells)
            # Twice the log of the odds against luck, so that a pair must earn its second condition.
            if evidence and evidence.z > needed and evidence.z**2 - needed**2 > most:
                best, most = Finding(spans, evidence), evidence.z**2 - needed**2
    return best
