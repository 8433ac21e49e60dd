"""Choosing a final test, and the number of folds."""

from dataclasses import replace
from enum import Enum, auto

from PySide6.QtWidgets import QFrame, QLineEdit

from engine.base.language import tr
from engine.base.settings import MAX_FOLDS, MAX_HOLDOUT, MIN_FOLDS, MIN_HOLDOUT, HoldoutSpec
from engine.tables.audit.holdout.cutoff import date_columns, usual_cut
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted
from gui.controllers.session import Session
from gui.dialogs import files
from gui.widgets.basics import Line, across, button, field, styled
from gui.widgets.inputs import Choice, Number

_USUAL_SHARE = 0.2


class _Way(Enum):
    NONE = auto()
    SHARE = auto()
    DATE = auto()
    FILE = auto()

    @staticmethod
    def of(spec: HoldoutSpec | None) -> "_Way":
        if spec is None:
            return _Way.NONE
        return _Way.FILE if spec.file else _Way.SHARE if spec.share else _Way.DATE


_WAYS = {
    tr("none"): _Way.NONE,
    tr("a share of the rows"): _Way.SHARE,
    tr("the rows after a date"): _Way.DATE,
    tr("another file"): _Way.FILE,
}


class ValidationSettings(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        styled(self, "card")
        self._session = session
        self.way = Choice(self._choose, _WAYS.items())
        self.share = Number(
            lambda percent: self._change(HoldoutSpec(percent / 100)),
            100 * MIN_HOLDOUT,
            100 * MAX_HOLDOUT,
        )
        self.share.setSuffix("%")
        self.share.setSingleStep(5)
        self.share.setAccessibleName(tr("Share"))
        self.column = Choice(self._cut_late, letters=10)
        self.column.setAccessibleName(tr("Column"))
        self.date = QLineEdit()
        self.date.setFixedWidth(130)
        self.date.editingFinished.connect(self._cut_as_typed)
        self._date_field = field(
            tr("after"), self.date, tr("A day, month, quarter or year, such as 2024-06-30.")
        )
        self.file = button(tr("Choose…"), self._choose_file)
        self.summary = Line(look="muted")
        self.folds = Choice(
            lambda count: session.change_settings(folds=count),
            [(tr("automatic"), None), *((str(n), n) for n in range(MIN_FOLDS, MAX_FOLDS + 1))],
        )
        way_tip = tr("Rows that training never sees. The finished model is scored on them.")
        folds_tip = tr("The parts that the training rows are cut into, to be scored in turn.")
        self.setLayout(
            across(
                field(tr("Final test"), self.way, way_tip),
                self.share,
                self.column,
                self._date_field,
                self.file,
                (self.summary, 1),
                field(tr("Folds"), self.folds, folds_tip),
                margin=10,
            )
        )

    @property
    def _spec(self) -> HoldoutSpec | None:
        return self._session.choices.target_spec.holdout

    def show_for(self, problem: Problem) -> None:
        spec, held = self._spec, problem.held_rows
        way = _Way.of(spec)
        dates = [column.name for column in date_columns(problem.table, problem.roles)]
        by_date = self.way.items.item(list(_Way).index(_Way.DATE))
        by_date.setEnabled(bool(dates))
        by_date.setToolTip("" if dates else tr("No column holds dates."))
        self.way.select(way)
        self.share.setVisible(way is _Way.SHARE)
        self.column.setVisible(way is _Way.DATE)
        self._date_field.setVisible(way is _Way.DATE)
        self.file.setVisible(way is _Way.FILE)
        if spec:
            self.share.put(100 * (spec.share or _USUAL_SHARE))
            self.column.offer((name, name) for name in dates)
            self.column.select(held.column if held else spec.column)
            self.date.setText(spec.after or "")
        self.summary.setText(_summary(problem, spec))
        self.folds.select(self._session.settings.folds)

    def _change(self, spec: HoldoutSpec | None) -> None:
        self._session.change_target_spec(holdout=spec)

    def _choose(self, way: _Way) -> None:
        if way is _Way.FILE:
            self._choose_file()
        elif way is _Way.of(self._spec):
            return
        elif way is _Way.DATE:
            self._cut_late(None)
        else:
            self._change(HoldoutSpec(_USUAL_SHARE) if way is _Way.SHARE else None)

    def _cut_late(self, name: str | None) -> None:
        if problem := self._session.problem:
            self._change(usual_cut(problem.table, problem.roles, name, _USUAL_SHARE))

    def _cut_as_typed(self) -> None:
        spec, typed = self._spec, self.date.text().strip()
        if spec is None or spec.after in (None, typed):
            return
        if typed:
            self._change(replace(spec, after=typed))
        else:
            self.date.setText(spec.after)

    def _choose_file(self) -> None:
        path = files.ask_to_open(self, tr("Choose the final test"), files.TABLES)
        self.way.select(_Way.of(self._spec))
        if path:
            self._session.choose_test_file(path)


def _summary(problem: Problem, spec: HoldoutSpec | None) -> str:
    if spec is None:
        return tr("Every score comes from cross-validation.")
    name = spec.file.name if spec.file else ""
    if problem.holdout is None:
        return name
    sizes = tr(
        "{rows} to test on, and {count} to learn from",
        rows=counted(len(problem.holdout.rows), "row"),
        count=f"{len(problem.rows):,}",
    )
    return " · ".join(filter(None, [name, sizes]))
