"""What to put on a report, before its file is chosen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from engine.base.language import tr
from engine.base.settings import Kind
from engine.evaluation.segmentation import Period
from engine.inference.held_out import HeldOut
from engine.report.options import MAX_LETTERS, ReportOptions
from engine.report.page import usual_title
from engine.summaries.scores import origin_name
from gui.widgets.basics import down, label
from gui.widgets.inputs import Choice


class ReportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        held_out: HeldOut,
        last: ReportOptions,
        save: Callable[[ReportOptions], object],
    ) -> None:
        """`held_out` are the rows that the report will lead with."""
        super().__init__(parent)
        self.setWindowTitle(tr("Save report"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.title = QLineEdit(last.title, placeholderText=usual_title(held_out.model))
        self.author = QLineEdit(last.author, placeholderText=tr("optional"))
        self.by = Choice(lambda _: None, splits := _splits(held_out), letters=24)
        self.by.select(last.by if last.by in dict(splits).values() else ())
        form = QFormLayout()
        for name, editor in ((tr("Title"), self.title), (tr("Author"), self.author)):
            editor.setMaxLength(MAX_LETTERS)
            editor.setAccessibleName(name)
            form.addRow(name, editor)
        self.by.setAccessibleName(tr("Split by"))
        form.addRow(tr("Split by"), self.by)
        about = tr(
            "One page for a manager, then the validation and the method. Rows to report on: "
            "{rows}.",
            rows=origin_name(held_out),
        )
        choice = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choice.Save | choice.Cancel)
        buttons.button(choice.Save).setText(tr("Save…"))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(
            lambda: save(ReportOptions(self.title.text(), self.author.text(), self.by.value))
        )
        self.setLayout(down(label(about, "muted", wrap=True), form, buttons, margin=16))
        self.resize(480, self.heightForWidth(480))


def _splits(held_out: HeldOut) -> list[tuple[str, tuple[str, ...]]]:
    found: list[tuple[str, tuple[str, ...]]] = [(tr("automatic"), ())]
    for column in held_out.table.columns:
        if (name := column.name) != held_out.model.labelling.target:
            found.append((name, (name,)))
            if column.kind is Kind.DATE:
                found += [(f"{name} · {tr(each)}", (f"{name}:{each}",)) for each in Period]
    return found
