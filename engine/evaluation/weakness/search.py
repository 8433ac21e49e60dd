"""Searching single conditions and pairs for a weak segment, with Bonferroni's correction.

Every condition is screened, and so is every pair that begins with one of the best. The best of
those are tested, and must pass as if every possible one had been.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import scipy

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.evaluation.segmentation import Segmentation
from engine.evaluation.weakness.flaws import Evidence, FlawTests

_MOST_FINDINGS = 3
# Bonferroni's bound on the chance of any false finding; single conditions and pairs have half each.
# Conditions overlap so much that the chance itself is far lower: see docs/benchmarks.md.
_ALPHA = 0.2
_FEWEST_ROWS, _LEAST_SHARE, _GREATEST_SHARE = 30, 0.01, 0.6
# For each flaw, so many single conditions are tested and extended, and so many pairs tested.
_BEAM = 3
_WORTH_TESTING = 2.5
# Dates may span any number of years, but runs of them start and end at no more places than this.
_MOST_STEPS = 36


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


class _Candidate(NamedTuple):
    score: float
    # A position in `FlawTests.flaws`.
    flaw: int
    spans: tuple[Span, ...]


@lru_cache(maxsize=64)
def _spans(n_cells: int, n_ordered: int) -> tuple[Array, Array]:
    """Each condition's ends, (n_conditions, 2), and its cells, (n_cells, n_conditions).

    A condition is one unordered segment, or a run of ordered ones.
    """
    cells = np.arange(n_cells)
    edges = np.linspace(0, n_ordered, min(n_ordered, _MOST_STEPS) + 1).round().astype(np.intp)
    starts, stops = (edges[each] for each in np.triu_indices(len(edges), 1))
    ends = np.hstack([[starts, stops - 1], [cells[n_ordered:]] * 2]).T
    return ends, ((ends[:, 0] <= cells[:, None]) & (cells[:, None] <= ends[:, 1])).astype(float)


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

    def best(self, *given: Span, only: int | None = None) -> Iterator[_Candidate]:
        """For each flaw and each other column, the best condition to add to those given."""
        rows = np.flatnonzero(self.inside(given)) if given else slice(None)
        signals = np.ascontiguousarray(self._tests.signals[:, rows])
        taken = [each.column for each in given]
        for column, (ends, members) in enumerate(self._spans):
            if column in taken or only not in (None, column):
                continue
            sums = self._sums(column, rows, signals) if given else self._wholes[column]
            scores = self._tests.screen(sums, members, [self._wholes[c] for c in (*taken, column)])
            counts = sums[0] @ members
            # A second condition that sets few rows aside adds only words.
            is_allowed = self._fits(counts) & (counts <= 0.8 * signals.shape[1])
            if is_allowed.any():
                for flaw, at in enumerate(np.where(is_allowed, scores, -np.inf).argmax(axis=1)):
                    spans = *given, Span(column, *ends[at].tolist())
                    yield _Candidate(scores[flaw, at], flaw, spans)


def _leaders(candidates: Iterable[_Candidate], count: int) -> list[_Candidate]:
    """The best of each flaw, no two of them on the same columns."""
    found: dict[int, dict[frozenset[int], _Candidate]] = {}
    for each in sorted(candidates, key=lambda each: -each.score):
        found.setdefault(each.flaw, {}).setdefault(frozenset(s.column for s in each.spans), each)
    return [each for own in found.values() for each in list(own.values())[:count]]


def promising_columns(
    tests: FlawTests, cuts: Sequence[Segmentation], count: int, monitor: Monitor
) -> set[int]:
    """The positions of at most `count` columns."""
    singles = _Screen(tests, cuts, np.arange(len(tests.truth)), monitor).best()
    return {spans[0].column for _, _, spans in _leaders(singles, count // len(tests.flaws))}


def search(
    tests: FlawTests, cuts: Sequence[Segmentation], breadth: float, monitor: Monitor
) -> list[Finding]:
    """`cuts` were chosen from among `breadth` times as many columns.

    Each finding's rows are set aside before the next is sought, so that none repeats another.
    """
    found: list[Finding] = []
    rows = np.arange(len(tests.truth))
    for _ in range(_MOST_FINDINGS):
        own = tests.take(rows) if found else tests
        screen = _Screen(own, cuts, rows, monitor)
        if not (finding := _clearest(own, screen, breadth, monitor)):
            break
        if not any(_overlap(finding, earlier, cuts) > 0.5 for earlier in found):
            found.append(finding)
        rows = rows[~screen.inside([_widened(c, cuts[c.column]) for c in finding.conditions])]
        if len(rows) < 2 * _FEWEST_ROWS:
            break
    return found


def _overlap(first: Finding, second: Finding, cuts: Sequence[Segmentation]) -> float:
    """The share of the smaller one's rows that are in both."""
    one, two = (
        np.all([span.holds(cuts[span.column].codes) for span in each.conditions], axis=0)
        for each in (first, second)
    )
    return float((one & two).sum() / min(one.sum(), two.sum()))


def _widened(span: Span, cut: Segmentation) -> Span:
    """A weakness seldom ends just at a cut, and its fringe is not another one."""
    if span.first >= cut.n_ordered or cut.n_ordered < 8:
        return span
    return Span(span.column, span.first - 1, min(span.last + 1, cut.n_ordered - 1))


def _clearest(
    tests: FlawTests, screen: _Screen, breadth: float, monitor: Monitor
) -> Finding | None:
    singles = _leaders(screen.best(), _BEAM)
    parents = dict.fromkeys(spans[0] for _, _, spans in singles)
    pairs = _leaders([each for parent in parents for each in screen.best(parent)], _BEAM)
    # The first condition was chosen alone, so it is chosen again given the second.
    turned = [new for _, _, (one, two) in pairs for new in screen.best(two, only=one.column)]
    pairs = _leaders(pairs + turned, _BEAM)
    n_singles = max(2.0, screen.n_conditions * breadth)

    def passing(candidates: list[_Candidate], n_possible: float) -> Iterator[tuple[float, Finding]]:
        """Each with twice the log of its odds against luck, which charges a pair for its search."""
        needed = -scipy.special.ndtri(_ALPHA / 2 / len(tests.flaws) / n_possible)
        for score, flaw, spans in candidates:
            monitor.check()
            if score > _WORTH_TESTING:
                cells = [screen.codes[each.column] for each in spans]
                evidence = tests.test(tests.flaws[flaw], screen.inside(spans), cells)
                if evidence and evidence.z > needed:
                    yield evidence.z**2 - needed**2, Finding(spans, evidence)

    found = [*passing(singles, n_singles), *passing(pairs, n_singles**2 / 2)]
    ranked = [finding for _, finding in sorted(found, key=lambda each: -each[0])]
    if not ranked or len(ranked[0].conditions) == 1:
        return next(iter(ranked), None)
    wider = (each for each in ranked if _is_weak_beyond(each, ranked[0], tests, screen))
    return next(wider, ranked[0])


def _is_weak_beyond(single: Finding, pair: Finding, tests: FlawTests, screen: _Screen) -> bool:
    """Whether the pair is just the unluckiest part of a single condition's segment."""
    span, *more = single.conditions
    if more or span.column not in [each.column for each in pair.conditions]:
        return False
    rest = np.flatnonzero(~screen.inside(pair.conditions))
    codes = screen.codes[span.column][rest]
    if not _FEWEST_ROWS <= (inside := span.holds(codes)).sum() <= len(rest) - _FEWEST_ROWS:
        return False
    evidence = tests.take(rest).test(single.evidence.flaw, inside, [codes])
    return evidence is not None and evidence.z > 1
