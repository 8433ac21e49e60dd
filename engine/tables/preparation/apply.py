"""The one place where steps are applied to a table."""

from collections.abc import Sequence
from dataclasses import replace

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.steps import MAX_STEPS, AppliedStep, Step
from engine.tables.labels import locate
from engine.tables.limits import check_shape
from engine.tables.preparation.effect import StepContext, StepEffect
from engine.tables.preparation.related import steps as _related  # noqa: F401 (its stored tags)
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import name_taken
from engine.tables.table import Table


def in_order(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Files are stacked first, so that every other step sees all the rows."""
    return tuple(sorted(steps, key=lambda step: not isinstance(step, Stack)))


def prepare(table: Table, steps: Sequence[Step], monitor: Monitor) -> Table:
    """The table as it was read, after these steps. Those that it began with are not repeated."""
    if len(steps := in_order(steps)) > MAX_STEPS:
        raise InputError(tr("There can be at most {limit} steps.", limit=MAX_STEPS))
    while table.previous and table.steps != steps[: len(table.steps)]:
        table = table.previous
    context = StepContext(monitor)
    for step in steps[len(table.steps) :]:
        monitor.begin(tr("Preparing the table"))
        effect = step.apply_to(table, context)
        if doubt := doubt_in(table, effect.reads):
            raise InputError(doubt)
        added = [column.name for column in effect.columns if column.name not in effect.reads]
        for at in locate(added, table.names):
            if at is not None:
                raise name_taken(table.names[at])
        check_shape(table.rows, len(table.columns) + len(added))
        table = with_effect(table, step, effect)
    return table


def doubt_in(table: Table, names: Sequence[str]) -> str | None:
    return next(filter(None, (table.column(name).doubt for name in names)), None)


def with_effect(table: Table, step: Step, effect: StepEffect) -> Table:
    made = {column.name: column for column in effect.columns}
    applied = AppliedStep(effect.for_model or step, effect.reads, tuple(made))
    outside = table.outside
    if effect.outside is not None:
        outside = effect.outside if outside is None else outside | effect.outside
    columns = {column.name: column for column in (effect.longer or table).columns} | made
    return replace(
        table,
        columns=tuple(columns.values()),
        notices=(*table.notices, *effect.notices),
        previous=table,
        steps=(*table.steps, step),
        applied=(*table.applied, applied),
        outside=outside,
        related={**table.related, **effect.related},
    )
