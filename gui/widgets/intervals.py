"""Each column's intervals over its histogram, where the user can move them."""

import math

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import MAX_BINS, Kind
from engine.roughset.reduction import ColumnVerdict, Reduction
from engine.roughset.wording import word_intervals
from engine.tables.audit.problem import Problem
from gui.controllers.session import Session
from gui.plots.histogram import HistogramPlot
from gui.widgets.basics import Line, across, button, card, field, label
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
        self.parts = label(look="muted", wrap=True)
        self.reset = button(
            tr("Back to automatic cuts"),
            lambda: self._set_cuts(None),
            "link",
            tr("Discard your own cuts in this column."),
        )
        self.typed = QLineEdit()
        self.typed.editingFinished.connect(self._read_typed)
        self._typed_field = field(tr("Cuts"), self.typed, tr("Numbers with spaces between them."))
        top = across((self._advice, 1), self.reset)
        plot = card(top, (self.histogram, 1), self.intervals, self.parts, self._typed_field)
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
        lines = [
            tr("{name} is cut at {cuts}", name=name, cuts=", ".join(f"{cut:.6g}" for cut in cuts))
            for name, cuts in verdict.part_cuts.items()
        ]
        self.parts.setText("\n".join(lines))
        self.parts.setVisible(bool(lines))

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
        self._typed_field.setVisible(cuts is not None and column.kind is Kind.NUMBER)
        self.typed.setText("  ".join(f"{cut:.10g}" for cut in cuts or ()))
        self.reset.setVisible(self._selected in self._session.settings.reduce.cuts)

    def _read_typed(self) -> None:
        if not self.typed.isModified():
            return
        self.typed.setModified(False)
        words = [word.rstrip(",;") for word in self.typed.text().split()]
        try:
            cuts = sorted({float(word) for word in words if word})
        except ValueError:
            cuts = [math.nan]
        if len(cuts) >= MAX_BINS or not all(map(math.isfinite, cuts)):
            raise InputError(tr("Type the cuts as a few numbers, such as 2.5 10 40."))
        self._set_cuts(tuple(cuts))

    def _set_cuts(self, cuts: tuple[float, ...] | None) -> None:
        by_hand = {**self._session.settings.reduce.cuts, self._selected: cuts}
        self._session.change_reduction(
            cuts={name: c for name, c in by_hand.items() if c is not None}
        )
