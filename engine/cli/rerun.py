"""discern rerun"""

from argparse import Namespace
from dataclasses import replace

from engine.cli import choices
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs
from engine.cli.shared import open_saved
from engine.cli.train import train_and_save
from engine.storage.project import on_newer_table
from engine.tables.table import Source


def run(given: Namespace, console: Console) -> Answer:
    before = open_saved(given, console)
    settings, result = before.settings, before.result
    check_outputs(given, settings.method, given.saved, given.table)
    settings = replace(settings, seconds=given.seconds or settings.seconds, cores=given.cores)
    options = choices.read_options(given)
    work = on_newer_table(before, Source.file(given.table), options, console.monitor)
    return train_and_save(
        given,
        console,
        replace(work, settings=settings),
        policy=result.model.policy if result else None,
        deliver=result.model.method if result else None,
    )
