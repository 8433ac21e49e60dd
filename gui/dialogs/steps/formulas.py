"""The forms of a filter and of a derived column."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from engine.base.errors import InputError
from engine.base.language import tr
from engine.summaries.step_previews import StepOutcome, common_values
from engine.tables.audit.problem import Problem
from engine.tables.preparation.comparisons import Comparison, comparisons_for, condition_text
from engine.tables.preparation.formula.errors import FormulaError
from engine.tables.preparation.steps import Derive, Filter
from engine.tables.table import unique_names
from gui.controllers.preparing import Preparing
from gui.dialogs.steps.base import Maker, StepDialog
from gui.widgets.basics import Item, across, down, field, label, tick
from gui.widgets.formula import FormulaEdit, FormulaWords
from gui.widgets.inputs import Choice

_SIZE = 940, 540


class _FormulaDialog(StepDialog):
    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        self.formula = FormulaEdit(self.table.names)
        self.formula.entered.connect(self.accept)

    def arrange_formula(self, top: Item, caption: str, extra: Item = None) -> None:
        self.words = FormulaWords(self.table.names, self.formula)
        editor = down(label(caption, "muted"), self.formula, spacing=4)
        left = down(top, editor, self.report, (self.sample, 1))
        self.formula.textChanged.connect(self.changed)
        self.arrange((across((left, 1), self.words, spacing=14), 1), extra=extra, size=_SIZE)

    def show_outcome(self, outcome: StepOutcome | None) -> None:
        super().show_outcome(outcome)
        self.formula.mark(None)

    def refuse(self, error: InputError) -> None:
        super().refuse(InputError(error.problem) if isinstance(error, FormulaError) else error)
        self.formula.mark(error)


class FilterDialog(_FormulaDialog):
    """The simple form writes the formula, which is all that the step holds."""

    title = tr("Filter rows")

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None, column: str
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        names = self.table.names
        self.column = Choice(self._on_column, ((name, name) for name in names), letters=14)
        self.column.setPlaceholderText(tr("column"))
        self.comparison = Choice(lambda _: self._write(), letters=10)
        self.comparison.setAccessibleName(tr("Comparison"))
        self.value = QLineEdit(placeholderText=tr("value"))
        self._values = QComboBox(minimumContentsLength=10)
        self._values.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._values.setLineEdit(self.value)
        self._values.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._values.setCompleter(None)  # type: ignore[arg-type]
        self._values.setAccessibleName(tr("Value"))
        self._written = ""
        column = column if column in names else names[0]
        if isinstance(self.old, Filter):
            self.formula.put(self.old.condition)
            self._leave_form()
        else:
            self.column.select(column)
            self._on_column(column)
        self.value.textChanged.connect(self._write)
        self.formula.textChanged.connect(self._leave_form)
        form = field(tr("Keep rows where"), self.column), self.comparison, (self._values, 1)
        self.arrange_formula(across(*form, spacing=6), tr("Or as a formula, with AND and OR"))
        (self.formula if self.old else self._values).setFocus()

    def _on_column(self, name: str) -> None:
        column = self.table.column(name)
        self.comparison.offer((tr(each.words), each) for each in comparisons_for(column))
        self.comparison.setEnabled(True)
        self._values.clear()
        self.value.clear()
        self._write()
        if column.is_coded:
            self.preparing.ask(
                "inspect",
                lambda monitor: list(common_values(column, "", monitor).counts),
                self._offer_values,
                self.refuse,
            )
        else:
            self.preparing.cancel("inspect")

    def _offer_values(self, values: list[str]) -> None:
        typed = self.value.text()
        self.value.blockSignals(True)
        self._values.addItems(values)
        self._values.setCurrentIndex(-1)
        self.value.setText(typed)
        self.value.blockSignals(False)

    def _write(self) -> None:
        comparison: Comparison | None = self.comparison.value
        if comparison is None or self.column.value is None:
            return
        self._values.setEnabled(comparison.has_value)
        column, value = self.table.column(self.column.value), self.value.text().strip()
        is_filled = value or not comparison.has_value
        self._written = condition_text(column, comparison, value) if is_filled else ""
        self.formula.put(self._written)

    def _leave_form(self) -> None:
        """Once the formula is the user's own, the form must not seem to describe it."""
        if self.formula.text != self._written:
            self.column.select(None)
            self.comparison.offer([])
            self._values.clear()
            self.value.clear()
            for each in (self.comparison, self._values):
                each.setEnabled(False)

    def maker(self) -> Maker | str:
        if not (condition := self.formula.text.strip() and self.formula.text):
            return tr("The model learns only from the rows that you keep. Any row can be scored.")
        return lambda _: Filter(condition)


class DeriveDialog(_FormulaDialog):
    title = tr("Derive a column")

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None, _: str
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        (unused,) = unique_names([tr("new column")], problem.table.names)
        self._base = self.old if isinstance(self.old, Derive) else Derive(unused, "")
        self.name = QLineEdit(self._base.name if self.old else "", placeholderText=unused)
        self.name.textChanged.connect(self.changed)
        self.formula.put(self._base.formula)
        self.is_target = tick(tr("Predict this column"), lambda _: None, tr("Make it the target."))
        self.is_target.setChecked(self._base.name == problem.target.name)
        self.is_target.setEnabled(not self.is_target.isChecked())
        self.arrange_formula(field(tr("Name"), self.name), tr("Formula"), self.is_target)
        (self.formula if self.old else self.name).setFocus()

    @property
    def _name(self) -> str:
        return " ".join(self.name.text().split()) or self.name.placeholderText()

    @property
    def target(self) -> str | None:
        return self._name if self.is_target.isChecked() else None

    def maker(self) -> Maker | str:
        if not self.formula.text.strip():
            return tr("Type a formula such as debt / income, or click a column or a function.")
        step = replace(self._base, name=self._name, formula=self.formula.text)
        return lambda _: step
