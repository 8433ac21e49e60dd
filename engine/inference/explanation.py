"""Why a model says what it does: each column is swapped for its typical values in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.evaluation.profiles import EXPLAINED_COLUMNS, Profile
from engine.inference.decisions import Decisions, decisions
from engine.inference.scoring import matched, predict
from engine.tables.column import Column, Convention, Hints, spell
from engine.tables.encoding.encoders import ColumnEncoder, encode, shown_term
from engine.tables.labels import find, keys_of
from engine.tables.reading.values.interpret import interpret
from engine.tables.table import Table
from engine.training.model import Model

_TRIALS = 12_000
_TRIAL_CELLS = 10_000_000
REASONED_COLUMNS = 30


@stored("effect", predictions="probabilities")
@dataclass(frozen=True, eq=False)
class Effect:
    column: str
    # How far the column moves a row's prediction, on average: a share from 0 to 1 of the
    # probabilities, or an amount in the target's units.
    importance: float
    # Typical values, and their partial dependence, of shape (n_typical_values, n_outputs).
    captions: tuple[str, ...]
    predictions: Array
    # Of a column of numbers, the values themselves, with NaN for a gap. Otherwise empty.
    values: Array
    # The name and the unit of a target that is a number. None for classes.
    target: str | None = None
    unit: str = ""


@dataclass(frozen=True)
class Reason:
    column: str
    value: str
    # What the number, or the predicted class's probability, would be with a typical value instead.
    otherwise: float
    # What the row's own value adds to the number, or to that class's log-odds.
    push: float


def _explained(model: Model) -> list[Profile]:
    if not model.profiles:
        raise InputError(tr("This model is from an older Discern; train it again to explain it."))
    return [profile for profile in model.used_profiles if len(profile.shares)]


def _swapped(
    model: Model, rows: Array, profiles: Sequence[Profile], monitor: Monitor
) -> list[Array]:
    """For each profile, predictions of shape (n_typical_values, n_rows, n_outputs)."""
    trials = []
    for profile in profiles:
        trial = np.tile(rows, (len(profile.shares), 1, 1))
        trial[:, :, model.places[profile.name][1]] = profile.typical_values[:, None]
        trials.append(trial.reshape(-1, rows.shape[1]))
    if not trials:
        return []
    outputs = predict(model, np.vstack(trials), monitor, with_bounds=False).outputs
    found = np.split(outputs, np.cumsum([len(trial) for trial in trials]))
    return [each.reshape(-1, len(rows), outputs.shape[1]) for each in found[:-1]]


def column_effects(
    model: Model, table: Table, monitor: Monitor | None = None
) -> tuple[Effect, ...]:
    """The most important first. No label is read, so memorised rows cannot flatter a column."""
    monitor, profiles = monitor or Monitor(), _explained(model)
    monitor.begin(tr("Trying each column's values"))
    per_row = max(1, sum(len(profile.shares) for profile in profiles))
    count = int(np.clip(min(_TRIALS, _TRIAL_CELLS / model.width) / per_row, 4, 200))
    rows = encode(model.encoders, matched(model, table), spread(table.rows, count)).matrix
    target = model.labelling.target if model.is_number else None
    unit = (model.target_format.unit or "") if model.is_number else ""
    effects = []
    for profile, tried in zip(profiles, _swapped(model, rows, profiles, monitor), strict=True):
        usual = np.tensordot(profile.shares, tried, 1)
        # A probability that leaves one class joins another, and so is counted twice.
        moved = np.abs(tried - usual).sum(axis=2).mean(axis=1) / (1 if model.is_number else 2)
        captions, values = _typical_values(model.places[profile.name][0], profile)
        importance, means = float(profile.shares @ moved), tried.mean(axis=1)
        effects.append(Effect(profile.name, importance, captions, means, values, target, unit))
    return tuple(sorted(effects, key=lambda effect: -effect.importance))


def plotted_class(effect: Effect, positive: int | None) -> int:
    """The positive class or, of many, the one that the column moves most. 0 for a number."""
    return int(np.ptp(effect.predictions, axis=0).argmax()) if positive is None else positive


def _typical_values(encoder: ColumnEncoder, profile: Profile) -> tuple[tuple[str, ...], Array]:
    kind, first = encoder.format.kind, profile.typical_values[:, 0]
    if kind is Kind.TEXT:
        words = (encoder.words[row[1:].argmax()] for row in profile.typical_values[1:])
        return (tr("(none of these)"), *(f"“{word}”" for word in words)), np.empty(0)
    values = np.array([encoder.restore(value) for value in first])
    captions = tuple(
        tr("(missing)")
        if np.isnan(value)
        else shown_term(profile.spellings[int(value)])
        if kind is Kind.CATEGORY
        else spell(value, kind)
        for value in values
    )
    return captions, values if kind is Kind.NUMBER else np.empty(0)


@dataclass(frozen=True, eq=False)
class Case:
    """One row, whose values can be changed to see what the model would say then."""

    model: Model
    # A column of one row for each of the model's inputs; None for one that it does not use.
    inputs: tuple[Column | None, ...]
    matrix: Array
    # The inputs that are checked for reasons to review it; checking all is slow on a wide table.
    checked: frozenset[int]

    @staticmethod
    def of(model: Model, inputs: Sequence[Column | None], row: int) -> "Case":
        def only_row(column: Column) -> Column:
            unreadable, unsure = (
                rows[rows == row] - row for rows in (column.unreadable, column.unsure)
            )
            cells = column.cells.slice(row, 1)
            column = replace(column, cells=cells, unreadable=unreadable, unsure=unsure)
            if not column.is_coded:
                return replace(column, values=column.values[row : row + 1])
            code = int(column.values[row])
            labels, keys = (each.slice(max(0, code), 1) for each in (column.labels, column.keys))
            return replace(column, values=np.array([min(0, code)]), labels=labels, keys=keys)

        own = tuple(column and only_row(column) for column in inputs)
        used = [(at, model.encoders[at], column) for at, column in enumerate(own) if column]
        odd = {
            at
            for at, e, c in used
            if c.gaps[0] or len(c.unsure) or e.unseen(c)[0] or e.far_out(c)[0]
        }
        # Of the ordinary ones, enough to show that not every input is missing after any change.
        ordinary = [at for at, _, _ in used if at not in odd][: 2 * EXPLAINED_COLUMNS]
        matrix = encode(model.encoders, own, np.arange(1)).matrix
        return Case(model, own, matrix, frozenset([*odd, *ordinary]))

    @cached_property
    def values(self) -> dict[str, str]:
        """The value in each column that the model uses, in a spelling that `changed` reads."""
        return {
            encoder.name: _spelled(column)
            for encoder, column in zip(self.model.encoders, self.inputs, strict=True)
            if column is not None
        }

    def changed(self, changes: Mapping[str, str]) -> "Case":
        model, inputs, matrix = self.model, list(self.inputs), self.matrix.copy()
        checked = self.checked
        for given, text in changes.items():
            name = model.columns_used[find(given, model.columns_used, marked("input column"))]
            encoder, features = model.places[name]
            # A value is shown with a decimal point, whatever the training file had.
            hints = Hints(
                encoder.format,
                Convention(shown="."),
                Convention(trained=encoder.format.date_order),
                tuple(keys_of(model.gaps)),
                codebook=encoder.format.codebook,
                is_firm=True,
            )
            cells = pa.array([text.strip() or None], pa.string())
            column = interpret(name, cells, encoder.format.kind, hints)
            if column.doubt:
                raise InputError(column.doubt)
            inputs[at := list(model.places).index(name)] = column
            checked |= {at}
            matrix[:, features] = encoder.encode(column, np.arange(1)).T
        return Case(model, tuple(inputs), matrix, checked)

    def decide(self, monitor: Monitor | None = None) -> Decisions:
        inputs = [column if at in self.checked else None for at, column in enumerate(self.inputs)]
        return decisions(self.model, predict(self.model, self.matrix, monitor or Monitor()), inputs)

    def reasons(self, monitor: Monitor | None = None) -> tuple[Reason, ...]:
        """What moves the number, or speaks for or against the predicted class, most comes first."""
        model, monitor = self.model, monitor or Monitor()
        profiles = _explained(model)[:REASONED_COLUMNS]
        inputs = dict(zip(model.places, self.inputs, strict=True))
        decided = self.decide(monitor)
        output = 0 if model.is_number else decided.predicted[0]
        own, found = decided.probabilities[0, output], []
        swapped = _swapped(model, self.matrix, profiles, monitor)
        for profile, tried in zip(profiles, swapped, strict=True):
            if model.is_number:
                otherwise = float(profile.shares @ tried[:, 0, output])
                push = float(own) - otherwise
            else:
                usual = float(profile.shares @ _log_odds(tried[:, 0, output]))
                otherwise, push = 1 / (1 + np.exp(-usual)), float(_log_odds(own)) - usual
            found.append(Reason(profile.name, _spelled(inputs[profile.name]), otherwise, push))
        return tuple(sorted(found, key=lambda reason: -abs(reason.push)))


def _log_odds(probabilities: Array) -> Array:
    bounded = np.clip(probabilities, 1e-6, 1 - 1e-6)
    odds: Array = np.log(bounded / (1 - bounded))
    return odds


def _spelled(column: Column | None) -> str:
    if column is None or column.gaps[0]:
        return ""
    if column.is_coded:
        return str(column.labels[0].as_py())
    value = float(column.values[0])
    return spell(value, Kind.DATE) if column.kind is Kind.DATE else f"{value:.12g}"
