"""Which models to try first for a number. Smooth ones matter more here than for classes."""

from engine.base.arrays import Array
from engine.base.model_names import NAMES
from engine.ensemble.portfolio import ADDITIVE, BOOSTED, LINEAR, Candidate, screened
from engine.learners.configs import boosting, forest, network
from engine.learners.costs import FoldShape
from engine.learners.features.builder import MAX_WHITENED, FeatureSet
from engine.learners.training import Family, LearnerConfig

_SKEWED = 0.4


def _is_skewed_amount(y: Array) -> bool:
    """Never negative and with a long upper tail, as prices, counts and claims are."""
    scores = (y - y.mean()) / (y.std() or 1)
    return bool(y.min() >= 0 and (scores * scores * scores).mean() > _SKEWED)


def number_portfolio(shape: FoldShape, y: Array, is_absolute: bool) -> list[Candidate]:
    is_small, is_skewed = shape.rows < 2000, _is_skewed_amount(y)
    has_logs = is_skewed and y.min() > 0
    # Poisson's loss takes zeros, but least squares and medians need every logarithm.
    logged = {"log": 1} if has_logs or (is_skewed and not is_absolute) else {}
    unlogged = dict.fromkeys(logged, 0)
    bends = shape.width(FeatureSet.RAMPS) > shape.width(FeatureSet.SCALED)

    def boosted(
        name: str, share: float, feature_set: FeatureSet = FeatureSet.CODES, **changes: float
    ) -> Candidate:
        return Candidate(boosting(name, feature_set, shape, **(logged | changes)), share)

    def linear(name: str, share: float, feature_set: FeatureSet, log: bool = False) -> Candidate:
        settings = {"penalty": shape.rows / 2, "log": float(log)}
        return Candidate(LearnerConfig(name, Family.LEAST_SQUARES, feature_set, settings, 10), share)

    def kernel(name: str, share: float, log: bool) -> Candidate:
        settings = {
            "penalty": 4,
            "waves": 1000 if shape.rows < 800 else 500,
            "smoothness": 5,
            "frequency": 1,
            "probe": 300,
            "log": float(log),
        }
        config = LearnerConfig(name, Family.LEAST_SQUARES, FeatureSet.WAVES, settings, 11)
        return Candidate(config, share)

    def net(name: str, share: float, feature_set: FeatureSet, **changes: float) -> Candidate:
        return Candidate(network(NAMES[name], feature_set, shape, **(logged | changes)), share)

    width = shape.width(FeatureSet.SCALED)
    has_kernel = width <= min(MAX_WHITENED, shape.rows / 3)
    has_pairs = 2 <= shape.quantities <= MAX_WHITENED
    # Fewer rows would choose their pairs by luck.
    finds_pairs = has_pairs and shape.rows >= 1500
    # Of few columns, a tree that lacks one may lack too much.
    drawn = {"feature_fraction": 1 if width <= 30 else 0.5, "feature_fraction_bynode": 0.4}
    usual = {"learning_rate": 0.07, "num_leaves": 12 if is_small else 48, **drawn}
    usual["min_data_in_leaf"] = 4 if is_small else 10 if shape.rows < 50_000 else 30
    lean = {"width": 48 if is_small else 64, "depth": 3, "rate": 0.015, "decay": 0.1, "dropout": 0}
    trees = boosted(BOOSTED, 0.2, **usual)
    paired = boosted(NAMES["boosted_trees_on_pairs"], 0.3, pairs=1, **usual)
    first_kernel = kernel(NAMES["kernel_model_on_logs" if has_logs else "kernel_model"], 0.3, has_logs)
    random_cuts = {"extra_trees": 1, "min_data_in_leaf": 3, "num_leaves": 12 if is_small else 48}
    listed = [
        (True, linear(LINEAR, 0.04, FeatureSet.STRAIGHT)),
        (shape.rows > 100_000, boosted(NAMES["quick_boosted_trees"], 0.03, num_leaves=24)),
        (has_kernel and shape.rows < 800, first_kernel),
        (True, paired if finds_pairs and shape.rows >= 5000 else trees),
        (True, net("smooth_network", 0.25, FeatureSet.SCALED, smooth=1, gain=2, **lean)),
        (True, net("network_on_curves" if bends else "network", 0.25, FeatureSet.RAMPS)),
        (finds_pairs, trees if shape.rows >= 5000 else paired),
        (bends, linear(ADDITIVE, 0.15, FeatureSet.RAMPS)),
        (has_logs, linear(NAMES["multiplicative_model"], 0.15, FeatureSet.RAMPS, log=True)),
        (True, Candidate(forest(NAMES["extra_trees"], FeatureSet.FILLED_AXES, breadth=0.85), 0.17)),
        (
            has_pairs and not finds_pairs,
            boosted(
                NAMES["boosted_trees_on_ratios"], 0.3, FeatureSet.RATIOS, feature_fraction=0.3,
                **unlogged,
            ),
        ),
        (finds_pairs, net("network_on_pairs", 0.35, FeatureSet.RAMPS, pairs=1)),
        (True, boosted(NAMES["boosted_extra_trees"], 0.25, **random_cuts, **unlogged)),
        (has_kernel and 800 <= shape.rows < 20_000, first_kernel),
        (has_kernel and has_logs and shape.rows < 3000, kernel(NAMES["kernel_model"], 0.3, False)),
        (True, boosted(NAMES["shallow_boosted_trees"], 0.25, num_leaves=4, min_data_in_leaf=3)),
        (True, net("plain_network", 0.25, FeatureSet.WHITENED, **unlogged)),
        (
            shape.categories >= 2,
            boosted(NAMES["boosted_trees_on_crosses"], 0.25, FeatureSet.CROSSES, feature_fraction=0.4),
        ),
    ]  # fmt: skip
    return screened([candidate for applies, candidate in listed if applies], shape)
