"""discern export"""

from argparse import Namespace
from functools import partial

from engine.cli import choices
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.shared import open_trained


def run(given: Namespace, console: Console) -> Answer:
    workspace, result = open_trained(given, console)
    check_outputs(given, result.settings.method, given.saved)
    if given.use:
        workspace.runs.choose(given.use).run()
    result = workspace.runs.decide_by(partial(choices.policy, given)).run()
    return save_and_answer(given, console, workspace.state, result)
