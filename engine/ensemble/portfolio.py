"""Which models to try first, cheapest and most useful at the top, each sized to table and time."""

from dataclasses import dataclass, replace

from engine.learners.costs import Shape, estimate
from engine.learners.presentation import MAX_WHITENED, Style
from engine.learners.training import Family, Recipe

# Fewer rounds than these make a model that is not worth its time; it gets fewer rows instead.
_FEWEST_ROUNDS = {
    Family.BOOSTING: 40,
    Family.NETWORK: 20,
    Family.FOREST: 16,
    Family.LOGISTIC: 4,
    Family.RIDGE: 3,
}
_SCREENED = 300
_MAX_CELLS = 40_000_000
_MAX_FOREST_ROWS = 100_000
_FOREST_NODES = 400_000
# No single step may keep Stop waiting.
_LONGEST_ROUND = 0.3


@dataclass(frozen=True)
class Candidate:
    recipe: Recipe
    # The most that it may take of the time that is left when its turn comes.
    share: float


def boosting(name: str, style: Style, shape: Shape, **changes: float) -> Recipe:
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
    return Recipe(name, Family.BOOSTING, style, settings | changes, 3000)


def network(name: str, style: Style, shape: Shape, **changes: float) -> Recipe:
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
    return Recipe(name, Family.NETWORK, style, settings | changes, 20_000)


def forest(name: str, style: Style, **changes: float) -> Recipe:
    return Recipe(name, Family.FOREST, style, {"extra": 1, "breadth": 0.7, "leaf": 1} | changes, 80)


def logistic(name: str, style: Style) -> Recipe:
    return Recipe(name, Family.LOGISTIC, style, {"penalty": 1, "iterations": 15}, 9)


def default_portfolio(shape: Shape) -> list[Candidate]:
    is_small = shape.rows < 2000
    has_pairs = 2 <= shape.quantities <= MAX_WHITENED
    bends = shape.width(Style.RAMPS) > shape.width(Style.SCALED)

    def boosted(name: str, share: float, style: Style = Style.CODES, **changes: float) -> Candidate:
        return Candidate(boosting(name, style, shape, **changes), share)

    trees = boosted("Boosted trees", 0.2)
    random_cuts = boosted(
        "Boosted extra trees", 0.2, extra_trees=1, learning_rate=0.15, min_data_in_leaf=5,
        num_leaves=12 if is_small else 32,
    )  # fmt: skip
    curved = network("Network on curves" if bends else "Network", Style.RAMPS, shape)
    firmness = (
        {"gain": 0.5, "dropout": 0.2} if is_small else {"gain": 2, "decay": 0.1, "dropout": 0.05}
    )
    plain = network("Plain network", Style.WHITENED, shape, **firmness)
    networks = Candidate(curved, 0.2), Candidate(plain, 0.25)
    extra_trees = Candidate(forest("Extra trees", Style.FILLED_AXES), 0.17)
    waves = {
        "penalty": 2,
        "waves": 1000 if shape.rows < 800 else 500,
        "smoothness": 4,
        "frequency": 1.2,
    }
    kernel = Recipe("Kernel model", Family.RIDGE, Style.WAVES, waves, 6)
    first_trees, later_trees = (random_cuts, trees) if is_small else (trees, random_cuts)
    # Boosting grows a tree per class in every round; networks and forests do not mind classes.
    leaders = (
        [first_trees, networks[0], extra_trees, networks[1]]
        if shape.classes <= 8
        else [networks[1], extra_trees, networks[0], first_trees]
    )
    deep = {"num_leaves": 96, "min_data_in_leaf": 20, "lambda_l2": 5, "goss": shape.rows > 20_000}
    listed = [
        (True, Candidate(logistic("Linear model", Style.SCALED), 0.04)),
        (shape.rows < 800, Candidate(kernel, 0.25)),
        # On a huge table the leaders take many seconds, so a sample gives a good model first.
        (shape.rows > 100_000, boosted("Quick boosted trees", 0.03, num_leaves=24)),
        *((True, leader) for leader in leaders),
        (has_pairs, boosted("Boosted trees on ratios", 0.4, Style.RATIOS, feature_fraction=0.3)),
        (bends, Candidate(logistic("Additive model", Style.RAMPS), 0.2)),
        (True, replace(later_trees, share=0.35)),
        (True, boosted("Shallow boosted trees", 0.3, num_leaves=4, learning_rate=0.15)),
        (800 <= shape.rows < 3000, Candidate(kernel, 0.4)),
        (True, Candidate(forest("Random forest", Style.FILLED, extra=0, breadth=0.5), 0.2)),
        (
            shape.categories >= 2,
            boosted("Boosted trees on crosses", 0.25, Style.CROSSES, feature_fraction=0.4),
        ),
        (shape.rows >= 3000, boosted("Deep boosted trees", 0.3, Style.CODES, **deep)),
    ]
    chosen = [candidate for applies, candidate in listed if applies]
    if shape.width(Style.SCALED) <= max(_SCREENED, shape.rows):
        return chosen
    # With more columns than rows, most members see only those that differ most between classes.
    return [
        each
        if each.recipe.family in (Family.LOGISTIC, Family.RIDGE)
        else replace(each, recipe=changed(each.recipe, screen=_SCREENED))
        for each in chosen
    ]


