"""discern explain"""

from argparse import Namespace
from dataclasses import asdict

from engine.base.errors import InputError
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.inference.explanation import Case, Effect, column_effects
from engine.inference.precision import shown, shown_change, shown_gap, shown_range
from engine.inference.scoring import matched
from engine.storage.model_file import load_model
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.training.model import Model

_LISTED_REASONS = 10


def run(given: Namespace, console: Console) -> Answer:
    if given.set and given.row is None:
        raise InputError("--set changes one row; say which with --row.")
    model = load_model(given.model)
    options = choices.read_options(given)
    table = read_table(Source.file(given.table), options, console.monitor, model.expected)
    if given.row is None:
        return _of_columns(column_effects(model, table, console.monitor), model)
    if given.row > table.rows:
        raise InputError(f"There is no row {given.row:,}; the table has {table.rows:,}.")
    case = Case.of(model, matched(model, table), given.row - 1).changed(dict(given.set))
    return _of_number(case) if model.is_number else _of_class(case)


def _of_columns(effects: tuple[Effect, ...], model: Model) -> Answer:
    def size(importance: float) -> str:
        return shown_gap(importance, model) if model.is_number else f"{100 * importance:.1f} points"

    def means(effect: Effect) -> dict[str, object]:
        if model.is_number:
            return {"predictions": effect.predictions[:, 0].tolist()}
        return {"probabilities": effect.predictions.tolist()}

    columns = [
        {
            "name": effect.column,
            "importance": effect.importance,
            "values": effect.captions,
            **means(effect),
        }
        for effect in effects
    ]
    rows = [(effect.column, size(effect.importance)) for effect in effects]
    text = tabulate(("Column", "Moves the prediction by"), rows)
    question = "Is each of the top columns known before the outcome? If not, train with --ignore."
    facts = {"task": model.labelling.task, "classes": model.classes, "columns": columns}
    return Answer(facts, f"{text}\n\n{question}")


def _of_number(case: Case) -> Answer:
    decided, reasons, model = case.decide(), case.reasons(), case.model
    assert decided.bounds is not None
    value, (low, high) = float(decided.predicted[0]), decided.bounds[0].tolist()
    facts = {
        "prediction": value,
        "low": low,
        "high": high,
        "review": decided.review[0],
        "reasons": [asdict(reason) for reason in reasons],
    }
    rows = [
        (r.column, r.value, shown_change(r.push, model), shown(r.otherwise, model))
        for r in reasons[:_LISTED_REASONS]
    ]
    first = printable(f"{shown(value, model)}. {shown_range(low, high, model)} {facts['review']}")
    return Answer(facts, f"{first}\n\n{tabulate(('Column', 'Value', 'Adds', 'If typical'), rows)}")


def _of_class(case: Case) -> Answer:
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
        for r in reasons[:_LISTED_REASONS]
    ]
    first = printable(
        f"{classes[label]}, with a probability of {probabilities[label]:.1%}. {facts['review']}"
    )
    return Answer(
        facts, f"{first}\n\n{tabulate(('Column', 'Value', 'Speaks', 'If typical'), rows)}"
    )
