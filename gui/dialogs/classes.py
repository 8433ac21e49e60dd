"""Merging or leaving out the target's values, or splitting a measurement into ranges."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.base.cut_text import MAX_RANGES, parse_cuts
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Kind, TargetSpec, TaskKind
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import can_be_classes, target_values
from engine.tables.limits import MAX_CLASSES
from gui.widgets.basics import down, field, label
from gui.widgets.inputs import Number
from gui.widgets.messages import Banner


class ClassesDialog(QDialog):
    @staticmethod
    def suits(problem: Problem) -> bool:
        return problem.target.kind is Kind.NUMBER or problem.target.distinct <= 2 * MAX_CLASSES

    def __init__(
        self,
        parent: QWidget,
        problem: Problem,
        target_spec: TargetSpec,
        change: Callable[..., None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Classes"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        is_measurement = not can_be_classes(problem.target)
        self._change, self._left_out = change, target_spec.leave_out
        self.ranges = Number(lambda _: self._enable(), 1 + is_measurement, MAX_RANGES)
        self.cuts = QLineEdit(", ".join(f"{cut:.15g}" for cut in target_spec.cuts))
        self.cuts.setPlaceholderText(tr("such as 100000, 250000"))
        self.cuts.textChanged.connect(self._enable)
        self.mistake = Banner("warning")
        self.values = QTableWidget(0, 3)
        self.values.setAccessibleName(tr("Values of the target"))
        if not is_measurement:
            self.ranges.setSpecialValueText(tr("do not split"))
            self._list_values(problem, target_spec)
        self.ranges.setValue(target_spec.ranges or (3 if is_measurement else 1))
        ranges = field(
            tr("Split into ranges of equal size"),
            self.ranges,
            tr("Each range becomes a class, with about as many rows as the others."),
        )
        cuts = field(
            tr("Or at your own cuts"), self.cuts, tr("Each cut is where the next range begins.")
        )
        advice = (
            tr(
                "“{name}” is a measurement. Discern predicts which range it falls in.",
                name=problem.target.name,
            )
            if is_measurement
            else tr(
                "Untick a value to leave its rows out. Give values the same class to merge them."
            )
        )
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        top = label(advice, wrap=True)
        self.setLayout(down(top, (self.values, 1), ranges, cuts, self.mistake, buttons, margin=16))
        self.values.setVisible(not is_measurement)
        for each in (ranges, cuts):
            each.setVisible(problem.target.kind is Kind.NUMBER)
        self._enable()
        self.resize(560, 0 if is_measurement else 420)

    def _enable(self) -> None:
        self.ranges.setEnabled(not self.cuts.text().strip())
        self.values.setEnabled(self.ranges.isEnabled() and self.ranges.value() < 2)

    def accept(self) -> None:
        try:
            cuts = parse_cuts(self.cuts.text()) if self.cuts.text().strip() else ()
        except InputError as error:
            self.mistake.say(str(error))
            self.setMinimumHeight(self.heightForWidth(self.width()))
            return
        super().accept()
        self._change(task=TaskKind.CLASSES, positive=None, **self._choices(cuts))

    def _list_values(self, problem: Problem, target_spec: TargetSpec) -> None:
        found, table = target_values(problem.target), self.values
        table.setRowCount(len(found.names))
        table.setHorizontalHeaderLabels([tr("Value"), tr("Rows"), tr("Class (type to change)")])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.verticalHeader().hide()
        table.setEditTriggers(table.EditTrigger.AllEditTriggers)
        for row, (name, count) in enumerate(zip(found.names, found.counts, strict=True)):
            texts = name, f"{count:,}", target_spec.merge.get(name, name)
            value, rows, becomes = map(QTableWidgetItem, texts)
            is_out = name in target_spec.leave_out
            value.setCheckState(Qt.CheckState.Unchecked if is_out else Qt.CheckState.Checked)
            value.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable)
            rows.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for column, item in enumerate((value, rows, becomes)):
                table.setItem(row, column, item)

    def _choices(self, cuts: tuple[float, ...]) -> dict[str, object]:
        merge, leave_out, count = {}, [], int(self.ranges.value())
        for row in range(self.values.rowCount()):
            value, becomes = self.values.item(row, 0), self.values.item(row, 2)
            if value and value.checkState() is Qt.CheckState.Unchecked:
                leave_out.append(value.text())
            elif value and becomes and becomes.text().strip() not in ("", value.text()):
                merge[value.text()] = becomes.text().strip()
        return {
            "merge": {} if cuts or count > 1 else merge,
            "leave_out": tuple(leave_out) if self.values.rowCount() else self._left_out,
            "ranges": count if count > 1 and not cuts else None,
            "cuts": cuts,
        }
