"""Step 2: how hard is this problem?"""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QScrollArea, QTabWidget

from engine.base.arrays import Array
from engine.base.language import tr
from engine.difficulty import wording
from engine.difficulty.advice import Step
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.outliers import Outliers
from engine.difficulty.suspects import save_suspects
from engine.evaluation.lead import training_loss
from engine.evaluation.scorers import SCORERS
from engine.summaries import difficulty, difficulty_numbers
from engine.summaries.palette import ordered_hex
from engine.tables.amount_text import amount
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted
from engine.workspace import analyses
from gui.app import theme
from gui.controllers.session import Session
from gui.dialogs.files import EXPORTS, ask_to_save
from gui.plots.chart import ChartPlot
from gui.plots.difficulty import MapPlot, ReferenceStrip
from gui.tabs.base import AnalysisTab
from gui.widgets.basics import (
    Item,
    Line,
    across,
    button,
    card,
    clear,
    down,
    label,
    panel,
    styled,
    tick,
)
from gui.widgets.grid import Grid, GridColumn, grid_columns
from gui.widgets.listing import Listing
from gui.widgets.view import Cell


def _legend(found: Diagnosis, classes: Sequence[str]) -> list[tuple[str, QColor]]:
    """The name and colour of each class, or of each range of a number."""
    if not found.is_number:
        return [(name, theme.series_colour(at)) for at, name in enumerate(classes)]
    names = difficulty_numbers.range_names(found)
    return [(name, QColor(ordered_hex(at, len(names)))) for at, name in enumerate(names)]


class _MeasureCard:
    def __init__(self, name: str) -> None:
        title = wording.GLOSSES[name].title
        self._name, self._strip = name, ReferenceStrip(title)
        self.figure, self._rank = label(look="heading"), Line(look="muted")
        self._sentence = label(wrap=True)
        self._sentence.setMinimumHeight(38)
        self._sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = across((Line(title, "heading"), 1), self.figure)
        self.widget = card(heading, self._sentence, (self._strip, 1), self._rank)

    def fill(self, found: Diagnosis) -> None:
        name, after = self._name, found.reduct_measures
        value = found.measures[name].value
        self.figure.setText(wording.figure(found, name))
        self._strip.draw(
            wording.reference_values(name), value, after[name].value if after else None
        )
        rank = tr(
            "Higher than in {share:.0%} of reference tables (grey)",
            share=wording.higher_than(name, value),
        )
        if after:
            rank = tr(
                "All columns {before:.3f} (blue) → the reduct {after:.3f} (orange)",
                before=value,
                after=after[name].value,
            )
        self._rank.setText(rank)
        self._sentence.setText(wording.sentence(found, name))


