"""Reading and auditing the table that a command names."""

import argparse
from argparse import Namespace

from engine.base import clock
from engine.base.errors import InputError
from engine.base.settings import (
    Direction,
    HoldoutSpec,
    Kind,
    TargetSpec,
)
from engine.cli import choices
from engine.cli.console import Console
from engine.cli.options import ROLE_FLAGS
from engine.cli.steps import with_steps_given
from engine.tables.audit.directions import both_ways
from engine.tables.audit.holdout.other_file import load_file
from engine.tables.audit.problem import Problem, audit
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.related.as_of import as_of_kinds
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source, Table


def open_problem(given: Namespace, console: Console) -> tuple[Problem, float]:
    """The audited table, and the moment at which it was in memory with its related tables."""

    def read() -> Table:
        source, target = Source.file(given.table), given.target or ""
        options = choices.read_options(given)
        table = read_table(source, options, console.monitor, Expected(target=target))
        load_test(given, table, target, console)
        return table

    table = with_steps_given(given, read(), console.monitor)
    if dates := as_of_kinds(table, table.steps).keys() - dict(given.kind).keys():
        given.kind = [*((name, Kind.DATE) for name in dates), *given.kind]
        table = prepare(read(), table.steps, console.monitor)
    in_memory = clock.now()
    given.steps = table.steps
    return audit(table, target_spec(given), console.monitor), in_memory


def load_test(given: Namespace, table: Table, target: str, console: Console) -> None:
    """Make the file that --test names the `given.holdout`. `table` is the one to train on."""
    if given.test:
        file = load_file(Source.file(given.test), table, target, console.monitor)
        given.holdout = HoldoutSpec(file=file)


def target_spec(given: argparse.Namespace) -> TargetSpec:
    roles = {name: role for flag, (role, _) in ROLE_FLAGS.items() for name in getattr(given, flag)}
    if both := [name for name in given.increasing if name in given.decreasing]:
        raise InputError(both_ways(both[0]))
    are_cuts = isinstance(given.ranges, tuple)
    return TargetSpec(
        given.target,
        given.positive,
        roles,
        dict(given.merge),
        tuple(given.leave_out),
        None if are_cuts else given.ranges,
        given.finds_relatives,
        given.finds_time_order,
        given.task,
        given.ranges if are_cuts else (),
        given.drops_wild_values,
        given.holdout,
        {name: direction for direction in Direction for name in getattr(given, direction)},
        steps=getattr(given, "steps", ()),
    )
