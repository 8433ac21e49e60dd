"""A model's steps, in prose."""

from engine.base.language import tr
from engine.base.steps import AppliedStep
from engine.report.blocks import LISTED, Section
from engine.tables.notices import quoted
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode
from engine.training.model import Model


def preparation_section(model: Model) -> Section:
    title = tr("How the table was prepared")
    if not model.steps:
        return Section(title, [])
    sentences = [_sentence(each, model.labelling.target) for each in model.steps]
    closing = tr(
        "The model does the same to new rows, which need {names}.",
        names=quoted(model.columns_needed, LISTED),
    )
    opening = tr("These steps were taken in this order, before anything was learned.")
    return Section(title, [opening, sentences, closing if model.columns_needed else ""])


def _sentence(applied: AppliedStep, target: str) -> str:
    match step := applied.step:
        case Stack():
            return tr("The rows of “{file}” were added for training.", file=step.name)
        case Filter():
            return tr(
                "Only rows where {condition} were learned from and tested on. Other rows get a "
                "prediction, and are flagged for review.",
                condition=step.condition,
            )
        case Derive() if step.name == target:
            return tr(
                "The target, “{name}”, was worked out as {formula}.",
                name=step.name,
                formula=step.formula,
            )
        case Derive():
            return tr("“{name}” was worked out as {formula}.", name=step.name, formula=step.formula)
        case Recode():
            return " ".join(
                tr(
                    "In “{name}”, {old} became “{new}”.",
                    name=step.column,
                    old=quoted(olds, LISTED),
                    new=new,
                )
                for new, olds in step.groups.items()
            )
        case MarkGaps():
            values = quoted(step.values, LISTED)
            return tr("In “{name}”, {values} counted as a gap.", name=step.column, values=values)
    return f"{step.describe()}."
