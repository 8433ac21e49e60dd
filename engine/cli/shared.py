"""Steps that several commands take."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from engine.base import clock
from engine.base.errors import InputError
from engine.base.files import Watched
from engine.base.settings import HoldoutSpec, Kind
from engine.cli import choices
from engine.cli.console import Console
from engine.cli.steps import with_steps_given
from engine.tables.audit.holdout.other_file import load_file
from engine.tables.audit.problem import Problem, audit
from engine.tables.notices import Notice
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.related.as_of import as_of_kinds
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source, Table

if TYPE_CHECKING:
    from engine.training.result import Result
    from engine.workspace.workspace import Workspace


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
    return audit(table, choices.target_spec(given), console.monitor), in_memory


def load_test(given: Namespace, table: Table, target: str, console: Console) -> None:
    """Make the file that --test names the `given.holdout`. `table` is the one to train on."""
    if given.test:
        file = load_file(Source.file(given.test), table, target, console.monitor)
        given.holdout = HoldoutSpec(file=file)


def announce(notices: Sequence[Notice], console: Console) -> list[dict[str, Any]]:
    """Say the notices, once the command has succeeded, and return them for its JSON."""
    console.say(notice.text for notice in notices)
    return [asdict(notice) for notice in notices]


def watched_project(given: Namespace) -> Watched | None:
    """The file that --project names, as it was when this was first asked."""
    if "watched" not in given:
        given.watched = Watched(given.project) if given.project else None
    watched: Watched | None = given.watched
    return watched


def open_saved(given: Namespace, console: Console, as_trained: bool = False) -> "Workspace":
    """With `as_trained`, changes that were made to the table after its run are left out."""
    # Imported here, so that `inspect` need not wait for the learners.
    from engine.storage.project_file import open_project
    from engine.workspace.workspace import Workspace

    watched_project(given)
    state = open_project(given.saved, console.monitor)
    return Workspace(state.as_trained if as_trained else state)


def open_trained(given: Namespace, console: Console) -> tuple["Workspace", "Result"]:
    workspace = open_saved(given, console, as_trained=True)
    if workspace.runs.last is None:
        raise InputError(f"“{given.saved.name}” holds no trained model; use “discern rerun”.")
    return workspace, workspace.runs.last.result
