"""discern resume"""

from argparse import Namespace

from engine.base.errors import InputError
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs
from engine.cli.shared import open_saved
from engine.cli.train import train_and_save


def run(given: Namespace, console: Console) -> Answer:
    workspace = open_saved(given, console, as_trained=True)
    if workspace.problem.is_number:
        raise InputError(
            f"Only an evolution can be continued, and it is for classes, but “{given.saved.name}” "
            "predicts a number; train again with the target split into ranges (--ranges 3)."
        )
    if not workspace.can_resume:
        raise InputError(f"“{given.saved.name}” holds no evolution to continue.")
    workspace.change_settings(seconds=given.seconds, cores=given.cores)
    job = workspace.resume()
    check_outputs(given, workspace.choices.settings.method, given.saved)
    return train_and_save(given, console, workspace, job)
