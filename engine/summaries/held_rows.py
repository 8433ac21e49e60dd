"""What is said wherever a model that holds training rows is saved, exported or opened."""

from engine.base.language import tr
from engine.training.model import Model


def about_held_rows(model: Model) -> list[str]:
    """One sentence, or none for a model that holds none."""
    if not model.holds_rows:
        return []
    return [
        tr("This model holds training rows, so share it only with those who may see the table.")
    ]
