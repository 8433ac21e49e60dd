"""The models that can be read whole: which a run has, and what to show of one."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.evaluation.comparison import Rank
from engine.evaluation.wording import in_sentence
from engine.inference.terms import Terms, terms_of
from engine.learners.additive import is_additive
from engine.scorecard.card import Scorecard
from engine.scorecard.scoring import BY_HAND
from engine.scorecard.scoring import NAME as AUTOMATIC
from engine.summaries.chart import Chart
from engine.summaries.coefficients import Coefficients
from engine.summaries.names import title
from engine.summaries.scorecard import CardSummary
from engine.summaries.table import TextTable
from engine.summaries.units import compared_digits, score_text
from engine.tables.notices import counted
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.training.result import CandidateModel, Result

FLATTERED = marked("Bins chosen by hand with these rows in view flatter the score.")
_CHARTS = 12


def _in_order(result: "Result") -> "list[CandidateModel]":
    """The delivered model, and then the others from best to worst."""
    places = {row.name: at for at, row in enumerate(result.comparison)}
    places[result.model.method] = -1
    return sorted(result.candidates, key=lambda each: places.get(each.name, len(places)))


def additive_models(result: "Result") -> list[str]:
    return [each.name for each in _in_order(result) if is_additive(each.predictor)]


def scorecards(result: "Result") -> list[str]:
    """Unless the automatic one is delivered, one that was edited by hand is first."""
    cards = [
        (each.name != result.model.method, each.name != BY_HAND, each.name)
        for each in result.candidates
        if isinstance(each.predictor, Scorecard)
    ]
    return [name for *_, name in sorted(cards)]


def readable_models(result: "Result") -> list[str]:
    names = {*additive_models(result), *scorecards(result)}
    return [each.name for each in _in_order(result) if each.name in names]


def model_named(result: "Result", name: str) -> Model:
    """A contender, fit to be described but not to be saved: the rest is the delivered model's."""
    if name == result.model.method:
        return result.model
    own = next(each for each in result.candidates if each.name == name)
    return replace(
        result.model, method=name, predictor=own.predictor, columns_used=own.columns_used
    )


def terms_in(result: "Result", name: str) -> Terms:
    found = terms_of(model_named(result, name))
    assert found is not None
    return found


def card_of(model: Model, score: int = 0) -> CardSummary:
    if not isinstance(model.predictor, Scorecard):
        text = tr(
            "{model} is not a scorecard; train one (--method scorecard).", model=title(model.method)
        )
        raise InputError(text)
    return CardSummary(model, model.predictor, score)


def standing(result: "Result", name: str) -> str:
    """A contender's held-out score, beside the recommended model's or the automatic card's."""
    metric, first = result.lead_metric, result.comparison[0]
    row, digits = result.compared(name, metric) or first, compared_digits(result, metric)
    rival = result.compared(AUTOMATIC, metric) if name == BY_HAND else None
    own, other = (
        score_text(metric, each.score, result.model.target_format, digits)
        for each in (row, rival or first)
    )
    words = {"metric": in_sentence(metric), "score": own, "other": other}
    if rival:
        text = tr(
            "Chosen by hand: held-out {metric} {score}, against {other} for the automatic card.",
            **words,
        )
        # Only the recommended model has a paired test against the others.
        is_worse = rival is first and row.rank is Rank.WORSE
        return f"{text} {tr('The loss is more than luck.') if is_worse else tr(FLATTERED)}"
    if row is first:
        return tr("Held-out {metric} {score}.", metric=in_sentence(metric), score=own)
    return tr("Held-out {metric} {score}; {model} has {other}.", model=title(first.name), **words)


@dataclass(frozen=True, eq=False)
class ModelPart:
    """A model, or with more than two classes one class's part of it."""

    title: str
    notes: list[str]
    table: TextTable
    charts: list[Chart]


def parts_of(model: Model, most_terms: int | None = None) -> list[ModelPart]:
    """Empty for a model that cannot be read. A scorecard is never shortened to `most_terms`."""
    name, parts = title(model.method), []

    def heading(at: int, count: int) -> str:
        return f"{name}: {model.classes[at]}" if count > 1 else name

    if isinstance(card := model.predictor, Scorecard):
        for at in range(card.n_scores):
            shown = CardSummary(model, card, at)
            charts = list(map(shown.chart, range(len(shown.columns))[:_CHARTS]))
            table = shown.table()
            parts.append(ModelPart(heading(at, card.n_scores), [shown.scale], table, charts))
    elif found := terms_of(model):
        count, left_out = len(found.intercept), len(found.terms[most_terms:]) if most_terms else 0
        for at in range(count):
            own = Coefficients(found, at)
            notes = [own.note]
            if left_out:
                notes.append(tr("Not listed: {terms}.", terms=counted(left_out, "weaker term")))
            charts = list(map(own.chart, range(len(found.terms))[:_CHARTS]))
            parts.append(ModelPart(heading(at, count), notes, own.table(most_terms), charts))
    return parts


def model_itself(result: "Result", most_terms: int = 30) -> list[ModelPart]:
    """The delivered model's tables and charts, for a report. Empty if it cannot be read."""
    parts = parts_of(result.model, most_terms)
    if parts and result.model.method == BY_HAND:
        parts[0].notes.insert(0, standing(result, BY_HAND))
    return parts
