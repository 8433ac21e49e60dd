"""discern show"""

from argparse import Namespace

from engine.base.errors import InputError
from engine.base.language import marked
from engine.base.manifest import kind_to_open
from engine.cli.card_facts import card_facts, run_card_facts
from engine.cli.console import Answer, Console
from engine.cli.model_text import model_text
from engine.cli.shared import open_trained
from engine.cli.term_facts import term_facts
from engine.inference.terms import terms_of
from engine.scorecard.card import Scorecard
from engine.storage.model_file import load_model
from engine.summaries import readable
from engine.summaries.held_rows import about_held_rows
from engine.tables.labels import find
from engine.training.model import Model


def run(given: Namespace, console: Console) -> Answer:
    if kind_to_open(given.saved) != "project":
        if given.use:
            raise InputError("--use is for a project; a model file holds one model.")
        return _of_model(load_model(given.saved))
    _, result = open_trained(given, console)
    names, name = readable.readable_models(result), result.model.method
    if given.use:
        kept = [each.name for each in result.candidates]
        name = kept[find(given.use, kept, marked("model called"))]
    elif names:
        name = names[0]
    answer = _of_model(readable.model_named(result, name))
    facts = answer.facts | {"readable": names, "delivered": result.model.method}
    facts["delivered_holds_rows"] = result.model.holds_rows
    if facts["scorecard"]:
        facts["scorecard"] = run_card_facts(result, name)
    parts = [answer.text, readable.standing(result, name)]
    if name != result.model.method:
        delivers = f"The project delivers another model: {result.model.method}."
        parts.append(" ".join([delivers, *about_held_rows(result.model)]))
    if others := [f"“{each}”" for each in names if each != name]:
        parts.append(f"With --use, it can also show {', '.join(others)}.")
    return Answer(facts, "\n".join([f"{parts[0]}\n", *parts[1:]]))


def _of_model(model: Model) -> Answer:
    found, is_card = terms_of(model), isinstance(model.predictor, Scorecard)
    if not found and not is_card:
        refusal = (
            f"“{model.method}” has no points or coefficients to show; “discern explain” says how "
            "its columns move it."
        )
        raise InputError(" ".join([refusal, *about_held_rows(model)]))
    facts = {
        "method": model.method,
        "task": model.labelling.task,
        "holds_rows": model.holds_rows,
        "scorecard": card_facts(readable.card_of(model)) if is_card else None,
        "coefficients": found and term_facts(found),
    }
    return Answer(facts, model_text(model))
