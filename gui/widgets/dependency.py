"""A reduct in the terms of rough-set theory."""

from PySide6.QtWidgets import QWidget

from engine.base.language import tr
from engine.roughset.reduction import Reduction
from engine.summaries.reduction import core_table, dependency_chart, dependency_sentence
from engine.tables.audit.problem import Problem
from gui.app import theme
from gui.plots.chart import ChartPlot
from gui.widgets.basics import Line, across, card, down, label
from gui.widgets.listing import Listing
from gui.widgets.view import Cell


class DependencyView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.meaning = label(look="muted", wrap=True)
        self.plot = ChartPlot(tr("Dependency against the number of columns"))
        self.core = Listing(tr("Core and significance"))
        self.approximations = Listing(tr("Approximations"))
        self.alternatives = Listing(tr("Alternative reducts"))
        self.alternatives.wrap_text()
        self._settled, self._marked, self._others = (Line(look="heading") for _ in range(3))
        chart = card(self._settled, (self.plot, 1))
        core = card(tr("Core and significance"), (self.core, 1))
        sets = card(self._marked, (self.approximations, 1))
        others = card(self._others, (self.alternatives, 1))
        halves = across((down((chart, 1), (core, 1)), 2), (down((sets, 1), (others, 1)), 3))
        self.setLayout(down(self.meaning, (halves, 1)))

    def fill(self, found: Reduction, problem: Problem) -> None:
        if problem.is_number:
            self._settled.setText(tr("Share of rows whose intervals settle their range"))
            self._marked.setText(tr("How sharply the reduct marks out each range of the target"))
        else:
            self._settled.setText(tr("Share of rows whose intervals settle their class"))
            self._marked.setText(tr("How sharply the reduct marks out each class"))
        self.meaning.setText(dependency_sentence(found))
        self.plot.show_chart(dependency_chart(found))
        self.core.show_table(core_table(found))
        self.approximations.fill(
            (
                problem.target.name if problem.is_number else tr("Class"),
                tr("Rows"),
                tr("Certainly (lower)"),
                tr("Possibly (upper)"),
                tr("Sharpness"),
            ),
            [
                (
                    Cell(name, theme.series_colour(index)),
                    *(f"{count:,}" for count in (sets.rows, sets.lower, sets.upper)),
                    f"{sets.lower / max(1, sets.upper):.0%}",
                )
                for index, (name, sets) in enumerate(
                    zip(problem.in_ranges().classes, found.approximations, strict=True)
                )
            ],
        )
        others = (
            tr("Other reducts, not tested on held-out rows")
            if found.alternatives
            else tr("No other reduct was found")
        )
        self._others.setText(others)
        self.alternatives.fill(
            (tr("Columns"), tr("Size"), tr("Dependency")),
            [
                (", ".join(a.columns), len(a.columns), f"{a.dependency:.3f}")
                for a in found.alternatives
            ],
        )
