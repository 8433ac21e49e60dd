"""Every rough timing, for sizing work to a budget. The clock, not these, ends a task.

The constants are seconds on one core of the reference machine, a recent x86 processor. Each
estimate names its mix of work, by which `engine/parallel/speed.py` scales it to this machine.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.base.arrays import Array
from engine.learners.batch_network import HIDDEN
from engine.learners.embedding import COSINES, CURVES, MAX_EMBEDDED
from engine.learners.features.builder import (
    FEW_LEVELS,
    MAX_AXES,
    MAX_RATIOS,
    FeatureSet,
    ramp_pieces,
)
from engine.learners.features.crosses import CANDIDATES, MAX_CROSSES, MAX_ORDER, SEARCHED_ROWS
from engine.learners.features.lazy_inputs import LAZY_ROWS
from engine.learners.features.length_scales import ITERATIONS
from engine.learners.features.pairs import KEPT_PAIRS, PROBE_ROUNDS, PROBE_ROWS
from engine.learners.features.target_encoding import MAX_RATE_CLASSES
from engine.learners.network import STEPS_PER_ROUND
from engine.learners.training import Family, LearnerConfig
from engine.parallel.speed import ByKind, factor

# Rough shares of the time, by what the work mostly is. Growing trees counts as array work.
_PRODUCTS = ByKind(products=6, arrays=3, interpreter=1)
_ARRAYS = ByKind(products=0, arrays=8, interpreter=2)
_SMALL_STEPS = ByKind(products=1, arrays=4, interpreter=5)


@dataclass(frozen=True)
class FoldShape:
    """The size of one fold."""

    rows: int
    n_test: int
    n_classes: int
    quantities: int
    categories: int
    # The columns that categories turn into: a flag per level, or class rates if there are many.
    flags: int
    rates: int

    @staticmethod
    def of(rows: int, n_test: int, n_classes: int, levels: Array) -> "FoldShape":
        few = levels[(levels > 0) & (levels <= FEW_LEVELS)]
        rates = int((levels > FEW_LEVELS).sum()) * _rate_columns(n_classes)
        flags = int(np.where(few == 2, 1, few).sum())
        return FoldShape(rows, n_test, n_classes, int((levels == 0).sum()), len(few), flags, rates)

    @property
    def is_lazy(self) -> bool:
        return self.rows > LAZY_ROWS

    def width(self, feature_set: FeatureSet) -> int:
        coded = self.quantities + self.categories + self.rates
        dense = self.quantities + self.flags + self.rates
        axes = min(MAX_AXES, self.quantities)
        pieces = ramp_pieces(self.rows, self.quantities)
        return {
            FeatureSet.CODES: coded,
            FeatureSet.RATIOS: coded + axes + min(MAX_RATIOS, self.quantities**2 // 2),
            FeatureSet.CROSSES: coded + MAX_CROSSES,
            FeatureSet.FILLED_AXES: dense + axes,
            FeatureSet.RAMPS: dense + self.quantities * pieces * (pieces > 1),
        }.get(feature_set, dense)


def _rate_columns(n_classes: int) -> int:
    return 1 if n_classes == 2 else min(n_classes, MAX_RATE_CLASSES)


def estimate(
    config: LearnerConfig, shape: FoldShape, machine: ByKind | None = None
) -> tuple[float, float]:
    """Seconds for one fold: those that any number of rounds costs, and those of each round.

    `machine` is a slowness, this machine's by default. Work that must be the same everywhere
    is sized for `speed.REFERENCE`.
    """
    has_trees = config.family in (Family.BOOSTING, Family.FOREST)
    scale = factor(_ARRAYS if has_trees else _PRODUCTS, machine)
    fixed, per_round = _on_reference(config, shape)
    return scale * fixed, scale * per_round


def _on_reference(config: LearnerConfig, shape: FoldShape) -> tuple[float, float]:
    rows = min(shape.rows, config.max_rows or shape.rows)
    width, n_classes, settings = shape.width(config.feature_set), shape.n_classes, config.settings
    # A network makes lazy inputs batch by batch, and not beforehand.
    making, is_batched = width * 8e-9, shape.is_lazy and config.family is Family.NETWORK
    fixed = 1e-3 + (rows + shape.n_test) * (shape.rates * 1e-7 + n_classes * 2e-8)
    fixed += (shape.n_test + rows * (not is_batched)) * making
    if settings.get("pairs"):
        pieces = ramp_pieces(shape.rows, shape.quantities + KEPT_PAIRS)
        width += KEPT_PAIRS * (pieces if config.feature_set is FeatureSet.RAMPS else 1)
        fixed += PROBE_ROUNDS * (width + 150) * (4e-6 + min(rows, PROBE_ROWS) * 2e-9)
    if config.feature_set is FeatureSet.CROSSES:
        search = MAX_ORDER * CANDIDATES * (2e-5 + min(rows, SEARCHED_ROWS) * 1e-8)
        fixed += MAX_CROSSES * (search + (rows + shape.n_test) * 2e-7)
    width = int(min(width, settings.get("screen", width)))
    if config.family is Family.BOOSTING:
        leaves = min(settings["num_leaves"], rows / settings["min_data_in_leaf"] + 1)
        drawn = width * (0.4 + settings["feature_fraction"])
        # Past some 100,000 rows, a column no longer fits the processor's cache.
        per_cell = 8e-10 * min(2.5, 1 + rows / 200_000)
        per_leaf = 6e-7 * max(0.4, settings["max_bin"] / 255)
        tree = 3e-5 + rows * 3e-8 + drawn * (rows * per_cell + leaves * per_leaf)
        tree += shape.n_test * 1.5e-8
        binning = width * (4e-5 + (rows + shape.n_test) * 7e-8 + min(rows, 10_000) * 5e-8)
        return fixed + binning, tree * (1 if n_classes == 2 else n_classes)
    if config.family is Family.NETWORK:
        hidden, depth, batch = settings["width"], settings["depth"], min(rows, settings["batch"])
        n_members, embedding = settings.get("members", 0), 0.0
        if n_members:
            n_numbers = min(shape.quantities + shape.rates, MAX_EMBEDDED)
            embedding = 1e-4 + batch * (n_numbers * COSINES * 5e-9 + width * 3e-9)
            width += n_numbers * CURVES
        weights = hidden * (width + (depth - 1) * hidden + n_classes)
        step = (
            5e-5
            + embedding
            + batch * making * is_batched
            + weights * (batch * 7e-11 + 2e-9)
            + batch * hidden * depth * (3e-9 if settings.get("smooth") else 1.5e-9)
        )
        return fixed + shape.n_test * weights * 6e-11 * max(
            1, 4 * n_members
        ), step * STEPS_PER_ROUND
    if config.family is Family.GAUSSIAN_PROCESS:
        kernel = min(0.2, rows * 1e-4) * (1 + width / 100)
        each_row = (3e-5 if config.keeps_rows else 8e-5) * (1 + width / 200)
        return fixed + kernel + rows * 1e-5, rows * each_row / config.max_rounds
    if config.family is Family.BATCH_NETWORK:
        weights = sum(a * b for a, b in pairwise([width, *HIDDEN, n_classes]))
        return fixed, 2e-3 + rows * (weights * 9e-11 + sum(HIDDEN) * 3e-9)
    if config.family is Family.FOREST:
        tried = width ** settings["breadth"] * (1 if settings["extra"] else 2.5)
        return fixed, 3e-4 + rows * (tried * 1.3e-7 + n_classes * 2e-8) + shape.n_test * 1e-7
    if config.family is Family.LOGISTIC:
        size = width * (1 if n_classes == 2 else n_classes)
        iteration = 6e-5 + rows * (width * 4e-10 + size * 8e-11 + n_classes * 8e-9) + size * 8e-8
        return fixed, iteration * settings["iterations"]
    waves = 2 * settings["waves"] if config.feature_set is FeatureSet.WAVES else width
    side = min(rows, waves)
    if config.family is Family.LEAST_SQUARES:
        probe = min(rows, settings.get("probe", 0))
        fixed += (
            ITERATIONS * (2e-4 + probe**2 * (1.5e-8 + (probe + 3 * width) * 4e-11)) * (probe > 0)
        )
        return fixed + rows * waves * (
            5e-9 + side * 2e-11
        ), 2e-4 + side**3 * 8e-12 + rows * waves * 1e-9
    return fixed + rows * waves * (1e-8 + side * 2e-11), 2e-3 + side**3 * 3e-11 + side**2 * 2e-8


# The ensemble


def first_predictions(n_test: int) -> float:
    return factor(_ARRAYS) * n_test * 1e-6


def blending(n_scored: int, n_classes: int) -> float:
    return factor(_ARRAYS) * (0.015 + n_scored * (14 + n_classes) * 1e-7)


# Reducts and rules


def reduct_search(rows: int, n_features: int, n_steps: int, n_classes: int) -> float:
    """On one fold."""
    cells = n_steps * rows * (min(n_features, 300) + 60) * (2 + n_classes)
    return factor(_ARRAYS) * (n_features * 1.5e-4 + cells * 1.5e-9)


def published_reduct_search(rows: int, n_features: int) -> float:
    """On one fold."""
    return factor(_ARRAYS) * n_features * (2e-3 + rows * 5e-7)


def reduct_trials(cells: int, n_trials: int, n_scored: int, n_classes: int) -> float:
    """The nested discriminants on `cells`, and scoring every trial."""
    scoring = n_trials * (0.015 + n_scored * (1e-6 + n_classes * 3e-8))
    return factor(_ARRAYS) * (cells * 5e-7 + scoring)


def rule_search(
    n_rules: int, rows: int, n_features: int, n_conditions: int, n_classes: int
) -> float:
    """On one fold."""
    per_rule = 2e-3 + rows * (n_conditions * 6e-9 + n_classes * 3e-7)
    return factor(_SMALL_STEPS) * (n_features * 1e-3 + n_rules * per_rule)


def rule_weighing(rows: int, n_classes: int) -> float:
    """On one fold."""
    return factor(_ARRAYS) * rows * (14 + n_classes) * 6e-8


# The scorecard


def scorecard(rows: int, width: int, n_candidates: int, n_scores: int, screened: int) -> float:
    """On one fold, after screening so many cells."""
    card = n_scores * (min(width, 12) + n_candidates / 4) * (1.3e-3 + 2.5e-7 * rows)
    return factor(_SMALL_STEPS) * (card + 2e-8 * screened)


def scorecard_predictions(rows: int, width: int) -> float:
    return factor(_ARRAYS) * 4e-8 * min(width, 12) * rows


# The corrected network


def least_correction(n_folds: int, rows: int, n_scored: int, width: int) -> float:
    """Its two models at their smallest, on all folds."""
    per_fold = 0.06 + min(rows, 3000) * min(width, 300) * 2e-7
    return factor(_SMALL_STEPS) * (n_folds * per_fold + n_scored * (width + 100) * 3e-8)


def refereeing(n_scored: int, n_classes: int) -> float:
    return factor(_ARRAYS) * (0.04 + min(0.25, n_scored * 1e-5) + n_scored * n_classes * 4e-7)


# Evolution


def least_evolution(cells: int, n_groups: int) -> float:
    """A few generations on one fold."""
    return factor(_SMALL_STEPS) * (cells * 1.5e-8 + n_groups * (0.03 + min(0.04, cells * 2e-8)))


def least_evolution_scoring(n_scored: int, width: int, n_classes: int) -> float:
    return factor(_ARRAYS) * n_scored * (width * 3e-8 + n_classes * 1.5e-6)


def front_scoring(n_scored: int, sizes: set[int], n_levels: int, n_classes: int) -> float:
    per_row = sum(size * 4e-9 + n_classes * 4e-7 for size in sizes)
    return factor(_ARRAYS) * (0.02 + n_scored * (per_row + n_levels * 2e-7))


def closing_searches(n_searches: int) -> float:
    """Taking published searches' models from their pools, and scoring them."""
    return factor(_SMALL_STEPS) * n_searches * 0.01


