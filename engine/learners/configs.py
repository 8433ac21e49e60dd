"""Each learner's usual configuration, sized to a table and to the time."""

from dataclasses import replace

from engine.learners.costs import FoldShape, estimate
from engine.learners.features.builder import FeatureSet
from engine.learners.gaussian_process import ROUNDS as PROCESS_ROUNDS
from engine.learners.training import Family, LearnerConfig
from engine.parallel.speed import REFERENCE, ByKind

# Fewer rounds than these make a model that is not worth its time; it gets fewer rows instead.
_FEWEST_ROUNDS = {
    Family.BOOSTING: 40,
    Family.NETWORK: 20,
    Family.BATCH_NETWORK: 20,
    Family.FOREST: 16,
    Family.LOGISTIC: 4,
    Family.RIDGE: 3,
    Family.LEAST_SQUARES: 7,
    Family.GAUSSIAN_PROCESS: PROCESS_ROUNDS,
}
# With more columns than this and than rows, a model sees those that differ most between classes.
SCREENED = 300
_MAX_CELLS = 30_000_000
_MAX_FOREST_ROWS = 100_000
# Its points are saved, in numbers that grow with the rows.
_MAX_PROCESS_ROWS = 20_000
_FOREST_NODES = 400_000
# No single step may keep Stop waiting.
_LONGEST_ROUND = 0.3


def boosting(
    name: str, feature_set: FeatureSet, shape: FoldShape, **changes: float
) -> LearnerConfig:
    settings = {
        "learning_rate": 0.1,
        "num_leaves": 12 if shape.rows < 2000 else 24 if shape.rows < 100_000 else 48,
        "min_data_in_leaf": max(2, min(10, shape.rows // 25)) if shape.rows < 20_000 else 30,
        "feature_fraction": 0.6,
        # Where classes nearly part, a penalty slows learning to a crawl.
        "lambda_l2": 0.01 if shape.rows < 5000 else 0.3,
        "max_bin": 63 if shape.rows < 2000 else 255,
        "min_data_per_group": 20,
        "cat_smooth": 10,
    }
    return LearnerConfig(name, Family.BOOSTING, feature_set, settings | changes, 3000)


def network(
    name: str, feature_set: FeatureSet, shape: FoldShape, **changes: float
) -> LearnerConfig:
    is_small = shape.rows < 2000
    settings = {
        "width": 128,
        "depth": 2,
        "batch": 128 if is_small else 256,
        "rate": 0.005 if is_small else 0.01,
        "decay": 1.0 if is_small else 0.3 if shape.rows < 50_000 else 0.05,
        "dropout": 0.1 if is_small else 0.0,
        "gain": 1.0,
    }
    return LearnerConfig(name, Family.NETWORK, feature_set, settings | changes, 20_000)


def shared_networks(name: str, shape: FoldShape, **changes: float) -> LearnerConfig:
    usual = {"members": 8, "width": 64, "batch": 256, "rate": 0.015, "decay": 0.4, "dropout": 0}
    return network(name, FeatureSet.SCALED, shape, **{**usual, "smooth": 1, **changes})


def embedded_network(name: str, shape: FoldShape, **changes: float) -> LearnerConfig:
    usual = {"members": 1, "width": 128 if shape.rows < 2000 else 192, "rate": 0.007, "decay": 0.3}
    return network(name, FeatureSet.SCALED, shape, **usual | changes)


def crosses(name: str, shape: FoldShape, **changes: float) -> LearnerConfig:
    """Random cuts suit many noisy, overlapping rates far better than the best cuts do."""
    usual = {"extra_trees": 1, "learning_rate": 0.06, "feature_fraction": 0.4, "max_bin": 63}
    return boosting(name, FeatureSet.CROSSES, shape, **usual | changes)


def forest(name: str, feature_set: FeatureSet, **changes: float) -> LearnerConfig:
    return LearnerConfig(
        name, Family.FOREST, feature_set, {"extra": 1, "breadth": 0.7, "leaf": 1} | changes, 80
    )


def gaussian_process(name: str, order: int, log: bool) -> LearnerConfig:
    settings = {"order": order, "log": float(log)}
    return LearnerConfig(name, Family.GAUSSIAN_PROCESS, FeatureSet.SCALED, settings, PROCESS_ROUNDS)


def logistic(name: str, feature_set: FeatureSet) -> LearnerConfig:
    return LearnerConfig(name, Family.LOGISTIC, feature_set, {"penalty": 1, "iterations": 15}, 9)


def changed(config: LearnerConfig, **settings: float) -> LearnerConfig:
    return replace(config, settings={**config.settings, **settings})


def _rows_in_memory(config: LearnerConfig, shape: FoldShape) -> int:
    cells = _MAX_CELLS
    if shape.is_lazy and config.family is Family.NETWORK:
        return shape.rows
    # Boosting keeps a byte for each cell, and the others two floats or more.
    if shape.is_lazy and config.family is not Family.BOOSTING:
        cells //= 6
    return min(shape.rows, cells // max(1, shape.width(config.feature_set)))


def fit_to_time(
    config: LearnerConfig,
    shape: FoldShape,
    seconds: float,
    needed: bool,
    machine: ByKind | None = None,
) -> LearnerConfig | None:
    """The configuration adapted to `seconds` a fold; None if it cannot be and is not `needed`."""
    family = config.family

    def rounds_in_time(config: LearnerConfig) -> float:
        # On the reference, so that a run with no time limit learns the same on every machine.
        if estimate(config, shape, REFERENCE)[1] >= _LONGEST_ROUND:
            return 0
        fixed, per_round = estimate(config, shape, machine)
        return (seconds - fixed) / per_round

    if family is Family.NETWORK and rounds_in_time(config) < 60:
        config = changed(config, width=min(64, config.settings["width"]))
    rows = _rows_in_memory(config, shape)
    if family is Family.FOREST or config.feature_set is FeatureSet.WAVES:
        rows = min(rows, _MAX_FOREST_ROWS // (1 if family is Family.FOREST else 10))
    if family is Family.GAUSSIAN_PROCESS:
        rows = min(rows, _MAX_PROCESS_ROWS)
    fewest_rows = min(
        rows, max(500, 10 * shape.n_classes) if needed else max(1500, shape.rows // 8)
    )
    while rounds_in_time(replace(config, max_rows=rows)) < _FEWEST_ROUNDS[family]:
        if rows <= fewest_rows:
            if needed:
                break
            return None
        rows = max(fewest_rows, int(rows * 0.7))
    config = replace(config, max_rows=rows if rows < shape.rows else None)

    if family is Family.BOOSTING:
        rate = min(0.3, 16 / max(1, rounds_in_time(config)))
        return changed(config, learning_rate=max(config.settings["learning_rate"], round(rate, 3)))
    if family is Family.FOREST:
        # Keeps the model file small, and scoring quick.
        leaf = max(config.settings["leaf"], rows // 8000)
        trees = min(config.max_rounds, max(30, int(_FOREST_NODES * leaf / rows)))
        return replace(changed(config, leaf=leaf), max_rounds=trees)
    return config
