"""discern rerun"""

from argparse import Namespace
from dataclasses import replace
from functools import partial

from engine.cli import choices
from engine.cli.console import Answer, Console
from engine.cli.opening import load_test
from engine.cli.outputs import check_outputs
from engine.cli.related import renewed_steps
from engine.cli.shared import open_saved
from engine.cli.steps import with_steps_given
from engine.cli.train import train_and_save
from engine.tables.preparation.stack import Stack
from engine.tables.table import Source
from engine.workspace.newer_table import on_newer_table


def run(given: Namespace, console: Console) -> Answer:
    workspace = open_saved(given, console)
    settings = workspace.choices.settings
    check_outputs(given, settings.method, given.saved, given.table)
    workspace.change_settings(
        seconds=given.seconds or settings.seconds,
        cores=given.cores,
        folds=given.folds or settings.folds,
        keeps_rows=settings.keeps_rows if given.keeps_rows is None else given.keeps_rows,
    )
    source, options = Source.file(given.table), choices.read_options(given)
    load_test(given, workspace.problem.table, workspace.problem.target.name, console)
    state, monitor = workspace.state, console.monitor
    steps = renewed_steps(given, console, state.target_spec.steps, options)
    if getattr(given, "unstack", False):
        steps = tuple(step for step in steps if not isinstance(step, Stack))
    state = replace(state, target_spec=replace(state.target_spec, steps=steps))
    further = partial(with_steps_given, given, monitor=monitor)
    newer = on_newer_table(state, source, options, monitor, given.holdout, further)
    return train_and_save(given, console, workspace, workspace.rerun(newer))