def changed(recipe: Recipe, **settings: float) -> Recipe:
    return replace(recipe, settings={**recipe.settings, **settings})


def published_portfolio(shape: Shape) -> list[Candidate]:
    """The article's three: two different networks, and LightGBM with GOSS and feature bundling."""
    lightgbm_defaults = {"num_leaves": 31, "feature_fraction": 1, "lambda_l2": 0, "max_bin": 255}
    deep = network("Deep network", Style.SCALED, shape, depth=4, decay=0.01, dropout=0.1, gain=2)
    return [
        Candidate(boosting("LightGBM", Style.CODES, shape, goss=1, **lightgbm_defaults), 0.2),
        Candidate(network("Wide network", Style.WHITENED, shape, width=200, decay=0.1), 0.25),
        Candidate(deep, 0.33),
    ]


def fit_to_time(recipe: Recipe, shape: Shape, seconds: float, needed: bool) -> Recipe | None:
    """The recipe adapted to `seconds` a fold; None if it cannot be and is not `needed`."""
    family = recipe.family

    def rounds_in_time(recipe: Recipe) -> float:
        fixed, per_round = estimate(recipe, shape)
        return (seconds - fixed) / per_round if per_round < _LONGEST_ROUND else 0

    if family is Family.NETWORK and rounds_in_time(recipe) < 60:
        recipe = changed(recipe, width=min(64, recipe.settings["width"]))
    rows = min(shape.rows, _MAX_CELLS // max(1, shape.width(recipe.style)))
    if family in (Family.FOREST, Family.RIDGE):
        rows = min(rows, _MAX_FOREST_ROWS // (1 if family is Family.FOREST else 10))
    fewest_rows = min(rows, max(500, 10 * shape.classes) if needed else max(1500, shape.rows // 8))
    while rounds_in_time(replace(recipe, max_rows=rows)) < _FEWEST_ROUNDS[family]:
        if rows <= fewest_rows:
            if needed:
                break
            return None
        rows = max(fewest_rows, int(rows * 0.7))
    recipe = replace(recipe, max_rows=rows if rows < shape.rows else None)

    if family is Family.BOOSTING:
        brisk = min(0.3, 16 / max(1, rounds_in_time(recipe)))
        return changed(recipe, learning_rate=max(recipe.settings["learning_rate"], round(brisk, 3)))
    if family is Family.FOREST:
        # Keeps the model file small, and scoring quick.
        leaf = max(recipe.settings["leaf"], rows // 8000)
        trees = min(recipe.max_rounds, max(30, int(_FOREST_NODES * leaf / rows)))
        return replace(changed(recipe, leaf=leaf), max_rounds=trees)
    return recipe
