"""A training result in words, the same in the window, the report and on the command line."""

from collections.abc import Collection
from enum import Enum, auto

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import MethodName, Metric
from engine.correction.disputes import Disputes
from engine.evaluation import metrics
from engine.evaluation.scorers import SCORERS
from engine.evaluation.wording import in_sentence
from engine.evolution.fold_searches import PUBLISHED_ROWS
from engine.scorecard.scoring import BY_HAND
from engine.summaries import directions, final_test, lead, number_verdict, weights
from engine.summaries.advice import advice, better_model, has_useful_probabilities
from engine.summaries.decision import BandSummary, ThresholdSummary, prices
from engine.summaries.held_rows import about_held_rows
from engine.summaries.names import title
from engine.summaries.profit import ProfitSummary
from engine.summaries.readable import FLATTERED
from engine.tables.notices import counted, quoted
from engine.training.result import Result
from engine.training.timing import cut_short

_FOUND_SHARE = 0.1
_SCHEMES = {
    "stratified": marked("Scored on {rows} in {folds} folds."),
    "grouped": marked("Scored on {rows} in {folds} folds that keep groups and copies together."),
    "time": marked("Scored on {rows} in {folds} blocks, each later than the rows learned from."),
}


class VerdictPart(Enum):
    """In the order of reading."""

    HEADLINE = auto()
    DETAIL = auto()
    ADVICE = auto()
    CHOICE = auto()
    CAUTION = auto()
    PROFIT = auto()
    THRESHOLD = auto()
    BAND = auto()
    DISPUTES = auto()


def paragraphs(
    result: Result, parts: Collection[VerdictPart] = tuple(VerdictPart)
) -> list[tuple[VerdictPart, str]]:
    """Those of the parts that have something to say about this result."""
    return [(part, text) for part in parts for text in _texts(part, result)]


def text_of(result: Result, *parts: VerdictPart) -> str:
    return " ".join(text for _, text in paragraphs(result, parts))


def _texts(part: VerdictPart, result: Result) -> list[str]:
    model, positive = result.model, result.targets.positive
    match part:
        case VerdictPart.HEADLINE:
            return [headline(result)]
        case VerdictPart.DETAIL:
            return [detail(result)]
        case VerdictPart.ADVICE:
            return [advice(result)]
        case VerdictPart.CHOICE if result.chosen_instead:
            return [tr("{model} was chosen instead.", model=title(model.method))]
        case VerdictPart.CAUTION:
            return cautions(result)
        case VerdictPart.PROFIT if model.profit_plan:
            return [ProfitSummary(result).paragraph]
        case VerdictPart.THRESHOLD if model.policy.best_cut:
            return [tr("That cut is the model's threshold.")]
        case VerdictPart.THRESHOLD if model.policy.sets_threshold and positive is not None:
            return [f"{prices(model.policy)} {ThresholdSummary(result, positive).in_use.text}"]
        case VerdictPart.BAND if model.least_confidence:
            return [BandSummary(result).in_use.text]
        case VerdictPart.DISPUTES if result.settings.method is MethodName.CORRECTION:
            return [disputes(result.disputes, result)] if result.disputes else []
    return []


def _missed_classes(result: Result) -> list[str]:
    each = metrics.ClassScores.of(result.class_scores.confusion)
    missed = np.flatnonzero((each.support > 0) & (each.recall < _FOUND_SHARE))
    return [result.model.classes[at] for at in missed]


def _only_class(result: Result) -> str | None:
    """The one class that the model names, if it gives it to nine tenths of every class."""
    matrix = result.class_scores.confusion
    usual = int(matrix.sum(axis=0).argmax())
    is_only = (matrix[:, usual] >= (1 - _FOUND_SHARE) * matrix.sum(axis=1)).all()
    return result.model.classes[usual] if is_only else None


