"""Scores in plain words. A forecast, a result and a scored file all use these clauses."""

from collections.abc import Sequence

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation.lead import DOMINANT_SHARE
from engine.evaluation.metrics import ClassScores
from engine.evaluation.scorers import SCORERS
from engine.tables.notices import quoted


def in_sentence(metric: Metric) -> str:
    """A metric's name where it does not begin a sentence."""
    caption = SCORERS[metric].caption
    return caption if caption.isupper() else caption.lower()


def rare_class(class_counts: Array) -> int | None:
    """Of two classes, the rare one. A tenth of the rows cannot hold much of a common one."""
    is_lopsided = class_counts.max() > DOMINANT_SHARE * class_counts.sum()
    is_rare = len(class_counts) == 2 and class_counts.min() > 0 and is_lopsided
    return int(class_counts.argmin()) if is_rare else None


def top_tenth(share: str, label: str) -> str:
    return tr(
        "the top-ranked tenth holds {share} of all {label} rows", share=share, label=quoted([label])
    )


def ranked_pairs(share: str, classes: Sequence[str], positive: int | None) -> str:
    """What an AUC means."""
    if positive is None:
        return tr("a class's rows rank above other rows {share} of the time", share=share)
    return tr(
        "{label} rows rank above {other} rows {share} of the time",
        label=quoted([classes[positive]]),
        other=quoted([classes[1 - positive]]),
        share=share,
    )


def found_on_average(model: str, share: float) -> str:
    """What a balanced accuracy means."""
    return tr(
        "{model} finds {share} of each class's rows, on average", model=model, share=f"{share:.0%}"
    )


def found_and_right(
    model: str, confusion: Array, classes: Sequence[str], positive: int | None
) -> str:
    """Recall and precision."""
    each = ClassScores.of(confusion)
    if positive is None:
        return tr(
            "{model} finds {recall} of an average class, and {precision} of its picks are right",
            model=model,
            recall=f"{each.recall @ each.macro_weights:.0%}",
            precision=f"{each.precision @ each.macro_weights:.0%}",
        )
    return tr(
        "{model} finds {recall} of {label}, and {precision} of its picks are right",
        model=model,
        recall=f"{each.recall[positive]:.0%}",
        label=quoted([classes[positive]]),
        precision=f"{each.precision[positive]:.0%}",
    )