def reference_refinement_step(size: int, width: int, batch: int) -> float:
    """Never scaled: it sets a generation's work, which a replay must repeat on any machine."""
    return 8e-5 + size * (batch * 3e-9 + width * 2e-8) + width * batch * 2e-9


# After learning


def comparing(n_scored: int, n_classes: int, efforts: list[float]) -> float:
    """A dozen models, by metrics whose scorers have these efforts."""
    each = (0.002 + n_scored * (4e-7 + n_classes * effort * 1e-7) for effort in efforts)
    return factor(_ARRAYS) * sum(each)


def prediction_intervals(n_scored: int, n_features: int) -> float:
    """Fitting them, and their cross-fitted bounds."""
    cells = min(n_scored * n_features, 1e6)
    return factor(_ARRAYS) * (0.006 + 8e-6 * min(n_scored, 2500) + 2e-6 * n_scored + 1e-7 * cells)


def final_test(rows: int) -> float:
    return factor(_ARRAYS) * rows * 3e-5


# Experiments


def evolution_rivals(rows: int, n_test: int, width: int) -> float:
    """On one fold."""
    return factor(_SMALL_STEPS) * (0.25 + rows * (1e-4 + width * 1.5e-6) + n_test * rows * 6e-8)


def reading(n_bytes: int) -> float:
    return factor(_SMALL_STEPS) * n_bytes * 1e-7


def correlation_study(rows: float, n_columns: int) -> float:
    """On one table."""
    return factor(_SMALL_STEPS) * (0.06 + rows * (1.2e-4 + rows * 6e-8 + n_columns * 3e-6))
