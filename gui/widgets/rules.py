"""Rules, and the rows that the selected one matches."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from engine.base.language import tr
from engine.roughset.wording import WordedRule, save_rules
from engine.summaries.rules import meaning, rules_table
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted
from gui.controllers.session import Session
from gui.dialogs.files import EXPORTS, ask_to_save
from gui.widgets.basics import Line, across, button, card, down, label
from gui.widgets.grid import Grid, grid_columns
from gui.widgets.listing import Listing


class RulesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rules: Sequence[WordedRule] = ()
        self._problem: Problem | None = None
        self._count, self._matching = Line(look="heading"), label(look="heading", wrap=True)
        self._meaning = Line(look="muted")
        self.listing, self.grid = Listing(tr("Rules")), Grid(tr("Rows that match the rule"))
        self.listing.wrap_text()
        self.listing.picked.connect(self._show_rows)
        self._export = button(tr("Export…"), self._save, "link", tr("Save the rules to a file."))
        rules = card(across((self._count, 1), self._export), (self.listing, 1))
        rows = card(self._matching, self._meaning, (self.grid, 1))
        self.setLayout(down((rules, 5), (rows, 4)))

    def fill(self, rules: Sequence[WordedRule], problem: Problem) -> None:
        self._rules, self._problem = rules, problem
        self._count.setText(
            counted(len(rules), "rule") if rules else tr("No rule holds beyond chance")
        )
        self._export.setEnabled(bool(rules))
        self.listing.show_table(rules_table(rules, problem.classes, problem.target.format))
        self.listing.pick(0)
        self._show_rows(0)

    def _show_rows(self, position: int) -> None:
        if self._problem is None or not self._rules:
            self._matching.setText("")
            self._meaning.setText("")
            self.grid.fill([], range(0))
            return
        rule = self._rules[position]
        self._matching.setText(
            tr(
                "{rows} where {conditions}",
                rows=counted(len(rule.rows), "row"),
                conditions=rule.shown_conditions,
            )
        )
        self._meaning.setText(meaning(rule, self._problem))
        self.grid.fill(grid_columns(self._problem, target_first=True), rule.rows)

    def _save(self) -> None:
        rules = [self._rules[position] for position in self.listing.order]
        is_number = bool(self._problem and self._problem.is_number)
        if path := ask_to_save(self, tr("Export rules"), tr("rules"), EXPORTS):
            self._session.save(path, lambda _: save_rules(rules, path, is_number))
