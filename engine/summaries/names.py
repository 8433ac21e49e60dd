"""What a model is called on screen."""

from engine.base.language import tr
from engine.base.model_names import parent_and_trial


def title(name: str) -> str:
    """A model's name in the user's language."""
    parent, trial = parent_and_trial(name)
    return tr("{model}, tuned {number}", model=tr(parent), number=trial) if trial else tr(name)
