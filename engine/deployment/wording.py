"""What is said beside every export: in its guide, in the window and by the command."""

import shlex

from engine.base.language import marked, tr
from engine.evaluation.decision import threshold_of
from engine.inference.precision import shown_share
from engine.training.model import Model

CLEAN_VALUES = marked(
    "An export takes clean, typed values: it does not read “$1,200” as a number, convert units or "
    "mend spellings, as Discern does."
)


def decision_sentence(model: Model) -> str:
    """How the outputs follow from the scores."""
    if model.is_number:
        share = shown_share(model.policy.coverage)
        return tr("The range from low to high should hold {share} of true values.", share=share)
    if (positive := model.labelling.positive) is not None:
        return tr(
            "A row is called “{name}” when its probability is above {threshold}.",
            name=model.classes[positive],
            threshold=f"{threshold_of(model.class_weights, positive):.6g}",
        )
    if (model.class_weights != 1).any():
        return tr("A row is given the class whose probability times its weight is largest.")
    return tr("A row is given its likeliest class.")


def as_argument(text: str) -> str:
    """Double quotes suit every shell, unless the text has a mark that a POSIX one acts on."""
    return shlex.quote(text) if set(text) & set('"$`\\!') else f'"{text}"'
