"""The confusion matrix, the rows behind each of its cells, and the scores of each class."""

import numpy as np
from PySide6.QtCore import QModelIndex

from engine.base.language import tr
from engine.summaries import listings
from engine.tables.notices import counted, quoted
from gui.app import theme
from gui.controllers.training import Trained, Training
from gui.tabs.pages.base import Page
from gui.widgets.basics import Line, across, card, down
from gui.widgets.grid import Grid, GridColumn, grid_columns
from gui.widgets.listing import Listing
from gui.widgets.matrix import Matrix
from gui.widgets.view import Cell

_CLASS_TIPS = (
    "",
    tr("The scored rows that are of this class."),
    tr("Of the rows given this class, the share that are of it."),
    tr("Of the rows of this class, the share that are found."),
    tr("The harmonic mean of precision and recall."),
)


class MistakesPage(Page):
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
        counts = result.scores.confusion
        self.matrix.fill(result.model.classes, counts)
        self._layout.setStretch(0, 2 if len(counts) <= 3 else 6)
        self._layout.setStretch(1, 3)
        headings, rows = listings.class_table(result)
        coloured = [
            (Cell(name, theme.series_colour(at)), *rest) for at, (name, *rest) in enumerate(rows)
        ]
        self.per_class.fill(headings, coloured, _CLASS_TIPS)
        commonest = int((counts - np.diag(np.diag(counts))).argmax())
        self.matrix.setCurrentIndex(self.matrix.content.index(*divmod(commonest, len(counts))))

    def _show_rows(self, cell: QModelIndex) -> None:
        if not cell.isValid():
            return
        result, true, named = self._trained.result, cell.row(), cell.column()
        own = np.flatnonzero((result.targets.truth == true) & (result.scores.predicted == named))
        own = own[np.argsort(-result.oof_predictions[own, named], kind="stable")]
        classes = result.model.classes
        self._heading.setText(
            tr(
                "{rows} of {true} predicted as {named}, the surest first",
                rows=counted(len(own), "row"),
                true=quoted([classes[true]]),
                named=quoted([classes[named]]),
            )
        )
        chances = np.zeros(self._trained.problem.table.rows)
        chances[result.scored_rows] = result.oof_predictions[:, named]
        target, *inputs = grid_columns(self._trained.problem, target_first=True)
        chance = GridColumn.of_shares(f"p_{classes[named]}", chances)
        self.grid.fill([target, chance, *inputs], result.scored_rows[own])
