"""The terms of the run's linear, additive and multiplicative models."""

from engine.base.language import tr
from engine.base.progress import Monitor
from engine.summaries.coefficients import Coefficients
from engine.summaries.names import title
from engine.summaries.readable import additive_models, standing, terms_in
from engine.summaries.table import TextTable
from engine.training.result import Result
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import Line, across, button, card, down, field, label, panel
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing


class CoefficientsPage(Page):
    title = tr("Coefficients")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.model = Choice(self.show_model, letters=16)
        self.label = Choice(lambda _: self.show_model(self.model.value), letters=8)
        self._label_field = field(tr("Class"), self.label)
        self.standing, self.note = Line(look="muted"), label(look="muted", wrap=True)
        self.use = button(tr("Use this model"), lambda: training.choose(self.model.value))
        self.listing = Listing(tr("Coefficients"), stretch=1)
        self.listing.picked.connect(self._select)
        self.curve = ChartPlot(tr("The column's effect"))
        export = button(tr("Export…"), self.listing.export, "link", tr("Save the table to a file."))
        top = across(
            field(tr("Model"), self.model), self._label_field, (self.standing, 1), self.use
        )
        heading = across((Line(self.title, "heading"), 1), export)
        table = card(heading, (self.listing, 1))
        curve = card(self.curve.heading(), (self.curve, 1), self.note)
        self._cards = panel(across((table, 1), (curve, 1)), "clear")
        self.setLayout(down(top, (self._cards, 1), spacing=8))
        self._term_name = ""

    @staticmethod
    def suits(result: Result) -> bool:
        return bool(additive_models(result))

    def fill(self, trained: Trained) -> None:
        self._result = trained.result
        names = additive_models(trained.result)
        self.model.offer((title(name), name) for name in names)
        self.show_model(names[0])

    def show_model(self, name: str) -> None:
        result, output = self._result, self.label.value or 0
        self.model.select(name)
        self.standing.setText(standing(result, name))
        self.use.setVisible(name != result.model.method)

        def work(_: Monitor) -> tuple[Coefficients, TextTable]:
            found = terms_in(result, name)
            shown = Coefficients(found, output if output < len(found.labels) else 0)
            return shown, shown.table()

        # Thousands of terms take long enough to hold up the window.
        self._cards.setEnabled(False)
        runner = self.training.session.runner
        runner.submit("terms", work, lambda made: self._draw(*made), supersedes=("terms",))

    def _draw(self, shown: Coefficients, table: TextTable) -> None:
        self._shown, found = shown, shown.found
        self._cards.setEnabled(True)
        self.label.offer((found.model.classes[each], at) for at, each in enumerate(found.labels))
        self.label.select(shown.output)
        self._label_field.setVisible(len(found.labels) > 1)
        self.note.setText(shown.note)
        self.listing.show_table(table)
        names = [found.terms[row.term].name for row in shown.rows]
        row = names.index(self._term_name) if self._term_name in names else 0
        self.curve.setVisible(bool(names))
        if names:
            self.listing.pick(row)
            self._select(row)

    def _select(self, row: int) -> None:
        position = self._shown.rows[row].term
        self._term_name = self._shown.found.terms[position].name
        self.curve.show_chart(self._shown.chart(position))
