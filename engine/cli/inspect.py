"""discern inspect"""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from engine.base.settings import Kind
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.exploration import explored, scattered
from engine.cli.opening import open_problem
from engine.cli.shared import announce
from engine.cli.split import holdout_facts, split_facts
from engine.cli.steps import step_facts
from engine.summaries.columns import mean, reading
from engine.summaries.target import summarise
from engine.tables.audit.problem import Problem
from engine.tables.column import Column, spell
from engine.tables.notices import counted, quoted


def run(given: Namespace, console: Console) -> Answer:
    problem, _ = open_problem(given, console)
    table, positive = problem.table, problem.labelling.positive
    columns = [_describe(problem, column) for column in table.columns]
    classes = dict(zip(problem.classes, problem.class_counts.tolist(), strict=True))
    spread, holdout = summarise(problem), problem.holdout
    looks = [explored(problem, console.monitor)] if given.explore else []
    looks += [scattered(problem, *given.scatter)] if given.scatter else []
    facts = {
        "rows": table.rows,
        "columns": columns,
        "target": problem.target.name,
        "task": problem.task,
        "target_summary": spread and asdict(spread),
        "classes": classes,
        "positive": None if positive is None else problem.classes[positive],
        "split": split_facts(problem),
        "final_test": holdout and holdout_facts(holdout.design, len(holdout.rows)),
        "read_as": asdict(table.options),
        "steps": step_facts(problem.table.applied),
        "notices": announce(problem.notices, console),
        "obstacle": problem.obstacle,
    }
    listing = tabulate(
        ("Column", "Kind", "Role", "Missing", "Values"),
        ((c["name"], c["kind"], c["role"], f"{c['missing']:,}", _values(c)) for c in columns),
    )
    target = "Target" if given.target else "Suggested target"
    if spread:
        answer = f"as a number, in {counted(spread.rows, 'row')}. {spread.text(problem.target)}."
    else:
        answer = f"with the classes {quoted(classes, 8)}."
    summary = problem.obstacle or f"{target}: “{problem.target.name}”, {answer}"
    size = f"{counted(table.rows, 'row')}, {counted(len(columns), 'column')}"
    parts = [f"{size}  {printable(reading(table))}", listing, printable(summary)]
    for each in looks:
        facts |= each.facts
        parts.append(each.text)
    return Answer(facts, "\n\n".join(parts))


def _describe(problem: Problem, column: Column) -> dict[str, Any]:
    is_number = column.kind is Kind.NUMBER
    return {
        "name": column.name,
        "kind": column.kind,
        "role": problem.roles[column.name],
        "missing": column.missing,
        **({"mean": mean(column)} if is_number else {"distinct": column.distinct}),
        **({"unit": column.format.unit} if column.format.unit else {}),
        **({"reason": problem.reasons[column.name]} if column.name in problem.reasons else {}),
    }


def _values(column: dict[str, Any]) -> str:
    if "distinct" in column:
        return f"{column['distinct']:,} different"
    if column["mean"] is None:
        return ""
    return f"mean {spell(column['mean'], Kind.NUMBER)} {column.get('unit', '')}"
