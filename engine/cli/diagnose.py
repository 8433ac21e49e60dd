"""discern diagnose"""

from argparse import Namespace
from dataclasses import asdict

from engine import study
from engine.cli import choices
from engine.cli.console import Answer, Console, tabulate
from engine.cli.shared import announce, open_problem
from engine.difficulty import wording
from engine.tables.notices import counted
from engine.tables.writing.writer import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    if given.suspects:
        check_table_output(given.suspects, [given.table])
    problem, _ = open_problem(given, console)
    console.start_clock()
    found = study.diagnose(
        problem,
        console.monitor,
        published=given.published,
        reducing=choices.reduce_settings(given) if given.with_reduct else None,
        metric=given.metric,
        seed=given.seed,
        cores=given.cores,
    )
    if given.suspects:
        wording.save_suspects(found, problem, given.suspects)
    classes, after = problem.classes, found.reduct_measures
    facts = {
        "measures": {name: each.value for name, each in found.measures.items()},
        "forecast": asdict(found.forecast),
        "verdict": wording.grade(found),
        "baseline_accuracy": found.baseline_accuracy,
        "measured_rows": found.measured_rows,
        "standard_errors": {name: each.error for name, each in found.measures.items()},
        "overlaps": found.overlaps,
        "confused": [
            {"classes": [classes[pair.first], classes[pair.second]], "share": pair.share}
            for pair in found.confused
        ],
        "suspect_rows": (found.suspects.rows + 1).tolist(),
        "reduct": found.reduct or None,
        "reduct_measures": {name: each.value for name, each in after.items()} if after else None,
        "notices": announce(problem.notices, console),
    }
    sides = (False, True) if after else (False,)
    listing = tabulate(
        ("Measure", *("Value", "On the reduct")[: len(sides)], "Meaning"),
        (
            (
                wording.GLOSSES[name].title,
                *(wording.figure(found, name, on_reduct) for on_reduct in sides),
                wording.sentence(name, each.value),
            )
            for name, each in found.measures.items()
        ),
    )
    suspects = (
        f"{counted(len(found.suspects.rows), 'row')} may be mislabelled (--suspects saves them)."
    )
    return Answer(
        facts, f"{wording.headline(found)}.\n{wording.detail(found)}\n\n{listing}\n\n{suspects}"
    )
