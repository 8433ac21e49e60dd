"""How far off a predicted number is: against the actual one, by its size, and in the worst rows."""

from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.summaries import residuals
from engine.training.result import Result
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import NumberPage
from gui.widgets.basics import Line, across, button, card, label, tick
from gui.widgets.grid import Grid, GridColumn, grid_columns
from gui.widgets.listing import Listing
from gui.widgets.view import Cell

_WORST_ROWS = 100


class FitPage(NumberPage):
    title = tr("Overview")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.fit = ChartPlot(tr("Actual against predicted"))
        self.spread = ChartPlot(tr("How the errors are spread"))
        fit, spread = (card(plot.heading(), (plot, 1)) for plot in (self.fit, self.spread))
        self.setLayout(across((fit, 3), (spread, 2)))

    def fill(self, trained: Trained) -> None:
        self.fit.show_chart(residuals.fit_chart(trained.result))
        self.spread.show_chart(residuals.distribution_chart(trained.result))


class SizesPage(NumberPage):
    title = tr("Errors by size")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.plot = ChartPlot(tr(residuals.BY_SIZE))
        self.listing = Listing(tr(residuals.BY_SIZE), sortable=False)
        note = label(tr(residuals.ON_BIAS), "muted", wrap=True)
        table = card(tr("From the lowest predictions to the highest"), (self.listing, 1), note)
        self.setLayout(across((card(self.plot.heading(), (self.plot, 1)), 2), (table, 3)))

    def fill(self, trained: Trained) -> None:
        self.plot.show_chart(residuals.size_chart(trained.result))
        self.listing.show_table(residuals.size_table(trained.result))


def _figure_cell(result: Result, values: Array, row: int) -> Cell:
    return Cell(residuals.row_figure(result, values[row]))


class WorstRowsPage(NumberPage):
    title = tr("Worst rows")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.grid, self._heading = Grid(tr("Worst rows")), Line(look="heading")
        self.in_report = tick(
            tr("Show single rows in the report"),
            self._allow_rows,
            tr("The report then lists the ten worst rows, and plots rows as dots."),
        )
        export = button(tr("Export…"), self.grid.export, "link", tr("Save these rows to a file."))
        top = across((self._heading, 1), self.in_report, export)
        self.setLayout(across(card(top, (self.grid, 1))))

    def fill(self, trained: Trained) -> None:
        result, problem = trained.result, trained.problem
        rows, figures = residuals.worst_rows(result, _WORST_ROWS)
        self._heading.setText(residuals.about_worst(result, len(rows)))
        workspace = self.training.session.workspace
        self.in_report.setChecked(bool(workspace and workspace.report_has_rows))
        columns = []
        for name, own in figures.items():
            values = np.zeros(problem.table.rows)
            values[rows] = own
            columns.append(GridColumn(name, partial(_figure_cell, result, values), True, values))
        target, *inputs = grid_columns(problem, target_first=True)
        self.grid.fill([target, *columns, *inputs], rows)

    def _allow_rows(self, is_allowed: bool) -> None:
        if workspace := self.training.session.workspace:
            workspace.report_has_rows = is_allowed
