"""What the pages of the Results tab have in common."""

from PySide6.QtWidgets import QWidget

from engine.training.result import Result
from engine.workspace.runs import Trained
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
