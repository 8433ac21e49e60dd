"""What the pages of the Results tab have in common."""

from PySide6.QtWidgets import QWidget

from engine.training.model import Model
from engine.training.result import Result
from engine.workspace.runs import Trained
from engine.workspace.validation import Figures
from gui.controllers.training import Training


class Page(QWidget):
    """Built when it is first opened, and drawn again only when what it shows has changed."""

    title = ""

    def __init__(self, training: Training) -> None:
        super().__init__()
        self.training = training

    @staticmethod
    def suits(result: Result) -> bool:
        return True

    def state(self, trained: Trained) -> object:
        return trained

    def fill(self, trained: Trained) -> None:
        raise NotImplementedError


class ClassPage(Page):
    @staticmethod
    def suits(result: Result) -> bool:
        return not result.model.is_number


class NumberPage(Page):
    @staticmethod
    def suits(result: Result) -> bool:
        return result.model.is_number


class PerformancePage(Page):
    """Drawn from `training.held_out` and its `training.figures`, once those are ready.

    It needs no run, since the rows may be a file that a saved model scored.
    """

    @staticmethod
    def suits_model(model: Model) -> bool:
        return True

    @classmethod
    def suits(cls, result: Result) -> bool:
        return cls.suits_model(result.model)

    def state(self, trained: Trained | None) -> object:
        return self.training.held_out

    def fill(self, trained: Trained | None) -> None:
        if figures := self.training.figures:
            self.show_figures(figures)

    def show_figures(self, figures: Figures) -> None:
        raise NotImplementedError
