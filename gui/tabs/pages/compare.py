"""Which model to use."""

from PySide6.QtCore import Signal

from engine.base.errors import without_flags
from engine.base.language import tr
from engine.summaries import models, verdict
from engine.summaries.advice import simpler_tie
from engine.summaries.names import title
from engine.summaries.readable import additive_models, scorecards
from engine.summaries.verdict import VerdictPart
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, button, card, down, field, label, panel
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing


class ComparePage(Page):
    title = tr("Compare")
    card_wanted, terms_wanted = Signal(), Signal(str)

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.advice, self.note = label(look="heading", wrap=True), label(look="muted", wrap=True)
        self.delivered = Choice(training.choose, letters=16)
        tip = tr("The model that is saved, and that scores new rows.")
        self.see_card = button(tr("See the scorecard"), self.card_wanted.emit, "link")
        self.see_terms = button(
            tr("See the coefficients"), lambda: self.terms_wanted.emit(self._additive), "link"
        )
        said = down(self.advice, across(self.see_card, self.see_terms, None), spacing=0)
        top = across((said, 1), field(tr("Use"), self.delivered, tip), margin=10, spacing=24)
        self.listing = Listing(tr("Comparison"))
        self.plot = ChartPlot(tr("Scores with their intervals"))
        table = panel(down((self.listing, 1), self.note, margin=6, spacing=2), "card")
        body = across((table, 3), (card(self.plot.heading(), (self.plot, 1)), 2))
        self.setLayout(down(panel(top, "card"), (body, 1), spacing=8))

    def fill(self, trained: Trained) -> None:
        result = trained.result
        advice = verdict.text_of(result, VerdictPart.ADVICE, VerdictPart.CHOICE)
        self.advice.setText(without_flags(advice))
        additive, tie = additive_models(result), simpler_tie(result)
        self._additive = tie.name if tie and tie.name in additive else next(iter(additive), "")
        self.see_terms.setVisible(bool(additive))
        self.see_card.setVisible(bool(scorecards(result)))
        self.delivered.offer((title(each.name), each.name) for each in result.candidates)
        self.delivered.select(result.model.method)
        self.delivered.setEnabled(len(result.candidates) > 1)
        self.listing.show_table(models.comparison_table(result))
        self.note.setText(models.comparison_note(result))
        self.plot.show_chart(models.comparison_chart(result))
