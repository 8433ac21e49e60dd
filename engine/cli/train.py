"""discern train"""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from engine import study, verdict
from engine.cli import parser
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.shared import announce, open_problem
from engine.errors import InputError
from engine.evolution.classifier import Evolved
from engine.files import check_output
from engine.roughset.wording import RULE_HEADINGS, save_rules
from engine.settings import TABLE_SUFFIXES, MethodName, Question, ReadOptions, TrainSettings
from engine.storage.model_file import save_model
from engine.storage.project_file import save_project
from engine.tables.audit import Problem
from engine.tables.writing import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    settings = parser.train_settings(given)
    check_outputs(given, settings, given.table)
    if given.project:
        check_output(given.project, [given.table])
    problem, in_memory = open_problem(given, console)
    options, question = parser.read_options(given), parser.question(given)
    return train_and_save(given, console, problem, options, question, settings, started=in_memory)


def check_outputs(given: Namespace, settings: TrainSettings, source: Path) -> None:
    check_output(given.out, [source])
    if given.out.suffix.lower() in (*TABLE_SUFFIXES, ".discern"):
        raise InputError(f"“{given.out.name}” is no name for a model; end it in .dmodel.")
    if given.project:
        check_output(given.project)
        if given.project.suffix.lower() != ".discern":
            raise InputError(
                f"“{given.project.name}” is no name for a project; end it in .discern."
            )
    for flag, method in (("rules", MethodName.RULES), ("prototypes", MethodName.EVOLUTION)):
        if path := getattr(given, flag):
            if settings.method is not method:
                raise InputError(f"Only --method {method} has {flag} to save.")
            check_table_output(path, [source])


def train_and_save(
    given: Namespace,
    console: Console,
    problem: Problem,
    options: ReadOptions,
    question: Question,
    settings: TrainSettings,
    started: float | None = None,
    resume: Evolved | None = None,
) -> Answer:
    console.start_clock(settings.seconds)
    result = study.train(problem, settings, console.monitor, started=started, resume=resume)
    save_model(result.model, given.out)
    if given.project:
        save_project(given.project, problem, options, question, settings, result, console.events)
    if given.rules:
        save_rules(result.rules, given.rules)
    if given.prototypes and result.cases:
        result.cases.save(given.prototypes)
    return _answer(result, announce(problem.notices, console), given.out)


def _answer(result: study.Result, notices: list[dict[str, Any]], path: Path) -> Answer:
    scores = result.scores
    facts: dict[str, Any] = {
        "accuracy": scores.accuracy,
        "accuracy_interval": scores.accuracy_interval,
        "log_loss": scores.log_loss,
        "baseline_accuracy": scores.baseline_accuracy,
        "columns_used": result.model.columns_used,
        "seconds": result.seconds,
        "method": result.model.method,
        "metric": scores.metric,
        "score": scores.score,
        "classes": result.model.classes,
        "scored_rows": len(result.scored_rows),
        "stopped": result.stopped,
        "leaderboard": [asdict(standing) for standing in result.leaderboard],
        "rules": [
            dict(zip(map(str.lower, RULE_HEADINGS), r.cells, strict=True)) for r in result.rules
        ],
        "cautions": verdict.cautions(result),
        "notices": notices,
    }
    if result.evolved and result.cases:
        facts["generations"] = result.evolved.generations
        facts["prototypes"] = len(result.cases.rows)
        facts["front"] = [option.place for option in result.evolved.options]
    if result.rules:
        listing = tabulate(RULE_HEADINGS, (rule.cells for rule in result.rules))
    elif result.cases:
        listing = tabulate(result.cases.headings[:8], (row[:8] for row in result.cases.rows[:10]))
    else:
        listing = tabulate(
            ("Model", "Accuracy", "Log loss", "Weight"),
            (
                (s.name, f"{s.accuracy:.1%}", f"{s.log_loss:.4f}", f"{s.weight:.0%}")
                for s in sorted(result.leaderboard, key=lambda s: -s.weight)
                if s.weight
            ),
        )
    lines = [f"{verdict.headline(result)}.", verdict.detail(result), *verdict.cautions(result)]
    closing = f"Trained in {result.seconds:.1f} s and saved as {path}."
    return Answer(facts, "\n".join([*map(printable, lines), "", listing, "", closing]))
