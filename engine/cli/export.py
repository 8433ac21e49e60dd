"""discern export"""

from argparse import Namespace
from dataclasses import replace

from engine.cli import choices
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.shared import open_trained
from engine.training import delivery


def run(given: Namespace, console: Console) -> Answer:
    work, result = open_trained(given, console)
    check_outputs(given, result.settings.method, given.saved)
    if given.use:
        result, work = delivery.choose(work.problem, result, given.use), replace(work, effects=None)
    result = delivery.decide_by(result, choices.policy(given, result.model.policy))
    return save_and_answer(given, console, replace(work, result=result), result)
