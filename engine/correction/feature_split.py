"""Which features the network learns from (the article's S), and which the forest (its Z)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import CorrectionSettings, Kind
from engine.learners.data import TrainingData
from engine.tables.column import Column
from engine.tables.encoding.encoders import ColumnEncoder, Features
from engine.tables.labels import find

_SAMPLE_CELLS = 2_000_000


@dataclass(frozen=True)
class FeatureSplit:
    network: tuple[int, ...]
    forest: tuple[int, ...]

    @property
    def trust(self) -> tuple[float, float]:
        """What each model's prediction counts at first: evidence from different columns adds up."""
        return (0.5, 0.5) if set(self.network) & set(self.forest) else (1, 1)


def split_features(
    features: Features, network: Sequence[int] = (), forest: Sequence[int] = ()
) -> FeatureSplit:
    """Categories, words and flags of 0 and 1 go to the network, but for the given input columns.

    A model that would be left with nothing looks at everything.
    """
    some = features.matrix[spread(len(features.matrix), _SAMPLE_CELLS // len(features.levels))]
    is_flag = ((some == 0) | (some == 1) | np.isnan(some)).all(axis=0)
    to_network = (features.levels > 0) | is_flag | np.isin(features.sources, network)
    to_network &= ~np.isin(features.sources, forest)
    everything = np.arange(len(to_network))
    first, second = (
        tuple(everything[own if own.any() else ~own].tolist()) for own in (to_network, ~to_network)
    )
    return FeatureSplit(first, second)


def usual_side(column: Column) -> str:
    """What `split_features` does with a column that is given to neither model."""
    if column.kind is Kind.TEXT:
        return "both"
    is_flag = column.kind is Kind.NUMBER and np.isin(column.present[:2000], (0, 1)).all()
    return "network" if column.is_coded or is_flag else "forest"


def feature_split_for(
    settings: CorrectionSettings, encoders: Sequence[ColumnEncoder], features: Features
) -> FeatureSplit:
    names = [encoder.name for encoder in encoders]
    network, forest = (
        [find(name, names, marked("input column")) for name in given]
        for given in (settings.network, settings.forest)
    )
    if both := set(network) & set(forest):
        raise InputError(
            tr("“{name}” is given to both the network and the forest.", name=names[min(both)])
        )
    return split_features(features, network, forest)


def correlated_features(data: TrainingData, least: float) -> tuple[Array, ...]:
    """For each fold, and last for all rows, the features that pass the article's filter.

    A category counts as its codes, as in a plain table of correlations.
    """
    width, kept = len(data.features.levels), []
    for fold in data.plan.with_whole:
        rows = fold.train[spread(len(fold.train), max(500, _SAMPLE_CELLS // width))]
        values = data.features.matrix[rows].astype(np.float64)
        gaps = np.isnan(values)
        means = np.where(gaps, 0, values).sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1)
        target = data.task.encode(data.labels[rows]).astype(np.float64)
        values = np.hstack([np.where(gaps, 0, values - means), target - target.mean(axis=0)])
        values = (values / (np.linalg.norm(values, axis=0) + 1e-300)).astype(np.float32)
        strongest = []
        for block in np.array_split(np.arange(width), 1 + width // 500):
            strengths = np.abs(values[:, block].T @ values)
            strengths[np.arange(len(block)), block] = 0
            strongest.append(strengths.max(axis=1))
        kept.append(np.flatnonzero(np.concatenate(strongest) > least))
        if not len(kept[-1]):
            raise InputError(
                tr(
                    "No column correlates with another by more than {least}; lower the filter or "
                    "turn it off (--correlation).",
                    least=f"{least:g}",
                )
            )
    return tuple(kept)
