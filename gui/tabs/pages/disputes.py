"""The rows on which the network and the forest disagree."""

import numpy as np

from engine.base.language import tr
from engine.summaries import verdict
from engine.summaries.disputes import boundary_note, disputed_rows, disputes_chart
from engine.training.result import Result
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, card, label
from gui.widgets.grid import Grid, GridColumn, grid_columns


class DisputesPage(Page):
    title = tr("Disputes")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.plot = ChartPlot(tr("The network against the forest"))
        self.grid = Grid(tr("Disputed rows"))
        self.summary, self.note = label(look="heading", wrap=True), label(look="muted", wrap=True)
        plot = card(self.plot.heading(), (self.plot, 1))
        self.setLayout(across((plot, 2), (card(self.summary, self.note, (self.grid, 1)), 3)))

    @staticmethod
    def suits(result: Result) -> bool:
        return result.disputes is not None

    def fill(self, trained: Trained) -> None:
        result, problem = trained.result, trained.problem
        if (found := result.disputes) is None:
            return
        self.plot.show_chart(disputes_chart(found, result))
        self.summary.setText(verdict.disputes(found, result))
        self.note.setText(boundary_note(found, result))
        self.note.setVisible(bool(self.note.text()))
        rows, predictions = disputed_rows(found, result)
        columns = []
        for name, predicted in predictions.items():
            labels = np.zeros(problem.table.rows, dtype=np.int32)
            labels[rows] = predicted
            columns.append(GridColumn.of_classes(name, labels, result.model.classes))
        target, *inputs = grid_columns(problem, target_first=True)
        self.grid.fill([target, *columns, *inputs], rows)
