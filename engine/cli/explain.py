"""discern explain"""

from argparse import Namespace
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.held_rows import noting_held_rows
from engine.cli.model_opening import open_model
from engine.cli.related import rows_to_score
from engine.inference.case import Case
from engine.inference.explanation import Effect, column_effects
from engine.inference.precision import shown, shown_gap, shown_range
from engine.inference.preparing import prepared
from engine.inference.ranking import class_named
from engine.inference.streaming import score_pieces
from engine.summaries.directions import promises
from engine.summaries.reasons import waterfall
from engine.tables.reading.reader import read_table
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.inference.own_rows import OwnRows

_LISTED_REASONS = 10


def run(given: Namespace, console: Console) -> Answer:
    if given.set and given.row is None:
        raise InputError("--set changes one row; say which with --row.")
    if given.positive is not None and given.row is None:
        raise InputError("--positive is for one row's reasons; say which with --row.")
    model, own = open_model(given, console)
    return noting_held_rows(model, _explained(given, console, model, own))


def _explained(given: Namespace, console: Console, model: Model, own: "OwnRows | None") -> Answer:
    model, source = rows_to_score(given, console, model)
    assert source is not None
    options, monitor = choices.read_options(given), console.monitor
    label = None if given.positive is None else class_named(model, given.positive)
    table = prepared(model, read_table(source, options, monitor, model.expected), monitor)
    if given.row is None:
        return _of_columns(column_effects(model, table, monitor), model)
    if given.row > table.rows:
        raise InputError(f"There is no row {given.row:,}; the table has {table.rows:,}.")
    case = Case.in_table(model, table, given.row - 1)
    if own and not given.set:
        # As `predict` lists it, which for a training row is held out.
        for scored in score_pieces(model, source, options, monitor, own):
            if given.row <= scored.summary.rows:
                case = case.as_listed(scored, given.row - 1 - int(scored.positions[0]))
                break
    return _of_row(replace(case, label=label).changed(dict(given.set)), monitor)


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
    lines = text, "", *map(printable, promises(model)), question
    return Answer({**facts, "directions": dict(model.directions)}, "\n".join(lines))


def _of_row(case: Case, monitor: Monitor) -> Answer:
    model, decided, found = case.model, case.decide(), case.explain(monitor)
    steps, predicted = waterfall(model, found, _LISTED_REASONS), decided.predicted[0]
    facts: dict[str, object]
    if decided.bounds is not None:
        low, high = decided.bounds[0].tolist()
        facts = {"prediction": float(predicted), "low": low, "high": high}
        answer, key = f"{shown(float(predicted), model)}. {shown_range(low, high, model)}", ""
    else:
        chances, towards = decided.probabilities[0], model.classes[found.label]
        facts = {
            "prediction": model.classes[predicted],
            "probabilities": dict(zip(model.classes, chances.tolist(), strict=True)),
            "towards": towards,
        }
        answer = f"{model.classes[predicted]}, with a probability of {chances[predicted]:.1%}."
        key = (
            f"The chance is that of {towards}. Pushes add to its log-odds: +0.69 doubles the odds."
        )
    facts |= {
        "review": decided.review[0],
        "base": found.base,
        "reasons": [asdict(reason) for reason in found.reasons],
        "rest": found.rest,
    }
    table = tabulate(steps.table.headings, steps.table.texts)
    parts = printable(f"{answer} {decided.review[0]}"), table, printable(key)
    return Answer(facts, "\n\n".join(filter(None, parts)))
