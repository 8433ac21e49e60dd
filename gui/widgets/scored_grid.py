"""The grid of a list of scored rows: their ranks, predictions and reasons, then their cells."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from engine.base.language import tr
from engine.inference.precision import shown
from engine.inference.row_list import RowList
from engine.inference.scoring import Scored
from engine.summaries.reasons import shown_push
from engine.tables.cells import Cells
from engine.training.model import Model
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.view import Cell

_LEADING_CLASSES = 3


class ScoredGrid(Grid):
    def __init__(self, export: Callable[[], object]) -> None:
        super().__init__(tr("Scored rows"))
        self._export, self._positions = export, np.arange(0)
        self.content.row_name = lambda row: f"{self._positions[self.rows[row]] + 1:,}"

    def export(self) -> None:
        """By any route it is the same file, with the columns that the command writes."""
        self._export()

    def show_list(self, listed: RowList, only_review: bool) -> None:
        scored, rows = listed.scored, listed.rows
        self._positions = scored.positions
        self.fill(_columns(listed), rows[scored.review[rows] != ""] if only_review else rows)
        self.setCurrentIndex(self.content.index(0, 0))


def _columns(listed: RowList) -> list[GridColumn]:
    scored = listed.scored
    ranks = [] if listed.ranks is None else [GridColumn.of_cells("rank", listed.ranks, True)]
    first, last = _answers(scored, listed.options.ranked_output(scored.model))
    notes = [GridColumn.of_cells(name, cells) for name, cells in scored.origins.items()]
    notes += [
        GridColumn.of_cells(name, pa.array(cells), True)
        for name, cells in scored.extra_columns.items()
    ]
    if scored.summary.to_review:
        notes.append(GridColumn.of_cells("review", pa.array(scored.review, pa.string())))
    inputs = [GridColumn.of(column) for column in scored.table.columns]
    reasons = [_reason(listed, place + 1) for place in range(listed.options.reasons)]
    # A first column that the model was not given usually says who the row is.
    is_name = scored.table.names[0] not in (*scored.model.places, scored.model.labelling.target)
    names = [inputs.pop(0)] if is_name else []
    return [*ranks, *names, *first, *reasons, *notes, *inputs, *last]


def _answers(scored: Scored, output: int | None) -> tuple[list[GridColumn], list[GridColumn]]:
    """Those that come before the row's own cells, and those that come after."""
    model, probabilities = scored.model, scored.probabilities
    if model.is_number:
        return [_amounts(name, cells, model) for name, cells in scored.answers.items()], []
    named = GridColumn.of_classes("prediction", scored.predicted, model.classes)
    shares = [
        GridColumn.of_shares(f"p_{name}", probabilities[:, at])
        for at, name in enumerate(model.classes)
    ]
    if output is not None:
        return [named, shares.pop(output)], shares
    if len(shares) <= _LEADING_CLASSES:
        return [named, *shares], []
    own = probabilities[np.arange(len(probabilities)), scored.predicted]
    return [named, GridColumn.of_shares("probability", own)], shares


def _reason(listed: RowList, place: int) -> GridColumn:
    """The file's three columns in one, which sorts and filters by the reason's name."""
    name = f"reason_{place}"
    names, values, pushes = (listed.reasons[name + part] for part in ("", "_value", "_push"))

    def cell(row: int) -> Cell:
        if (column := names[row].as_py()) is None:
            return Cell("")
        push = shown_push(listed.scored.model, pushes[row].as_py())
        return Cell(f"{column} = {values[row].as_py() or tr('(missing)')} ({push})")

    return GridColumn(name, cell, cells=names)


def _amounts(name: str, cells: Cells, model: Model) -> GridColumn:
    def cell(row: int) -> Cell:
        value = cells[row].as_py()
        return Cell(shown(value, model), exact=f"{value:.15g}")

    return GridColumn(name, cell, True, cells)
