"""discern card"""

import csv
from argparse import Namespace
from collections import defaultdict

from engine.base.errors import InputError
from engine.base.settings import HandBins
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.shared import open_trained
from engine.training.result import Result
from engine.workspace.card_edits import ColumnEditor


def run(given: Namespace, console: Console) -> Answer:
    if not (given.cuts or given.group or given.drop or given.automatic or given.reset):
        raise InputError(
            "Say what to change, with --cuts, --group, --drop, --automatic or --reset; "
            "“discern show” prints the card."
        )
    workspace, result = open_trained(given, console)
    check_outputs(given, result.settings.method, given.saved)
    result = workspace.edit_card(_edits(given, result), delivers=True).run(console.monitor)
    answer = save_and_answer(given, console, workspace.state, result)
    if not (given.project or given.out):
        console.say(["The change was only tried; --project or --out keeps it."])
    return answer


def _edits(given: Namespace, result: Result) -> tuple[HandBins, ...]:
    by_hand = () if given.reset else result.settings.scorecard.by_hand
    changed: set[int] = set()

    def column(name: str) -> ColumnEditor:
        editor = ColumnEditor.named(result.model, name, by_hand)
        if editor.feature in changed:
            raise InputError(f"“{name}” is changed in two ways; keep one of them.")
        changed.add(editor.feature)
        return editor

    groups = defaultdict(list)
    for name, text in given.group:
        groups[name].append(
            tuple(next(csv.reader([" ".join(text.split())], skipinitialspace=True)))
        )
    for name in given.automatic:
        by_hand = column(name).automatic()
    for name in given.drop:
        by_hand = column(name).dropped()
    for name, text in given.cuts:
        by_hand = column(name).with_typed_cuts(text)
    for name, own in groups.items():
        by_hand = column(name).with_groups(tuple(own))
    return by_hand
