"""discern history"""

from argparse import Namespace
from typing import Any

from engine.base.errors import InputError
from engine.cli.console import Answer, Console, printable, tabulate
from engine.storage.project_file import open_project
from engine.summaries.history import history_table, limit_note
from engine.summaries.overlay import Measure, overlay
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
