"""discern resume"""

from argparse import Namespace
from dataclasses import replace

from engine.base.errors import InputError
from engine.base.progress import Generation
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs
from engine.cli.shared import open_saved
from engine.cli.train import train_and_save


def run(given: Namespace, console: Console) -> Answer:
    work = open_saved(given, console).as_trained
    if (result := work.result) is None or result.evolved is None:
        raise InputError(f"“{given.saved.name}” holds no evolution to continue.")
    settings = replace(result.settings, seconds=given.seconds, cores=given.cores)
    check_outputs(given, settings.method, given.saved)
    console.events += [event for event in work.events if isinstance(event, Generation)]
    work = replace(work, settings=settings)
    return train_and_save(given, console, work, resume=result.evolved, policy=result.model.policy)
