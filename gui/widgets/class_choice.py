"""A drop-down of a model's classes."""

from collections.abc import Callable

from engine.inference.performance import Performance
from engine.summaries.performance import class_of_interest
from gui.widgets.inputs import Choice


class ClassChoice(Choice):
    """It starts at the class of interest, and keeps the user's choice when the rows change."""

    def __init__(self, changed: Callable[[int], object]) -> None:
        super().__init__(changed, letters=12)
        self._question: object = None

    def offer_classes(self, performance: Performance) -> None:
        model = performance.held_out.model
        if model.labelling != self._question:
            self._question = model.labelling
            self.offer((name, at) for at, name in enumerate(model.classes))
            if model.classes:
                self.select(class_of_interest(performance))
