"""The columns that give the answer away by the way in which steps made them, or the target."""

from collections.abc import Container, Iterator

from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.labels import locate
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.preparation.lineage import derived_from, steps_for
from engine.tables.preparation.related.newer import plans_in
from engine.tables.preparation.steps import Derive, Filter
from engine.tables.table import Table


def barred(table: Table, target: str) -> set[str]:
    """These can never be inputs."""
    return derived_from(table.applied, [target]) - {target}


def reasons_by_lineage(table: Table, target: str, restored: Container[str]) -> dict[str, str]:
    """Why to set columns aside. The user vouches for the `restored`, and what comes from those."""
    formulas = [each for each in table.applied if isinstance(each.step, Derive)]
    parts = {name for each in steps_for(formulas, [target]) for name in each.reads}
    reasons = _among_summaries(table, {target, *parts})
    reasons.pop(target, None)
    reasons |= dict.fromkeys(parts, tr("the target is derived from it"))
    for each in table.applied:
        leaking = [
            name
            for name in each.reads
            if name in reasons
            and name not in restored
            # A related table takes nothing from a date but which of its own rows count.
            and (isinstance(each.step, Derive) or table.column(name).kind is not Kind.DATE)
        ]
        if leaking:
            text = tr("it comes from “{name}”, as the target does", name=leaking[0])
            reasons = dict.fromkeys(each.adds, text) | reasons
    never = tr("it is derived from the target, so it cannot be an input")
    return reasons | dict.fromkeys(barred(table, target), never)


def _among_summaries(table: Table, answers: set[str]) -> dict[str, str]:
    """Of related rows that no as-of date cuts off, and that hold the answer themselves."""
    reasons: dict[str, str] = {}
    for plan in plans_in(table.applied):
        if plan.is_lookup or plan.dated is not None:
            continue
        if not answers.isdisjoint(plan.outputs):
            text = tr("it summarises the rows that the target comes from")
            reasons |= dict.fromkeys(plan.outputs, text)
        for summary in plan.summaries:
            if summary.column and locate([summary.column], list(answers)) != [None]:
                reasons[summary.name] = tr("it summarises answers, among which may be a row's own")
    return reasons


def on_filters(table: Table, target: str) -> Iterator[Notice]:
    answers = {target, *reasons_by_lineage(table, target, ())}
    for each in table.applied:
        if isinstance(each.step, Filter) and not answers.isdisjoint(each.reads):
            text = tr(
                "The filter {condition} depends on the answer, so the scores hold only for new "
                "rows that turn out to be inside it.",
                condition=quoted([each.step.condition]),
            )
            yield Notice(Topic.FILTER, text)
