"""One column of a scorecard: its points, and the controls that change its bins."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from engine.base.language import tr
from engine.base.settings import HandBins
from engine.summaries.scorecard import CardSummary
from engine.tables.audit.problem import Problem
from engine.workspace.card_edits import ColumnEditor, cuts_text
from gui.plots.chart import ChartPlot
from gui.plots.histogram import HistogramPlot
from gui.widgets.basics import Line, across, button, card, down, field, panel, styled
from gui.widgets.inputs import Choice


class BinEditor(QWidget):
    # All the edits that should now be in force.
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.points, self.histogram = ChartPlot(tr("Points")), HistogramPlot()
        self.histogram.cuts_changed.connect(
            lambda cuts: self.edited.emit(self._editor.with_dragged_cuts(cuts))
        )
        self.histogram.setToolTip(
            tr("Drag a cut to move it. Double-click to add one, or on a cut to remove it.")
        )
        self._plots = QStackedWidget()
        self.view = styled(QTabBar(expanding=False, usesScrollButtons=False), "switch")
        self.view.setAccessibleName(tr("Views of this column"))
        for name, plot in ((tr("Points"), self.points), (tr("Drag cuts"), self.histogram)):
            self.view.addTab(name)
            self._plots.addWidget(plot)
        self.view.currentChanged.connect(self._draw)
        self.cuts = QLineEdit()
        self.cuts.editingFinished.connect(self._read_cuts)
        self._cuts_field = field(
            tr("Cuts"), self.cuts, tr("A value on a cut is in the higher bin. Press Enter to try.")
        )
        self.category = Choice(lambda _: self._show_group(), letters=8)
        self.group = Choice(self._move, letters=8)
        self._groups = panel(
            across((field(tr("Put"), self.category), 1), (field(tr("in"), self.group), 1))
        )
        self.merge = button(
            tr("Merge with next"), self._merge, tip=tr("Join the selected bin and the one below.")
        )
        self.drop = button(
            tr("Take off the card"), lambda: self.edited.emit(self._editor.dropped())
        )
        self.automatic = button(
            tr("Back to automatic bins"), lambda: self.edited.emit(self._editor.automatic()), "link"
        )
        self._heading = Line(look="heading")
        buttons = across(self.merge, self.drop, None, self.automatic)
        top = across((self._heading, 1), self.view)
        self.setLayout(down(card(top, (self._plots, 1), self._cuts_field, self._groups, buttons)))

    def show_bin(
        self, shown: CardSummary, line: int, by_hand: tuple[HandBins, ...], problem: Problem
    ) -> None:
        self._shown, self._problem = shown, problem
        self._position, self._bin = shown.places[line]
        self._column = column = shown.columns[self._position]
        self._bins = bins = column.characteristic.bins
        self._editor = ColumnEditor(shown.model, bins.feature, by_hand)
        self._heading.setText(column.name)
        self._can_drag = not (bins.is_category or column.part or column.is_text)
        self.view.setVisible(self._can_drag)
        self._cuts_field.setVisible(not bins.is_category)
        self._groups.setVisible(bins.is_category)
        self.cuts.setText(cuts_text(column))
        self.merge.setEnabled(self._bin + 1 < bins.gap_bin)
        self.automatic.setVisible(bins.is_by_hand)
        if bins.is_category:
            self.category.offer((name, code) for code, name in enumerate(column.categories))
            own = column.members(self._bin)
            self.category.select(column.categories.index(own[0]) if own else 0)
            names = [*column.short_captions[: bins.gap_bin], tr("A bin of its own")]
            self.group.offer((name, at) for at, name in enumerate(names))
            self._show_group()
        self._draw()

    def _draw(self) -> None:
        is_dragged = self._can_drag and self.view.currentIndex() == 1
        self._plots.setCurrentIndex(int(is_dragged))
        if is_dragged:
            column = self._problem.table.column(self._column.encoder.name)
            self.histogram.draw(self._problem, column, self._bins.cuts.tolist())
        else:
            self.points.show_chart(self._shown.chart(self._position))

    def _show_group(self) -> None:
        self.group.select(int(self._bins.bin_of_code[self.category.value or 0]))

    def _read_cuts(self) -> None:
        if self.cuts.isModified():
            self.cuts.setModified(False)
            self.edited.emit(self._editor.with_typed_cuts(self.cuts.text()))

    def _merge(self) -> None:
        self.edited.emit(self._editor.merged(self._bins, self._bin, self._bin + 1))

    def _move(self, group: int) -> None:
        code = self.category.value
        if code is not None and group != self._bins.bin_of_code[code]:
            self.edited.emit(self._editor.moved(self._bins, code, group))
