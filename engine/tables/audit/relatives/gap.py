"""The gap in similarity that parts relatives from strangers.

Among separate cases, the number of pairs above a similarity grows steadily as it is lowered. With
relatives it halts once they are all counted, before the strangers begin.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.tables.audit.relatives.similarity import PER_NAT

# The score of a pair that is not to be counted.
LEFT_OUT = np.iinfo(np.int16).min
_MIN_PAIRS = 15
_STRIP_ROWS = 300
# Pairs over those that independent columns would give: at least, and at most for "no more".
_MIN_EXCESS, _NO_EXCESS = 1.4, 1.3


@dataclass(frozen=True)
class Gap:
    """`inner` is a typical score of relatives, and `outer` that of the nearest strangers."""

    inner: int
    outer: int
    # In steps among strangers, so about 1 where there is no gap.
    width: float
    # Noisy relatives leave no gap, but they add only close pairs. Related columns add far ones too.
    is_short_range: bool

    @property
    def threshold(self) -> int:
        return self.outer + (self.inner - self.outer) // 4

    @property
    def link_threshold(self) -> int:
        """Lower without a clear gap, since joining two sets does less harm than parting one."""
        place = np.interp(self.width, (1.1, 1.7), (-0.5, 0.25)) if self.is_short_range else 0.25
        return int(self.outer + (self.inner - self.outer) * place)


def widest_gap(scores: list[Array], by_chance: list[Array], min_clusters: int) -> Gap | None:
    """Where the score falls furthest while the pairs double, compared with the next doublings.

    `scores` are of blocks of rows, each (n_rows, n_rows); `by_chance` of their shuffled columns.
    """
    found, expected = _n_pairs(scores), _n_pairs(by_chance)
    most = found[-1] / min_clusters / 1.5
    if most <= _MIN_PAIRS:
        return None
    ranks = _MIN_PAIRS * 2 ** np.arange(0, np.log2(most / _MIN_PAIRS), 0.125)
    inner, outer, beyond = (found.searchsorted(ranks * times) for times in (1, 2, 8))
    # Among separate cases a doubling takes at least log 2, and chance widens a step of few pairs.
    steps = np.maximum((beyond - outer) / 2, PER_NAT * np.log(2))
    widths = (outer - inner) / steps / (1 + 3 / np.sqrt(ranks))
    # Equal values in a single column leave a gap too, but are no more than chance would give.
    widths[found[inner] < _MIN_EXCESS * (expected[inner] + 3 * np.sqrt(expected[inner]))] = 0
    best = widths.argmax()
    if not widths[best]:
        return None
    # Counts that take in a large share of all the pairs are bound to agree.
    far = beyond[best]
    is_short_range = found[far] <= min(_NO_EXCESS * expected[far], found[-1] / 5)
    top = np.iinfo(np.int16).max
    return Gap(int(top - inner[best]), int(top - outer[best]), widths[best], bool(is_short_range))


def _n_pairs(scores: list[Array]) -> Array:
    """With at least each score, from the highest that 16 bits hold downwards."""
    # The scores are symmetric, so each strip of rows is read from the diagonal onwards.
    strips = (
        own[start : start + _STRIP_ROWS, start:].view(np.uint16)
        for own in scores
        for start in range(0, len(own), _STRIP_ROWS)
    )
    counts = np.zeros(2**16)
    for strip in strips:
        counts += np.bincount(strip[:, : len(strip)].ravel(), minlength=2**16) / 2
        counts += np.bincount(strip[:, len(strip) :].ravel(), minlength=2**16)
    n_pairs: Array = np.cumsum(np.roll(counts, 2**15)[:0:-1])
    return n_pairs
