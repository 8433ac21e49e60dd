"""The final test's labels, by the rule that the training rows gave, and whether they will do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Role, TargetSpec
from engine.tables.audit.copies import find_copies
from engine.tables.audit.groups import group_rows
from engine.tables.audit.holdout import wording
from engine.tables.audit.holdout.overlap import count_copies, count_related, counterparts
from engine.tables.audit.holdout.parts import HeldRows, Holdout, HoldoutDesign
from engine.tables.audit.target import target_values
from engine.tables.audit.weights import has_weight, on_weightless, sample_weight_of, weights_in
from engine.tables.audit.wild_values import find_wild_values
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.limits import MAX_TARGET_SIZE, MIN_ROWS
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.table import Table

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem


def with_holdout(
    problem: "Problem",
    target_spec: TargetSpec,
    design: HoldoutDesign,
    table: Table,
    held: HeldRows | None,
) -> "Problem":
    """The test is the `held` rows of the problem's own `table`, or else all of another."""
    target = problem.target if held else table.column(problem.target.name)
    offered = held.test if held else np.setdiff1d(np.arange(table.rows), list(table.note_rows))
    is_inside = np.ones(len(offered), bool) if table.outside is None else ~table.outside[offered]
    offered = offered[is_inside]
    labels = problem.labelling.labels(target)[offered]
    is_known = problem.labelling.is_known(labels) & (np.abs(labels) <= MAX_TARGET_SIZE)
    is_unknown = ~is_known & _has_class(problem, target_spec, target)[offered]
    is_wild = np.zeros(len(offered), dtype=bool)
    if held and problem.is_number and target_spec.drops_wild_values:
        is_wild[is_known] = _are_wild(problem.labels, labels[is_known])
    is_scored = is_known & ~is_wild
    weights, weightless = weights_in(table, problem.weight_column), offered[:0]
    if weights:
        weightless = offered[is_scored][~_has_weight(weights, offered[is_scored])]
        is_scored &= ~np.isin(offered, weightless)
    rows, labels = offered[is_scored], labels[is_scored]
    _check(problem, labels, int(is_unknown.sum()))
    design = replace(
        design,
        copies=count_copies(problem, table, rows),
        related=count_related(problem, table, rows),
        unknown=int(is_unknown.sum()),
    )
    if held and held.groups is not None:
        groups: Array | None = held.groups[is_inside][is_scored]
    else:
        groups = _groups(problem, table, rows, labels)
    holdout = Holdout(design, table, rows, labels, groups, held, sample_weight_of(weights, rows))
    unlabelled = offered[~is_known & ~is_unknown]
    notices = wording.notices(
        problem, holdout, unlabelled, offered[is_wild], int((~is_inside).sum())
    )
    said = (Notice(Topic.FINAL_TEST, text) for text in _on_weights(problem, weights, weightless))
    return replace(problem, holdout=holdout, notices=(*problem.notices, *notices, *said))


def _has_weight(weights: Column, rows: Array) -> Array:
    try:
        return has_weight(weights, rows)
    except InputError as refusal:
        raise InputError(tr("In the final test: {remark}", remark=str(refusal))) from None


def _on_weights(problem: "Problem", weights: Column | None, weightless: Array) -> Iterator[str]:
    if weights and len(weightless):
        yield tr("Not scored in the final test: {rows}.", rows=on_weightless(weights, weightless))
    if problem.weight_column and not weights:
        name = problem.weight_column
        yield tr("The final test has no column “{name}”, so each row counts once.", name=name)


def _has_class(problem: "Problem", target_spec: TargetSpec, target: Column) -> Array:
    """Which rows hold a class that the user has not left out, known to the model or not."""
    if problem.is_number or problem.labelling.cuts:
        return np.zeros(len(target.values), dtype=bool)
    values = target_values(target)
    left_out = [at for at in locate(target_spec.leave_out, values.names) if at is not None]
    return ~np.isin(values.codes, [-1, *left_out])


def _are_wild(training: Array, values: Array) -> Array:
    """Which `values` the audit would have left out, had they been among the training rows."""
    found = find_wild_values(np.append(training, values))
    return np.isin(len(training) + np.arange(len(values)), np.append(found.codes, found.wild))


def _check(problem: "Problem", labels: Array, n_unknown: int) -> None:
    name = problem.target.name
    if len(labels) < MIN_ROWS <= len(labels) + n_unknown:
        raise InputError(
            tr(
                "The final test's values of “{name}” are not the classes that training has, "
                "{classes}.",
                name=name,
                classes=quoted(problem.classes, 8),
            )
        )
    if len(labels) < MIN_ROWS:
        raise InputError(
            tr(
                "The final test has {rows} with a value of “{name}”, and needs {needed}.",
                rows=counted(len(labels), "row"),
                name=name,
                needed=MIN_ROWS,
            )
        )
    if not problem.is_number and not np.ptp(labels):
        raise InputError(
            tr(
                "Every row of the final test is {label}, so it cannot show how well the classes "
                "are told apart; give it more rows, or other ones.",
                label=quoted([problem.classes[labels[0]]]),
            )
        )


def _groups(problem: "Problem", table: Table, rows: Array, labels: Array) -> Array | None:
    inputs, named = (
        [other for _, other in counterparts(problem.with_role(role), table)]
        for role in (Role.INPUT, Role.GROUP)
    )
    return group_rows(named, rows, None, find_copies(inputs, rows, labels), False).groups
