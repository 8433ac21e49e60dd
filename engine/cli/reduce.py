"""discern reduce"""

from argparse import Namespace
from dataclasses import asdict

from engine import study
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.shared import announce, open_problem
from engine.roughset.reduction import COLUMN_HEADINGS
from engine.roughset.wording import save_rules
from engine.tables.writing.writer import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    if given.rules:
        check_table_output(given.rules, [given.table])
    problem, _ = open_problem(given, console)
    settings = choices.reduce_settings(given)
    if given.published:
        settings = study.published_reduction(problem, settings)
    console.start_clock()
    reduced = study.reduce(
        problem,
        settings,
        console.monitor,
        metric=given.metric,
        seed=given.seed,
        cores=given.cores,
        curve=False,
        rules=bool(given.rules),
    )
    if given.rules:
        save_rules(reduced.rules, given.rules)
    found = reduced.reduction
    facts = {
        "core": found.core,
        "reduct": found.reduct,
        **asdict(found),
        "approximations": dict(
            zip(problem.classes, map(asdict, found.approximations), strict=True)
        ),
        "notices": announce(problem.notices, console),
    }
    listing = tabulate(COLUMN_HEADINGS, (column.cells for column in found.columns))
    others = "".join(
        f"\nAlso a reduct: {printable(', '.join(a.columns))}" for a in found.alternatives
    )
    return Answer(facts, f"{found.headline}.\n{found.detail}\n\n{listing}\n{others}".rstrip())