class DifficultyTab(AnalysisTab):
    topic = "diagnose"
    # Asks for a row of the table to be shown in the Data tab's grid.
    row_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.with_reduct = tick(
            tr("Compare with the reduct"),
            lambda _: self.refresh(),
            tr("Measure again on the columns that Reduce keeps."),
        )
        self.advice, self.curve = down(spacing=10), ChartPlot(tr("Learning curve"))
        # At a large scale, or in a small window, the advice is taller than the page.
        advice = QScrollArea(widgetResizable=True)
        advice.setWidget(styled(panel(self.advice), "clear"))
        advice.setAccessibleName(tr("What to do next"))
        next_step = across((advice, 2), (card(self.curve.heading(), (self.curve, 1)), 3))

        self._measured, self._explained = label(look="muted", wrap=True), Line(look="muted")
        self.cards = {name: _MeasureCard(name) for name in wording.GLOSSES}
        measures = QGridLayout()
        measures.setContentsMargins(0, 0, 0, 0)
        measures.setSpacing(10)
        for index, each in enumerate(self.cards.values()):
            measures.addWidget(each.widget, *divmod(index, 3))
            measures.setColumnStretch(index % 3, 1)

        self.map, self.mistakes = MapPlot(), Listing(tr("Mistakes"))
        self.overlaps = Listing(tr("Overlap"))
        self.map.dot_clicked.connect(self.row_wanted)
        self._marked = tick(
            tr("Mark boundary (○) and inconsistent (×) rows"),
            lambda _: self.refresh(),
            tr("Show the rows that lie among another class or range."),
        )
        self._marked.setChecked(True)
        self._mistakes_heading, self._overlaps_heading = Line(look="heading"), Line(look="heading")
        lists = down(
            (card(self._mistakes_heading, (self.mistakes, 1)), 1),
            (card(self._overlaps_heading, (self.overlaps, 1)), 1),
        )
        heading = across((Line(tr("Similar rows lie together"), "heading"), 1), self._marked)
        self.suspects, self._suspects_heading = Grid(tr("Suspect rows")), Line(look="heading")
        self.suspects.activated.connect(lambda at: self._show_suspect(at.row()))
        self._export = button(
            tr("Export…"), self._save_suspects, "link", tr("Save the suspect rows to a file.")
        )

        self.pages = QTabWidget()
        self.pages.setAccessibleName(tr("Views of the difficulty"))
        self.pages.addTab(panel(next_step), tr("What to do next"))
        above = across((self._measured, 1), self.with_reduct)
        self.pages.addTab(panel(down(above, (measures, 1), spacing=6)), tr("Measures"))
        mapped = card(heading, self._explained, (self.map, 1))
        self._map_page = panel(across((mapped, 2), (lists, 1)))
        self.pages.addTab(self._map_page, tr("Map"))
        self._suspects_page = card(
            across((self._suspects_heading, 1), self._export), (self.suspects, 1)
        )
        self.pages.addTab(self._suspects_page, tr("Suspect rows"))
        self._start = button(
            tr("Measure"), session.retry_analyses, "primary", tr("Measure how hard the problem is.")
        )
        self.arrange(down(self.top(), (self.pages, 1), spacing=6), self._start)

    def refresh(self) -> None:
        session = self.session
        current = session.analyse(
            analyses.diagnosis(session.settings, self.with_reduct.isChecked())
        )
        result = self.result_to_show(current)
        if result is None:
            self.show_waiting(
                tr("Measuring how hard the problem is"),
                tr("Discern forecasts the score within reach, and says what would raise it."),
            )
            self._start.setVisible(session.can_run and not session.runner.topics)
            return
        found: Diagnosis = result.value
        self.show_analysis(
            current, difficulty.headline(found, result.problem.classes), difficulty.detail(found)
        )
        if self.is_new("diagnosis", result):
            self._show(found, result.problem)
        if self.is_new("map", result, self._marked.isChecked()):
            legend = _legend(found, result.problem.classes)
            self.map.draw(found.map, legend, self._marked.isChecked())

    def _show(self, found: Diagnosis, problem: Problem) -> None:
        self._advise(found, problem.classes)
        self.curve.show_chart(difficulty.learning_chart(found))
        self._measured.setText(difficulty.measured_rows(found))
        for each in self.cards.values():
            each.fill(found)
        least_first = sorted(found.overlaps.items(), key=lambda pair: pair[1])
        self.overlaps.fill(
            (tr("Column"), tr("Overlap")), [(name, f"{share:.0%}") for name, share in least_first]
        )
        named = [Cell(*entry) for entry in _legend(found, problem.classes)]
        if found.is_number:
            self._show_ranges(found, named)
        else:
            self._show_classes(found, named)
        self._list_suspects(found, problem)

    def _show_classes(self, found: Diagnosis, named: Sequence[Cell]) -> None:
        self._explained.setText(
            tr(
                "The map shows {share:.0%} of how rows differ. It ignores their classes, so a "
                "clump need not be a class.",
                share=found.map.explained,
            )
        )
        self._overlaps_heading.setText(tr("Where each column's classes overlap"))
        self._mistakes_heading.setText(tr("Classes that get confused"))
        self.mistakes.fill(
            (tr("Class"), tr("And class"), tr("Mixed up")),
            [(named[p.first], named[p.second], f"{p.share:.1%}") for p in found.confused],
        )

    def _show_ranges(self, found: Diagnosis, named: Sequence[Cell]) -> None:
        self._explained.setText(
            tr(
                "The map shows {share:.0%} of how rows differ. The target only colours them: "
                "the lighter, the higher.",
                share=found.map.explained,
            )
        )
        self._overlaps_heading.setText(tr("Where each column's ranges overlap"))
        self._mistakes_heading.setText(tr("Quick models' error in each range"))
        errors = (
            "" if each.error is None else amount(each.error, found.target_format)
            for each in found.ranges
        )
        self.mistakes.fill(
            (tr("Range"), tr("Rows"), SCORERS[training_loss(found.forecast.metric)].caption),
            list(zip(named, (f"{each.share:.0%}" for each in found.ranges), errors, strict=True)),
        )

    def _list_suspects(self, found: Diagnosis, problem: Problem) -> None:
        suspects, rows = found.suspects, counted(len(found.suspects.rows), "row")

        def by_row(values: Array) -> Array:
            placed = np.zeros(problem.table.rows, values.dtype)
            placed[suspects.rows] = values
            return placed

        if isinstance(suspects, Outliers):
            expected = by_row(suspects.expected)

            def cell(row: int) -> Cell:
                return Cell(amount(float(expected[row]), found.target_format))

            added = [GridColumn(tr("expected value"), cell, True, expected)]
            nothing = tr("No value stands out")
            heading = tr(
                "{rows} may have a wrong value, or just an unusual one. "
                "Double-click one to see it in the table.",
                rows=rows,
            )
        else:
            added = [
                GridColumn.of_classes(
                    tr("likely class"), by_row(suspects.likely_labels), problem.classes
                ),
                GridColumn.of_shares(tr("belief in its label"), by_row(suspects.beliefs)),
            ]
            nothing = tr("No label stands out")
            heading = tr(
                "{rows} may be mislabelled, or just unusual. "
                "Double-click one to see it in the table.",
                rows=rows,
            )
        target, *inputs = grid_columns(problem, target_first=True)
        self.suspects.fill([target, *added, *inputs], suspects.rows)
        self._suspects_heading.setText(heading if len(suspects.rows) else nothing)
        self._export.setEnabled(len(suspects.rows) > 0)

    def _advise(self, found: Diagnosis, classes: Sequence[str]) -> None:
        links = {Step.MERGE_CLASSES: (tr("See the classes that get confused"), self._map_page)}
        if len(found.suspects.rows):
            links[Step.CHECK_LABELS] = tr("See the suspect rows"), self._suspects_page
        clear(self.advice)
        for place, finding in enumerate(difficulty.findings(found, classes)):
            parts: list[Item] = [label(finding.reason, "" if finding.is_advised else "muted", True)]
            if finding.step in links:
                text, page = links[finding.step]
                link = button(text, partial(self.pages.setCurrentWidget, page), "link", text)
                parts.append(across(link, None))
            title = Line(finding.title, "heading" if place else "answer")
            self.advice.addWidget(card(title, *parts))
        self.advice.addStretch(1)

    def _show_suspect(self, position: int) -> None:
        self.row_wanted.emit(int(self.suspects.rows[position]))

    def _save_suspects(self) -> None:
        result, shown = self.session.analyses[self.topic], self.suspects.shown_rows
        if path := ask_to_save(self, tr("Export the suspect rows"), tr("suspect rows"), EXPORTS):
            self.session.save(
                path, lambda _: save_suspects(result.value.suspects, result.problem, path, shown)
            )
