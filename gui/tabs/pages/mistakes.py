"""The confusion matrix, the rows behind each of its cells, and the scores of each class."""

import numpy as np
from PySide6.QtCore import QModelIndex

from engine.base.language import tr
from engine.summaries.performance import ConfusionMatrix, class_table, rows_in_cell
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.tabs.pages.base import ClassPage
from gui.widgets.basics import Line, across, card, down
from gui.widgets.grid import Grid, GridColumn, grid_columns
from gui.widgets.listing import Listing
from gui.widgets.matrix import Matrix


class MistakesPage(ClassPage):
    title = tr("Mistakes")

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

    def fill(self, trained: Trained) -> None:
        self._trained, result = trained, trained.result
        matrix = ConfusionMatrix.of(result)
        self.matrix.fill(matrix)
        self._layout.setStretch(0, 2 if len(matrix.classes) <= 3 else 6)
        self._layout.setStretch(1, 3)
        self.per_class.show_table(class_table(result))
        self.matrix.setCurrentIndex(self.matrix.content.index(*matrix.commonest_mistake))

    def _show_rows(self, cell: QModelIndex) -> None:
        if not cell.isValid():
            return
        result, problem, predicted = self._trained.result, self._trained.problem, cell.column()
        heading, rows = rows_in_cell(result, cell.row(), predicted)
        self._heading.setText(heading)
        chances = np.zeros(problem.table.rows)
        chances[result.scored_rows] = result.oof_predictions[:, predicted]
        target, *inputs = grid_columns(problem, target_first=True)
        chance = GridColumn.of_shares(f"p_{result.model.classes[predicted]}", chances)
        self.grid.fill([target, chance, *inputs], rows)
