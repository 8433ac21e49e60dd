"""Held-out rows in a grid."""

from dataclasses import replace

import numpy as np

from engine.base.settings import Role
from engine.inference.held_out import HeldOut
from gui.app import theme
from gui.widgets.grid import GridColumn
from gui.widgets.view import Cell


def held_out_columns(held_out: HeldOut) -> list[GridColumn]:
    """The target, with any class in its colour, then the others, dimmed unless they are inputs."""
    model, table = held_out.model, held_out.table
    target = table.column(model.labelling.target)
    first = typed = GridColumn.of(target)
    if not model.is_number:
        labels = np.zeros(table.rows, dtype=np.int64)
        labels[held_out.rows] = held_out.targets.truth

        def cell(row: int) -> Cell:
            return Cell(typed.cell(row).text, theme.series_colour(int(labels[row])))

        first = replace(typed, cell=cell, is_figure=False)
    return [
        first,
        *(
            GridColumn.of(column, Role.INPUT if column.name in model.places else Role.IGNORED)
            for column in table.columns
            if column is not target
        ),
    ]
