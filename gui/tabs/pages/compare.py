"""Which model to use."""

from engine.base.errors import without_flags
from engine.base.language import tr
from engine.summaries import models, verdict
from engine.summaries.names import title
from engine.summaries.verdict import VerdictPart
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, card, down, field, label, panel
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing


class ComparePage(Page):
    title = tr("Compare")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.advice, self.note = label(look="heading", wrap=True), label(look="muted", wrap=True)
        self.delivered = Choice(training.choose, letters=16)
        tip = tr("The model that is saved, and that scores new rows.")
        top = across((self.advice, 1), field(tr("Use"), self.delivered, tip), margin=10, spacing=24)
        self.listing = Listing(tr("Comparison"))
        self.plot = ChartPlot(tr("Scores with their intervals"))
        table = panel(down((self.listing, 1), self.note, margin=6, spacing=2), "card")
        body = across((table, 3), (card(self.plot.heading(), (self.plot, 1)), 2))
        self.setLayout(down(panel(top, "card"), (body, 1), spacing=8))

    def fill(self, trained: Trained) -> None:
        result = trained.result
        advice = verdict.text_of(result, VerdictPart.ADVICE, VerdictPart.CHOICE)
        self.advice.setText(without_flags(advice))
        self.delivered.offer((title(each.name), each.name) for each in result.candidates)
        self.delivered.select(result.model.method)
        self.delivered.setEnabled(len(result.candidates) > 1)
        self.listing.show_table(models.comparison_table(result))
        self.note.setText(models.comparison_note(result))
        self.plot.show_chart(models.comparison_chart(result))
