"""Which held-out rows the results describe, and their main figures."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.base.language import tr
from engine.summaries import scores
from engine.workspace.related_rows import plans_to_test
from gui.controllers.training import Training
from gui.dialogs import files as file_dialogs
from gui.dialogs.related_files import ask_for_related
from gui.dialogs.scores import ScoresDialog
from gui.widgets.basics import Line, across, button, field
from gui.widgets.inputs import Choice


class RowChoice(QWidget):
    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training = training
        self.choice, self.text = Choice(training.choose_rows, letters=14), Line()
        self.test = button(
            tr("Test on a file…"),
            self._choose_file,
            "link",
            tr("Measure the model on another table that has the target."),
        )
        self._all = button(
            tr("All scores…"), self._show_scores, "link", tr("Each with its 95% interval.")
        )
        self.setLayout(
            across(field(tr("Tested on"), self.choice), (self.text, 1), self._all, self.test)
        )
        self._offered: list[tuple[str, object]] = []

    def refresh(self) -> None:
        training = self._training
        held_out, figures = training.held_out, training.figures
        offered: list[tuple[str, object]] = [
            (scores.origin_name(each), each.origin)
            for each in training.validation.offered(training.trained)
        ]
        # Filling the list again would close it under the user's hand.
        if offered != self._offered:
            self._offered = offered
            self.choice.offer(offered)
        self.test.setEnabled(not training.session.is_doing("train", "open"))
        self._all.setEnabled(figures is not None)
        if held_out:
            self.choice.select(held_out.origin)
            self.text.setText(
                scores.headline(figures.performance) if figures else scores.about_rows(held_out)
            )

    def _show_scores(self) -> None:
        if figures := self._training.figures:
            ScoresDialog(self, figures.performance).open()

    def _choose_file(self) -> None:
        title = tr("Choose a file that has the target")
        path = file_dialogs.ask_to_open(self, title, file_dialogs.TABLES)
        if path and (held_out := self._training.held_out):
            test = partial(self._training.test_on, path, held_out.model)
            ask_for_related(self, plans_to_test(held_out.model), path, test)
