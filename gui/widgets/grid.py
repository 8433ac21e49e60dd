"""A grid over any number of the user's rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.arrays import Array
from engine.settings import Kind, Role
from engine.tables.audit import Problem
from engine.tables.cells import Cells
from engine.tables.column import Column, spell
from gui import theme
from gui.widgets.view import RIGHT, Cell, View

_MANY_DECIMALS = re.compile(r"[.,]\d{7}")
_MEASURED_ROWS = 12


@dataclass(frozen=True)
class GridColumn:
    name: str
    cell: Callable[[int], Cell]
    is_figure: bool = False

    @staticmethod
    def of(column: Column, muted: bool = False) -> "GridColumn":
        """The cells as they were typed, but for long tails of decimals."""
        is_number = column.kind is Kind.NUMBER

        def cell(row: int) -> Cell:
            typed, is_gap = _text(column.cells, row), bool(column.gaps[row])
            if is_number and not is_gap and _MANY_DECIMALS.search(typed):
                return Cell(spell(column.values[row], column.kind), muted=muted, exact=typed)
            return Cell(typed, muted=muted or is_gap)

        return GridColumn(column.name, cell, is_number)


def _text(cells: Cells, row: int) -> str:
    value = cells[row].as_py()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def grid_columns(problem: Problem, target_first: bool = False) -> list[GridColumn]:
    """The table's columns, with each class marked in its colour and those set aside dimmed."""
    columns = [
        GridColumn.of(c, problem.roles[c.name] is Role.IGNORED) for c in problem.table.columns
    ]
    place = problem.table.names.index(problem.target.name)
    typed = columns[place]

    def cell(row: int) -> Cell:
        at = int(problem.rows.searchsorted(row))
        is_labelled = at < len(problem.rows) and problem.rows[at] == row
        swatch = theme.series_colour(int(problem.labels[at])) if is_labelled else None
        return Cell(typed.cell(row).text, swatch, muted=not is_labelled)

    del columns[place]
    columns.insert(0 if target_first else place, GridColumn(typed.name, cell))
    return columns


class Grid(View):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.verticalHeader().setDefaultAlignment(RIGHT)
        self.horizontalHeader().setDefaultSectionSize(110)

    def fill(self, columns: Sequence[GridColumn], rows: Array | range) -> None:
        """`rows` are the positions in the table to show; each keeps its own row number."""
        content = self.content
        content.beginResetModel()
        content.headings = [column.name for column in columns]
        content.is_figure = [column.is_figure for column in columns]
        content.rows = len(rows)
        content.cell = lambda row, column: columns[column].cell(int(rows[row]))
        content.row_name = lambda row: f"{rows[row] + 1:,}"
        content.endResetModel()
        some = range(min(len(rows), _MEASURED_ROWS))
        for column in range(min(len(columns), 60)):
            self.setColumnWidth(column, self.fitting_width(column, some, 260))
