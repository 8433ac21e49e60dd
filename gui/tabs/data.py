"""Step 1: is my table read right?"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QScrollArea

from engine.base.errors import without_flags
from engine.base.language import tr
from engine.base.settings import Direction, Kind, Role, TaskKind
from engine.summaries.columns import figures, reading
from engine.summaries.final_test import row_uses
from engine.summaries.target import summarise
from engine.tables.audit.directions import bound_quantity, can_be_bound, has_order
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import can_be_classes
from engine.tables.audit.task import may_be_number
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic, counted
from engine.workspace.choices import SWITCHES
from gui.controllers.session import Session
from gui.dialogs.classes import ClassesDialog
from gui.dialogs.leave_out import LeaveOutDialog
from gui.plots.histogram import HistogramPlot
from gui.tabs.base import Tab
from gui.widgets.basics import (
    Line,
    across,
    button,
    card,
    clear,
    disclosure,
    down,
    field,
    label,
    panel,
    tick,
    tooltip,
)
from gui.widgets.grid import Grid, GridColumn, grid_columns
from gui.widgets.import_settings import ImportSettings
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing
from gui.widgets.messages import Banner
from gui.widgets.view import Cell

_NOTICE_HEIGHT = 23
_MAX_NOTICES = 40
_ABOUT_SETTINGS = (
    Topic.AMBIGUOUS, Topic.CONVENTION, Topic.ENCODING, Topic.OTHER_SHEETS, Topic.SKIPPED_ROWS,
)  # fmt: skip
_FIRST = (*SWITCHES, Topic.DIRECTION)
# For each of the `SWITCHES`: the link and its tip while it is off, then while it is on.
_SWITCH_TEXTS = {
    Topic.RELATIVES: (
        (tr("Keep together"), tr("Keep related rows on one side of every split.")),
        (tr("Undo"), tr("Split the rows as separate cases.")),
    ),
    Topic.TIME_ORDER: (
        (tr("Check"), tr("Score on later rows, if the pattern changes over time.")),
        (tr("Undo"), tr("Score on rows drawn at random, whatever their dates.")),
    ),
    Topic.WILD_VALUES: (
        (tr("Leave out"), tr("Do not learn from these rows.")),
        (tr("Undo"), tr("Learn from these rows too.")),
    ),
}
_KINDS = {
    Kind.NUMBER: tr("number"),
    Kind.CATEGORY: tr("category"),
    Kind.DATE: tr("date"),
    Kind.TEXT: tr("text"),
}
_ROLES = {
    Role.INPUT: tr("input"),
    Role.TARGET: tr("target"),
    Role.IGNORED: tr("set aside"),
    Role.GROUP: tr("group"),
    Role.TIME: tr("time order"),
}
_DIRECTIONS = {
    None: tr("any"),
    Direction.INCREASING: tr("increasing"),
    Direction.DECREASING: tr("decreasing"),
}


class DataTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._selected = ""
        # The grid's columns that come before the table's own.
        self._marks: list[GridColumn] = []
        self.target = Choice(session.choose_target, letters=14)
        self.task = Choice(
            session.choose_task,
            [(tr("classes"), TaskKind.CLASSES), (tr("a number"), TaskKind.NUMBER)],
        )
        self._task_field = field(
            tr("as"), self.task, tr("Predict which value a row has, or how large its value is.")
        )
        self.positive = Choice(session.choose_positive, letters=8)
        self._positive_field = field(
            tr("Looking for"), self.positive, tr("The positive class, for F1.")
        )
        self.classes = button(
            tr("Classes…"), self._edit_classes, tip=tr("Merge or leave out values.")
        )
        self.leave_out = button(
            tr("Leave out…"), self._edit_left_out, tip=tr("Do not use rows with certain values.")
        )
        self.import_settings = ImportSettings(session.change_options)
        self.import_toggle = disclosure(tr("Import settings"), self.import_settings)
        self.import_toggle.setToolTip(tr("Show or hide how the file is read."))
        self.use_ranges = button(
            tr("Split into three ranges"),
            lambda: session.change_target_spec(ranges=3),
            tip=tr("Predict whether the value is low, middling or high."),
        )
        self.obstacle = Banner("warning", self.use_ranges)

        self._notice_lines = down(spacing=0)
        self._notice_area = QScrollArea(widgetResizable=True)
        self._notice_area.setAccessibleName(tr("Worth knowing"))
        self._notice_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._notice_area.setWidget(panel(self._notice_lines, "clear"))
        self.notices = card(tr("Worth knowing"), self._notice_area)

        self.grid = Grid(tr("The table"))
        self.grid.selectionModel().currentColumnChanged.connect(
            lambda at: self._select(at.column() - len(self._marks))
        )
        self.columns = Listing(tr("Columns"))
        self.columns.picked.connect(self._select)
        self.kind = Choice(
            lambda kind: session.choose_kind(self._selected, kind),
            [(text, kind) for kind, text in _KINDS.items()],
        )
        self.role = Choice(
            lambda role: session.choose_role(self._selected, role),
            [(text, role) for role, text in _ROLES.items()],
        )
        self.match_case = tick(
            tr("Match case"),
            lambda on: self._choose_for_column("match_case", on),
            tr("Count values that differ only in case, such as AA and Aa, as different."),
        )
        self.unit = Choice(lambda unit: self._choose_for_column("units", unit), letters=4)
        self.unit.setPlaceholderText(tr("mixed"))
        self._unit_field = field(
            tr("Unit"), self.unit, tr("Amounts that cannot be converted to it count as missing.")
        )
        self.direction = Choice(
            lambda direction: session.choose_direction(self._selected, direction),
            [(text, direction) for direction, text in _DIRECTIONS.items()],
        )
        self._direction_field = field(tr("Direction"), self.direction)
        self._name, self._figures = Line(look="heading"), Line(look="muted")
        self.histogram = HistogramPlot()
        role_tip = tr(
            "Rows of one group stay on one side of every split. With a time order, models are "
            "scored only on later rows than they learned from."
        )
        kind = field(tr("Kind"), self.kind, tr("How this column's cells are read."))
        inspector = card(
            across((self._name, 1), kind, field(tr("Role"), self.role, role_tip)),
            across((self._figures, 1), self.match_case, self._unit_field, self._direction_field),
            (self.histogram, 1),
        )
        left = down(self.notices, (panel(down(self.grid, margin=6), "card"), 1))
        right = down((panel(down(self.columns, margin=6), "card"), 2), (inspector, 3))
        target = field(tr("Predict"), self.target, tr("The column to predict."))
        controls = target, self._task_field, self._positive_field, self.classes, self.leave_out
        self.arrange(
            down(
                self.top(*controls, self.import_toggle),
                self.import_settings,
                self.obstacle,
                (across((left, 8), (right, 5)), 1),
            )
        )

    def refresh(self) -> None:
        session, problem = self.session, self.session.problem
        if problem is None:
            self.show_empty(
                tr("No table is open"), tr("Open a table from the File menu, or drop one here.")
            )
            return
        self.show_content()
        if self.is_new("problem", problem):
            self._show_problem(problem)
        if not session.is_doing("revise"):
            self.import_settings.show_for(problem.table, session.options)
            self.target.select(problem.target.name)
            self.task.select(problem.task)
            self._show_column(problem)

    def _show_problem(self, problem: Problem) -> None:
        table = problem.table
        self.headline.setText(
            tr(
                "{rows}, {columns}",
                rows=counted(table.rows, "row"),
                columns=counted(len(table.columns), "column"),
            )
        )
        aside = len(problem.with_role(Role.IGNORED))
        spread = summarise(problem)
        parts = [
            spread.middle_half(problem.target) if spread else "",
            counted(len(problem.inputs), "input"),
            tr("{count:,} set aside", count=aside) if aside else "",
        ]
        self.detail.setText(" · ".join(filter(None, [*parts, reading(table)])))
        self.target.offer((name, name) for name in table.names)
        positive = problem.labelling.positive
        self._positive_field.setVisible(positive is not None)
        if positive is not None:
            self.positive.offer((name, name) for name in problem.classes)
            self.positive.select(problem.classes[positive])
        needs_ranges = not (problem.classes or problem.is_number or can_be_classes(problem.target))
        self._task_field.setVisible(problem.is_number or may_be_number(problem.target))
        self.leave_out.setVisible(problem.is_number)
        self.classes.setVisible(not problem.is_number)
        self.classes.setEnabled(ClassesDialog.suits(problem))
        self.obstacle.say(problem.obstacle)
        self.use_ranges.setVisible(needs_ranges)
        self._show_notices(problem)

        rows = []
        for column in table.columns:
            role = problem.roles[column.name]
            gaps = f"{column.missing:,}" if column.missing else ""
            use = _ROLES[role]
            if direction := problem.directions.get(column.name):
                use = tr("{role}, {direction}", role=use, direction=_DIRECTIONS[direction])
            texts = column.name, _KINDS[column.kind], use, gaps
            rows.append([Cell(text, muted=role is Role.IGNORED) for text in texts])
        self.columns.fill((tr("Column"), tr("Kind"), tr("Role"), tr("Missing")), rows)
        uses = row_uses(problem)
        self._marks = [] if uses is None else [GridColumn.of_cells(tr("Used for"), uses)]
        self.grid.fill([*self._marks, *grid_columns(problem)], range(table.rows))
        if self.is_new("source", table.source) or self._selected not in table.names:
            self._selected = (problem.inputs or table.columns)[0].name
        is_another = self.is_new("target", table.source, problem.target.name, problem.task)
        if is_another and problem.is_number:
            self._selected = problem.target.name
        self.columns.pick(table.names.index(self._selected))

    def _show_notices(self, problem: Problem) -> None:
        clear(self._notice_lines)
        # What waits for an answer comes first, and then what decides the score.
        notices = sorted(
            (*problem.notices, *self._on_time_check(problem)),
            key=lambda notice: (notice.topic is not Topic.AMBIGUOUS, notice.topic not in _FIRST),
        )
        for notice in notices[:_MAX_NOTICES]:
            actions = []
            if notice.topic in SWITCHES:
                actions.append(self._switch(problem, notice.topic))
            elif notice.topic is Topic.TASK:
                switch = partial(self.session.choose_task, TaskKind.NUMBER)
                tip = tr("Predict how large the value is.")
                actions.append(button(tr("Predict a number"), switch, "link", tip))
            elif "(--leave-out" in notice.text:
                tip = tr("Do not use rows with certain values.")
                actions.append(button(tr("Leave out…"), self._edit_left_out, "link", tip))
            elif notice.topic is Topic.SET_ASIDE and notice.column:
                restore = partial(self.session.choose_role, notice.column, Role.INPUT)
                actions.append(
                    button(tr("Restore"), restore, "link", tr("Use this column as an input."))
                )
            elif notice.topic is Topic.NEAR_PERFECT and notice.column:
                ignore = partial(self.session.choose_role, notice.column, Role.IGNORED)
                actions.append(
                    button(tr("Set aside"), ignore, "link", tr("Do not learn from this column."))
                )
            elif notice.column and (
                notice.topic is Topic.DIRECTION
                or "(--case" in notice.text
                or "(--unit" in notice.text
            ):
                select = partial(self._select, problem.table.names.index(notice.column))
                actions.append(button(tr("Change"), select, "link", tr("Show this column.")))
            elif notice.topic in _ABOUT_SETTINGS:
                reveal = partial(self.import_toggle.setChecked, True)
                actions.append(
                    button(tr("Change"), reveal, "link", tr("Show the import settings."))
                )
            text = label(without_flags(notice.text), wrap=True)
            line = panel(across((text, 1), *actions))
            line.setMinimumHeight(_NOTICE_HEIGHT)
            self._notice_lines.addWidget(line)
        if (unlisted := len(notices) - _MAX_NOTICES) > 0:
            self._notice_lines.addWidget(
                Line(tr("And {count:,} more; select a column to see its own.", count=unlisted))
            )
        lines = sum(1 + len(notice.text) // 105 for notice in notices)
        self._notice_area.setFixedHeight(_NOTICE_HEIGHT * min(4, lines))
        self.notices.setVisible(bool(notices))

    def _on_time_check(self, problem: Problem) -> list[Notice]:
        """A check that is off finds nothing to report, but its switch must stay in reach."""
        is_noted = any(notice.topic is Topic.TIME_ORDER for notice in problem.notices)
        if is_noted or self.session.choices.target_spec.finds_time_order is not False:
            return []
        text = tr("The table is not checked for change over time, so the score may be too high.")
        return [Notice(Topic.TIME_ORDER, text)]

    def _switch(self, problem: Problem, topic: Topic) -> QPushButton:
        is_on = self.session.choices.is_on(problem, topic)
        text, tip = _SWITCH_TEXTS[topic][is_on]
        return button(text, partial(self.session.switch, topic, not is_on), "link", tip)

    def show_row(self, row: int) -> None:
        self.grid.go_to_row(row)

    def _select(self, position: int) -> None:
        if (problem := self.session.problem) and position >= 0:
            self._selected = problem.table.names[position]
            self.columns.pick(position)
            self._show_column(problem)

    def _show_column(self, problem: Problem) -> None:
        column = problem.table.column(self._selected)
        role = problem.roles[column.name]
        self.kind.select(column.kind)
        self.role.select(role)
        self.role.setEnabled(role is not Role.TARGET)
        is_chosen = column.name in self.session.options.match_case
        has_variants = any(notice.topic is Topic.SPELLINGS for notice in column.notices)
        self.match_case.setVisible(column.kind is Kind.CATEGORY and (is_chosen or has_variants))
        self.match_case.setChecked(column.format.matches_case)
        self._unit_field.setVisible(len(column.units) > 1)
        self.unit.offer((unit, unit) for unit in column.units)
        self.unit.select(None if column.doubt else column.format.unit)
        self._show_direction(problem, column)
        if self.is_new("column", problem, column):
            reason = problem.reasons.get(column.name) if role is Role.IGNORED else None
            self._name.setText(column.name)
            spread = summarise(problem) if role is Role.TARGET else None
            text = spread.text(problem.target) if spread else figures(column)
            self._figures.setText(tr("Set aside: {reason}", reason=reason) if reason else text)
            self.histogram.draw(problem, problem.target if role is Role.TARGET else column)

    def _show_direction(self, problem: Problem, column: Column) -> None:
        """A direction that has become an obstacle stays in reach, to be taken back."""
        is_input = problem.roles[column.name] is Role.INPUT
        is_offered = is_input and has_order(column.kind) and can_be_bound(problem.labelling)
        self._direction_field.setVisible(is_offered or column.name in problem.directions)
        self.direction.select(problem.directions.get(column.name))
        tip = tr(
            "Increasing: all else equal, {quantity} never falls as this column grows. "
            "Decreasing: it never rises.",
            quantity=bound_quantity(problem.labelling),
        )
        self._direction_field.setToolTip(tooltip(tip))

    def _choose_for_column(self, option: str, value: object) -> None:
        chosen = {**getattr(self.session.options, option), self._selected: value}
        self.session.change_options(**{option: chosen})

    def _edit_left_out(self) -> None:
        if problem := self.session.problem:
            values = self.session.choices.target_spec.leave_out
            LeaveOutDialog(self, problem.target, values, self.session.change_target_spec).open()

    def _edit_classes(self) -> None:
        if problem := self.session.problem:
            ClassesDialog(
                self, problem, self.session.choices.target_spec, self.session.change_target_spec
            ).open()
