"""The related tables that come with a file of new rows, and the date at which they count."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.base.steps import Step
from engine.storage.project import ProjectState
from engine.tables.preparation.related.matching import as_of_text
from engine.tables.preparation.related.newer import at_as_of, needed_plans, plans_in, renewed
from engine.tables.preparation.related.plan import Plan
from engine.tables.table import Source
from engine.training.model import Model
from engine.workspace.newer_table import on_newer_table


@dataclass(frozen=True)
class RelatedRows:
    # By `Plan.name`.
    paths: Mapping[str, Path] = field(default_factory=dict)
    # For the tables that training cut off at a fixed day or, if there are none, in place of the
    # as-of column.
    day: str | None = None

    def covers(self, plans: Iterable[Plan]) -> bool:
        return all(p.name in self.paths and (p.as_of_day is None or self.day) for p in plans)

    def source(self, path: Path) -> Source:
        return replace(Source.file(path), related=self._sources)

    @property
    def _sources(self) -> dict[str, Source]:
        return {name: Source.file(path) for name, path in self.paths.items()}

    def dated(self, model: Model) -> Model:
        return _at_day(model, self._taking_day(plans_in(model.steps)), self.day)

    def _taking_day(self, plans: Sequence[Plan]) -> list[str]:
        given = [plan for plan in plans if plan.name in self.paths]
        return [plan.name for plan in [p for p in given if p.as_of_day is not None] or given]

    def newer_state(self, state: ProjectState, path: Path, monitor: Monitor) -> ProjectState:
        """The project's steps and choices, on this table and these related ones."""
        options, steps = ReadOptions(), list[Step]()
        names = self._taking_day(plans_in(state.target_spec.steps))
        for step in state.target_spec.steps:
            has_day = any(plan.name in names for plan in plans_in([step]))
            steps += renewed([step], self._sources, self.day if has_day else None, options, monitor)
        state = replace(state, target_spec=replace(state.target_spec, steps=tuple(steps)))
        return on_newer_table(state, Source.file(path), options, monitor)


def plans_to_score(model: Model) -> list[Plan]:
    return needed_plans(model.steps, model.columns_used)


def plans_to_test(model: Model) -> list[Plan]:
    """The target may come from a related table too."""
    return needed_plans(model.steps, [*model.columns_used, model.labelling.target])


def dated_like(model: Model, earlier: Model) -> Model:
    """At the as-of day at which an earlier model scored the same rows."""
    own, before = _fixed_days(model), {plan.name: plan for plan in plans_in(earlier.steps)}
    # The day stood for these tables' as-of column.
    own |= {
        plan.name: ""
        for plan in plans_in(model.steps)
        if plan.name in before and plan.as_of in before[plan.name].main_formats
    }
    for name, day in _fixed_days(earlier).items():
        if own.get(name, day) != day:
            model = _at_day(model, [name], day)
    return model


def _fixed_days(model: Model) -> dict[str, str]:
    return {p.name: as_of_text(p) for p in plans_in(model.steps) if p.as_of_day is not None}


def _at_day(model: Model, names: Sequence[str], day: str | None) -> Model:
    return replace(model, steps=at_as_of(model.steps, names, day)) if names else model
