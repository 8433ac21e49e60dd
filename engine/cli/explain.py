"""discern explain"""

from argparse import Namespace
from dataclasses import asdict

from engine.base.errors import InputError
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.inference.explanation import Case, Effect, column_effects
from engine.inference.scoring import matched
from engine.storage.model_file import load_model
from engine.tables.reading.reader import read_table
from engine.tables.table import Source


def run(given: Namespace, console: Console) -> Answer:
    if given.set and given.row is None:
        raise InputError("--set changes one row; say which with --row.")
    model = load_model(given.model)
    options = choices.read_options(given)
    table = read_table(Source.file(given.table), options, console.monitor, model.expected)
    if given.row is None:
        return _of_columns(column_effects(model, table, console.monitor), model.classes)
    if given.row > table.rows:
        raise InputError(f"There is no row {given.row:,}; the table has {table.rows:,}.")
    return _of_row(Case.of(model, matched(model, table), given.row - 1).changed(dict(given.set)))


def _of_columns(effects: tuple[Effect, ...], classes: tuple[str, ...]) -> Answer:
    columns = [
        {
            "name": effect.column,
            "importance": effect.importance,
            "values": effect.captions,
            "probabilities": effect.predictions.tolist(),
        }
        for effect in effects
    ]
    rows = [(effect.column, f"{100 * effect.importance:.1f} points") for effect in effects]
    text = tabulate(("Column", "Moves the prediction by"), rows)
    question = "Is each of the top columns known before the outcome? If not, train with --ignore."
    return Answer({"classes": classes, "columns": columns}, f"{text}\n\n{question}")


def _of_row(case: Case) -> Answer:
    decided, reasons, classes = case.decide(), case.reasons(), case.model.classes
    label, probabilities = decided.predicted[0], decided.probabilities[0]
    facts = {
        "prediction": classes[label],
        "probabilities": dict(zip(classes, probabilities.tolist(), strict=True)),
        "review": decided.review[0],
        "reasons": [asdict(reason) for reason in reasons],
    }
    rows = [
        (r.column, r.value, "for" if r.push > 0 else "against", f"{r.otherwise:.1%}")
        for r in reasons[:10]
    ]
    first = printable(
        f"{classes[label]}, with a probability of {probabilities[label]:.1%}. {facts['review']}"
    )
    return Answer(
        facts, f"{first}\n\n{tabulate(('Column', 'Value', 'Speaks', 'If typical'), rows)}"
    )
