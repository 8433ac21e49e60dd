"""Step 2: how hard is this problem?"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QScrollArea, QTabWidget

from engine.base.language import tr
from engine.difficulty import wording
from engine.difficulty.advice import Step
from engine.difficulty.diagnosis import Diagnosis
from engine.difficulty.suspects import save_suspects
from engine.summaries import difficulty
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

        self._measured, self._explained = Line(look="muted"), Line(look="muted")
        self.cards = {name: _MeasureCard(name) for name in wording.GLOSSES}
        measures = QGridLayout()
        measures.setContentsMargins(0, 0, 0, 0)
        measures.setSpacing(10)
        for index, each in enumerate(self.cards.values()):
            measures.addWidget(each.widget, *divmod(index, 3))
            measures.setColumnStretch(index % 3, 1)

        self.map, self.pairs, self.overlaps = (
            MapPlot(),
            Listing(tr("Confused classes")),
            Listing(tr("Overlap")),
        )
        self.map.dot_clicked.connect(self.row_wanted)
        self._marked = tick(
            tr("Mark boundary (○) and inconsistent (×) rows"),
            lambda _: self.refresh(),
            tr("Show the rows that lie among another class."),
        )
        self._marked.setChecked(True)
        lists = down(
            (card(tr("Classes that get confused"), (self.pairs, 1)), 1),
            (card(tr("Where each column's classes overlap"), (self.overlaps, 1)), 1),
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
            self.map.draw(found.map, result.problem.classes, self._marked.isChecked())

    def _show(self, found: Diagnosis, problem: Problem) -> None:
        classes, suspects = problem.classes, found.suspects
        self._advise(found, classes)
        self.curve.show_chart(difficulty.learning_chart(found))
        self._measured.setText(difficulty.measured_rows(found))
        self._explained.setText(
            tr(
                "The map shows {share:.0%} of how rows differ. It ignores their classes, so a "
                "clump need not be a class.",
                share=found.map.explained,
            )
        )
        for each in self.cards.values():
            each.fill(found)

        def named(index: int) -> Cell:
            return Cell(classes[index], theme.series_colour(index))

        self.pairs.fill(
            (tr("Class"), tr("And class"), tr("Mixed up")),
            [
                (named(pair.first), named(pair.second), f"{pair.share:.1%}")
                for pair in found.confused
            ],
        )
        least_first = sorted(found.overlaps.items(), key=lambda pair: pair[1])
        self.overlaps.fill(
            (tr("Column"), tr("Overlap")), [(name, f"{share:.0%}") for name, share in least_first]
        )
        place = {int(row): at for at, row in enumerate(suspects.rows)}
        added = [
            GridColumn(
                tr("likely class"), lambda row: named(int(suspects.likely_labels[place[row]]))
            ),
            GridColumn(
                tr("belief in its label"),
                lambda row: Cell(f"{suspects.beliefs[place[row]]:.1%}"),
                True,
            ),
        ]
        target, *inputs = grid_columns(problem, target_first=True)
        self.suspects.fill([target, *added, *inputs], suspects.rows)
        self._suspects_heading.setText(
            tr(
                "{rows} may be mislabelled, or just unusual. "
                "Double-click one to see it in the table.",
                rows=counted(len(place), "row"),
            )
            if place
            else tr("No label stands out")
        )
        self._export.setEnabled(bool(place))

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
        self.row_wanted.emit(int(self.session.analyses[self.topic].value.suspects.rows[position]))

    def _save_suspects(self) -> None:
        result = self.session.analyses[self.topic]
        if path := ask_to_save(self, tr("Export the suspect rows"), tr("suspect rows"), EXPORTS):
            self.session.save(
                path, lambda _: save_suspects(result.value.suspects, result.problem, path)
            )
