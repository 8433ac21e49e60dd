"""discern history"""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from engine.base.errors import InputError
from engine.base.settings import Policy
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.outputs import check_outputs
from engine.cli.result_facts import result_facts
from engine.storage.model_file import save_model
from engine.storage.project_file import open_project
from engine.summaries.history import history_table, limit_note
from engine.summaries.overlay import Measure, overlay
from engine.training import delivery
from engine.training.history import MOST_MEGABYTES, MOST_MODELS
from engine.workspace.workspace import Workspace


def run(given: Namespace, console: Console) -> Answer:
    workspace = Workspace(open_project(given.saved, console.monitor))
    return _compare(workspace, given.compare, console) if given.compare else _list(workspace)


def _list(workspace: Workspace) -> Answer:
    history, records, restorable = (
        workspace.runs.history,
        workspace.runs.records,
        workspace.restorable,
    )
    runs = [
        {
            "run": run.number,
            "when": run.when,
            "target": run.target,
            "model": run.model,
            "metric": run.metric,
            "score": run.score,
            "columns_used": run.inputs,
            "seconds": run.seconds,
            "current": run.is_current,
            "has_model": run.number in records,
            "can_restore": run.number in restorable,
        }
        for run in history
    ]
    table = history_table(history, records, restorable)
    text = f"{tabulate(table.headings, table.texts)}\n\n{limit_note()}"
    facts = {"runs": runs, "limit": {"models": MOST_MODELS, "megabytes": MOST_MEGABYTES}}
    return Answer(facts, text if history else "The project has no runs.")


def _compare(workspace: Workspace, numbers: list[int], console: Console) -> Answer:
    if len(set(numbers)) < 2:
        raise InputError("--compare needs two different runs.")
    found = overlay({n: workspace.runs.require(n).record for n in numbers}, console.monitor)
    facts = {
        "runs": found.numbers,
        "verdict": found.verdict,
        "changes": found.changes,
        "scores": {each.metric: _measure_facts(each) for each in found.measures},
    }
    table = found.table()
    text = f"{printable(found.verdict)}\n{printable(found.change_sentence)}"
    return Answer(
        facts, f"{text}\n\n{tabulate(table.headings, table.texts)}" if table.rows else text
    )


def _measure_facts(measure: Measure) -> dict[str, Any]:
    both, gap = (measure.first, measure.second), measure.difference
    return {
        "values": [each.score for each in both],
        "intervals": [each.interval for each in both],
        "difference": gap and gap.value,
        "difference_interval": gap and gap.interval,
        "p_value": gap and gap.p_value,
    }


def export_model_alone(
    given: Namespace, workspace: Workspace, decide: Callable[[Policy], Policy]
) -> Answer:
    """For `export --run` of a run that cannot be restored: all else would need its table."""
    result = workspace.runs.require(given.run).record.result
    if not given.out or given.use or given.project or given.report or given.rules:
        raise InputError(f"{workspace.why_not_restorable(given.run)} Give --out alone.")
    check_outputs(given, result.settings.method, given.saved)
    result = delivery.decide_by(result, decide(result.model.policy))
    save_model(result.model, given.out)
    if given.prototypes and result.cases:
        result.cases.save(given.prototypes)
    return Answer(result_facts(result), f"Saved the model of run {given.run} as {given.out}.")
