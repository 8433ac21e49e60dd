"""From a command's options to steps, and from steps to its JSON."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from engine.base.progress import Monitor
from engine.base.schema import PART_OF_KIND
from engine.base.steps import AppliedStep, Step
from engine.cli.related import check_related, related_step
from engine.cli.step_options import StepOption, stacked_files
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode
from engine.tables.table import Source, Table


def with_steps_given(given: Namespace, table: Table, monitor: Monitor) -> Table:
    """After the steps that it has had, and then those of the options."""
    check_related(given)
    stacks = [Stack.of(Source.file(path), table, monitor) for path in stacked_files(given)]
    table = prepare(table, (*table.steps, *stacks), monitor)
    for option in getattr(given, "step_options", ()):
        if option.flag == "related":
            step = related_step(option.values[0], given, table, monitor)
            table = prepare(table, (*table.steps, step), monitor)
        elif option.flag != "stack":
            table = prepare(table, (*table.steps, _step(option, given)), monitor)
    return table


def _step(option: StepOption, given: Namespace) -> Step:
    if option.flag == "derive":
        name, formula = option.values
        return Derive(name, formula, dict(getattr(given, "kind", ())).get(name))
    step: Step = {"where": Filter, "recode": Recode, "mark-gap": MarkGaps}[option.flag](
        *option.values
    )
    return step


def step_facts(applied: Sequence[AppliedStep]) -> list[dict[str, Any]]:
    return [
        {
            "step": PART_OF_KIND[type(each.step)].tag.removesuffix("_step"),
            "text": each.step.describe(),
            "reads": each.reads,
            "makes": each.makes,
        }
        for each in applied
    ]
