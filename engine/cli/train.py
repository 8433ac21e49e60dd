"""discern train"""

from argparse import Namespace
from dataclasses import asdict

from engine import study, verdict
from engine.cli import parser
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.shared import announce, open_problem
from engine.errors import InputError
from engine.files import check_output
from engine.roughset.wording import RULE_HEADINGS, save_rules
from engine.settings import TABLE_SUFFIXES, MethodName
from engine.storage.model_file import save_model
from engine.tables.writing import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    settings = parser.train_settings(given)
    check_output(given.out, [given.table])
    if given.out.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(f"“{given.out.name}” is a table's name; end the model's in .dmodel.")
    if given.rules:
        if settings.method is not MethodName.RULES:
            raise InputError("Only --method rules has rules to save; see also “discern reduce”.")
        check_table_output(given.rules, [given.table])
    problem, in_memory = open_problem(given, console)
    console.start_clock(settings.seconds)
    result = study.train(problem, settings, console.monitor, started=in_memory)
    save_model(result.model, given.out)
    if given.rules:
        save_rules(result.rules, given.rules)
    scores = result.scores
    facts = {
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
        "notices": announce(problem.notices, console),
    }
    if result.rules:
        listing = tabulate(RULE_HEADINGS, (rule.cells for rule in result.rules))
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
    closing = f"Trained in {result.seconds:.1f} s and saved as {given.out}."
    return Answer(facts, "\n".join([*map(printable, lines), "", listing, "", closing]))
