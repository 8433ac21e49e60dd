"""The rows on which the network and the forest disagree."""

import numpy as np

from engine.base.language import tr
from engine.summaries import verdict
from engine.training.result import Result
from gui.controllers.training import Trained, Training
from gui.plots.disputes import DisputesPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, card, label
from gui.widgets.grid import Grid, GridColumn, grid_columns


class DisputesPage(Page):
    title = tr("Disputes")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.plot, self.grid = DisputesPlot(), Grid(tr("Disputed rows"))
        self.summary = label(look="heading", wrap=True)
        plot = card(tr("The corrected network's two opinions of each row"), (self.plot, 1))
        self.setLayout(across((plot, 2), (card(self.summary, (self.grid, 1)), 3)))

    @staticmethod
    def suits(result: Result) -> bool:
        return result.disputes is not None

    def fill(self, trained: Trained) -> None:
        result, problem = trained.result, trained.problem
        if (found := result.disputes) is None:
            return
        self.plot.draw(found, result)
        self.summary.setText(verdict.disputes(found, result))
        rows, targets = result.scored_rows[found.rows], []
        for name, named in (
            (tr("network"), found.network),
            (tr("forest"), found.forest),
            (tr("referee"), found.referee),
        ):
            labels = np.zeros(problem.table.rows, dtype=np.int32)
            labels[rows] = named
            targets.append(GridColumn.of_classes(name, labels, result.model.classes))
        target, *inputs = grid_columns(problem, target_first=True)
        self.grid.fill([target, *targets, *inputs], rows)
