"""discern export"""

from argparse import Namespace

from engine.base.settings import Policy
from engine.cli import choices
from engine.cli.campaign import with_campaign
from engine.cli.console import Answer, Console
from engine.cli.history import export_model_alone
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.shared import open_saved, open_trained


def run(given: Namespace, console: Console) -> Answer:
    def policy(saved: Policy) -> Policy:
        return with_campaign(given, choices.policy(given, saved))

    if given.run is None:
        workspace, result = open_trained(given, console)
    else:
        workspace = open_saved(given, console, as_trained=True)
        if given.run not in workspace.restorable:
            return export_model_alone(given, workspace, policy)
        result = workspace.restore(given.run).run(console.monitor).result
    check_outputs(given, result.settings.method, given.saved)
    if given.use:
        workspace.runs.choose(given.use).run()
    result = workspace.runs.decide_by(policy).run()
    return save_and_answer(given, console, workspace.state, result)
