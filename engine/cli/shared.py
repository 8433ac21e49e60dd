"""Steps that several commands take."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from engine.base.errors import InputError
from engine.base.files import Watched
from engine.cli.console import Console
from engine.tables.notices import Notice

if TYPE_CHECKING:
    from engine.training.result import Result
    from engine.workspace.workspace import Workspace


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
    # Imported here, since a project needs the learners, and a model file or a table does not.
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
