"""Opening the model that a command scores with."""

from argparse import Namespace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.manifest import kind_to_open
from engine.cli.console import Console
from engine.cli.shared import open_trained
from engine.storage.model_file import load_model
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.inference.own_rows import OwnRows


def open_model(given: Namespace, console: Console) -> tuple[Model, "OwnRows | None"]:
    """A model file, or a project's model with its run."""
    if kind_to_open(given.model) == "project":
        from engine.inference.own_rows import OwnRows

        workspace, result = open_trained(Namespace(saved=given.model, project=None), console)
        return result.model, OwnRows(workspace.runs.require_last().problem, result)
    if given.table is None:
        raise InputError("Name the table to score; only a project has one of its own.")
    return load_model(given.model), None
