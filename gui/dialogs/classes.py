"""Merging or leaving out the target's values, or splitting a measurement into ranges."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.base.language import tr
from engine.base.settings import Kind, TargetSpec
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import FEW_VALUES, is_continuous, target_values
from engine.tables.limits import MAX_CLASSES
from gui.widgets.basics import down, field, label
from gui.widgets.inputs import Number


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
        is_measurement = is_continuous(problem.target)
        self.ranges = Number(
            lambda count: self.values.setEnabled(count < 2), 1 + is_measurement, FEW_VALUES
        )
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
        self.accepted.connect(lambda: change(positive=None, **self._choices()))
        self.setLayout(down(label(advice, wrap=True), (self.values, 1), ranges, buttons, margin=16))
        self.values.setVisible(not is_measurement)
        ranges.setVisible(problem.target.kind is Kind.NUMBER)
        self.resize(560, 0 if is_measurement else 420)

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

    def _choices(self) -> dict[str, object]:
        merge, leave_out, count = {}, [], int(self.ranges.value())
        for row in range(self.values.rowCount() if count < 2 else 0):
            value, becomes = self.values.item(row, 0), self.values.item(row, 2)
            if value and value.checkState() is Qt.CheckState.Unchecked:
                leave_out.append(value.text())
            elif value and becomes and becomes.text().strip() not in ("", value.text()):
                merge[value.text()] = becomes.text().strip()
        return {
            "merge": merge,
            "leave_out": tuple(leave_out),
            "ranges": count if count > 1 else None,
        }
