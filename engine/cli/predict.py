"""discern predict"""

from argparse import Namespace
from dataclasses import asdict

from engine.cli import choices
from engine.cli.console import Answer, Console, printable
from engine.cli.shared import announce
from engine.inference.streaming import score_file
from engine.storage.model_file import load_model
from engine.tables.table import Source
from engine.tables.writing.writer import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    check_table_output(given.out, [given.table, given.model])
    model, options = load_model(given.model), choices.read_options(given)
    console.start_clock()
    summary, notices = score_file(
        model, Source.file(given.table), options, given.out, console.monitor
    )
    facts = {
        "rows": summary.rows,
        "review": summary.to_review,
        "labelled": summary.labelled,
        "accuracy": summary.accuracy,
        "log_loss": summary.log_loss,
        "drift": [asdict(drift) for drift in summary.drift],
        "cautions": summary.cautions,
        "notices": announce(notices, console),
    }
    parts = f"{summary.headline}.", summary.detail, *summary.cautions, f"Saved as {given.out}."
    return Answer(facts, printable(" ".join(filter(None, parts))))
