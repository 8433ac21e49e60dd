"""From the options that name related tables to steps, and to what new rows are scored with."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.base.steps import Step
from engine.cli.console import Console
from engine.cli.related_options import RelatedOption
from engine.tables.labels import locate
from engine.tables.preparation.related.files import read_related
from engine.tables.preparation.related.newer import (
    RelatedFile,
    at_as_of,
    needed_plans,
    pair_files,
    plans_in,
    renewed,
)
from engine.tables.preparation.related.plan import Plan
from engine.tables.preparation.related.planning import NONE, Request, make_plan
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.related.suggestions import own_name
from engine.tables.table import Source, Table

if TYPE_CHECKING:
    from engine.training.model import Model

_DETAILS = "on", "dated", "related_sheet"


def check_related(given: Namespace) -> None:
    """Options about related tables would otherwise be passed over in silence."""
    for name in (*_DETAILS, "as_of"):
        if getattr(given, name, None) is not None and not given.related:
            flag = name.replace("_", "-")
            raise InputError(f"--{flag} is about a related table; name its file (--related FILE).")


def _details(option: RelatedOption, given: Namespace) -> list[str | None]:
    return [option.details.get(name, getattr(given, name)) for name in _DETAILS]


def related_step(option: RelatedOption, given: Namespace, table: Table, monitor: Monitor) -> Relate:
    key, dated, sheet = _details(option, given)
    related_key = None
    if key is not None and key not in table.names and "=" in key:
        key, related_key = (name.strip() for name in key.split("=", 1))
    related = read_related(Source.file(option.path), table, monitor, sheet)
    request = Request(key, related_key, dated, given.as_of, option.name, tuple(option.ignored))
    step = Relate.of(make_plan(table, related, request, monitor), monitor)
    for name, kind in given.kind:
        if option.adds(name):
            step = step.with_kind(name, kind)
    return step


def sources_given(
    given: Namespace, console: Console, plans: Sequence[Plan], needed: Sequence[Plan]
) -> dict[str, Source]:
    """By the name of each plan that has one. Refused unless all that are `needed` do."""
    check_related(given)
    files = {RelatedFile(Source.file(each.path), each.name): each for each in given.related}
    paired = pair_files(plans, list(files), needed)
    for file, option in files.items():
        own = [plan for plan in plans if paired.get(plan.name) is file]
        if not own:
            console.say([f"“{file.source.name}” is not used, since training had no such table."])
        elif not any(_agrees(plan, option, given) for plan in own):
            raise InputError(
                f"“{file.source.name}” is joined as it was in training ({Relate(own[0]).describe()}"
                "); give its file alone."
            )
    return {name: file.source for name, file in paired.items()}


def _agrees(plan: Plan, option: RelatedOption, given: Namespace) -> bool:
    def is_among(text: str | None, *names: str) -> bool:
        return text is None or locate([text], names) != [None]

    key, dated, sheet = _details(option, given)
    keys = plan.key, own_name(plan.key)
    return (
        is_among(key, *keys, *(f"{name}={plan.related_key}" for name in keys))
        and (is_among(dated, plan.dated or NONE) or not plan.has_as_of)
        and is_among(sheet, plan.sheet or "")
        and not any(is_among(name, *plan.related_columns) for name in option.ignored)
    )


def renewed_steps(
    given: Namespace, console: Console, steps: Sequence[Step], options: ReadOptions
) -> tuple[Step, ...]:
    """A project's steps, holding the files that are given now."""
    sources = sources_given(given, console, plans_in(steps), plans_in(steps))
    return renewed(steps, sources, given.as_of, options, console.monitor)


def rows_to_score(
    given: Namespace, console: Console, model: "Model"
) -> tuple["Model", Source | None]:
    """The model at the as-of date, and the table with its related ones. None is a project's own."""
    if given.table is None:
        check_related(given)
        if given.related:
            raise InputError("Name the table to score; a project's own keeps the rows that it had.")
        return model, None
    needed = needed_plans(model.steps, model.columns_used)
    sources = sources_given(given, console, plans_in(model.steps), needed)
    if sources:
        model = replace(model, steps=at_as_of(model.steps, sources, given.as_of))
    return model, replace(Source.file(given.table), related=sources)
