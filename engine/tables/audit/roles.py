"""Each column's role: the user's choice, or else what the audit makes of it."""

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Role, TargetSpec
from engine.parallel.threads import in_parallel
from engine.tables.audit import suspects
from engine.tables.audit.copies import originals
from engine.tables.audit.target import Labelling
from engine.tables.column import Column
from engine.tables.limits import cores_for
from engine.tables.notices import Notice, Topic
from engine.tables.table import Table


def assign_roles(
    table: Table,
    target_spec: TargetSpec,
    labelling: Labelling,
    labelled: tuple[Array, Array] | None,
    monitor: Monitor,
) -> tuple[dict[str, Role], dict[str, str], list[Notice]]:
    chosen = {table.column(name).name: role for name, role in target_spec.roles.items()}
    if target_spec.target and chosen.get(labelling.target, Role.TARGET) not in (
        Role.TARGET,
        Role.INPUT,
    ):
        raise InputError(
            tr("“{target}” is the target, so it can have no other role.", target=labelling.target)
        )
    rows = labelled[0] if labelled else np.arange(table.rows)
    distinct_rows = originals(table.columns, rows)
    probe = labelled and suspects.TargetProbe(labelling.target, labelling.classes, *labelled)

    def judge(column: Column) -> tuple[Role, str | None, Notice | None]:
        monitor.check()
        name = column.name
        if name == labelling.target:
            return Role.TARGET, None, None
        reason = (
            (tr("its values are ambiguous") if column.doubt else None)
            or (
                tr("the file marks it as not an input")
                if table.declared_roles.get(name) is Role.IGNORED
                else None
            )
            or suspects.why_useless(column, rows)
            or suspects.why_identifier(column, distinct_rows)
            or (probe.why_recoding(column) if probe else None)
        )
        role = chosen.get(name, Role.IGNORED if reason else Role.INPUT)
        if role is Role.TARGET:
            role = Role.INPUT
        if reason and role is Role.IGNORED and not column.doubt:
            text = tr("Set aside “{name}”: {reason}.", name=name, reason=reason)
            return role, reason, Notice(Topic.SET_ASIDE, text, name)
        if role is Role.INPUT and probe and (accuracy := probe.near_perfect_accuracy(column)):
            text = tr(
                "“{name}” alone gets {share} of rows right. It is kept; make sure that it is "
                "known before “{target}” is.",
                name=name,
                share=f"{accuracy:.1%}",
                target=labelling.target,
            )
            return role, reason, Notice(Topic.NEAR_PERFECT, text, name)
        return role, reason, None

    judged = in_parallel(judge, table.columns, cores_for(table.rows))
    verdicts = dict(zip(table.names, judged, strict=True))
    return (
        {name: role for name, (role, _, _) in verdicts.items()},
        {name: reason for name, (_, reason, _) in verdicts.items() if reason},
        [notice for _, _, notice in verdicts.values() if notice],
    )
