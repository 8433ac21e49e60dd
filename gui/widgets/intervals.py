"""Each column's intervals over its histogram, where the user can move them."""

from PySide6.QtWidgets import QWidget

from engine.language import tr
from engine.roughset.reduction import ColumnVerdict, Reduction
from engine.roughset.wording import word_intervals
from engine.tables.audit import Problem
from gui.plots.histogram import HistogramPlot
from gui.session import Session
from gui.widgets.basics import Line, across, button, card, label
from gui.widgets.listing import Listing
from gui.widgets.view import Cell


class IntervalsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._columns: tuple[ColumnVerdict, ...] = ()
        self._problem: Problem | None = None
        self._selected = ""
        self.listing, self.histogram = Listing(tr("Columns")), HistogramPlot()
        self.listing.picked.connect(self._select)
        self.histogram.cuts_changed.connect(self._set_cuts)
        self._advice, self.intervals = Line(look="muted"), label(wrap=True)
        self.reset = button(
            tr("Back to automatic cuts"),
            lambda: self._set_cuts(None),
            "link",
            tr("Discard your own cuts in this column."),
        )
        plot = card(across((self._advice, 1), self.reset), (self.histogram, 1), self.intervals)
        self.setLayout(across((card(tr("Columns"), (self.listing, 1)), 1), (plot, 3)))

    def fill(self, found: Reduction, problem: Problem) -> None:
        self._columns, self._problem = found.columns, problem
        rows = [
            (Cell(c.name, muted=not c.kept), "" if c.cuts is None else len(c.cuts) + 1)
            for c in found.columns
        ]
        self.listing.fill((tr("Column"), tr("Intervals")), rows)
        names = [column.name for column in found.columns]
        first_cut = next((at for at, column in enumerate(found.columns) if column.cuts), 0)
        position = names.index(self._selected) if self._selected in names else first_cut
        self.listing.pick(position)
        self._select(position)

    def _select(self, position: int) -> None:
        verdict = self._columns[position]
        self._selected = verdict.name
        self._draw(self._session.settings.reduce.cuts.get(verdict.name, verdict.cuts))

    def _draw(self, cuts: tuple[float, ...] | None) -> None:
        if self._problem is None:
            return
        column = self._problem.table.column(self._selected)
        self.histogram.draw(self._problem, column, cuts)
        self._advice.setText(
            tr("Each value is an interval of its own, so there is nothing to cut.")
            if cuts is None
            else tr("Drag a cut to move it. Double-click to add one, or on a cut to remove it.")
        )
        names = () if cuts is None else word_intervals(cuts, column)
        self.intervals.setText("   |   ".join(name.replace(" ", "\xa0") for name in names))
        self.reset.setVisible(self._selected in self._session.settings.reduce.cuts)

    def _set_cuts(self, cuts: tuple[float, ...] | None) -> None:
        by_hand = {**self._session.settings.reduce.cuts, self._selected: cuts}
        self._session.change_reduction(
            cuts={name: c for name, c in by_hand.items() if c is not None}
        )
