"""The forms that bring in another file: more rows, or a related table."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QHeaderView, QLineEdit, QMenu, QPushButton, QWidget

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.steps import Step
from engine.summaries.step_previews import StepOutcome
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted, quoted
from engine.tables.preparation.related.inspection import Inspection, inspect_related
from engine.tables.preparation.related.matching import as_of_text
from engine.tables.preparation.related.planning import NONE, Request, make_plan
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.stack import Stack
from engine.tables.table import Source
from gui.controllers.preparing import Preparing
from gui.dialogs import files
from gui.dialogs.steps.base import Maker, StepDialog
from gui.widgets.basics import Line, across, button, down, label, panel, tooltip, without_mnemonics
from gui.widgets.grid import GridColumn
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing

# As the as-of date: the one that is typed beside it.
_FIXED_DAY = 0


class _FileDialog(StepDialog):
    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        self.file = Line(look="heading")
        self.choose = button(tr("Choose another file…"), self._choose, "link")

    def _choose(self) -> None:
        if path := files.ask_to_open(self, self.title, files.TABLES):
            self.use(path)

    def use(self, path: Path) -> None:
        self.session.inputs.add(path)
        self.read(Source.file(path))

    def read(self, source: Source) -> None:
        raise NotImplementedError


class StackDialog(_FileDialog):
    title = tr("Stack another file")

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None, _: str
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        self._source: Source | None = None
        self.file.setText(self.old.name if isinstance(self.old, Stack) else "")
        self.arrange(
            across((self.file, 1), self.choose), self.report, (self.sample, 1), size=(760, 440)
        )

    def read(self, source: Source) -> None:
        self._source = source
        self.file.setText(source.name)
        self.changed()

    def maker(self) -> Maker | str:
        source, table, old = self._source, self.table, self.old
        if source:
            return lambda monitor: Stack.of(source, table, monitor)
        return (lambda _: old) if old else tr("Choose a file with the same columns.")

    def show_outcome(self, outcome: StepOutcome | None) -> None:
        super().show_outcome(outcome)
        if outcome is None:
            self.grid.fill([], range(0))


class RelateDialog(_FileDialog):
    title = tr("Add a related table")

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None, _: str
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        self._plan = self.old.plan if isinstance(self.old, Relate) else None
        self._source: Source | None = None
        self.found: Inspection | None = None
        self.sheet = Choice(self._inspect, letters=14)
        self.key, self.related_key, self.dated, self.as_of = (
            Choice(lambda _: self._on_form(), letters=18) for _ in range(4)
        )
        self.key.offer((name, name) for name in self.table.names)
        self.related_key.setAccessibleName(tr("Key in the related table"))
        for choice in (self.key, self.related_key, self.as_of):
            choice.setPlaceholderText(tr("choose…"))
        self.as_of.activated.connect(self._focus_day)
        self.day = QLineEdit(placeholderText=tr("such as 2024-01-31"))
        self.day.setAccessibleName(tr("As-of date"))
        self.day.textChanged.connect(self.changed)
        self.left_out = QMenu(self)
        self.left_out.triggered.connect(self._on_form)
        self._leave_out = QPushButton(autoDefault=False)
        self._leave_out.setMenu(self.left_out)
        self._size, self.matched = Line(look="muted"), Line(look="muted")
        self.columns = Listing(tr("New columns"))
        self.columns.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

        self._form = form = QFormLayout()
        keys = self.key, label(tr("matches its"), "muted"), self.related_key, (self.matched, 1)
        date_tip = tr("The column that says when each related row became known.")
        as_of_tip = tr("When each prediction is made. Only earlier related rows count.")
        out_tip = tr("Leave out any column that was changed after the as-of date.")
        for name, editors, tip in (
            (tr("Sheet"), (self.sheet, None), ""),
            (tr("Key"), keys, tr("The column that the two tables share, such as a customer.")),
            (tr("Its rows are dated by"), (self.dated, None), date_tip),
            (tr("Predict as of"), (self.as_of, self.day, None), as_of_tip),
            (tr("Take nothing from"), (self._leave_out, None), out_tip),
        ):
            row = panel(across(*editors))
            row.setToolTip(tooltip(tip))
            editors[0].setAccessibleName(name)
            form.addRow(label(name, "muted"), row)
        self._fields = panel(form)
        form.setContentsMargins(0, 0, 0, 0)
        self.as_of.setMinimumContentsLength(26)
        self._listing = panel(down(self.columns, margin=4), "card")
        self._fields.hide()
        self.arrange(
            across(self.file, (self._size, 1), self.choose),
            self._fields,
            self.report,
            (self._listing, 1),
            (self.sample, 1),
            size=(860, 580),
        )
        if isinstance(self.old, Relate):
            self.read(Source(self.old.plan.file, data=self.old.cells))

    def _focus_day(self) -> None:
        if self.day.isVisible():
            self.day.setFocus()

    def read(self, source: Source) -> None:
        self._source = source
        self.file.setText(source.name)
        self._inspect(None)

    def _inspect(self, sheet: str | None) -> None:
        if source := self._source:
            self.found, main = None, self.table
            self._size.clear()
            self.changed()
            self.preparing.ask(
                "inspect",
                lambda monitor: inspect_related(source, main, monitor, sheet),
                self._offer,
                self.refuse,
            )

    def _offer(self, found: Inspection) -> None:
        related, request, plan = found.related, found.request, self._plan
        self._size.setText(
            tr(
                "{rows}, {columns}",
                rows=counted(related.rows, "row"),
                columns=counted(len(related.columns), "column"),
            )
        )
        self.sheet.offer((name, name) for name in related.sheets)
        self.sheet.select(related.options.sheet)
        self.related_key.offer((name, name) for name in related.names)
        self.left_out.clear()
        for name in related.names:
            action = self.left_out.addAction(without_mnemonics(name))
            action.setCheckable(True)
            action.setData(name)
        self.dated.offer((name, name) for name in found.dates)
        self.as_of.offer(
            [
                *((tr("the date in “{name}”", name=name), name) for name in found.as_of_columns),
                (tr("one date for all rows"), _FIXED_DAY),
                (tr("no date: every row counts"), NONE),
            ]
        )
        self.key.select(plan.key if plan else request.key)
        self.related_key.select(plan.related_key if plan else request.related_key)
        self.dated.select(plan.dated if plan and plan.dated in found.dates else request.dated)
        self.as_of.select(None)
        if plan and (plan.has_as_of or (self._source and self._source.path is None)):
            self.as_of.select(_FIXED_DAY if plan.as_of_day is not None else plan.as_of or NONE)
            self.day.setText("" if plan.as_of_day is None else as_of_text(plan))
        self._form.setRowVisible(0, len(related.sheets) > 1)
        for row in (2, 3):
            self._form.setRowVisible(row, found.needs_as_of)
        self._fields.show()
        (self.as_of if found.needs_as_of and self.key.value else self.key).setFocus()
        self.found = found
        self._on_form()

    @property
    def _ignored(self) -> tuple[str, ...]:
        ticked = (each for each in self.left_out.actions() if each.isChecked())
        return tuple(each.data() for each in ticked if each.isEnabled())

    def _on_form(self) -> None:
        # To leave out the date would let every row count.
        needed = self.related_key.value, self.dated.value
        for action in self.left_out.actions():
            action.setEnabled(action.data() not in needed)
        names = quoted(self._ignored, 3) or tr("choose…")
        self._leave_out.setText(without_mnemonics(names))
        keys = self.key.value, self.related_key.value
        suggested = self.found.keys if self.found else ()
        shares = [each.matched_share for each in suggested if (each.key, each.related_key) == keys]
        text = tr("{share:.0%} of rows match", share=shares[0]) if shares else ""
        self.matched.setText(text)
        self.day.setVisible(self.as_of.value == _FIXED_DAY)
        self.dated.setEnabled(self.as_of.value != NONE)
        self.changed()

    def maker(self) -> Maker | str:
        found, main = self.found, self.table
        if found is None:
            return tr("Working…")
        if self.key.value is None or self.related_key.value is None:
            return tr("Choose the column that the two tables share.")
        as_of = self.day.text().strip() if self.as_of.value == _FIXED_DAY else self.as_of.value
        if found.needs_as_of and not as_of:
            return tr(
                "When is each prediction made? Related rows from that date on could give the "
                "answer away, so only earlier ones will count."
            )
        request = Request(
            self.key.value,
            self.related_key.value,
            self.dated.value,
            as_of if found.needs_as_of else None,
            self._plan.name if self._plan else None,
            self._ignored,
        )

        def make(monitor: Monitor) -> Step:
            return Relate.of(make_plan(main, found.related, request, monitor), monitor)

        return make

    def refuse(self, error: InputError) -> None:
        super().refuse(error)
        self._fields.setVisible(self.found is not None)

    def show_outcome(self, outcome: StepOutcome | None) -> None:
        """The new columns or, until those are known, the file's own rows."""
        self.outcome, related = outcome, self.found.related if self.found else None
        self._listing.setVisible(outcome is not None)
        self.sample.setVisible(outcome is None)
        if outcome:
            self.columns.fill([tr("New column"), tr("Values")], outcome.listing)
        elif related:
            self.grid.fill([*map(GridColumn.of, related.columns)], range(related.rows))
        else:
            self.grid.fill([], range(0))
