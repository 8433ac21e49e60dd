"""discern predict"""

from argparse import Namespace

from engine.cli import parser
from engine.cli.console import Answer, Console
from engine.cli.shared import announce
from engine.scoring import score_table
from engine.storage.model_file import load_model
from engine.tables.table import Source
from engine.tables.writing import check_table_output


def run(given: Namespace, console: Console) -> Answer:
    check_table_output(given.out, [given.table, given.model])
    model = load_model(given.model)
    console.start_clock()
    scored = score_table(
        model, Source.file(given.table), parser.read_options(given), console.monitor
    )
    scored.save(given.out, console.monitor)
    facts = {
        "rows": scored.table.rows,
        "review": scored.to_review,
        "labelled": scored.labelled,
        "accuracy": scored.accuracy,
        "notices": announce(scored.table.notices, console),
    }
    return Answer(
        facts,
        " ".join(filter(None, [f"{scored.headline}.", scored.detail, f"Saved as {given.out}."])),
    )
