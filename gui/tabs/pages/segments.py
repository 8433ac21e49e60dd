"""Performance by any column or period, under the segments where the model is clearly worse."""

from PySide6.QtCore import Qt

from engine.base.language import tr
from engine.evaluation.segmentation import Period
from engine.inference.segments import Breakdown, Measure
from engine.inference.weak_segments import WeakSegment
from engine.summaries import segments
from engine.summaries.chart import Chart
from engine.summaries.table import TextTable
from engine.workspace.runs import Trained
from gui.controllers.segments import Segments
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import PerformancePage
from gui.widgets.basics import Line, across, button, card, down, field, label
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing


class SegmentsPage(PerformancePage):
    title = tr("Segments")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self._segments = Segments(training.session.runner)
        # What the user chose, which outlasts a run. None leaves the choice to the engine.
        self._column: str | None = None
        self._period: Period | None = None
        self._class: str | None = None
        self._measure: Measure | None = None
        self._found: Breakdown | None = None
        self.weak = label(wrap=True)
        self.weak.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.again = button(tr("Try again"), self._ask, "link")
        self.column = Choice(self._choose_column, letters=16)
        self.period = Choice(self._choose_period, ((tr(each), each) for each in Period))
        self.label = Choice(self._choose_class, letters=10)
        self.measure = Choice(self._choose_measure, letters=10)
        self._period_field = field(tr("Period"), self.period)
        self._class_field = field(tr("Class"), self.label, tr("The class that the rates are of."))
        self._note = Line(look="muted")
        self.listing = Listing(tr("Performance by segment"), sortable=False)
        self.plot = ChartPlot(tr("Performance by segment"))
        choices = field(tr("Split by"), self.column), self._period_field, self._class_field
        export = button(tr("Export…"), self.listing.export, "link")
        table = card(across(*choices, None, export), (self.listing, 1), self._note)
        chart = card(
            across(field(tr("Show"), self.measure), None), self.plot.heading(), (self.plot, 1)
        )
        top = across((self.weak, 1), self.again)
        self.setLayout(down(top, (across((table, 8), (chart, 3)), 1), spacing=8))

    def state(self, trained: Trained | None) -> object:
        return self.training.held_out

    def fill(self, trained: Trained | None) -> None:
        held_out = self.training.held_out
        assert held_out is not None
        model = held_out.model
        names = [name for name in held_out.table.names if name != model.labelling.target]
        if self._column not in names:
            self._column = None
        self._period = None
        self.column.offer((name, name) for name in names)
        self.column.select(self._column)
        self.label.offer((name, name) for name in model.classes)
        self._class_field.setVisible(len(model.classes) > 2)
        self._clear(tr("Looking for weak segments…"))
        self._ask()

    def _clear(self, why: str) -> None:
        self._found = None
        self.weak.setText(why)
        self._note.setText("")
        self._period_field.hide()
        self.listing.show_table(TextTable((), ()))
        self.plot.show_chart(Chart(""))

    def _choose_column(self, name: str) -> None:
        self._column, self._period = name, None
        self._ask()

    def _choose_period(self, period: Period) -> None:
        self._column, self._period = self.column.value, period
        self._ask()

    def _choose_class(self, name: str) -> None:
        self._class = name
        self._ask()

    def _choose_measure(self, measure: Measure) -> None:
        self._measure = measure
        self._draw()

    def _ask(self) -> None:
        self.again.hide()
        if held_out := self.training.held_out:
            classes = held_out.model.classes
            chosen = classes.index(self._class) if self._class in classes and classes[2:] else None
            self._segments.work_out(
                held_out, self._column, self._period, chosen, self._on_found, self._on_failed
            )

    def _on_failed(self, _: BaseException) -> None:
        self._clear(tr("Not worked out yet"))
        self.again.show()

    def _on_found(self, weak: tuple[WeakSegment, ...], found: Breakdown) -> None:
        self._found = found
        self.weak.setText("\n".join(map(segments.weak_sentence, weak)) or segments.weak_text(weak))
        self.column.select(found.column)
        self.period.select(found.period)
        self._period_field.setVisible(found.period is not None)
        self.label.select(None if found.label is None else found.model.classes[found.label])
        self.measure.offer((segments.heading(each), each) for each in found.overall.figures)
        self._note.setText(segments.breakdown_note(found))
        self._draw()

    def _draw(self) -> None:
        if found := self._found:
            is_offered = self._measure in found.overall.figures
            self.measure.select(self._measure if is_offered else segments.lead_measure(found))
            self.listing.show_table(segments.breakdown_table(found, self.measure.value))
            self.plot.show_chart(segments.breakdown_chart(found, self.measure.value))
