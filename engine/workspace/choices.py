"""The user's choices about a table, and which of them outlive a change to the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from engine.base.settings import (
    LAYOUT_OPTIONS,
    Direction,
    Kind,
    ReadOptions,
    Role,
    TargetSpec,
    TaskKind,
    TrainSettings,
)
from engine.base.steps import Step
from engine.tables.audit.directions import has_order
from engine.tables.audit.problem import Problem
from engine.tables.audit.target import can_be_classes, target_values
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.notices import Topic
from engine.tables.preparation.apply import in_order
from engine.tables.preparation.lineage import derived_from
from engine.tables.preparation.related.as_of import as_of_kinds
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.steps import Derive, MarkGaps
from engine.training.suitability import suited_settings

Settings = TypeVar("Settings", ReadOptions, TrainSettings)

# The read options that decide which rows and columns a file has.
_CELL_OPTIONS = (*LAYOUT_OPTIONS, "keep_notes")
# What is kept on each kind of change. Whatever is not listed goes back to its default.
_KEPT_FOR_ANOTHER_TABLE = ("cores",)
_KEPT_FOR_ANOTHER_TARGET = (
    "cores", "seconds", "seed", "method", "published", "evolution", "folds", "keeps_rows",
)  # fmt: skip
_KEPT_FOR_ANOTHER_LAYOUT = (*_CELL_OPTIONS, "decimal", "date_order", "gaps")
# The roles that any number of columns can have.
SHARED_ROLES = (Role.INPUT, Role.IGNORED, Role.GROUP)
# What the audit does unasked, and the field of `TargetSpec` that turns it off.
SWITCHES = {
    Topic.RELATIVES: "finds_relatives",
    Topic.TIME_ORDER: "finds_time_order",
    Topic.WILD_VALUES: "drops_wild_values",
}


def _keeping(settings: Settings, names: tuple[str, ...]) -> Settings:
    return type(settings)(**{name: getattr(settings, name) for name in names})


def _to_judge_afresh(roles: dict[str, Role], problem: Problem) -> dict[str, Role]:
    """A project spells out what the audit made of the old target. What gives the answer away
    depends on the target, so inputs and what it set aside are left to the audit again."""
    return {
        name: role
        for name, role in roles.items()
        if role is not Role.INPUT and (role is not Role.IGNORED or name not in problem.reasons)
    }


@dataclass(frozen=True)
class Choices:
    """Each method returns a changed copy. `problem` is the table that the user is looking at."""

    options: ReadOptions = field(default_factory=ReadOptions)
    target_spec: TargetSpec = field(default_factory=TargetSpec)
    settings: TrainSettings = field(default_factory=TrainSettings)

    def has_same_problem(self, other: Self) -> bool:
        return (self.options, self.target_spec) == (other.options, other.target_spec)

    def has_same_cells(self, other: Self) -> bool:
        return _keeping(self.options, _CELL_OPTIONS) == _keeping(other.options, _CELL_OPTIONS)

    def for_another_table(self, options: ReadOptions, target_spec: TargetSpec) -> "Choices":
        return Choices(options, target_spec, _keeping(self.settings, _KEPT_FOR_ANOTHER_TABLE))

    def with_settings(self, **changes: Any) -> "Choices":
        return replace(self, settings=replace(self.settings, **changes))

    def with_options(self, problem: Problem, **changes: Any) -> "Choices":
        """Another sheet is another table. Another layout renames the columns, so every choice
        that names a column starts afresh."""
        sheet = self.options.sheet or problem.table.options.sheet
        if changes.get("sheet", sheet) != sheet:
            return self.for_another_table(ReadOptions(**changes), TargetSpec())
        options = replace(self.options, **changes)
        if options != self.options and changes.keys() & {"encoding", "delimiter", "header_row"}:
            settings = _keeping(self.settings, _KEPT_FOR_ANOTHER_TARGET)
            holdout = self.target_spec.holdout
            target_spec = TargetSpec(holdout=holdout and replace(holdout, column=None))
            return Choices(_keeping(options, _KEPT_FOR_ANOTHER_LAYOUT), target_spec, settings)
        return replace(self, options=options)

    def _target(self, problem: Problem) -> str:
        return self.target_spec.target or problem.target.name

    def with_target_spec(self, problem: Problem, **changes: Any) -> "Choices":
        """The target is named, so that the change cannot lead the audit to suggest another."""
        target_spec = replace(self.target_spec, target=self._target(problem), **changes)
        return replace(self, target_spec=target_spec)

    def with_target(self, problem: Problem, name: str) -> "Choices":
        roles = {other: role for other, role in self.target_spec.roles.items() if other != name}
        settings = self.settings
        if name != self._target(problem):
            settings = _keeping(settings, _KEPT_FOR_ANOTHER_TARGET)
            roles = _to_judge_afresh(roles, problem)
        target_spec = TargetSpec(
            name, roles=roles, holdout=self.target_spec.holdout, steps=self.steps
        )
        return Choices(self.options, target_spec, settings)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.target_spec.steps

    def with_step(self, problem: Problem, step: Step, at: int | None = None) -> "Choices":
        """Added at the end, or in place of the step `at`."""
        at = len(self.steps) if at is None else at
        choices = self.with_steps(problem, (*self.steps[:at], step, *self.steps[at + 1 :]))
        kinds = {**self.options.kinds, **as_of_kinds(problem.table, [step])}
        return replace(choices, options=replace(self.options, kinds=kinds))

    def with_gaps_marked(self, problem: Problem, step: MarkGaps) -> "Choices":
        """Before the first step that reads its column, so that none takes a code for a value."""
        table = problem.table
        pairs = zip(table.steps, table.applied, strict=True)
        readers = [own for own, applied in pairs if step.column in applied.reads]
        at = next((at for at, each in enumerate(self.steps) if each in readers), len(self.steps))
        return self.with_steps(problem, (*self.steps[:at], step, *self.steps[at:]))

    def without_step(self, problem: Problem, at: int) -> "Choices":
        return self.with_steps(problem, (*self.steps[:at], *self.steps[at + 1 :]))

    def with_steps(self, problem: Problem, steps: Sequence[Step]) -> "Choices":
        """The choices about a column go with the step that made it."""
        table, spec, target = problem.table, self.target_spec, self._target(problem)
        changed = {
            name
            for step, applied in zip(table.steps, table.applied, strict=True)
            if step not in steps
            for name in applied.adds
        }
        gone = changed - {step.name for step in steps if isinstance(step, Derive)}

        def lasts(name: str) -> bool:
            (at,) = locate([name], table.names)
            return at is None or table.names[at] not in gone

        roles = {name: role for name, role in spec.roles.items() if lasts(name)}
        if changed and target not in table.raw.names:
            # The target may now be made from other columns.
            roles = _to_judge_afresh(roles, problem)
        elif changed:
            moved = derived_from(table.applied, changed)
            roles = {n: r for n, r in roles.items() if n not in moved or r is not Role.INPUT}
        holdout = spec.holdout
        if holdout and holdout.column and not lasts(holdout.column):
            holdout = replace(holdout, column=None)
        if problem.target.name in changed:
            spec = TargetSpec()
        target_spec = replace(
            spec,
            target=target if lasts(target) else None,
            roles=roles,
            holdout=holdout,
            directions={name: each for name, each in spec.directions.items() if lasts(name)},
            steps=in_order(steps),
        )
        return replace(self, target_spec=target_spec)

    def with_task(self, problem: Problem, task: TaskKind) -> "Choices":
        """Values stay left out, but for any that are not among the classes to come."""
        if task is TaskKind.NUMBER:
            return self.with_target_spec(
                problem, task=task, positive=None, merge={}, ranges=None, cuts=()
            )
        column, leave_out = problem.table.column(self._target(problem)), self.target_spec.leave_out
        if leave_out and problem.is_number and can_be_classes(column):
            names = target_values(column).names
            leave_out = tuple(each for each in leave_out if locate([each], names) != [None])
        return self.with_target_spec(problem, task=task, leave_out=leave_out)

    def with_positive(self, problem: Problem, name: str) -> "Choices":
        """Directions are about the positive class, so they turn round to mean what they did."""
        spec, positive = self.target_spec, problem.labelling.positive
        directions = spec.directions
        if directions and positive is not None:
            (chosen,) = locate([spec.positive or ""], problem.classes)
            if name != problem.classes[positive if chosen is None else chosen]:
                directions = {column: each.opposite for column, each in directions.items()}
        return self.with_target_spec(problem, positive=name, directions=directions)

    def with_role(self, problem: Problem, name: str, role: Role) -> "Choices":
        if role is Role.TARGET:
            return self.with_target(problem, name)
        roles = dict(self.target_spec.roles)
        if role in (Role.TIME, Role.WEIGHT):
            # Only one column can order the rows, or weigh them.
            roles = {other: each for other, each in roles.items() if each is not role}
        choices = self if role is Role.INPUT else self.with_direction(problem, name, None)
        return choices.with_target_spec(problem, roles={**roles, name: role})

    def with_roles(self, problem: Problem, names: Sequence[str], role: Role) -> "Choices":
        """One of the `SHARED_ROLES` for many columns. The target keeps its own."""
        spec, chosen = self.target_spec, dict.fromkeys(names, role)
        chosen.pop(self._target(problem), None)
        directions = {
            name: each
            for name, each in spec.directions.items()
            if role is Role.INPUT or problem.table.column(name).name not in chosen
        }
        return self.with_target_spec(problem, roles={**spec.roles, **chosen}, directions=directions)

    def with_direction(self, problem: Problem, name: str, direction: Direction | None) -> "Choices":
        directions = {
            other: each
            for other, each in self.target_spec.directions.items()
            if problem.table.column(other).name != name
        }
        chosen = {name: direction} if direction else {}
        return self.with_target_spec(problem, directions=directions | chosen)

    def is_on(self, problem: Problem, topic: Topic) -> bool:
        """Whether the audit acts on what it found, for one of the `SWITCHES`."""
        is_declined = topic is Topic.RELATIVES and not problem.keeps_relatives
        return bool(getattr(self.target_spec, SWITCHES[topic])) and not is_declined

    def with_switch(self, problem: Problem, topic: Topic, is_on: bool) -> "Choices":
        """To turn it on is also to leave the role of the column that it is about to the audit."""
        names = {notice.column for notice in problem.notices if notice.topic is topic}
        if topic is Topic.RELATIVES and problem.relatives:
            names.update(problem.relatives.codes)
        roles = {
            name: role
            for name, role in self.target_spec.roles.items()
            if not is_on or problem.table.column(name).name not in names
        }
        return self.with_target_spec(problem, roles=roles, **{SWITCHES[topic]: is_on})

    def with_kind(self, problem: Problem, name: str, kind: Kind) -> "Choices":
        """A target of another kind has other classes, so the choices about those start afresh."""
        is_target = name == self._target(problem)
        choices = self.with_target(problem, name) if is_target else self.with_target_spec(problem)
        if not has_order(kind):
            choices = choices.with_direction(problem, name, None)
        for at, step in enumerate(self.steps):
            if isinstance(step, Derive) and step.name == name:
                changed: Step = replace(step, kind=kind)
            elif isinstance(step, Relate) and name in step.plan.outputs:
                changed = step.with_kind(name, kind)
            else:
                continue
            steps = (*self.steps[:at], changed, *self.steps[at + 1 :])
            return choices.with_target_spec(problem, steps=steps)
        options = replace(self.options, kinds={**self.options.kinds, name: kind})
        return replace(choices, options=options)

    def restricted_to(self, problem: Problem) -> "Choices":
        """Without the settings that the problem cannot be trained with."""
        return replace(self, settings=suited_settings(self.settings, problem))._for_inputs(problem)

    def _for_inputs(self, problem: Problem) -> "Choices":
        """Without the settings that name a column which is not among the problem's inputs."""
        table, reduce, correction = problem.table, self.settings.reduce, self.settings.correction

        def input_named(name: str) -> Column | None:
            (at,) = locate([name], table.names)
            if at is None or problem.roles[table.names[at]] is not Role.INPUT:
                return None
            return table.columns[at]

        def inputs(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for name in names if input_named(name))

        cuts = {
            name: values
            for name, values in reduce.cuts.items()
            if (column := input_named(name)) and not column.is_coded
        }
        return self.with_settings(
            reduce=replace(
                reduce, pinned=inputs(reduce.pinned), barred=inputs(reduce.barred), cuts=cuts
            ),
            correction=replace(
                correction, network=inputs(correction.network), forest=inputs(correction.forest)
            ),
        )
