"""A reduct and its evidence, in the user's column names and units."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReduceSettings
from engine.learners.data import TrainingData
from engine.roughset.decision_table import Approximation, DecisionTable, Discretisation
from engine.roughset.ranking import rank
from engine.roughset.reducts import greedy_reduct, rows_to_keep
from engine.roughset.selection import ReductSearch, Selection
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.labels import find

COLUMN_HEADINGS = (tr("Column"), tr("Verdict"), tr("Chosen in"), tr("Significance"), tr("Stand-in"))
MAX_ALTERNATIVES = 4
_ALTERNATIVE_CELLS = 2_000_000
_STAND_IN_SHARE = 0.2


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

    @property
    def cells(self) -> tuple[str, str, str, str, str]:
        verdict = tr("kept") if self.kept else tr("dropped")
        if self.in_core:
            verdict = tr("kept, core") if self.kept else tr("dropped, core")
        stand_in = f"{self.stand_in[0]} ({self.stand_in[1]:.0%})" if self.stand_in else ""
        folds = tr("{share:.0%} of folds", share=self.stability)
        return self.name, verdict, folds, f"{self.significance:.4f}", stand_in


@dataclass(frozen=True)
class EvidencePoint:
    columns: int
    accuracy: float
    margin: float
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
    accuracy: float
    full_accuracy: float
    costs_nothing: bool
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

    @property
    def detail(self) -> str:
        return tr(
            "A quick model gets {accuracy:.1%} of held-out rows right with them and "
            "{full_accuracy:.1%} with all. Dependency is {dependency:.3f} against "
            "{full_dependency:.3f}.",
            accuracy=self.accuracy,
            full_accuracy=self.full_accuracy,
            dependency=self.dependency,
            full_dependency=self.full_dependency,
        )

    @property
    def headline(self) -> str:
        kept, count = len(self.reduct), len(self.columns)
        if kept == count == 1:
            return tr("There is only one column")
        if kept == count:
            return tr("All {count} columns are needed", count=count)
        if not self.by_dependency:
            one = marked("{kept} of {count} columns does as well as all of them")
            many = marked("{kept} of {count} columns do as well as all of them")
        elif self.dependency < self.full_dependency:
            one = marked("{kept} of {count} columns keeps {share:.1%} of the table's dependency")
            many = marked("{kept} of {count} columns keep {share:.1%} of the table's dependency")
        else:
            one = marked("{kept} of {count} columns keeps the table's dependency")
            many = marked("{kept} of {count} columns keep the table's dependency")
        share = self.dependency / (self.full_dependency or 1)
        return tr(one if kept == 1 else many, kept=kept, count=count, share=share)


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
    return ReductSearch(discretisation, settings.tolerance, settings.backward, pinned, barred)


def describe(
    data: TrainingData,
    encoders: Sequence[ColumnEncoder],
    search: ReductSearch,
    selection: Selection,
    monitor: Monitor,
) -> Reduction:
    monitor.begin(tr("Measuring dependency"))
    sources, kept = data.features.sources, selection.features
    table = DecisionTable.of(data, np.arange(len(data.labels)), selection.cuts, monitor)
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
    kept_columns, some = columns_of(kept), table.take(spread(len(data.labels), 3000))

    verdicts = []
    for place, column in enumerate(columns_of([*kept, *selection.order, *everything])):
        monitor.check()
        encoder, first = encoders[column], int(sources.searchsorted(column))
        stand_in = None
        if column not in kept_columns and place < 500:
            share, other = max((some.shared_information(first, f), f) for f in kept[:30])
            stand_in = (encoders[sources[other]].name, share) if share >= _STAND_IN_SHARE else None
        has_cuts = encoder.format.kind in (Kind.NUMBER, Kind.DATE)
        cuts = tuple(map(encoder.restore, selection.cuts[first])) if has_cuts else None
        verdicts.append(
            ColumnVerdict(
                encoder.name,
                column in kept_columns,
                column in core,
                float(significance[column]),
                float(stability[column]),
                stand_in,
                cuts,
            )
        )
    return Reduction(
        tuple(verdicts),
        table.dependency(kept),
        needed / len(data.labels),
        selection.trial.accuracy,
        selection.everything.accuracy,
        selection.costs_nothing,
        search.by_dependency,
        _curve(table, selection, sources, monitor),
        tuple(table.approximations(kept)),
        tuple(
            Alternative(tuple(encoders[c].name for c in columns_of(found)), table.dependency(found))
            for found in _alternatives(table, search, kept, monitor)
        ),
    )


def _curve(
    table: DecisionTable, selection: Selection, sources: Array, monitor: Monitor
) -> tuple[EvidencePoint, ...]:
    points: dict[int, EvidencePoint] = {}
    fingerprint, included = table.fingerprint([]), 0
    for size, trial in selection.curve.items():
        monitor.check()
        fingerprint += table.fingerprint(selection.order[included:size])
        included = size
        columns = len(np.unique(sources[selection.order[:size]]))
        dependency = table.positive_rows(fingerprint) / len(table.labels)
        points[columns] = EvidencePoint(columns, trial.accuracy, trial.margin, dependency)
    return tuple(points.values())


def _alternatives(
    table: DecisionTable, search: ReductSearch, kept: list[int], monitor: Monitor
) -> list[list[int]]:
    """What the search finds when one of the kept features is barred."""
    count, found = len(table.sizes), {frozenset(kept): kept}
    needed = (
        rows_to_keep(table, search.candidates(count), search.tolerance or 0)
        if search.by_dependency
        else 0
    )
    tries = MAX_ALTERNATIVES * (2 if search.by_dependency else 1)
    if len(table.labels) * count > _ALTERNATIVE_CELLS:
        tries = 2
    for dropped in [feature for feature in kept if feature not in search.pinned][::-1][:tries]:
        candidates = replace(search, barred=(*search.barred, dropped)).candidates(count)
        other = kept
        if not search.by_dependency and len(candidates) >= len(kept):
            other = rank(table, candidates, search.pinned, monitor, len(kept)).order[: len(kept)]
        elif search.by_dependency and candidates and rows_to_keep(table, candidates, 0) >= needed:
            leads = [feature for feature in kept if feature != dropped]
            other = greedy_reduct(table, candidates, needed, search.pinned, leads, monitor)
        found.setdefault(frozenset(other), other)
    return list(found.values())[1 : MAX_ALTERNATIVES + 1]
