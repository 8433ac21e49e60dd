"""The names of models, and the stable ids under which files hold them."""

from typing import Annotated, TypeAlias

from engine.base.language import marked

# A stored field of this type holds the id, so that a name can change and older files follow.
ModelName: TypeAlias = Annotated[str, "model name"]

# The registry adds each method's own model, under the method's id.
NAMES: dict[str, str] = {
    "additive_model": marked("Additive model"),
    "always_the_average": marked("Always the average"),
    "always_the_largest_class": marked("Always the largest class"),
    "always_the_median": marked("Always the median"),
    "boosted_extra_trees": marked("Boosted extra trees"),
    "boosted_trees": marked("Boosted trees"),
    "boosted_trees_on_crosses": marked("Boosted trees on crosses"),
    "boosted_trees_on_pairs": marked("Boosted trees on pairs"),
    "boosted_trees_on_ratios": marked("Boosted trees on ratios"),
    "corrected_network_layer_not_retrained": marked("Corrected network, layer not retrained"),
    "deep_boosted_trees": marked("Deep boosted trees"),
    "deep_network": marked("Deep network"),
    "extra_trees": marked("Extra trees"),
    "forest_alone": marked("Forest alone"),
    "forest_with_small_leaves": marked("Forest with small leaves"),
    "gaussian_process": marked("Gaussian process"),
    "guessing_by_class_sizes": marked("Guessing by class sizes"),
    "guessing_one_value": marked("Guessing one value"),
    "kernel_model": marked("Kernel model"),
    "kernel_model_on_logs": marked("Kernel model on logs"),
    "lightgbm": marked("LightGBM"),
    "linear_model": marked("Linear model"),
    "logistic_regression": marked("Logistic regression"),
    "logistic_regression_with_pca": marked("Logistic regression, with PCA"),
    "multiplicative_model": marked("Multiplicative model"),
    "network": marked("Network"),
    "network_alone": marked("Network alone"),
    "network_on_curves": marked("Network on curves"),
    "network_on_pairs": marked("Network on pairs"),
    "network_with_embeddings": marked("Network with embeddings"),
    "network_with_pca": marked("Network, with PCA"),
    "plain_network": marked("Plain network"),
    "quick_boosted_trees": marked("Quick boosted trees"),
    "random_forest": marked("Random forest"),
    "random_forest_with_pca": marked("Random forest, with PCA"),
    "scorecard_by_hand": marked("Scorecard, edited by hand"),
    "shallow_boosted_trees": marked("Shallow boosted trees"),
    "shared_networks": marked("Shared networks"),
    "smooth_gaussian_process": marked("Smooth Gaussian process"),
    "smooth_network": marked("Smooth network"),
    "wide_network": marked("Wide network"),
}
# not translated: commands print it, and the window puts its own phrase in its place
_TUNED = ", tuned "


def tuned_name(parent: str, trial: int) -> str:
    return f"{parent}{_TUNED}{trial}"


def parent_and_trial(name: str) -> tuple[str, str]:
    """The model that this one was tuned from and its number, or itself and ""."""
    parent, _, trial = name.partition(_TUNED)
    return parent, trial


def lineage(name: str) -> str:
    return parent_and_trial(name)[0]


def id_of(name: str) -> str:
    """Such as boosted_trees, or boosted_trees/3 once tuned. A name with no id stays as it is."""
    parent, trial = parent_and_trial(name)
    found = next((key for key, text in NAMES.items() if text == parent), parent)
    return f"{found}/{trial}" if trial else found


def name_of(model_id: str) -> str:
    parent, _, trial = model_id.partition("/")
    if parent not in NAMES:
        return model_id
    return tuned_name(NAMES[parent], int(trial)) if trial else NAMES[parent]