def headline(result: Result) -> str:
    if result.model.is_number:
        return number_verdict.headline(result)
    name, scorer = result.model.method, SCORERS[result.lead_metric]
    beats_guessing = result.leaderboard_row.beats_guessing
    is_any_good = any(row.beats_guessing for row in result.comparison)
    if not is_any_good and not has_useful_probabilities(result, result.comparison[0].name):
        return tr("Nothing beats guessing on this table")
    names_classes = scorer.depends_on_threshold or result.model.policy.sets_threshold
    if names_classes and (only := _only_class(result)):
        return tr("{model} nearly always says {label}", model=title(name), label=quoted([only]))
    if not beats_guessing:
        text = marked("By {metric}, {model} is not clearly better than guessing")
        return tr(text, metric=in_sentence(result.lead_metric), model=title(name))
    return lead.sentence(result)


def detail(result: Result) -> str:
    rows = counted(len(result.scored_rows), "row")
    scheme = tr(_SCHEMES[result.scheme], rows=rows, folds=result.folds)
    evidence = number_verdict.evidence if result.model.is_number else lead.evidence
    sentences = [*evidence(result), scheme, *weights.about_weights(result.model, result.targets)]
    used, offered = len(result.model.columns_used), len(result.model.encoders)
    if used < offered:
        text = marked("It uses {used:,} of the {offered:,} input columns.")
        sentences.append(tr(text, used=used, offered=offered))
    # Without the figures of the audit's quick test, which would read as this model's.
    if result.time_order:
        why = marked("The table changes with {column}, so models are scored forward in time.")
        sentences.append(tr(why, column=quoted([result.time_order.column])))
    return " ".join([*sentences, *directions.promises(result.model), *final_test.evidence(result)])


def cautions(result: Result) -> list[str]:
    found = [
        *about_held_rows(result.model),
        *final_test.cautions(result),
        *final_test.on_folds(result),
    ]
    if result.model.is_number:
        found += number_verdict.cautions(result)
    elif missed := _missed_classes(result):
        found.append(_about_missed_classes(result, missed))
    if result.rows_left_out:
        found.append(
            tr(
                "As published, it learns from at most {most} rows and none with a gap, which left "
                "out {rows}.",
                most=f"{PUBLISHED_ROWS:,}",
                rows=counted(result.rows_left_out, "row"),
            )
        )
    better = better_model(result)
    if BY_HAND in (result.model.method, better and better.name):
        found.append(tr(FLATTERED))
    if result.cut_short:
        found.append(cut_short(result.cut_short))
    if result.failure:
        found.append(tr("A model was left out. {cause}", cause=result.failure))
    if result.stopped:
        found.append(tr("Training was stopped early; this is the best model so far."))
    return found


def _about_missed_classes(result: Result, missed: list[str]) -> str:
    text = tr(
        "When it has to name a class, it finds under a tenth of the rows of {classes}.",
        classes=quoted(missed),
    )
    is_tuned = result.scores.metric in (Metric.BALANCED_ACCURACY, Metric.F1)
    is_plain = not is_tuned and not result.model.policy.sets_threshold
    if not is_plain or not has_useful_probabilities(result, result.model.method):
        return text
    if result.targets.positive is None:
        return f"{text} {tr('To favour rare classes, train for balanced accuracy or F1.')}"
    remedy = tr("Work down its ranking, or set what each mistake costs under Decision (--costs).")
    return f"{text} {remedy}"


def disputes(found: Disputes, result: Result) -> str:
    text = tr(
        "The network and the forest disagree on {rows} ({share}). Against {better}, the referee "
        "fixed {fixed} and broke {broken}.",
        rows=counted(len(found.rows), "row"),
        share=f"{len(found.rows) / len(result.scored_rows):.1%}",
        better=title(found.better),
        fixed=f"{found.fixed:,}",
        broken=f"{found.broken:,}",
    )
    kept = tr("That is no help, so {better} stands in for it.", better=title(found.better))
    return f"{text} {kept}" if found.fell_back else text
