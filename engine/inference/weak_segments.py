"""The few segments of held-out rows in which a model is clearly worse than elsewhere."""

from dataclasses import dataclass

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.evaluation.segmentation import Segmentation, segment_rows
from engine.evaluation.weakness.flaws import Flaw, FlawTests
from engine.evaluation.weakness.of_classes import ClassTests
from engine.evaluation.weakness.of_numbers import NumberTests
from engine.evaluation.weakness.search import Finding, promising_columns, search
from engine.inference.held_out import HeldOut
from engine.inference.segments import (
    FEW_ROWS,
    Figures,
    class_looked_for,
    figures_of,
    people_of,
)
from engine.tables.audit.weights import weights_in
from engine.tables.column import Column
from engine.tables.encoding.rarity import MIN_PEOPLE
from engine.tables.headings import is_named_as_id
from engine.tables.labels import locate
from engine.training.model import Model

# Rows that are searched: more of them where few are outside the largest class.
_USUAL_ROWS, _MOST_ROWS, _ENOUGH_OF_OTHERS = 20_000, 100_000, 2000
# A wider table's columns are first screened on a sample of about so many cells.
_SEARCHED_COLUMNS, _MOST_COLUMNS, _SCREENED_CELLS = 30, 1000, 2_000_000
_ROWS_A_BAND, _MOST_BANDS = 60, 20
# A column that is no input, and explains more than this share of the errors, may be a leak.
_LEAKING = 0.1
# Rows whose weights are above this quantile are all searched, and lighter ones by their weight.
_ALWAYS_KEPT = 0.98


@dataclass(frozen=True, eq=False)
class WeakSegment:
    model: Model
    # One or two, each a column and the name of its segment.
    conditions: tuple[tuple[str, str], ...]
    flaw: Flaw
    # The class that the rates are of. None for a number.
    label: int | None
    # Positions among the held-out rows, and their share of them.
    positions: Array
    share: float
    figures: Figures
    elsewhere: Figures
    # Of a number: its misses over those of other rows with similar predictions.
    error_ratio: float | None


def weak_segments(held_out: HeldOut, monitor: Monitor | None = None) -> tuple[WeakSegment, ...]:
    """At most three, the clearest first. Each has at least five people."""
    monitor = monitor or Monitor()
    monitor.begin(tr("Looking for weak segments"))
    plain = _plain_sample(held_out)
    if len(plain) < 2 * FEW_ROWS:
        return ()
    people, some = people_of(held_out), plain[spread(len(plain), _rows_to_search(held_out, plain))]
    # A labelled file has no groups, but may have a column of people's codes.
    groups = people.groupings[0] if people.groupings else None
    n_bands = int(np.clip(len(some) // _ROWS_A_BAND, 4, _MOST_BANDS))
    inputs, others = _candidates(held_out)

    def tests_on(part: Array) -> FlawTests:
        kind = NumberTests if held_out.model.is_number else ClassTests
        own = None if groups is None else groups[part]
        return kind(held_out.predictions[part], held_out.targets.truth[part], own)

    def cut(column: Column, rows: Array) -> Segmentation:
        monitor.check()
        return segment_rows(column, rows, n_bands=n_bands)

    columns = [*inputs, *others][:_MOST_COLUMNS]
    breadth = max(1.0, len(columns) / _SEARCHED_COLUMNS)
    if breadth > 1:
        sample = some[spread(len(some), _SCREENED_CELLS // len(columns))]
        screened = [cut(column, held_out.rows[sample]) for column in columns]
        best = promising_columns(tests_on(sample), screened, _SEARCHED_COLUMNS, monitor)
        columns = [columns[at] for at in sorted(best)]
    tests = tests_on(some)
    # Cut on all the rows, so that a finding can be applied to them all.
    cuts = {column: cut(column, held_out.rows).take(some) for column in columns}
    columns = [c for c in cuts if c not in others or tests.explained_by(cuts[c].codes) < _LEAKING]
    segmentations = [cuts[column] for column in columns]

    def described(finding: Finding) -> WeakSegment:
        is_inside, conditions = np.ones(len(held_out.rows), dtype=bool), []
        for each in finding.conditions:
            own = cut(columns[each.column], held_out.rows)
            is_inside &= each.holds(own.codes)
            conditions.append((columns[each.column].name, own.span_name(each.first, each.last)))
        inside, outside = np.flatnonzero(is_inside), np.flatnonzero(~is_inside)
        label = finding.evidence.label
        if label is None or held_out.targets.positive is not None:
            label = class_looked_for(held_out)
        return WeakSegment(
            held_out.model,
            tuple(conditions),
            finding.evidence.flaw,
            label,
            inside,
            held_out.targets.mean(is_inside),
            figures_of(held_out, inside, label, groups),
            figures_of(held_out, outside, label, groups),
            finding.evidence.error_ratio,
        )

    return tuple(
        weak
        for weak in map(described, search(tests, segmentations, breadth, monitor))
        if people.count(np.zeros_like(weak.positions), weak.positions, 1)[0][0] >= MIN_PEOPLE
    )


def _plain_sample(held_out: HeldOut) -> Array:
    """Positions of rows that stand for the population unweighted, as the tests assume."""
    if (sample_weight := held_out.targets.sample_weight) is None:
        return np.arange(len(held_out.rows))
    rates = weighting.keep_rates(sample_weight, _ALWAYS_KEPT)
    return np.flatnonzero(np.random.default_rng(0).random(len(rates)) < rates)


def _rows_to_search(held_out: HeldOut, rows: Array) -> int:
    if held_out.predictions.shape[1] != 2:
        return _USUAL_ROWS
    rarer = max(1, np.bincount(held_out.targets.truth[rows], minlength=2).min())
    return int(np.clip(_ENOUGH_OF_OTHERS * len(rows) / rarer, _USUAL_ROWS, _MOST_ROWS))


def _candidates(held_out: HeldOut) -> tuple[list[Column], dict[Column, None]]:
    """The model's inputs, those that it uses first; and the table's other columns, in order."""
    model, table = held_out.model, held_out.table
    names = list(dict.fromkeys([model.labelling.target, *model.columns_used, *model.places]))
    target, *inputs = locate(names, table.names)
    weights = weights_in(table, model.weight_column)
    usable = {
        at: column
        for at, column in enumerate(table.columns)
        if at != target and column is not weights and column.kind is not Kind.TEXT
    }
    own = [usable.pop(at) for at in inputs if at is not None and at in usable]
    return own, dict.fromkeys(c for c in usable.values() if not is_named_as_id(c.name))
