"""discern replay"""

from argparse import Namespace

from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.shared import open_trained
from engine.training import delivery


def run(given: Namespace, console: Console) -> Answer:
    workspace, saved = open_trained(given, console)
    check_outputs(given, saved.settings.method, given.saved)
    console.start_clock()
    result = workspace.runs.replay(given.cores).run(console.monitor)
    answer = save_and_answer(given, console, workspace.state, result)
    is_identical = delivery.are_identical(saved, result)
    outputs = "predictions" if result.model.is_number else "probabilities"
    closing = (
        f"Its held-out {outputs} are identical to the saved ones."
        if is_identical
        else f"Its held-out {outputs} differ from the saved ones, which were made with "
        f"{', '.join(saved.versions)}; the processor or one of those versions may differ."
    )
    return Answer(answer.facts | {"identical": is_identical}, f"{answer.text} {closing}")
