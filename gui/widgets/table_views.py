"""A table three ways: its rows, a chart of each column, and a scatter of two."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QStackedWidget, QTabBar

from engine.base.language import tr
from engine.summaries.exploration.columns import ColumnSummary, Explorer, ranked
from engine.summaries.exploration.scatter import Scatter, scatter
from engine.summaries.exploration.wording import mean_text, shown_outputs
from engine.tables.audit.problem import Problem
from gui.app import theme
from gui.plots.scatter import ScatterPlot
from gui.widgets.background import LatestJob
from gui.widgets.basics import Line, across, down, field, panel, styled, tooltip
from gui.widgets.colours import legend_html
from gui.widgets.gallery import Gallery
from gui.widgets.grid import Grid
from gui.widgets.inputs import Choice

_SMALL_ROWS = 20_000
_LEGEND_ENTRIES = 12


class ViewKind(IntEnum):
    ROWS = 0
    CHARTS = 1
    SCATTER = 2


class TableViews(QFrame):
    view_changed = Signal()

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        styled(self, "card")
        self._explorer: Explorer | None = None
        self._ranking: list[ColumnSummary] = []
        self._progress = self._dots = ""
        # What the user chose, and what the gallery and the scatter last showed.
        self._pair: tuple[str, ...] = ()
        self._found: Sequence[str] = ()
        self._selected: Sequence[str] = ()
        self._offered: Sequence[str] = ()
        self._tiled: object = None
        self._plotted: object = None
        self._job = LatestJob(self)

        self.gallery, self.plot = Gallery(), ScatterPlot()
        self._legend = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.across, self.up = (Choice(self._on_axis, letters=14) for _ in range(2))
        axes = across(field(tr("Across"), self.across), field(tr("Up"), self.up), None, margin=4)
        self._pages = QStackedWidget()
        self._pages.addWidget(grid)
        self._pages.addWidget(panel(down((self.gallery, 1), self._legend, spacing=2)))
        self._pages.addWidget(panel(down(axes, (self.plot, 1), spacing=2)))
        self.switch = styled(QTabBar(expanding=False, usesScrollButtons=False), "switch")
        self.switch.setAccessibleName(tr("View"))
        for text, tip in (
            (tr("Rows"), tr("The table's cells.")),
            (tr("Charts"), tr("Each column against the target, the strongest link first.")),
            (tr("Scatter"), tr("Any two columns against each other.")),
        ):
            self.switch.setTabToolTip(self.switch.addTab(text), tooltip(tip))
        self.switch.currentChanged.connect(self._on_switched)
        self.caption = Line(look="muted")
        self.footer = panel(across(self.switch, (self.caption, 1)))
        self.setLayout(down((self._pages, 1), self.footer, spacing=4, margin=6))

    @property
    def view(self) -> ViewKind:
        return ViewKind(self.switch.currentIndex())

    @property
    def is_busy(self) -> bool:
        return self._job.is_running

    def show_exploration(self, explorer: Explorer, summaries: Mapping[str, ColumnSummary]) -> None:
        """The charts wait until every column has its summary."""
        self._explorer, problem = explorer, explorer.problem
        done = len(summaries) / len(problem.table.columns)
        self._ranking = ranked(summaries, problem) if done == 1 else []
        self._progress = "" if done == 1 else tr("Comparing the columns… {done:.0%}", done=done)
        self._show()

    def narrow(self, names: Sequence[str]) -> None:
        self._found = names
        self._show()

    def select(self, names: Sequence[str]) -> None:
        """Two columns that are selected together are those of the scatter."""
        if len(names) == 2 and names != self._selected:
            self._pair = names[1], names[0]
        self._selected = names
        self._show()

    def restyle(self) -> None:
        self._tiled = self._plotted = None

    def _on_switched(self) -> None:
        self._pages.setCurrentIndex(self.view)
        self._show()
        self.view_changed.emit()

    def _on_axis(self, _: str) -> None:
        self._pair = self.across.value, self.up.value
        self._show()

    def _show(self) -> None:
        if self._explorer is None or self.view is ViewKind.ROWS:
            self.caption.clear()
        elif self.view is ViewKind.CHARTS:
            self._show_charts(self._explorer.problem)
        else:
            self._show_scatter(self._explorer)

    def _show_charts(self, problem: Problem) -> None:
        found = set(self._found)
        shown = [each for each in self._ranking if each.column.name in found]
        if self._tiled != (problem, shown):
            self._tiled = problem, shown
            self.gallery.show_summaries(problem, shown)
        self.gallery.select(self._selected)
        outputs, text = shown_outputs(problem), ""
        classes = problem.classes if len(outputs) > 1 else ()
        entries = [(name, theme.series_colour(at)) for at, name in enumerate(classes)]
        hidden = len(entries) - _LEGEND_ENTRIES
        more = [tr("and {count} more", count=hidden)] if hidden > 0 else []
        self._legend.setText(legend_html(entries[:_LEGEND_ENTRIES], *more))
        self._legend.setVisible(bool(entries))
        if not shown:
            text = self._progress or tr("No column to show.")
        elif entries:
            text = tr("Each class's share in each bin; grey bars are rows")
        elif outputs:
            low, high = (mean_text(problem, end) for end in self.gallery.tiles.limits)
            (heading,) = outputs.values()
            text = tr(
                "{quantity}, from {low} to {high} in every chart; grey bars are rows",
                quantity=heading,
                low=low,
                high=high,
            )
        self.caption.setText(text)

    def _show_scatter(self, explorer: Explorer) -> None:
        table = explorer.problem.table
        pair = self._pair
        if not (pair and set(pair) <= set(table.names)):
            pair = self._first_pair(explorer.problem)
        if self._plotted == (explorer, pair):
            self.caption.setText(self._dots)
            return
        self._plotted = explorer, pair
        for choice, name in zip((self.across, self.up), pair, strict=True):
            if table.names != self._offered:
                choice.offer((each, each) for each in table.names)
            choice.select(name)
        self._offered = table.names
        x, y = map(table.column, pair)
        self._say_of_dots(tr("Updating…"))
        self._job.submit(lambda _: scatter(explorer, x, y), self._draw, table.rows <= _SMALL_ROWS)

    def _first_pair(self, problem: Problem) -> tuple[str, ...]:
        """The inputs with the strongest links, numbers and dates before categories."""
        inputs = set(problem.inputs)
        columns = [each.column for each in self._ranking if each.column in inputs] or problem.inputs
        names = [column.name for column in sorted(columns, key=lambda column: column.is_coded)]
        target = problem.target.name
        return (*names[: 1 if problem.is_number else 2], target, target)[:2]

    def _draw(self, found: Scatter) -> None:
        self.plot.show_scatter(found)
        self._say_of_dots(found.caption)

    def _say_of_dots(self, text: str) -> None:
        self._dots = text
        if self.view is ViewKind.SCATTER:
            self.caption.setText(text)
