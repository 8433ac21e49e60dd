"""Whether sets of rows are one subject's, such as a patient's, or a category's, such as a branch's.

New rows bring new subjects but the same categories. No table proves which it holds, so this goes by
what marks a subject: few rows, equally many rows, one label, or measurements that are taken again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from engine.base.arrays import Array, even_cuts, spread
from engine.tables.audit.ranks import midranks
from engine.tables.audit.relatives.similarity import Scale
from engine.tables.audit.row_times import may_be_time

# Positions among the labelled rows, (2, n_pairs).
Pairs: TypeAlias = Array

_FEW_ROWS = 12
_FEW_ALIKE_ROWS = 16
_MIN_SETS, _MIN_DESIGNED_SETS = 10, 20
_MIN_SETS_A_CLASS = 3
_ONE_LABEL, _LIKE_LABELS = 0.9, 0.3
_ALIKE = 0.4
_MEASURED_PAIRS = 1000


@dataclass(frozen=True, eq=False)
class Sample:
    """The labelled rows, and the inputs by which they are compared."""

    rows: Array
    labels: Array
    scales: Sequence[Scale]

    @property
    def is_number(self) -> bool:
        return self.labels.dtype.kind == "f"

    @cached_property
    def fewest_sets(self) -> int:
        """With fewer, the sets may be the classes themselves."""
        n_classes = 0 if self.is_number else int(np.count_nonzero(np.bincount(self.labels)))
        return max(_MIN_SETS, _MIN_SETS_A_CLASS * n_classes)

    def strata(self, positions: Array) -> Array:
        """The classes of some rows or, of a number, its thirds among them."""
        labels: Array = self.labels[positions]
        return even_cuts(labels, 3).searchsorted(labels, "right") if self.is_number else labels

    @cached_property
    def has_dates(self) -> bool:
        return any(may_be_time(scale.column) for scale in self.scales)

    def is_designed(self, sets: Array) -> bool:
        """Whether many sets have equally many rows, as when every subject has so many trials.

        A category's sizes vary, except in a panel with a row for each period.
        """
        sizes = np.unique(sets, return_counts=True)[1]
        n_shared = np.count_nonzero(sizes > 1)
        are_many = n_shared >= max(_MIN_DESIGNED_SETS, self.fewest_sets, len(sizes) / 2)
        return bool(are_many and are_equal(sizes) and not self.has_dates)


@dataclass(frozen=True, eq=False)
class Evidence:
    """`pairs` may be relatives. `controls` are as near as strangers come; None for any two rows."""

    sample: Sample
    pairs: Pairs
    controls: Pairs | None
    # The code that the pairs share, which says nothing about how alike they are.
    code: str | None = None

    def _disagreement(self, pairs: Pairs) -> tuple[float, float]:
        """The share of the pairs whose labels differ, and the share that would by chance.

        Numbers differ by their distance in rank, scaled to a half by chance. That makes Cohen's
        linearly weighted kappa, which is close to the kappa of the number cut into two classes.
        """
        left, right = self.sample.labels[pairs]
        if self.sample.is_number:
            count = 2 * len(left)
            ranks = 1.5 * midranks(np.concatenate([left, right])) / count
            # Gini's mean difference.
            by_chance = 2 * np.sort(ranks) @ (2 * np.arange(count) - count + 1) / count**2
            return float(np.abs(np.subtract(*ranks.reshape(2, -1))).mean()), float(by_chance)
        shares = np.bincount(np.concatenate([left, right])) / (2 * len(left))
        return float(np.mean(left != right)), float(1 - shares @ shares)

    @cached_property
    def kappa(self) -> float:
        """Cohen's, of the pairs' labels: 0 by chance, and 1 if they always agree."""
        found, by_chance = self._disagreement(self.pairs)
        return 1 - found / by_chance if by_chance else 0.0

    @property
    def has_one_label(self) -> bool:
        """A number must be the very same: any category with a large effect brings it close."""
        is_same = (
            not self.sample.is_number or np.equal(*self.sample.labels[self.pairs]).mean() > 0.8
        )
        return bool(self.kappa >= _ONE_LABEL and is_same)

    def shares_labels(self, least_gain: float, least_z: float) -> bool:
        """Whether the pairs' kappa clearly exceeds the controls'."""
        count, by_chance = self.pairs.shape[1], self._disagreement(self.pairs)[1]
        # With a rare class, a pair or two that agree by luck would look like much.
        if count * by_chance * self.kappa < 8:
            return False
        gain, variance = self.kappa, 1 / count
        if self.controls is not None:
            found, expected = self._disagreement(self.controls)
            control = max(0.0, 1 - found / expected) if expected else 0.0
            both = (self.kappa + control) / 2
            # The variance of kappa for two classes, after Bloch and Kraemer.
            spread_of_one = (1 - both) * (
                (1 - both) * (1 - 2 * both) + both * (2 - both) / by_chance
            )
            gain -= control
            variance = max(spread_of_one, 0.01) * (1 / count + 1 / self.controls.shape[1])
        return bool(gain >= max(least_gain, least_z * np.sqrt(variance)))

    @cached_property
    def _inputs(self) -> tuple[Array, Array]:
        """For each input: whether the pairs are much nearer in it, and whether many differ."""
        rows = self.sample.rows
        pairs, controls = (
            rows[each[:, spread(each.shape[1], _MEASURED_PAIRS)]]
            for each in (self.pairs, self.pairs if self.controls is None else self.controls)
        )
        shuffled = np.random.default_rng(0).permutation(pairs.shape[1])
        found = []
        for scale in (scale for scale in self.sample.scales if scale.column.name != self.code):
            left, right = scale.levels(pairs)
            far = apart = scale.distances(left, right[shuffled]).mean()
            if self.code and self.controls is not None:
                # An input that follows a number is as near for the next number.
                far = scale.distances(*scale.levels(controls)).mean()
            is_alike = far - scale.distances(left, right).mean() > _ALIKE * apart
            found.append((is_alike, np.mean(left != right) > 0.3))
        are_alike, vary = np.array(found, dtype=bool).reshape(-1, 2).T
        return are_alike, vary

    @property
    def shares_inputs(self) -> bool:
        return bool(self._inputs[0].sum() >= 2)

    @property
    def repeats_measurements(self) -> bool:
        """Most inputs that vary at all vary little. A product's own attributes do not vary."""
        are_alike, vary = self._inputs
        return bool(are_alike[vary].sum() >= max(3, vary.sum() / 2))

    @property
    def is_telling(self) -> bool:
        """Whether the sets show a mark of subjects besides being small."""
        return self.has_one_label or self.repeats_measurements

    def marks_subjects(self, set_size: float, n_sets: float) -> bool:
        """`set_size` is that of a typical row's set, and `n_sets` counts rows on their own too."""
        if n_sets < self.sample.fewest_sets:
            return False
        if n_sets >= 4 * set_size and (
            set_size <= _FEW_ROWS
            or self.has_one_label
            or (set_size <= _FEW_ALIKE_ROWS and self.kappa >= _LIKE_LABELS and self.shares_inputs)
        ):
            return True
        return self.repeats_measurements or (self.has_one_label and self.shares_inputs)


def are_equal(sizes: Array) -> bool:
    """Nearly all of them."""
    return bool(np.mean(sizes == np.median(sizes)) >= 0.9)


def typical_size(sizes: Array) -> float:
    """The median, over the rows that are not alone, of the size of their set."""
    shared = np.sort(sizes[sizes > 1])
    totals = np.cumsum(shared)
    return float(shared[totals.searchsorted(totals[-1] / 2)]) if len(shared) else 1.0
