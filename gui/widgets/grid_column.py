"""A grid's columns: how their cells are shown, what they mean, and how they are exported."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.settings import Kind, Role
from engine.summaries.table import leading_number
from engine.tables.audit.problem import Problem
from engine.tables.cells import Cells
from engine.tables.column import Column, spell
from engine.tables.views.columns import column_of, percentages_of
from engine.tables.views.query import as_positions
from engine.tables.writing.passing import passed_on
from gui.app import theme
from gui.widgets.view import Cell

_MANY_DECIMALS = re.compile(r"[.,]\d{7}")


@dataclass(frozen=True)
class GridColumn:
    name: str
    cell: Callable[[int], Cell]
    is_figure: bool = False
    # The whole column, which an export can take rows from at once.
    cells: Cells = None
    # If it is one of the user's columns: that, and whether a model learns from it.
    source: Column | None = None
    is_input: bool = False
    # `cells` are fractions, shown as percentages.
    is_share: bool = False

    @staticmethod
    def of_cells(name: str, cells: Cells, is_figure: bool = False) -> "GridColumn":
        return GridColumn(name, lambda row: Cell(_text(cells, row)), is_figure, cells)

    @staticmethod
    def of_shares(name: str, shares: Array) -> "GridColumn":
        return GridColumn(name, lambda row: Cell(f"{shares[row]:.1%}"), True, shares, is_share=True)

    @staticmethod
    def of_classes(name: str, labels: Array, classes: Sequence[str]) -> "GridColumn":
        def cell(row: int) -> Cell:
            return Cell(classes[labels[row]], theme.series_colour(int(labels[row])))

        return GridColumn(name, cell, cells=pa.DictionaryArray.from_arrays(labels, list(classes)))

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for columns to which the same filter applies."""
        if column := self.source:
            how = column.format
            return self.name, how.kind, how.unit, how.decimal, how.date_order
        return self.name, self.is_figure

    def muted_in(self, is_muted: Array | None) -> "GridColumn":
        """With those rows greyed out."""
        if is_muted is None:
            return self

        def cell(row: int) -> Cell:
            own = self.cell(row)
            return replace(own, muted=True, shade=theme.wash()) if is_muted[row] else own

        return replace(self, cell=cell)

    def meaning(self, rows: Array | range) -> Column:
        """What is sorted, filtered and searched. It may be slow, and holds at least these rows."""
        if self.source:
            return self.source
        if self.is_share:
            return percentages_of(self.name, self.cells)
        if self.cells is not None:
            return column_of(self.name, self.cells)
        positions = as_positions(rows)
        texts = np.full(positions.max(initial=-1) + 1, "", object)
        texts[positions] = [self.cell(row).text for row in positions.tolist()]
        shown = pa.array(texts, pa.string())
        if not self.is_figure:
            return column_of(self.name, shown)
        figures = np.full(len(texts), np.nan)
        figures[positions] = np.array([leading_number(text) for text in texts[positions]], float)
        return replace(column_of(self.name, figures), cells=shown)

    def taken(self, rows: Array, path: Path) -> Cells:
        if column := self.source:
            return passed_on(column, path, column.format if self.is_input else None, rows)
        if self.cells is None:
            return pa.array([self.cell(int(row)).text for row in rows], pa.string())
        cells = (
            pa.array(self.cells[rows])
            if isinstance(self.cells, np.ndarray)
            else self.cells.take(rows)
        )
        return cells.dictionary_decode() if isinstance(cells, pa.DictionaryArray) else cells

    @staticmethod
    def of(column: Column, role: Role | None = None) -> "GridColumn":
        """The cells as they were typed, but for long tails of decimals."""
        is_number, muted = column.kind is Kind.NUMBER, role is Role.IGNORED

        def cell(row: int) -> Cell:
            typed, is_gap = _text(column.shown, row), bool(column.gaps[row])
            if is_number and not is_gap and _MANY_DECIMALS.search(typed) and not column.units:
                return Cell(spell(column.values[row], column.kind), muted=muted, exact=typed)
            return Cell(typed, muted=muted or is_gap)

        return GridColumn(column.name, cell, is_number, source=column, is_input=role is Role.INPUT)


def _text(cells: Cells, row: int) -> str:
    value = cells[row].as_py()
    if isinstance(value, bool):
        # As its class is spelled.
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def grid_columns(problem: Problem, target_first: bool = False) -> list[GridColumn]:
    """The table's columns, with any class marked in its colour, and what is not used dimmed."""
    columns = [GridColumn.of(c, problem.roles[c.name]) for c in problem.table.columns]
    place = problem.table.names.index(problem.target.name)
    typed = columns[place]

    def cell(row: int) -> Cell:
        at = int(problem.rows.searchsorted(row))
        is_labelled = at < len(problem.rows) and problem.rows[at] == row
        has_class = is_labelled and not problem.is_number
        swatch = theme.series_colour(int(problem.labels[at])) if has_class else None
        return Cell(typed.cell(row).text, swatch, muted=not is_labelled)

    del columns[place]
    columns.insert(
        0 if target_first else place, replace(typed, cell=cell, is_figure=problem.is_number)
    )
    return [column.muted_in(problem.table.outside) for column in columns]
