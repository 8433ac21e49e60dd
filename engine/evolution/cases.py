"""Prototypes as typical cases, in the user's own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import marked, tr
from engine.base.schema import stored
from engine.evolution.prototypes import PrototypeEnsemble
from engine.learners.data import delivered_rows_of
from engine.tables.audit.problem import Problem
from engine.tables.column import Column, spell
from engine.tables.encoding.encoders import ColumnEncoder, encode
from engine.tables.encoding.rarity import People
from engine.tables.table import unique_names
from engine.tables.writing.writer import write_rows

MAX_COLUMNS = 40
_CELLS = 3_000_000
_HEADINGS = (marked("Prototype"), marked("Class"), marked("Share of rows"), marked("Of that class"))


@stored("cases")
@dataclass(frozen=True)
class Cases:
    """One row per prototype, the most used first. A case's values are the middle, or the commonest
    value, of the training rows of its class that are closest to it in its group."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @property
    def shown_headings(self) -> list[str]:
        """The user's own column names, which follow the fixed headings, are left as they are."""
        fixed = len(_HEADINGS)
        return [*map(tr, self.headings[:fixed]), *self.headings[fixed:]]

    def save(self, path: Path) -> None:
        write_rows(path, self.headings, self.rows)


def typical_cases(
    model: PrototypeEnsemble, encoders: Sequence[ColumnEncoder], problem: Problem, names: set[str]
) -> Cases:
    learned = delivered_rows_of(problem)
    some = learned[spread(len(learned), int(np.clip(_CELLS / model.size, 3000, 20_000)))]
    matrix = encode(encoders, problem.inputs, problem.rows[some]).matrix
    nearest, labels = model.nearest(matrix)[1], problem.labels[some]
    classes = np.concatenate([group.labels for group in model.groups])
    is_right = labels == classes[nearest]
    sizes, hits = (np.bincount(each, minlength=model.size) for each in (nearest, nearest[is_right]))
    columns = [column for column in problem.inputs if column.name in names][:MAX_COLUMNS]
    people = People.of(problem.table.columns, problem.rows, problem.groups)
    positions, prototypes = _members(model, model.transform.apply(matrix), labels)
    members = some[positions], prototypes
    values = [_typical(column, problem.rows, people, members, model.size) for column in columns]
    lines = (
        (
            str(at + 1),
            problem.classes[classes[at]],
            f"{sizes[at] / len(some):.1%}",
            f"{hits[at] / sizes[at]:.0%}" if sizes[at] else "",
            *(texts[at] for texts in values),
        )
        for at in np.argsort(-sizes, kind="stable").tolist()
    )
    return Cases((*_HEADINGS, *unique_names([c.name for c in columns], _HEADINGS)), tuple(lines))


def _members(model: PrototypeEnsemble, points: Array, labels: Array) -> tuple[Array, Array]:
    """Pairs of a row and, from each group, the prototype of its class that is closest to it."""
    positions, prototypes, first = [], [], 0
    for group in model.groups:
        for label in np.unique(group.labels):
            own, rows = np.flatnonzero(group.labels == label), np.flatnonzero(labels == label)
            positions.append(rows)
            prototypes.append(first + own[group.take(own).closeness(points[rows]).argmax(axis=0)])
        first += len(group.labels)
    return np.concatenate(positions), np.concatenate(prototypes)


def _typical(
    column: Column, rows: Array, people: People, members: tuple[Array, Array], count: int
) -> list[str]:
    """Empty where too few people stand behind the value. `members` are positions in `rows`."""
    positions, prototypes = members
    is_shown = ~column.gaps[rows[positions]]
    if column.is_coded:
        is_common = np.append(people.count_values(column, rows)[1], False)
        is_shown = is_common[column.values[rows[positions]]]
    positions, prototypes = positions[is_shown], prototypes[is_shown]
    values = column.values[rows[positions]]
    order = np.lexsort((values, prototypes))
    weights = people.weights(prototypes, positions)
    parts = np.split(order, prototypes[order].searchsorted(np.arange(1, count)))
    return [
        _middle(column, values[own], weights[own]) if is_enough else ""
        for own, is_enough in zip(parts, people.count(prototypes, positions, count)[1], strict=True)
    ]


def _middle(column: Column, ascending: Array, weights: Array) -> str:
    if column.is_coded:
        code = np.bincount(ascending - ascending[0], weights).argmax() + ascending[0]
        return str(column.labels[int(code)].as_py()[:80])
    # The middle three people's mean, since the medians themselves could all be one row's.
    places = weights.cumsum().searchsorted(weights.sum() / 2 + np.array([-1, 0, 1]))
    middle = ascending.take(places, mode="clip")
    return spell(middle.mean() if (middle % 1).any() else middle.mean().round(), column.kind)
