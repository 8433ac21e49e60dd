"""How far off a predicted number is: against the actual one, by its size, and in the worst rows."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.summaries import residuals
from engine.training.model import Model
from engine.workspace.validation import Figures
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import PerformancePage
from gui.tabs.pages.rows import held_out_columns
from gui.widgets.basics import Line, across, button, card, tick, tooltip
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.view import Cell

_WORST_ROWS = 100


class _ErrorsPage(PerformancePage):
    @staticmethod
    def suits_model(model: Model) -> bool:
        return model.is_number


class FitPage(_ErrorsPage):
    title = tr("Overview")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.fit = ChartPlot(tr("Actual against predicted"))
        self.spread = ChartPlot(tr("How the errors are spread"))
        self.sizes = ChartPlot(tr(residuals.BY_SIZE))
        self._plots = self.fit, self.spread, self.sizes
        fit, spread, sizes = (card(plot.heading(), (plot, 1)) for plot in self._plots)
        sizes.setToolTip(tooltip(tr(residuals.ON_BIAS)))
        self.setLayout(across((fit, 4), (spread, 3), (sizes, 3)))

    def show_figures(self, figures: Figures) -> None:
        for plot, chart in zip(self._plots, figures.error_charts, strict=True):
            plot.show_chart(chart)


def _figure_cell(written: Callable[[float], str], values: Array, row: int) -> Cell:
    return Cell(written(values[row]))


class WorstRowsPage(_ErrorsPage):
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

    def show_figures(self, figures: Figures) -> None:
        held_out, mae = figures.performance.held_out, figures.performance.scores["mae"].value
        rows, by_heading = residuals.worst_rows(held_out, _WORST_ROWS)
        found = residuals.residuals_of(held_out)
        self._heading.setText(residuals.about_worst(found, held_out.metric, len(rows)))
        self.in_report.setVisible(not self.training.shows_saved_model)
        written = partial(residuals.row_figure, held_out.model.target_format, mae)
        workspace = self.training.session.workspace
        self.in_report.setChecked(bool(workspace and workspace.report_has_rows))
        columns = []
        for name, own in by_heading.items():
            values = np.zeros(held_out.table.rows)
            values[rows] = own
            columns.append(GridColumn(name, partial(_figure_cell, written, values), True, values))
        target, *inputs = held_out_columns(held_out)
        self.grid.fill([target, *columns, *inputs], rows)

    def _allow_rows(self, is_allowed: bool) -> None:
        if workspace := self.training.session.workspace:
            workspace.report_has_rows = is_allowed
