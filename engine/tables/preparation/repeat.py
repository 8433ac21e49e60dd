"""Doing to new rows what was done to the table that a model learned from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.steps import AppliedStep
from engine.tables.column import Column, Convention, Format, Hints
from engine.tables.labels import locate
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.preparation.apply import doubt_in, with_effect
from engine.tables.preparation.effect import MissingTable, StepContext, StepEffect
from engine.tables.preparation.lineage import sources_of, steps_for
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Filter
from engine.tables.reading.values.interpret import interpret
from engine.tables.table import Table


def as_read(table: Table) -> Table:
    """All of a table's rows, stacked ones too, with their cells as no step has changed them."""
    while table.previous and not (table.steps and isinstance(table.steps[-1], Stack)):
        table = table.previous
    return replace(table, previous=None, steps=(), applied=()) if table.previous else table


def lacking(applied: Sequence[AppliedStep], names: Sequence[str], table: Table) -> list[str]:
    """The columns that `names` come from, and that a table of new rows does not have."""
    sources = sources_of(applied, names)
    return [n for n, at in zip(sources, locate(sources, table.names), strict=True) if at is None]


def repeat(
    applied: Sequence[AppliedStep],
    table: Table,
    context: StepContext,
    inputs: Sequence[str],
    target: str = "",
    optional: Sequence[str] = (),
    known: Mapping[str, Column] | None = None,
) -> Table:
    """Every row stays, and `previous` is the `table` itself, which has what the `inputs` need.

    The filters, the `target` and the `optional` columns are worked out only if it has theirs too.
    A `known` column stands in place of what its step would add.
    """
    filters = [each for each in applied if isinstance(each.step, Filter)]
    wanted = [*inputs, target, *optional, *(name for each in filters for name in each.reads)]
    needed = set(map(id, steps_for(applied, inputs)))
    useful = set(map(id, [*steps_for(applied, wanted), *filters]))
    lost, answers = set(lacking(applied, wanted, table)), sources_of(applied, [target])
    done = table
    for each in (each for each in applied if id(each) in useful):
        context.monitor.check()
        effect = None
        if lost.isdisjoint(each.reads):
            try:
                effect = _effect(each, done, context, known or {})
            except MissingTable:
                if id(each) in needed:
                    raise
        if effect is None:
            absent = [name for name in each.reads if name in lost]
            done = replace(done, notices=(*done.notices, *_on_unchecked(each, absent)))
            lost.update(each.makes)
            continue
        if effect.outside is not None:
            asked = [name for name in sources_of(applied, each.reads) if name in answers]
            effect = replace(effect, outside=_unless_unanswered(effect.outside, asked, table))
        done = with_effect(done, each.step, effect)
    return replace(done, previous=table, steps=(), related=context.related)


def _effect(
    each: AppliedStep, table: Table, context: StepContext, known: Mapping[str, Column]
) -> StepEffect:
    own = {name: known[name] for name in each.adds if name in known}
    if own and len(own) == len(each.makes):
        return StepEffect(each.reads, tuple(own.values()))
    effect: StepEffect = each.step.apply_to(table, context)
    doubt = doubt_in(table, effect.reads)
    if doubt and effect.outside is not None:
        raise InputError(doubt)
    # What comes from an ambiguous column is ambiguous too, and is refused where it is used.
    made = (own.get(c.name, replace(c, doubt=doubt) if doubt else c) for c in effect.columns)
    return replace(effect, columns=tuple(made))


def _unless_unanswered(outside: Array, answers: Sequence[str], table: Table) -> Array:
    """A filter on the outcome says nothing of a row whose outcome is still to come."""
    for column in map(table.column, answers):
        is_filled = ~column.gaps
        is_filled[column.unreadable] = True
        outside = outside & is_filled
    return outside


def _on_unchecked(each: AppliedStep, absent: Sequence[str]) -> tuple[Notice, ...]:
    if not isinstance(each.step, Filter):
        return ()
    text = tr(
        "Without {names}, these rows cannot be checked against the filter {condition}.",
        names=quoted(absent),
        condition=quoted([each.step.condition]),
    )
    return (Notice(Topic.FILTER, text),)


def with_target_as(table: Table, target: str, how: Format, monitor: Monitor) -> Table:
    """Steps may see categories in a target that is then predicted as a number."""
    (at,) = locate([target], table.names)
    if at is None or (own := table.columns[at]).kind is how.kind:
        return table
    hints = Hints(how, Convention(trained=how.decimal), codebook=how.codebook, is_firm=True)
    read = interpret(own.name, own.cells, how.kind, hints, monitor)
    return replace(table, columns=(*table.columns[:at], read, *table.columns[at + 1 :]))
