"""An evolved model's prototypes, beside the front that it was picked from."""

from engine.base.language import tr
from engine.summaries.drivers import front_chart, prototypes_table
from engine.tables.notices import counted
from engine.training.result import Result
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import Line, across, button, card, field
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing


class PrototypesPage(Page):
    title = tr("Prototypes")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.front = ChartPlot(tr("Pareto front"))
        self.listing = Listing(tr("Typical cases"), stretch=1)
        self.front.picked.connect(training.pick)
        self.option, self._heading = Choice(training.pick, letters=10), Line(look="heading")
        export = button(
            tr("Export…"), self.listing.export, "link", tr("Save every prototype to a file.")
        )
        self._front = card(
            tr("Click a point to use that model"), (self.front, 1), field(tr("Use"), self.option)
        )
        cases = card(across((self._heading, 1), export), (self.listing, 1))
        self.setLayout(across((self._front, 1), (cases, 2)))

    @staticmethod
    def suits(result: Result) -> bool:
        return result.cases is not None

    def fill(self, trained: Trained) -> None:
        result = trained.result
        self._front.setVisible(result.evolved is not None)
        if evolved := result.evolved:
            front = [option.place for option in evolved.options]
            self.front.show_chart(front_chart(front, evolved.chosen, result.settings.published))
            self.option.offer(
                (f"{at + 1}: {counted(option.model.size, 'prototype')}", at)
                for at, option in enumerate(evolved.options)
            )
            self.option.select(evolved.chosen)
        if cases := result.cases:
            prototypes = counted(len(cases.rows), "prototype")
            self._heading.setText(tr("{prototypes}, as typical cases", prototypes=prototypes))
            self.listing.show_table(prototypes_table(cases, result.model.classes))
