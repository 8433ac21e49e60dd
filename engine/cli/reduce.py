"""discern reduce"""

from argparse import Namespace
from dataclasses import asdict

from engine import study
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.opening import open_problem
from engine.cli.related_options import related_files
from engine.cli.shared import announce
from engine.cli.step_options import stacked_files
from engine.cli.steps import step_facts
from engine.roughset.wording import save_rules
from engine.summaries.reduction import columns_table, dependency_sentence, detail, headline
from engine.tables.writing.writer import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    if given.rules:
        check_table_output(given.rules, [given.table, *stacked_files(given), *related_files(given)])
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
        save_rules(reduced.rules, given.rules, problem.is_number)
    found, target_format = reduced.reduction, problem.target.format
    facts = {
        "task": problem.task,
        "core": found.core,
        "reduct": found.reduct,
        "metric": found.costs[0].metric,
        "score": found.costs[0].score,
        "full_score": found.costs[0].full_score,
        **asdict(found),
        "approximations": dict(
            zip(problem.in_ranges().classes, map(asdict, found.approximations), strict=True)
        ),
        "steps": step_facts(problem.table.applied),
        "notices": announce(problem.notices, console),
    }
    table = columns_table(found, settings)
    lines = [
        printable(f"{headline(found, target_format)}."),
        printable(detail(found, target_format)),
        "",
    ]
    lines += [tabulate(table.headings, table.texts), ""]
    if found.by_dependency:
        lines += [dependency_sentence(found), f"Core: {printable(', '.join(found.core)) or 'none'}"]
    other = "Also a reduct" if found.by_dependency else "Another choice, not tested"
    lines += [f"{other}: {printable(', '.join(a.columns))}" for a in found.alternatives]
    return Answer(facts, "\n".join(lines).rstrip())
