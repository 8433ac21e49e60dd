"""Which models to try first for a number. Smooth ones matter more here than for classes."""

from engine.base.arrays import Array
from engine.base.model_names import NAMES
from engine.ensemble.portfolio import (
    ADDITIVE,
    LINEAR,
    MULTIPLICATIVE,
    SHARED_NETWORK_ROWS,
    Candidate,
    screened,
)
from engine.evaluation.regression import is_skewed_amount
from engine.learners.base import Settings
from engine.learners.configs import (
    boosting,
    crosses,
    embedded_network,
    forest,
    gaussian_process,
    network,
    shared_networks,
)
from engine.learners.costs import FoldShape
from engine.learners.features.builder import MAX_WHITENED, FeatureSet
from engine.learners.training import Family, LearnerConfig

_LEAN_NETWORK = {"depth": 3, "rate": 0.015, "decay": 0.1, "dropout": 0, "gain": 2, "smooth": 1}
_WAVES = {"penalty": 4, "smoothness": 5, "frequency": 1, "probe": 300}
# Fewer rows would choose their pairs of columns by luck.
_PAIRING_ROWS = 1500
_PROCESS_WIDTH, _PROCESS_ROWS = 400, range(60, 60_000)


def number_portfolio(shape: FoldShape, y: Array, is_absolute: bool) -> list[Candidate]:
    is_small, is_skewed = shape.rows < 2000, is_skewed_amount(y)
    has_logs = bool(is_skewed and y.min() > 0)
    # Poisson's loss takes zeros, but least squares and medians need every logarithm.
    logged = {"log": 1.0} if has_logs or (is_skewed and not is_absolute) else {}
    unlogged = dict.fromkeys(logged, 0.0)
    width = shape.width(FeatureSet.SCALED)
    bends = shape.width(FeatureSet.RAMPS) > width
    has_kernel = width <= min(MAX_WHITENED, shape.rows / 3)
    has_pairs = 2 <= shape.quantities <= MAX_WHITENED
    finds_pairs = has_pairs and shape.rows >= _PAIRING_ROWS

    def boosted(
        name: str, share: float, changes: Settings, feature_set: FeatureSet = FeatureSet.CODES
    ) -> Candidate:
        return Candidate(boosting(NAMES[name], feature_set, shape, **{**logged, **changes}), share)

    def net(name: str, share: float, feature_set: FeatureSet, **changes: float) -> Candidate:
        return Candidate(network(NAMES[name], feature_set, shape, **(logged | changes)), share)

    def linear(name: str, share: float, feature_set: FeatureSet, log: bool = False) -> Candidate:
        settings = {"penalty": shape.rows / 2, "log": float(log)}
        config = LearnerConfig(name, Family.LEAST_SQUARES, feature_set, settings, 10)
        return Candidate(config, share)

    def kernel(log: bool) -> Candidate:
        name = NAMES["kernel_model_on_logs" if log else "kernel_model"]
        settings = {**_WAVES, "waves": 1000 if shape.rows < 800 else 500, "log": float(log)}
        config = LearnerConfig(name, Family.LEAST_SQUARES, FeatureSet.WAVES, settings, 11)
        return Candidate(config, 0.3)

    leaves = 12 if is_small else 48
    usual = {
        "learning_rate": 0.07,
        "num_leaves": leaves,
        "min_data_in_leaf": 4 if is_small else 10 if shape.rows < 50_000 else 30,
        # Of few columns, a tree that lacks one may lack too much.
        "feature_fraction": 1 if width <= 30 else 0.5,
        "feature_fraction_bynode": 0.4,
    }
    trees = boosted("boosted_trees", 0.2, usual)
    paired = boosted("boosted_trees_on_pairs", 0.3, {**usual, "pairs": 1})
    first_trees, later_trees = (
        (paired, trees) if finds_pairs and shape.rows >= 5000 else (trees, paired)
    )
    lean = {**_LEAN_NETWORK, "width": 48 if is_small else 64}
    ratios = {"feature_fraction": 0.3, **unlogged}
    random_cuts = {"extra_trees": 1, "min_data_in_leaf": 3, "num_leaves": leaves, **unlogged}
    crossed = Candidate(crosses(NAMES["boosted_trees_on_crosses"], shape, **logged), 0.25)
    shared = Candidate(shared_networks(NAMES["shared_networks"], shape, **logged), 0.28)
    embedded = embedded_network(NAMES["network_with_embeddings"], shape, smooth=1, **logged)
    curved = net("network_on_curves" if bends else "network", 0.25, FeatureSet.RAMPS)
    rough, smooth = (
        Candidate(gaussian_process(NAMES[name], order, has_logs), 0.3)
        for order, name in enumerate(("gaussian_process", "smooth_gaussian_process"))
    )
    has_process = width <= _PROCESS_WIDTH and shape.rows in _PROCESS_ROWS
    is_moderate = not is_small and shape.rows < SHARED_NETWORK_ROWS
    extra_trees = Candidate(
        forest(NAMES["extra_trees"], FeatureSet.FILLED_AXES, breadth=0.85), 0.17
    )
    listed = [
        (True, linear(LINEAR, 0.04, FeatureSet.STRAIGHT)),
        (shape.rows > 100_000, boosted("quick_boosted_trees", 0.03, {"num_leaves": 24})),
        (has_kernel and shape.rows < 800, kernel(has_logs)),
        (True, first_trees),
        (True, net("smooth_network", 0.25, FeatureSet.SCALED, **lean)),
        (has_process and not is_small, rough),
        (not is_moderate, curved),
        (bends, linear(ADDITIVE, 0.15, FeatureSet.RAMPS)),
        (has_logs, linear(MULTIPLICATIVE, 0.15, FeatureSet.RAMPS, log=True)),
        (is_moderate, shared),
        (is_small, extra_trees),
        (finds_pairs, later_trees),
        (has_process, smooth),
        (True, boosted("shallow_boosted_trees", 0.25, {"num_leaves": 4, "min_data_in_leaf": 3})),
        (
            has_pairs and not finds_pairs,
            boosted("boosted_trees_on_ratios", 0.3, ratios, FeatureSet.RATIOS),
        ),
        (finds_pairs, net("network_on_pairs", 0.35, FeatureSet.RAMPS, pairs=1)),
        (is_small, shared),
        (True, Candidate(embedded, 0.3)),
        (shape.categories + shape.rates >= 2, crossed),
        (True, boosted("boosted_extra_trees", 0.25, random_cuts)),
        (True, net("plain_network", 0.25, FeatureSet.WHITENED, **unlogged)),
        (has_process and is_small, rough),
        (has_kernel and 800 <= shape.rows < 3000, kernel(has_logs)),
        (has_kernel and has_logs and shape.rows < 3000, kernel(log=False)),
        (is_moderate, curved),
        (not is_small, extra_trees),
    ]
    return screened([candidate for applies, candidate in listed if applies], shape)
