"""Asking for the related tables that go with a file of new rows."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QPushButton, QWidget

from engine.base.language import tr
from engine.tables.preparation.related.files import not_a_day, parse_day
from engine.tables.preparation.related.matching import as_of_text
from engine.tables.preparation.related.plan import Plan
from engine.workspace.related_rows import RelatedRows
from gui.dialogs import files
from gui.widgets.basics import Line, across, button, down, label, tooltip
from gui.widgets.messages import Banner

Then = Callable[[RelatedRows], object]
_WIDTH = 600


def ask_for_related(
    parent: QWidget, plans: Sequence[Plan], path: Path, then: Then, known: RelatedRows | None = None
) -> None:
    """Goes on at once if no table is needed. `known` is an earlier answer for the same file."""
    if plans:
        RelatedFilesDialog(parent.window(), plans, path, then, known or RelatedRows()).open()
    else:
        then(RelatedRows())


class RelatedFilesDialog(QDialog):
    def __init__(
        self, parent: QWidget, plans: Sequence[Plan], path: Path, then: Then, known: RelatedRows
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Related tables"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._plans, self._then = plans, then
        self._paths: dict[str, Path] = {}
        self.names: dict[str, Line] = {}
        self.buttons: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(14)
        for row, plan in enumerate(plans):
            self.names[plan.name] = Line(tr("no file yet"), "muted")
            self.buttons[plan.name] = button(tr("Choose…"), partial(self._choose, plan))
            self.buttons[plan.name].setAccessibleName(tr("Choose “{name}”", name=plan.name))
            name = Line(plan.name, "heading")
            name.setMaximumWidth(200)
            for column, part in enumerate((name, self.names[plan.name], self.buttons[plan.name])):
                grid.addWidget(part, row, column)
        fixed = next((plan for plan in plans if plan.as_of_day is not None), None)
        dated = fixed or next((plan for plan in plans if plan.has_as_of), None)
        self.day = QLineEdit(known.day or "")
        self.day.setAccessibleName(tr("As-of date"))
        self.day.textChanged.connect(self._enable)
        if dated:
            self.day.setPlaceholderText(
                tr("in training, {date}", date=as_of_text(fixed))
                if fixed
                else tr("the date in “{name}”", name=dated.as_of)
            )
            tip = tr("When each prediction is made. Only earlier related rows count.")
            self.day.setToolTip(tooltip(tip))
            grid.addWidget(label(tr("Predict as of"), "heading"), len(plans), 0)
            grid.addWidget(self.day, len(plans), 1, 1, 2)
        self.mistake = Banner("warning")
        self.ok = button(tr("Continue"), self.accept, "primary")
        self.ok.setDefault(True)
        for plan in plans:
            # A file of the same name beside the table is offered, for the user to confirm.
            beside = path.parent / Path(plan.file).name
            if found := known.paths.get(plan.name) or (beside if beside.is_file() else None):
                self._use(plan, found)
        advice = tr(
            "Training also read these tables. Choose the version of each that goes with “{file}”.",
            file=path.name,
        )
        buttons = across(None, button(tr("Cancel"), self.reject), self.ok)
        self.setLayout(
            down(label(advice, wrap=True), grid, self.mistake, None, buttons, spacing=14, margin=16)
        )
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))
        self._enable()
        if fixed:
            self.day.setFocus()

    @property
    def _answer(self) -> RelatedRows:
        return RelatedRows(dict(self._paths), self.day.text().strip() or None)

    def _choose(self, plan: Plan) -> None:
        if path := files.ask_to_open(self, tr("Choose “{name}”", name=plan.name), files.TABLES):
            self._use(plan, path)
            self._enable()

    def _use(self, plan: Plan, path: Path) -> None:
        self._paths[plan.name] = path
        self.names[plan.name].setText(tr("{file} in {folder}", file=path.name, folder=path.parent))

    def _enable(self) -> None:
        self.mistake.say(None)
        self.ok.setEnabled(self._answer.covers(self._plans))

    def accept(self) -> None:
        answer = self._answer
        if answer.day and parse_day(answer.day) is None:
            self.mistake.say(str(not_a_day(answer.day)))
            self.setMinimumHeight(self.heightForWidth(self.width()))
        elif answer.covers(self._plans):
            super().accept()
            self._then(answer)
