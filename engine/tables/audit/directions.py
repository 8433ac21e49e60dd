"""The directions that the user has bound columns to: which can be had, and which the rows deny."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import spread
from engine.base.language import tr
from engine.base.settings import Direction, Kind, Role, TargetSpec
from engine.tables.audit.ranks import midranks
from engine.tables.audit.roles import chosen_roles
from engine.tables.audit.target import Labelling
from engine.tables.notices import Notice, Topic

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

# A rank correlation plainly runs against a direction from this size and so many standard errors.
_LEAST_CORRELATION, _LEAST_ERRORS = 0.05, 3.0
_SAMPLE_ROWS = 20_000


def can_be_bound(labelling: Labelling) -> bool:
    return labelling.is_number or labelling.positive is not None


def has_order(kind: Kind) -> bool:
    return kind in (Kind.NUMBER, Kind.DATE)


def bound_quantity(labelling: Labelling) -> str:
    """What a direction is about, to go inside a sentence."""
    if labelling.positive is None:
        return tr("the predicted “{target}”", target=labelling.target)
    return tr("the chance of “{name}”", name=labelling.classes[labelling.positive])


def with_directions(problem: "Problem", target_spec: TargetSpec) -> "Problem":
    """A direction that cannot be had is an obstacle, so that it can be seen and changed."""
    directions: dict[str, Direction] = {}
    obstacle = problem.obstacle
    for spelling, direction in target_spec.directions.items():
        name = problem.table.column(spelling).name
        if directions.setdefault(name, direction) is not direction:
            obstacle = obstacle or both_ways(name)
    if not directions:
        return problem
    problem = _suited(replace(problem, directions=directions), target_spec)
    if obstacle := obstacle or next(_obstacles(problem, directions), None):
        return replace(problem, obstacle=obstacle)
    return replace(problem, notices=(*problem.notices, *_contradictions(problem)))


def _suited(problem: "Problem", target_spec: TargetSpec) -> "Problem":
    """With what was left to the audit settled as the directions imply."""
    labelling, order = problem.labelling, problem.time_order
    # Of two ranges, a row more or less must not decide which way is up.
    if len(labelling.cuts) == 1 and labelling.positive == 0 and target_spec.positive is None:
        problem = replace(problem, labelling=replace(labelling, positive=1))
    without_role = problem.directions.keys() - chosen_roles(problem.table, target_spec).keys()
    if order and order.column in without_role:
        problem = replace(problem, roles={**problem.roles, order.column: Role.INPUT})
    return problem


def both_ways(name: str) -> str:
    return tr("“{name}” cannot be both increasing and decreasing.", name=name)


def _obstacles(problem: "Problem", directions: Mapping[str, Direction]) -> Iterator[str]:
    for name in directions:
        role = problem.roles[name]
        if role is Role.TARGET:
            yield tr("“{name}” is the target, and only an input can have a direction.", name=name)
        elif not has_order(problem.table.column(name).kind):
            yield tr(
                "“{name}” is neither numbers nor dates, so it cannot have a direction.", name=name
            )
        elif role is not Role.INPUT:
            yield tr(
                "“{name}” is not an input, so it cannot have a direction; make it one (--input).",
                name=name,
            )
    if not can_be_bound(problem.labelling):
        if problem.labelling.cuts:
            yield tr(
                "A direction needs two classes or a number, and “{target}” is in {count} ranges; "
                "use two (--ranges 2), or predict the number itself.",
                target=problem.target.name,
                count=len(problem.classes),
            )
        yield tr(
            "A direction needs two classes or a number, and “{target}” has {count} classes; "
            "merge them into two (--merge).",
            target=problem.target.name,
            count=len(problem.classes),
        )


def _contradictions(problem: "Problem") -> Iterator[Notice]:
    some = spread(len(problem.rows), _SAMPLE_ROWS)
    positive = problem.labelling.positive
    targets = problem.labels[some] if positive is None else problem.labels[some] == positive
    for name, direction in problem.directions.items():
        column, rows = problem.table.column(name), problem.rows[some]
        is_filled = ~column.gaps[rows]
        values, own = column.values[rows][is_filled], targets[is_filled]
        if not len(values) or values.min() == values.max() or own.min() == own.max():
            continue
        correlation = np.corrcoef(midranks(values), midranks(own))[0, 1]
        # Rows of one group are not separate evidence.
        groups = problem.groups
        n_cases = len(values) if groups is None else len(np.unique(groups[some][is_filled]))
        if -direction.sign * correlation < max(_LEAST_CORRELATION, _LEAST_ERRORS / n_cases**0.5):
            continue
        found = {"name": name, "correlation": f"{correlation:+.2f}".replace("-", "−")}
        if positive is None:
            found["subject"] = f"“{problem.target.name}”"
        else:
            found["subject"] = bound_quantity(problem.labelling)
        if direction is Direction.INCREASING:
            text = tr(
                "“{name}” is set to increasing, but in this table {subject} falls as it grows "
                "(rank correlation {correlation}); the model will obey, and may ignore it.",
                **found,
            )
        else:
            text = tr(
                "“{name}” is set to decreasing, but in this table {subject} rises as it grows "
                "(rank correlation {correlation}); the model will obey, and may ignore it.",
                **found,
            )
        yield Notice(Topic.DIRECTION, text, name)
