"""How each column moves a model's predictions: it is swapped for its typical values in turn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.evaluation.profiles import Profile
from engine.inference.explainer import TOO_OLD
from engine.inference.scoring import matched, predict
from engine.tables.column import spell
from engine.tables.encoding.encoders import ColumnEncoder, encode, shown_term
from engine.tables.table import Table
from engine.training.model import Model

_TRIALS = 12_000
_TRIAL_CELLS = 10_000_000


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


def _explained(model: Model) -> list[Profile]:
    if not model.profiles:
        raise InputError(tr(TOO_OLD))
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
    """In a prepared table, the most important first.

    No label is read, so memorised rows cannot flatter a column.
    """
    monitor, profiles = monitor or Monitor(), _explained(model)
    monitor.begin(tr("Trying each column's values"))
    per_row = max(1, sum(len(profile.shares) for profile in profiles))
    count = int(np.clip(min(_TRIALS, _TRIAL_CELLS / model.width) / per_row, 4, 200))
    some = spread(table.rows, count)
    if table.outside is not None and len(inside := np.flatnonzero(~table.outside)):
        some = inside[spread(len(inside), count)]
    rows = encode(model.encoders, matched(model, table), some).matrix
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
