"""Step 1: is my table read right?"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton, QScrollArea

from engine.base.errors import without_flags
from engine.base.language import tr
from engine.base.settings import Direction, Kind, Role, TaskKind
from engine.summaries.columns import learned_figures, reading
from engine.summaries.exploration.wording import link_text, quartiles_text
from engine.summaries.final_test import row_uses
from engine.summaries.target import summarise
from engine.tables.audit.answer_columns import barred
from engine.tables.audit.directions import bound_quantity, can_be_bound, has_order
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import can_be_classes
from engine.tables.audit.task import may_be_number
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.workspace.choices import SHARED_ROLES, SWITCHES
from gui.app import preferences
from gui.controllers.exploring import Exploration
from gui.controllers.preparing import Preparing
from gui.controllers.session import Session
from gui.dialogs.classes import ClassesDialog
from gui.dialogs.leave_out import LeaveOutDialog
from gui.plots.bins import BinsPlot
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
from gui.widgets.column_list import ColumnList
from gui.widgets.grid import Grid, GridColumn, grid_columns
from gui.widgets.import_settings import ImportSettings
from gui.widgets.inputs import Choice
from gui.widgets.messages import Banner
from gui.widgets.step_list import StepList
from gui.widgets.table_views import TableViews, ViewKind
from gui.widgets.view import Cell

_NOTICE_HEIGHT = 23
_MAX_NOTICES = 40
# The preference that says whether the user has ever turned to the list of columns.
_EXPLORING = "exploring"
_ABOUT_SETTINGS = (
    Topic.AMBIGUOUS, Topic.CONVENTION, Topic.ENCODING, Topic.OTHER_SHEETS, Topic.SKIPPED_ROWS,
)  # fmt: skip
_FIRST = (*SWITCHES, Topic.DIRECTION, Topic.WEIGHTS)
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
    Role.WEIGHT: tr("weight"),
}
_DIRECTIONS = {
    None: tr("any"),
    Direction.INCREASING: tr("increasing"),
    Direction.DECREASING: tr("decreasing"),
}


class DataTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # The inspector shows the first.
        self._chosen: Sequence[str] = ("",)
        self.exploration = Exploration(self)
        self.exploration.advanced.connect(self._show_summaries)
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

        self._preparing = Preparing(session)
        self.steps = StepList(self._preparing, lambda: self._selected)
        self.steps.made.connect(self._show_made)

        self.grid = Grid(tr("The table"))
        self.grid.selectionModel().currentColumnChanged.connect(
            lambda at: self._select(at.column() - len(self._marks))
        )
        self.views = TableViews(self.grid)
        self.views.gallery.chosen.connect(self._on_chosen)
        self.views.view_changed.connect(self._show_summaries)
        self.columns = ColumnList()
        self.columns.chosen.connect(self._on_chosen)
        self.columns.clicked.connect(self._offer_exploring)
        self.columns.rearranged.connect(self._on_rearranged)
        self.kind = Choice(
            lambda kind: session.choose_kind(self._selected, kind),
            [(text, kind) for kind, text in _KINDS.items()],
        )
        self.role = Choice(self._choose_role, letters=8)
        self.role.setPlaceholderText(tr("mixed"))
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
        self._quartiles = Line(look="muted")
        self.histogram = BinsPlot()
        role_tip = tr(
            "Rows of one group stay on one side of every split. With a time order, models are "
            "scored only on later rows than they learned from."
        )
        self._kind_field = field(tr("Kind"), self.kind, tr("How this column's cells are read."))
        lines = down(self._figures, self._quartiles, spacing=0)
        inspector = card(
            across((self._name, 1), self._kind_field, field(tr("Role"), self.role, role_tip)),
            across((lines, 1), self.match_case, self._unit_field, self._direction_field),
            (self.histogram, 1),
        )
        left = down(self.notices, self.steps, (self.views, 1))
        listing = panel(down(self.columns, self.columns.search, spacing=4, margin=6), "card")
        right = down((listing, 7), (inspector, 8))
        if not preferences.is_open(_EXPLORING):
            self.views.footer.hide()
            self.columns.search.hide()
        target = field(tr("Predict"), self.target, tr("The column to predict."))
        controls = target, self._task_field, self._positive_field, self.classes, self.leave_out
        self.arrange(
            down(
                self.top(*controls, self.steps.button, self.import_toggle),
                self.import_settings,
                self.obstacle,
                (across((left, 8), (right, 5)), 1),
            )
        )

    @property
    def _selected(self) -> str:
        return self._chosen[0]

    def restyle(self) -> None:
        self.views.restyle()
        super().restyle()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.exploration.pause()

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
        self.steps.show_for(problem)
        self.exploration.explore(problem, self._selected)
        self._show_summaries()
        if not session.is_doing("revise"):
            self.import_settings.show_for(problem.table, session.options)
            self.target.select(problem.target.name)
            self.task.select(problem.task)
            self._show_controls(problem)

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
        if self.is_new("names", table.names):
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
        uses = row_uses(problem)
        self._marks = [] if uses is None else [GridColumn.of_cells(tr("Used for"), uses)]
        chosen = [name for name in self._chosen if name in problem.roles]
        self.grid.fill([*self._marks, *grid_columns(problem)], range(table.rows))
        if self.is_new("source", table.source) or not chosen:
            chosen = [(problem.inputs or table.columns)[0].name]
        is_another = self.is_new("target", table.source, problem.target.name, problem.task)
        self._chosen = [problem.target.name] if is_another and problem.is_number else chosen
        self.columns.select(self._chosen)

    def _show_summaries(self) -> None:
        exploration, problem = self.exploration, self.session.problem
        explorer = exploration.explorer
        if problem is None or explorer is None or explorer.problem is not problem:
            return
        if self.is_new("columns", problem, exploration.is_done):
            self._list_columns(problem)
        if self.is_new("views", problem, len(exploration.summaries)):
            self.views.show_exploration(explorer, exploration.summaries)
        self._show_column(problem)

    def _list_columns(self, problem: Problem) -> None:
        summaries = self.exploration.summaries if self.exploration.is_done else {}
        rows = []
        for column in problem.table.columns:
            role = problem.roles[column.name]
            gaps = f"{column.missing:,}" if column.missing else ""
            use = _ROLES[role]
            if direction := problem.directions.get(column.name):
                use = tr("{role}, {direction}", role=use, direction=_DIRECTIONS[direction])
            link = link_text(summaries.get(column.name))
            texts = column.name, _KINDS[column.kind], use, gaps, link
            rows.append([Cell(text, muted=role is Role.IGNORED) for text in texts])
        headings = tr("Column"), tr("Kind"), tr("Role"), tr("Missing"), tr("Link")
        tip = tr("How closely this column alone goes with the target, from 0 to 1. Click to rank.")
        self.columns.show_columns(headings, rows, ("", "", "", "", tip))
        self.views.narrow(self.columns.names)
        self.views.select(self._chosen)

    def _show_notices(self, problem: Problem) -> None:
        clear(self._notice_lines)
        # What waits for an answer comes first, and then what decides the score. What a step
        # has to say was seen in its preview.
        notices = sorted(
            (*problem.notices, *self._on_time_check(problem)),
            key=lambda notice: (
                notice.topic is not Topic.AMBIGUOUS,
                notice.topic not in _FIRST,
                notice.topic in (Topic.PREPARATION, Topic.ALL_MATCHED),
            ),
        )
        never = barred(problem.table, problem.target.name)
        for notice in notices[:_MAX_NOTICES]:
            actions = []
            if notice.topic in SWITCHES:
                actions.append(self._switch(problem, notice.topic))
            elif notice.topic is Topic.TASK:
                switch = partial(self.session.choose_task, TaskKind.NUMBER)
                tip = tr("Predict how large the value is.")
                actions.append(button(tr("Predict a number"), switch, "link", tip))
            elif notice.topic is Topic.GAP_CODE and notice.column:
                mark = partial(self._preparing.mark_codes, notice.column)
                tip = tr("Add a step that reads these values as missing.")
                actions.append(button(tr("Mark as gap"), mark, "link", tip))
            elif "(--leave-out" in notice.text:
                tip = tr("Do not use rows with certain values.")
                actions.append(button(tr("Leave out…"), self._edit_left_out, "link", tip))
            elif notice.topic is Topic.SET_ASIDE and notice.column and notice.column not in never:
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
        self.views.switch.setCurrentIndex(ViewKind.ROWS)
        self.grid.go_to_row(row)

    def _show_made(self, names: Sequence[str]) -> None:
        if names and (problem := self.session.problem):
            self.refresh()
            self._choose(names[:1])
            for name in (names[-1], names[0]):
                place = len(self._marks) + problem.table.names.index(name)
                self.grid.scrollTo(self.grid.content.index(0, place))

    def _offer_exploring(self) -> None:
        """These controls wait until the user first turns to the columns."""
        if self.views.footer.isHidden():
            preferences.set_open(_EXPLORING, True)
            self.views.footer.show()
            self.columns.search.show()

    def _on_rearranged(self) -> None:
        self._offer_exploring()
        self.views.narrow(self.columns.names)

    def _on_chosen(self, names: Sequence[str]) -> None:
        self._offer_exploring()
        self._choose(names)

    def _select(self, position: int) -> None:
        if (problem := self.session.problem) and position >= 0:
            self._choose([problem.table.names[position]])

    def _choose(self, names: Sequence[str]) -> None:
        if problem := self.session.problem:
            self._chosen = names
            self.columns.select(names)
            self.views.select(names)
            self.exploration.explore(problem, self._selected)
            self._show_controls(problem)
            self._show_column(problem)

    def _choose_role(self, role: Role) -> None:
        if len(self._chosen) > 1:
            self.session.choose_roles(self._chosen, role)
        else:
            self.session.choose_role(self._selected, role)

    def _show_controls(self, problem: Problem) -> None:
        """Several columns have only their role in common."""
        column, is_single = problem.table.column(self._selected), len(self._chosen) == 1
        roles = {problem.roles[name] for name in self._chosen}
        offered = list(_ROLES if is_single else SHARED_ROLES)
        if barred(problem.table, problem.target.name).issuperset(self._chosen):
            offered.remove(Role.INPUT)
        if self.is_new("roles", offered):
            self.role.offer((_ROLES[role], role) for role in offered)
        self.role.setEnabled(roles != {Role.TARGET})
        roles = roles - {Role.TARGET} or roles
        self.role.select(roles.pop() if len(roles) == 1 else None)
        self._name.setText(column.name if is_single else counted(len(self._chosen), "column"))
        self._kind_field.setVisible(is_single)
        self.kind.select(column.kind)
        is_chosen = column.name in self.session.options.match_case
        has_variants = any(notice.topic is Topic.SPELLINGS for notice in column.notices)
        is_category = is_single and column.kind is Kind.CATEGORY
        self.match_case.setVisible(is_category and (is_chosen or has_variants))
        self.match_case.setChecked(column.format.matches_case)
        self._unit_field.setVisible(is_single and len(column.units) > 1)
        self.unit.offer((unit, unit) for unit in column.units)
        self.unit.select(None if column.doubt else column.format.unit)
        self._show_direction(problem, column)

    def _show_column(self, problem: Problem) -> None:
        """Beside the rows it has a histogram, and beside the charts a larger one of those."""
        column = problem.table.column(self._selected)
        summary = self.exploration.summaries.get(column.name)
        role = problem.roles[column.name]
        self._quartiles.setText(quartiles_text(summary) if summary else "")
        self._quartiles.setVisible(not column.is_coded and len(self._chosen) == 1)
        if self.views.view is ViewKind.ROWS or role is Role.TARGET:
            summary = None
        if not self.is_new("column", problem, column, summary, self._chosen):
            return
        reason = problem.reasons.get(column.name) if role is Role.IGNORED else None
        spread = summarise(problem) if role is Role.TARGET else None
        text = spread.text(problem.target) if spread else learned_figures(problem, column)
        text = tr("Set aside: {reason}", reason=reason) if reason else text
        self._figures.setText(text if len(self._chosen) == 1 else quoted(self._chosen, 5))
        if summary:
            self.histogram.draw_summary(problem, summary)
        else:
            self.histogram.draw(problem, problem.target if role is Role.TARGET else column)

    def _show_direction(self, problem: Problem, column: Column) -> None:
        """A direction that has become an obstacle stays in reach, to be taken back."""
        is_input = problem.roles[column.name] is Role.INPUT
        is_offered = is_input and has_order(column.kind) and can_be_bound(problem.labelling)
        is_offered |= column.name in problem.directions
        self._direction_field.setVisible(is_offered and len(self._chosen) == 1)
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
