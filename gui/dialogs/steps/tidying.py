"""The forms that change one column's values: renaming categories, and marking gaps."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.base.language import tr
from engine.base.settings import Role
from engine.summaries.step_previews import StepOutcome, common_values
from engine.tables.audit.problem import Problem
from engine.tables.column import Column
from engine.tables.preparation.steps import MarkGaps, Recode
from engine.tables.views.filters import ValueCounts
from gui.controllers.preparing import Preparing
from gui.dialogs.steps.base import Maker, StepDialog
from gui.widgets.basics import Item, Line, across, down, field, panel
from gui.widgets.column_list import select_rows, selected_rows
from gui.widgets.grid_header import SEARCH_ICON
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing

_SIZE = 600, 540


class _Values(Listing):
    typed = Signal(str)

    def keyboardSearch(self, text: str) -> None:
        self.typed.emit(text)


class _ValuesDialog(StepDialog):
    """A column, and a list of its commonest values that shows what becomes of each."""

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        self.column = Choice(self._on_column, letters=16)
        self.search = QLineEdit(placeholderText=tr("Values that contain…"))
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.addAction(QIcon(SEARCH_ICON), QLineEdit.ActionPosition.LeadingPosition)
        self.search.textChanged.connect(self._count)
        self.values, self._more = _Values(tr("Values"), stretch=-1), Line(look="muted")
        self._more.setContentsMargins(8, 2, 8, 2)
        self.values.selectionModel().selectionChanged.connect(self._on_selected)
        self.values.content.modelReset.connect(self._restore_selection)
        self._counts: dict[str, int] = {}
        self.listed: list[str] = []
        self.selected: list[str] = []
        self._is_filling = False

    def arrange_values(self, columns: Iterable[Column], wanted: str, editor: Item) -> None:
        names = [column.name for column in columns]
        self.column.offer((name, name) for name in names)
        wanted = self.table.column(wanted).name if self.old else wanted
        inputs = (name for name in names if self.problem.roles.get(name) is Role.INPUT)
        self.column.select(wanted if wanted in names else next(inputs, names[0]))
        self.arrange(
            across((field(tr("Column"), self.column), 3), (self.search, 2)),
            (panel(down(self.values, self._more, spacing=2, margin=4), "card"), 1),
            editor,
            self.report,
            size=_SIZE,
        )
        self._count()

    def becomes(self, value: str) -> str:
        raise NotImplementedError

    @property
    def named(self) -> Sequence[str]:
        """The values that the step names, which are listed even if they are rare or absent."""
        raise NotImplementedError

    def forget(self) -> None:
        raise NotImplementedError

    def selection_changed(self) -> None:
        raise NotImplementedError

    def _on_column(self, _: str) -> None:
        self.selected = []
        self.forget()
        with QSignalBlocker(self.search):
            self.search.clear()
        self._list(ValueCounts({}, 0))
        self._count()
        self.changed()

    def _count(self) -> None:
        column, text = self.table.column(self.column.value), self.search.text().strip()
        self.preparing.ask(
            "inspect", lambda monitor: common_values(column, text, monitor), self._list, self.refuse
        )

    def _list(self, found: ValueCounts) -> None:
        self._counts = found.counts
        self.listed = list(dict.fromkeys([*found.counts, *self.named]))
        self._more.setText(tr("And {count:,} more", count=found.n_unlisted))
        self._more.setVisible(found.n_unlisted > 0)
        self.fill()

    def fill(self) -> None:
        rows = [
            [
                value,
                f"{self._counts[value]:,}" if value in self._counts else "",
                self.becomes(value),
            ]
            for value in self.listed
        ]
        self.values.fill([tr("Value"), tr("Rows"), tr("Becomes")], rows)

    def _restore_selection(self) -> None:
        chosen, self._is_filling = set(self.selected), True
        rows = [row for row, at in enumerate(self.values.order) if self.listed[at] in chosen]
        select_rows(self.values, rows, None)
        self._is_filling = False

    def _on_selected(self) -> None:
        if not self._is_filling:
            rows = sorted(selected_rows(self.values))
            self.selected = [self.listed[self.values.order[row]] for row in rows]
            self.selection_changed()

    def show_outcome(self, outcome: StepOutcome | None) -> None:
        self.outcome = outcome


class RecodeDialog(_ValuesDialog):
    title = tr("Group or rename categories")

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None, column: str
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        step = self.old if isinstance(self.old, Recode) else Recode(column, {})
        self._new_names = dict(step.new_names)
        self.values.setSelectionMode(Listing.SelectionMode.ExtendedSelection)
        self.name = QLineEdit()
        self.name.setEnabled(False)
        self.name.textEdited.connect(self._rename)
        self.values.typed.connect(self._begin_name)
        editor = field(tr("New name of the selected"), self.name)
        self.arrange_values((c for c in self.table.columns if c.is_coded), step.column, editor)

    def becomes(self, value: str) -> str:
        return self._new_names.get(value, "")

    @property
    def named(self) -> Sequence[str]:
        return list(self._new_names)

    def forget(self) -> None:
        self._new_names = {}
        self.selection_changed()

    def selection_changed(self) -> None:
        names = set(map(self.becomes, self.selected))
        self.name.setText(names.pop() if len(names) == 1 else "")
        self.name.setEnabled(bool(self.selected))

    def _begin_name(self, text: str) -> None:
        if self.selected:
            self.name.setFocus()
            self.name.selectAll()
            self.name.insert(text)

    def _rename(self, text: str) -> None:
        names = self._new_names | dict.fromkeys(self.selected, text.strip())
        self._new_names = {old: new for old, new in names.items() if new}
        self.fill()
        self.changed()

    def maker(self) -> Maker | str:
        if not self._new_names:
            return tr(
                "Select values, with Ctrl or Shift for several, and type their new name. Values "
                "with the same name become one."
            )
        step = Recode(self.column.value, dict(self._new_names))
        return lambda _: step


class GapsDialog(_ValuesDialog):
    title = tr("Mark values as gaps")

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None, column: str
    ) -> None:
        super().__init__(parent, preparing, problem, at)
        step = self.old if isinstance(self.old, MarkGaps) else MarkGaps(column, ())
        self.selected = list(step.values)
        self.values.setSelectionMode(Listing.SelectionMode.MultiSelection)
        self.other = QLineEdit()
        self.other.textChanged.connect(self.changed)
        editor = field(tr("Another value"), self.other)
        self.arrange_values(self.table.columns, step.column, editor)

    def becomes(self, value: str) -> str:
        return tr("(missing)") if value in self.selected else ""

    @property
    def named(self) -> Sequence[str]:
        return self.selected

    def forget(self) -> None:
        self.other.clear()

    def selection_changed(self) -> None:
        self.fill()
        self.changed()

    def maker(self) -> Maker | str:
        values = tuple(dict.fromkeys(filter(None, [*self.selected, self.other.text().strip()])))
        if not values:
            return tr("Click the values that mean “no value” in this column, such as -999.")
        step = MarkGaps(self.column.value, values)
        return lambda _: step
