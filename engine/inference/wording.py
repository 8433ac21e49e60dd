"""A judgement of labelled rows, in plain words first and then in the lead measure."""

import numpy as np

from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation import wording
from engine.evaluation.overlap import Overlap
from engine.evaluation.scorers import SCORERS
from engine.inference.judgement import Judgement
from engine.tables.notices import counted, quoted
from engine.training.model import Model


def score(model: Model, found: Judgement) -> str:
    scorer, rows = SCORERS[found.metric], counted(found.rows, "row")
    if found.auc is None or found.score is None:
        return tr(
            "Every label here is {label}, and the model says so for {accuracy} of the {rows}; one "
            "class alone cannot show how well it tells classes apart.",
            label=quoted([model.classes[found.class_counts.argmax()]]),
            accuracy=f"{found.accuracy:.1%}",
            rows=rows,
        )
    figures = {"measure": scorer.caption, "score": scorer.format(found.score)}
    if found.expected is None:
        figure = tr("{measure} is {score}.", **figures)
        return f"{_in_plain_words(model, found)} {figure} {_accuracy(model, found)}"
    figures["expected"] = scorer.format(found.expected)
    if found.has_training_rows:
        return tr(
            "{measure} on new rows should be about {expected}, the held-out score. The {score} on "
            "this file is no fair test.",
            **figures,
        )
    if found.metric is Metric.ACCURACY:
        return _accuracy(model, found)
    figure = tr("{measure} is {score}; {expected} was expected.", **figures)
    return f"{_in_plain_words(model, found)} {figure}"


def _accuracy(model: Model, found: Judgement) -> str:
    return tr(
        "Of the {rows} with a label, {accuracy} are right; {expected} was expected.",
        rows=counted(found.rows, "row"),
        accuracy=f"{found.accuracy:.1%}",
        expected=f"{model.accuracy:.1%}",
    )


def _in_plain_words(model: Model, found: Judgement) -> str:
    rows = counted(found.rows, "row")
    return tr("Of the {rows} with a label, {outcome}.", rows=rows, outcome=_outcome(model, found))


def _outcome(model: Model, found: Judgement) -> str:
    """In the terms in which the model's held-out score was given."""
    classes, positive = model.classes, model.labelling.positive
    if found.metric is Metric.F1 or model.policy.sets_threshold:
        return wording.found_and_right(tr("the model"), found.confusion, classes, positive)
    if found.metric is Metric.BALANCED_ACCURACY:
        return wording.found_on_average(tr("the model"), found.score or 0)
    rare = wording.rare_class((model.class_expectation or found).class_counts)
    if rare is not None and found.top_share is not None:
        return wording.top_tenth(f"{found.top_share:.0%}", classes[rare])
    return wording.ranked_pairs(f"{found.auc:.0%}", classes, positive)


def cautions(model: Model, found: Judgement) -> list[str]:
    seen = on_training_rows(found.overlap, found.may_be_training_rows)
    said = seen, _on_base_rate(model, found), _on_loss(model, found)
    return [sentence for sentence in said if sentence]


def on_overlap(overlap: Overlap | None) -> list[str]:
    """The one caution that rests on no score."""
    return [said] if (said := on_training_rows(overlap, False)) else []


def on_training_rows(overlap: Overlap | None, is_suspected: bool) -> str | None:
    if overlap and overlap.least == 1:
        return tr("The model was trained on these rows, so their score is not a fair test.")
    if overlap and overlap.least > 0.5:
        return tr("The model was trained on most of these rows, so their score is not a fair test.")
    if overlap and overlap.share > 0:
        return tr("The model was trained on some of these rows, so their score is not a fair test.")
    if is_suspected:
        return tr("If the model was trained on these rows, their score is not a fair test.")
    return None


def _on_base_rate(model: Model, found: Judgement) -> str | None:
    if (label := found.shifted_class) is None or model.class_expectation is None:
        return None
    before = model.class_expectation.class_counts
    return tr(
        "The base rate has changed: {label} is {share} of these rows, against {before} in "
        "training. The model's probabilities put it at {predicted}.",
        label=quoted([model.classes[label]]),
        share=f"{found.class_counts[label] / found.rows:.1%}",
        before=f"{before[label] / np.sum(before):.1%}",
        predicted=f"{found.predicted_shares[label]:.1%}",
    )


def _on_loss(model: Model, found: Judgement) -> str | None:
    auc = SCORERS[Metric.AUC]
    if model.class_expectation is None:
        text = tr(
            "Fewer rows are right than was expected. A change in the base rate alone can do that, "
            "and a model from an earlier Discern has no record to check it by."
        )
        return text if found.scores_worse else None
    if found.auc is None:
        return None
    figures = {"auc": auc.format(found.auc), "expected": auc.format(model.class_expectation.auc)}
    if found.ranks_worse:
        return tr(
            "The model ranks these rows clearly worse than was expected (AUC {auc} against "
            "{expected}).",
            **figures,
        )
    if found.shifted_class is not None and found.scores_worse:
        return tr(
            "The base rate can account for the poorer score: there is no clear loss of ranking "
            "power (AUC {auc} against {expected}).",
            **figures,
        )
    if found.shifted_class is not None and not found.has_training_rows:
        return tr("There is no clear loss of ranking power.")
    if found.scores_worse:
        return tr(
            "{measure} is clearly worse than was expected, though there is no clear loss of "
            "ranking power (AUC {auc} against {expected}).",
            measure=SCORERS[found.metric].caption,
            **figures,
        )
    return None
