"""Finding the sums, differences and ratios of two quantities that trees have most use for.

Trees cut along one column at a time, so they are slow to learn rooms per household, or a coast
that runs north-west.
"""

from collections.abc import Callable
from itertools import combinations

import lightgbm
import numpy as np

from engine.base.arrays import Array
from engine.learners.features.transforms import Joined, Ratios, Sums, Transform

PROBE_ROWS, PROBE_ROUNDS = 4000, 30
PAIRED_COLUMNS, KEPT_PAIRS = 9, 7
_PROBE = {
    "objective": "l2", "learning_rate": 0.25, "num_leaves": 16, "min_data_in_leaf": 10,
    "feature_fraction": 0.5, "max_bin": 63, "verbosity": -1, "num_threads": 1,
    "force_row_wise": True, "deterministic": True, "feature_pre_filter": False,
}  # fmt: skip


def _uses(inputs: Array, targets: Array, check: Callable[[], None]) -> Array:
    """(n_columns,): how often quick boosted trees split on each."""
    booster = lightgbm.Booster(_PROBE, lightgbm.Dataset(inputs, targets, params=_PROBE))
    for _ in range(PROBE_ROUNDS):
        check()
        booster.update()
    return booster.feature_importance("split")


def useful_pairs(
    matrix: Array, targets: Array, allowed: Array, quantities: Array, check: Callable[[], None]
) -> Transform:
    """From training rows and their raw targets. At least two of `allowed` are `quantities`."""
    uses = _uses(matrix[:, allowed], targets, check)
    ranked = allowed[np.argsort(-uses, kind="stable")]
    paired = ranked[np.isin(ranked, quantities)][:PAIRED_COLUMNS]
    left, right = np.array(list(combinations(range(len(paired)), 2))).T
    values = np.ma.masked_invalid(matrix[:, paired].astype(np.float64))
    deviations = values.std(axis=0).filled(0) + 1e-30
    # In deviations, each of the two counts alike.
    factors = (deviations[left] / deviations[right]).clip(1e-12, 1e12).astype(np.float32)
    left, right = paired[left], paired[right]
    sums = Sums(np.tile(left, 2), np.tile(right, 2), np.concatenate([factors, -factors]))
    candidates = Joined((sums, Ratios(left, right)))
    rivals = matrix[:, ranked[: 4 * PAIRED_COLUMNS]]
    uses = _uses(np.hstack([candidates.apply(matrix), rivals]), targets, check)
    kept = np.sort(np.argsort(-uses[: 3 * len(left)], kind="stable")[:KEPT_PAIRS])
    of_sums, of_ratios = kept[kept < 2 * len(left)], kept[kept >= 2 * len(left)] % len(left)
    return Joined(
        (
            Sums(sums.left[of_sums], sums.right[of_sums], sums.factors[of_sums]),
            Ratios(left[of_ratios], right[of_ratios]),
        )
    )
