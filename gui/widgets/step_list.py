"""The steps that prepare a table: the menu that adds one, and the list of those that it has."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea

from engine.base.language import tr
from engine.base.steps import Step
from engine.tables.audit.problem import Problem
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode
from gui.controllers.preparing import Preparing
from gui.dialogs import files
from gui.dialogs.steps.base import StepDialog
from gui.dialogs.steps.formulas import DeriveDialog, FilterDialog
from gui.dialogs.steps.other_files import RelateDialog, StackDialog
from gui.dialogs.steps.tidying import GapsDialog, RecodeDialog
from gui.widgets.basics import Line, across, button, clear, down, panel, styled, tooltip

_LINE_HEIGHT, _MOST_LINES = 23, 3
_Form = FilterDialog | DeriveDialog | RecodeDialog | GapsDialog | StackDialog | RelateDialog
_FORMS: dict[type, tuple[type[_Form], str]] = {
    Filter: (FilterDialog, tr("Learn from only some of the rows.")),
    Derive: (DeriveDialog, tr("Work out a new column, such as debt / income.")),
    Recode: (RecodeDialog, tr("Give several categories one name.")),
    MarkGaps: (GapsDialog, tr("Read a code such as -999 as missing.")),
    Stack: (StackDialog, tr("Add the rows of a file with the same columns.")),
    Relate: (RelateDialog, tr("Look up or summarise another table, such as orders by customer.")),
}


class StepList(QFrame):
    """Hidden while there are no steps. `selected` gives the column that a new step starts with."""

    # The columns that a step has just made or changed.
    made = Signal(list)

    def __init__(self, preparing: Preparing, selected: Callable[[], str]) -> None:
        super().__init__()
        styled(self, "card")
        self._preparing, self._selected = preparing, selected
        self.button = styled(QPushButton(tr("Prepare")), "menu")
        tip = tr("Filter rows, derive a column, tidy values or bring in another table.")
        self.button.setToolTip(tooltip(tip))
        self.menu = QMenu(self.button, toolTipsVisible=True)
        self.button.setMenu(self.menu)
        self.adders = {}
        for kind, (form, tip) in _FORMS.items():
            if kind in (Recode, Stack):
                self.menu.addSeparator()
            self.adders[kind] = self.menu.addAction(f"{form.title}…", partial(self.add, kind))
            self.adders[kind].setToolTip(tooltip(tip))
        self.menu.addSeparator()
        self.undo = self.menu.addAction(tr("Undo"), QKeySequence("Ctrl+Z"), preparing.undo)
        tip = tr("Take back the last change to the steps (Ctrl+Z).")
        self.undo.setToolTip(tooltip(tip))
        self._undo = button(tr("Undo"), preparing.undo, "link", tip)

        self._lines = down(spacing=0)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setAccessibleName(tr("Preparation"))
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setWidget(panel(self._lines, "clear"))
        self._area.verticalScrollBar().rangeChanged.connect(self._show_last)
        self._heading = Line(look="heading")
        layout = down(across((self._heading, 1), self._undo), self._area, spacing=0)
        layout.setContentsMargins(10, 6, 10, 6)
        self.setLayout(layout)
        self._steps: tuple[Step, ...] = ()
        self.hide()

    def show_for(self, problem: Problem) -> None:
        steps, can_undo = problem.table.steps, self._preparing.can_undo
        self.adders[Recode].setEnabled(any(column.is_coded for column in problem.table.columns))
        self.undo.setEnabled(can_undo)
        self._undo.setVisible(can_undo)
        if steps == self._steps:
            return
        self._steps = steps
        clear(self._lines)
        for number, step in enumerate(steps, 1):
            links = (
                button(tr("Edit"), partial(self.edit, step), "link"),
                button(tr("Remove"), partial(self._preparing.remove, step), "link"),
            )
            text = Line(" ".join(step.describe().split()))
            line = panel(across(Line(f"{number}", "muted"), (text, 1), across(*links, spacing=0)))
            line.setFixedHeight(_LINE_HEIGHT)
            self._lines.addWidget(line)
        many = tr("Preparation, in {count} steps", count=len(steps))
        self._heading.setText(many if len(steps) > _MOST_LINES else tr("Preparation"))
        self._area.setFixedHeight(_LINE_HEIGHT * min(_MOST_LINES, len(steps)))
        self.setVisible(bool(steps))

    def _show_last(self, _: int, end: int) -> None:
        self._area.verticalScrollBar().setValue(end)

    def add(self, kind: type) -> None:
        form, path = _FORMS[kind][0], None
        if kind in (Stack, Relate) and not (
            path := files.ask_to_open(self, form.title, files.TABLES)
        ):
            return

        def show(problem: Problem) -> None:
            dialog = self._open(form, problem, None)
            if path and isinstance(dialog, StackDialog | RelateDialog):
                dialog.use(path)

        self._preparing.when_settled(show)

    def edit(self, step: Step) -> None:
        def show(problem: Problem) -> None:
            if step in (steps := problem.table.steps):
                self._open(_FORMS[type(step)][0], problem, steps.index(step))

        self._preparing.when_settled(show)

    def _open(self, form: type[_Form], problem: Problem, at: int | None) -> StepDialog:
        dialog = form(self.window(), self._preparing, problem, at, self._selected())
        dialog.kept.connect(self.made)
        dialog.open()
        return dialog
