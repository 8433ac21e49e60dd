"""Which models to try first, cheapest and most useful at the top, each sized to table and time."""

from dataclasses import dataclass, replace

from engine.base.model_names import NAMES
from engine.learners.base import KEEPS_ROWS
from engine.learners.configs import (
    SCREENED,
    boosting,
    changed,
    crosses,
    embedded_network,
    forest,
    logistic,
    network,
    shared_networks,
)
from engine.learners.costs import FoldShape
from engine.learners.features.builder import MAX_WHITENED, FeatureSet
from engine.learners.training import Family, LearnerConfig

# The members that are simple enough to be delivered alone.
LINEAR, ADDITIVE = NAMES["linear_model"], NAMES["additive_model"]
BOOSTED, MULTIPLICATIVE = NAMES["boosted_trees"], NAMES["multiplicative_model"]
SIMPLE = {LINEAR, ADDITIVE, MULTIPLICATIVE, BOOSTED}
# With more rows, eight networks gain little over one, and take eight times as long to score.
SHARED_NETWORK_ROWS = 15_000


@dataclass(frozen=True)
class Candidate:
    config: LearnerConfig
    # The most that it may take of the time that is left when its turn comes.
    share: float


def class_portfolio(shape: FoldShape) -> list[Candidate]:
    is_small = shape.rows < 2000
    has_pairs = 2 <= shape.quantities <= MAX_WHITENED
    bends = shape.width(FeatureSet.RAMPS) > shape.width(FeatureSet.SCALED)

    def boosted(
        name: str, share: float, feature_set: FeatureSet = FeatureSet.CODES, **changes: float
    ) -> Candidate:
        return Candidate(boosting(name, feature_set, shape, **changes), share)

    trees = boosted(BOOSTED, 0.2)
    random_cuts = boosted(
        NAMES["boosted_extra_trees"], 0.2, extra_trees=1, learning_rate=0.15, min_data_in_leaf=5,
        num_leaves=12 if is_small else 32,
    )  # fmt: skip
    curved = network(
        NAMES["network_on_curves"] if bends else NAMES["network"], FeatureSet.RAMPS, shape
    )
    firmness = (
        {"gain": 0.5, "dropout": 0.2} if is_small else {"gain": 2, "decay": 0.1, "dropout": 0.05}
    )
    plain = network(NAMES["plain_network"], FeatureSet.WHITENED, shape, **firmness)
    networks = Candidate(curved, 0.2), Candidate(plain, 0.25)
    extra_trees = Candidate(forest(NAMES["extra_trees"], FeatureSet.FILLED_AXES), 0.17)
    waves = {
        "penalty": 2,
        "waves": 1000 if shape.rows < 800 else 500,
        "smoothness": 4,
        "frequency": 1.2,
    }
    kernel = LearnerConfig(NAMES["kernel_model"], Family.RIDGE, FeatureSet.WAVES, waves, 6)
    first_trees, later_trees = (random_cuts, trees) if is_small else (trees, random_cuts)
    # Shared networks learn slowly, and gain most on noisy tables of moderate size.
    shared = Candidate(shared_networks(NAMES["shared_networks"], shape), 0.22)
    shares_early = not is_small and shape.rows < SHARED_NETWORK_ROWS and shape.n_classes <= 4
    first_network, later_network = (shared, networks[0]) if shares_early else (networks[0], shared)
    # Boosting grows a tree per class in every round; networks and forests do not mind classes.
    leaders = (
        [first_trees, first_network, extra_trees, networks[1]]
        if shape.n_classes <= 8
        else [networks[1], extra_trees, first_network, first_trees]
    )
    embedded = embedded_network(NAMES["network_with_embeddings"], shape, dropout=0.35)
    crossed = Candidate(crosses(NAMES["boosted_trees_on_crosses"], shape), 0.3)
    is_categorical = shape.categories + shape.rates >= max(4, shape.quantities)
    ratios = boosted(
        NAMES["boosted_trees_on_ratios"], 0.35, FeatureSet.RATIOS, feature_fraction=0.3
    )
    deep = {"num_leaves": 96, "min_data_in_leaf": 20, "lambda_l2": 5, "goss": shape.rows > 20_000}
    random_forest = forest(NAMES["random_forest"], FeatureSet.FILLED, extra=0, breadth=0.5)
    listed = [
        (True, Candidate(logistic(LINEAR, FeatureSet.SCALED), 0.04)),
        (shape.rows < 800, Candidate(kernel, 0.25)),
        # On a huge table the leaders take many seconds, so a sample gives a good model first.
        (shape.rows > 100_000, boosted(NAMES["quick_boosted_trees"], 0.03, num_leaves=24)),
        *((True, leader) for leader in leaders),
        (is_categorical, crossed),
        (has_pairs, ratios),
        (bends, Candidate(logistic(ADDITIVE, FeatureSet.RAMPS), 0.2)),
        (is_small, replace(later_trees, share=0.35)),
        (shape.rows >= 3000, boosted(NAMES["deep_boosted_trees"], 0.3, FeatureSet.CODES, **deep)),
        (shape.rows < SHARED_NETWORK_ROWS, later_network),
        (True, Candidate(embedded, 0.35)),
        (True, boosted(NAMES["shallow_boosted_trees"], 0.3, num_leaves=4, learning_rate=0.15)),
        (not is_small, replace(later_trees, share=0.35)),
        (not is_categorical, crossed),
        (800 <= shape.rows < 3000, Candidate(kernel, 0.4)),
        (is_small, Candidate(random_forest, 0.2)),
    ]
    return screened([candidate for applies, candidate in listed if applies], shape)


def obeying(portfolio: list[Candidate], n_free_quantities: int) -> list[Candidate]:
    """For a run with directions. Ratios and pairs are made of quantities that have none."""
    kept = []
    for each in portfolio:
        config = each.config
        if config.settings.get("smooth") and not config.settings.get("members"):
            config = replace(changed(config, smooth=0), name=NAMES["deep_network"])
        needs_pairs = config.feature_set is FeatureSet.RATIOS or config.settings.get("pairs")
        if config.obeys_directions and (n_free_quantities >= 2 or not needs_pairs):
            kept.append(replace(each, config=config))
    return kept


def keeping_rows(portfolio: list[Candidate]) -> list[Candidate]:
    """For a model that may hold training rows: exact Gaussian processes, and every cross's cell."""
    return [
        replace(each, config=changed(each.config, **{KEEPS_ROWS: 1}))
        if each.config.family is Family.GAUSSIAN_PROCESS
        or each.config.feature_set is FeatureSet.CROSSES
        else each
        for each in portfolio
    ]


def screened(chosen: list[Candidate], shape: FoldShape) -> list[Candidate]:
    """With more columns than rows, most members see only those that tell most by themselves."""
    if shape.width(FeatureSet.SCALED) <= max(SCREENED, shape.rows):
        return chosen
    return [
        each
        if each.config.family in (Family.LOGISTIC, Family.RIDGE, Family.LEAST_SQUARES)
        else replace(each, config=changed(each.config, screen=SCREENED))
        for each in chosen
    ]
