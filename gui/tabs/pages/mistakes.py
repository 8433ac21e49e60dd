"""The confusion matrix, the rows behind each of its cells, and the scores of each class."""

import numpy as np
from PySide6.QtCore import QModelIndex

from engine.base.language import tr
from engine.summaries.performance import ConfusionMatrix, class_table, rows_in_cell
from engine.training.model import Model
from engine.workspace.validation import Figures
from gui.controllers.training import Training
from gui.tabs.pages.base import PerformancePage
from gui.tabs.pages.rows import held_out_columns
from gui.widgets.basics import Line, across, card, down
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.listing import Listing
from gui.widgets.matrix import Matrix


class MistakesPage(PerformancePage):
    title = tr("Mistakes")

    @staticmethod
    def suits_model(model: Model) -> bool:
        return not model.is_number

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.matrix, self.per_class = Matrix(tr("Confusion matrix")), Listing(tr("Scores by class"))
        self.grid, self._heading = Grid(tr("Rows of the chosen cell")), Line(look="heading")
        self.matrix.selectionModel().currentChanged.connect(self._show_rows)
        confusion = card(
            tr("True class (down) against predicted (across); click a cell for its rows"),
            (self.matrix, 1),
        )
        self._top = across((confusion, 3), (card(tr("Each class"), (self.per_class, 1)), 2))
        self._layout = down((self._top, 1), (card(self._heading, (self.grid, 1)), 1), spacing=8)
        self.setLayout(self._layout)

    def show_figures(self, figures: Figures) -> None:
        self._held_out = figures.performance.held_out
        matrix = ConfusionMatrix.of(figures.performance)
        self.matrix.fill(matrix)
        self._layout.setStretch(0, 2 if len(matrix.classes) <= 3 else 6)
        self._layout.setStretch(1, 3)
        self.per_class.show_table(class_table(figures.performance))
        self.matrix.setCurrentIndex(self.matrix.content.index(*matrix.commonest_mistake))

    def _show_rows(self, cell: QModelIndex) -> None:
        if not cell.isValid():
            return
        held_out, predicted = self._held_out, cell.column()
        heading, rows = rows_in_cell(held_out, cell.row(), predicted)
        self._heading.setText(heading)
        chances = np.zeros(held_out.table.rows)
        chances[held_out.rows] = held_out.predictions[:, predicted]
        target, *inputs = held_out_columns(held_out)
        chance = GridColumn.of_shares(f"p_{held_out.model.classes[predicted]}", chances)
        self.grid.fill([target, chance, *inputs], rows)
