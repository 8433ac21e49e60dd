"""A run's settings, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from engine.base.language import marked, tr
from engine.base.settings import Discretiser, TrainSettings
from engine.summaries.changes import main_settings
from engine.summaries.table import TextTable
from engine.tables.notices import quoted

_NAMED = 30
# In the order of `main_settings`. These are always listed, and the others only where they are set.
_MAIN = {
    "method": marked("Method"),
    "seconds": marked("Time limit"),
    "metric": marked("Aim"),
    "columns": marked("Columns"),
    "seed": marked("Seed"),
}
_OTHERS = {
    "published": marked("As published"),
    "cores": marked("Cores"),
    "folds": marked("Folds"),
    "keeps_rows": marked("May hold training rows"),
    "discretiser": marked("How numbers are cut into ranges"),
    "bins": marked("Ranges for each number"),
    "cuts": marked("Cuts set by hand"),
    "tolerance": marked("Dependency that the reduct may lose"),
    "backward": marked("Search by dropping columns"),
    "pinned": marked("Columns always kept"),
    "barred": marked("Columns never kept"),
    "keep": marked("Number of columns to keep"),
    "clusters": marked("Clusters in a chromosome"),
    "runs": marked("Runs of the evolution"),
    "population": marked("Population"),
    "generations": marked("Generations"),
    "crossover": marked("Chance of crossover"),
    "mutation": marked("Chance of mutation"),
    "network": marked("Columns given to the network"),
    "forest": marked("Columns given to the forest"),
    "correlation": marked("Least correlation of a column"),
    "base_score": marked("Base score"),
    "base_odds": marked("Base odds"),
    "double_odds": marked("Points that double the odds"),
    "card_columns": marked("Most columns on the card"),
    "by_hand": marked("Columns binned by hand"),
}
_DISCRETISERS = {
    Discretiser.KMEANS: marked("k-means"),
    Discretiser.ENTROPY: marked("entropy (MDL)"),
    Discretiser.FREQUENCY: marked("equal frequency"),
    Discretiser.WIDTH: marked("equal width"),
}


def settings_table(settings: TrainSettings) -> TextTable:
    main = zip(map(tr, _MAIN.values()), main_settings(settings), strict=True)
    return TextTable.of((tr("Setting"), tr("Value")), [*main, *_changed(settings, TrainSettings())])


def _changed(settings: Any, usual: Any) -> Iterator[tuple[str, str]]:
    for name in (field.name for field in fields(settings) if field.name not in _MAIN):
        value, default = getattr(settings, name), getattr(usual, name)
        if is_dataclass(default):
            yield from _changed(value, default)
        elif value != default:
            yield tr(_OTHERS.get(name) or name.replace("_", " ").capitalize()), _text(value)


def _text(value: object) -> str:
    match value:
        case bool():
            return tr("yes") if value else tr("no")
        case Discretiser():
            return tr(_DISCRETISERS[value])
        case Mapping():
            return "; ".join(f"{quoted([key])}: {_text(own)}" for key, own in value.items())
        case (int() | float(), *_):
            return ", ".join(map(_text, value))
        case (*columns,):
            return quoted((getattr(each, "column", each) for each in columns), _NAMED)
    return f"{value:.12g}" if isinstance(value, float) else str(value)
