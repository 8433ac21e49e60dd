"""A reduct and its evidence, in the user's column names and units."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReduceSettings
from engine.learners.data import TrainingData
from engine.roughset.decision_table import Approximation, DecisionTable, Discretisation
from engine.roughset.evidence import Cost, Verdict
from engine.roughset.ranking import rank
from engine.roughset.reducts import greedy_reduct, rows_to_keep
from engine.roughset.selection import ReductSearch, Selection
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.labels import find

MAX_ALTERNATIVES = 4
_ALTERNATIVE_CELLS = 4_000_000
_STAND_IN_SHARE = 0.2
_STAND_IN_PLACES = 500


@dataclass(frozen=True)
class ColumnVerdict:
    name: str
    kept: bool
    in_core: bool
    # The dependency lost without it: from the reduct if it is kept, else from all columns.
    significance: float
    # The share of folds whose own reduct has it.
    stability: float
    # For a dropped column: the kept one that says most about it, and the share that it says.
    stand_in: tuple[str, float] | None
    cuts: tuple[float, ...] | None
    # The column of which it is an exact function.
    repeats: str | None
    # The cuts of a date's parts or of a text's length, by their names.
    part_cuts: dict[str, tuple[float, ...]]


@dataclass(frozen=True)
class EvidencePoint:
    columns: int
    # The accuracy, which a number lacks, and then the lead measure, each with its standard error.
    accuracy: float | None
    margin: float | None
    score: float
    score_margin: float
    dependency: float


@dataclass(frozen=True)
class Alternative:
    columns: tuple[str, ...]
    dependency: float


@dataclass(frozen=True)
class Reduction:
    """`columns` runs from the most useful column to the least."""

    columns: tuple[ColumnVerdict, ...]
    dependency: float
    full_dependency: float
    # None for a number, whose dependency and approximations are those of its ranges.
    accuracy: float | None
    full_accuracy: float | None
    costs_nothing: bool
    verdict: Verdict
    # In the lead measure and then in any other whose loss that one hides.
    costs: tuple[Cost, ...]
    by_dependency: bool
    curve: tuple[EvidencePoint, ...]
    approximations: tuple[Approximation, ...]
    alternatives: tuple[Alternative, ...]

    @property
    def reduct(self) -> list[str]:
        return [column.name for column in self.columns if column.kept]

    @property
    def core(self) -> list[str]:
        return [column.name for column in self.columns if column.in_core]


def search_for(
    settings: ReduceSettings, encoders: Sequence[ColumnEncoder], sources: Array
) -> ReductSearch:
    names = [encoder.name for encoder in encoders]

    def features_of(name: str) -> list[int]:
        return [
            int(at) for at in np.flatnonzero(sources == find(name, names, marked("input column")))
        ]

    pinned = tuple(dict.fromkeys(features_of(name)[0] for name in settings.pinned))
    barred = tuple({feature for name in settings.barred for feature in features_of(name)})
    if both := set(pinned) & set(barred):
        raise InputError(
            tr("“{name}” cannot be both pinned and barred.", name=names[sources[both.pop()]])
        )
    if len(barred) == len(sources):
        raise InputError(tr("Every input column is barred, so there can be no reduct."))
    by_hand = {}
    for name, cuts in settings.cuts.items():
        feature = features_of(name)[0]
        encoder = encoders[sources[feature]]
        if encoder.format.kind not in (Kind.NUMBER, Kind.DATE):
            raise InputError(
                tr("“{name}” is not a number, so it cannot be cut into intervals.", name=name)
            )
        by_hand[feature] = ((np.unique(cuts) - encoder.offset) * encoder.scale).astype(np.float32)
    discretisation = Discretisation(settings.discretiser, settings.bins, by_hand)
    return ReductSearch(
        discretisation, settings.tolerance, settings.backward, pinned, barred, settings.keep
    )


def describe(
    data: TrainingData,
    encoders: Sequence[ColumnEncoder],
    search: ReductSearch,
    selection: Selection,
    monitor: Monitor,
) -> Reduction:
    monitor.begin(tr("Measuring dependency"))
    sources, kept, cuts = data.features.sources, selection.features, selection.found.cuts
    table = DecisionTable.of(data, data.delivered_rows, cuts, monitor)
    everything = data.every_feature.tolist()

    def columns_of(features: Iterable[int]) -> list[int]:
        return list(dict.fromkeys(sources[list(features)].tolist()))

    needed = rows_to_keep(table, everything, 0)
    # The core lies inside every exact reduct, so no other feature need be tried.
    exact = greedy_reduct(table, everything, needed, leads=kept, monitor=monitor)
    among_all = table.significance(exact, everything)
    core = set(columns_of(feature for feature, lost in among_all.items() if lost > 0))
    significance = np.zeros(len(encoders))
    for feature, lost in {**among_all, **table.significance(kept[:100], kept)}.items():
        significance[sources[feature]] = max(significance[sources[feature]], lost)
    votes = np.concatenate([columns_of(chosen) for chosen in selection.features_of_fold])
    stability = np.bincount(votes, minlength=len(encoders)) / len(selection.features_of_fold)
    kept_columns, some = set(columns_of(kept)), table.take(spread(len(table.labels), 3000))

    verdicts = []
    for place, column in enumerate(columns_of([*kept, *selection.found.order])):
        monitor.check()
        encoder, first = encoders[column], int(sources.searchsorted(column))
        stand_in, repeats = None, None
        if column not in kept_columns and place < _STAND_IN_PLACES:
            shares = some.shared_information(first, kept[:30])
            if shares.max() >= _STAND_IN_SHARE:
                stand_in = encoders[sources[kept[shares.argmax()]]].name, float(shares.max())
        if first in selection.twins and len(encoder.levels) == 1:
            repeats = encoders[sources[selection.twins[first]]].name
        has_cuts = encoder.format.kind in (Kind.NUMBER, Kind.DATE)
        verdicts.append(
            ColumnVerdict(
                encoder.name,
                column in kept_columns,
                column in core,
                float(significance[column]),
                float(stability[column]),
                stand_in,
                tuple(map(encoder.restore, cuts[first])) if has_cuts else None,
                repeats,
                _part_cuts(encoder, cuts[first : first + len(encoder.levels)]),
            )
        )
    return Reduction(
        tuple(verdicts),
        table.dependency(kept),
        needed / len(table.labels),
        selection.trial.accuracy[0],
        selection.everything.accuracy[0],
        selection.costs_nothing,
        selection.verdict,
        selection.costs,
        search.by_dependency,
        tuple(_curve(table, selection, monitor)),
        tuple(table.approximations(kept)),
        tuple(
            Alternative(tuple(encoders[c].name for c in columns_of(found)), table.dependency(found))
            for found in _alternatives(table, search, selection, monitor)
        ),
    )


def _part_cuts(encoder: ColumnEncoder, cuts: list[Array]) -> dict[str, tuple[float, ...]]:
    # A text's first feature is its length; a word is there or not, and needs no cut.
    parts = range(1) if encoder.format.kind is Kind.TEXT else range(1, len(cuts))
    return {
        encoder.feature_names[at]: tuple(float(str(cut)) for cut in cuts[at])
        for at in parts
        if len(cuts[at])
    }


def _curve(table: DecisionTable, selection: Selection, monitor: Monitor) -> Iterator[EvidencePoint]:
    fingerprint, included = table.fingerprint([]), 0
    for size, trial in selection.curve.items():
        monitor.check()
        features = selection.found.leading(size)
        fingerprint += table.fingerprint(features[included:])
        included = len(features)
        accuracy, margin = trial.accuracy
        yield EvidencePoint(
            size,
            accuracy,
            margin,
            trial.score,
            trial.error,
            table.positive_rows(fingerprint) / len(table.labels),
        )


def _alternatives(
    table: DecisionTable, search: ReductSearch, selection: Selection, monitor: Monitor
) -> list[list[int]]:
    """What the search finds when one of the kept columns is barred."""
    count, kept, sources = len(table.sizes), selection.features, selection.found.sources
    columns = list(dict.fromkeys(sources[kept].tolist()))
    found, needed = {frozenset(columns): kept}, 0
    if search.by_dependency:
        needed = rows_to_keep(table, search.candidates(count), search.tolerance or 0)
    else:
        search = replace(search, barred=(*search.barred, *selection.twins))
    tries = MAX_ALTERNATIVES * (2 if search.by_dependency else 1)
    if len(table.labels) * count * table.n_classes > _ALTERNATIVE_CELLS:
        tries = 2
    pinned = set(sources[list(search.pinned)].tolist())
    for dropped in [column for column in columns if column not in pinned][::-1][:tries]:
        candidates = [f for f in search.candidates(count) if sources[f] != dropped]
        other = kept
        if not search.by_dependency and len(np.unique(sources[candidates])) >= len(columns):
            order = rank(table, candidates, search.pinned, monitor, len(kept)).order
            other = replace(selection.found, order=order).leading(len(columns))
        elif search.by_dependency and candidates and rows_to_keep(table, candidates, 0) >= needed:
            leads = [feature for feature in kept if sources[feature] != dropped]
            other = greedy_reduct(table, candidates, needed, search.pinned, leads, monitor)
        found.setdefault(frozenset(sources[other].tolist()), other)
    return list(found.values())[1 : MAX_ALTERNATIVES + 1]
