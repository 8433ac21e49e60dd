"""Prototypes as typical cases, in the user's own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.arrays import Array, spread
from engine.evolution.prototypes import Committee
from engine.language import marked, tr
from engine.tables.audit import Problem
from engine.tables.column import Column, spell
from engine.tables.encoding import ColumnEncoder, encode
from engine.tables.table import unique_names
from engine.tables.writing import write_rows

MAX_COLUMNS = 40
_CELLS = 3_000_000
_HEADINGS = (marked("Prototype"), marked("Class"), marked("Share of rows"), marked("Of that class"))


@dataclass(frozen=True)
class Cases:
    """One row per prototype, the most used first. A case's values are the median, or the commonest
    value, of the training rows of its class that are nearest to it."""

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
    model: Committee, encoders: Sequence[ColumnEncoder], problem: Problem, names: set[str]
) -> Cases:
    some = spread(len(problem.rows), int(np.clip(_CELLS / model.size, 3000, 20_000)))
    matrix = encode(encoders, problem.inputs, problem.rows[some]).matrix
    nearest, labels = model.nearest(matrix)[1], problem.labels[some]
    classes = np.concatenate([group.labels for group in model.groups])
    is_right = labels == classes[nearest]
    sizes, hits = (np.bincount(each, minlength=model.size) for each in (nearest, nearest[is_right]))
    columns = [column for column in problem.inputs if column.name in names][:MAX_COLUMNS]
    rows = problem.rows[some[is_right]]
    values = [_typical(column, rows, nearest[is_right], model.size) for column in columns]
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


def _typical(column: Column, rows: Array, owners: Array, count: int) -> list[str]:
    is_filled = ~column.gaps[rows]
    values, owners = column.values[rows[is_filled]], owners[is_filled]
    order = np.lexsort((values, owners))
    texts = []
    for own in np.split(values[order], owners[order].searchsorted(np.arange(1, count))):
        if not len(own):
            texts.append("")
        elif column.is_coded:
            texts.append(
                column.labels[int(np.bincount(own - own[0]).argmax() + own[0])].as_py()[:80]
            )
        else:
            texts.append(spell(own[len(own) // 2], column.kind))
    return texts
