"""Each column's role: the user's choice, or else what the audit makes of it."""

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, Role, TargetSpec
from engine.parallel.threads import in_parallel
from engine.tables.audit.answer_columns import barred, reasons_by_lineage
from engine.tables.audit.copies import originals
from engine.tables.audit.identifiers import why_identifier
from engine.tables.audit.labelled import Labelled
from engine.tables.audit.leaks import Leak, LeakFinder
from engine.tables.audit.number_leaks.finder import NumberLeakFinder
from engine.tables.audit.number_leaks.sample import Amounts
from engine.tables.audit.recodings import why_recoding
from engine.tables.audit.target import Labelling, ranges_of
from engine.tables.audit.useless import why_useless
from engine.tables.column import Column
from engine.tables.limits import cores_for
from engine.tables.notices import Notice, Topic
from engine.tables.preparation.lineage import sources_of
from engine.tables.table import Table


def chosen_roles(table: Table, target_spec: TargetSpec) -> dict[str, Role]:
    """The user's, under the columns' own names."""
    return {table.column(name).name: role for name, role in target_spec.roles.items()}


def assign_roles(
    table: Table,
    target_spec: TargetSpec,
    labelling: Labelling,
    labelled: tuple[Array, Array] | None,
    monitor: Monitor,
) -> tuple[dict[str, Role], dict[str, str], list[Notice], set[str]]:
    """The roles, the reasons to set columns aside, notices, and the columns that may leak."""
    chosen = chosen_roles(table, target_spec)
    if target_spec.target and chosen.get(labelling.target, Role.TARGET) not in (
        Role.TARGET,
        Role.INPUT,
    ):
        raise InputError(
            tr("“{target}” is the target, so it can have no other role.", target=labelling.target)
        )
    rows, labels = labelled or (np.arange(table.rows), np.zeros(table.rows, dtype=np.int64))
    distinct_rows = originals(table.columns, rows)
    target, known, strata = labelling.target, None, labels
    never = barred(table, target)
    restored = {name for name, role in chosen.items() if role is Role.INPUT} - never
    by_lineage = _weights_in_disguise(table, chosen) | reasons_by_lineage(table, target, restored)
    # Otherwise price ÷ area would make the area look like a term in a formula for the price.
    suspects = [c for c in table.columns if c.name not in by_lineage or c.name in restored]
    finder: LeakFinder | NumberLeakFinder | None = None
    if labelled and labelling.is_number:
        strata = ranges_of(target, labels)[1]
        finder = NumberLeakFinder(suspects, Amounts(target, rows, labels), monitor)
    elif labelled:
        known = Labelled(target, labelling.classes, rows, labels)
        finder = LeakFinder(suspects, known)
    distinct_strata = strata[rows.searchsorted(distinct_rows)]
    leaking = set(by_lineage) - restored

    def judge(column: Column, is_lenient: bool = False) -> tuple[Role, str | None, Notice | None]:
        monitor.check()
        name = column.name
        if name == target:
            return Role.TARGET, None, None
        reason = (
            (tr("its values are ambiguous") if column.doubt else None)
            or by_lineage.get(name)
            or (
                tr("the file marks it as not an input")
                if table.declared_roles.get(name) is Role.IGNORED
                else None
            )
            or why_useless(column, rows)
            or why_identifier(column, distinct_rows, distinct_strata, labelling.is_number)
            or (why_recoding(column, known) if known else None)
        )
        leak = finder.find(column, is_lenient) if finder and not reason else None
        if leak:
            leaking.add(name)
        if leak and leak.is_clear:
            reason = tr("{reason}, which gives the answer away", reason=leak.reason)
        role = chosen.get(name, Role.IGNORED if reason else Role.INPUT)
        if role is Role.TARGET:
            role = Role.INPUT
        if role is Role.INPUT and name in never:
            role = Role.IGNORED
        if reason and role is Role.IGNORED and not column.doubt:
            text = tr("Set aside “{name}”: {reason}.", name=name, reason=reason)
            return role, reason, Notice(Topic.SET_ASIDE, text, name)
        is_used = role is Role.INPUT
        return role, reason, _warning(column, leak, finder, target) if is_used and finder else None

    judged = in_parallel(judge, table.columns, cores_for(table.rows))
    verdicts = dict(zip(table.names, judged, strict=True))
    if not any(role is Role.INPUT for role, _, _ in judged):
        # Where they are all that there is to go on, telling words or a formula are the point.
        verdicts |= {c.name: judge(c, True) for c in table.columns if c.name in leaking}
    return (
        {name: role for name, (role, _, _) in verdicts.items()},
        {name: reason for name, (_, reason, _) in verdicts.items() if reason},
        [notice for _, _, notice in verdicts.values() if notice],
        leaking,
    )


def _weights_in_disguise(table: Table, chosen: dict[str, Role]) -> dict[str, str]:
    """The one number that the weights are derived from, such as a sampling rate, with a reason."""
    weights = [name for name, role in chosen.items() if role is Role.WEIGHT]
    sources = sources_of(table.applied, weights)
    if len(sources) != 1 or sources == weights or table.column(sources[0]).kind is not Kind.NUMBER:
        return {}
    return {sources[0]: tr("the weights are derived from it alone")}


def _warning(
    column: Column, leak: Leak | None, finder: LeakFinder | NumberLeakFinder, target: str
) -> Notice | None:
    """About an input that may be too good to be true."""
    if leak is None:
        text = finder.why_near_perfect(column)
    elif leak.kept_without and not leak.is_clear:
        text = tr(
            "“{name}” is kept: {reason}, but without {others} it does not give the answer. Make "
            "sure that it is known before “{target}” is.",
            name=column.name,
            reason=leak.reason,
            others=leak.kept_without,
            target=target,
        )
    else:
        text = tr(
            "“{name}” may give the answer away: {reason}. It is kept; make sure that it is "
            "known before “{target}” is.",
            name=column.name,
            reason=leak.reason,
            target=target,
        )
    return Notice(Topic.NEAR_PERFECT, text, column.name) if text else None
