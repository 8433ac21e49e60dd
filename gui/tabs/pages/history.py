"""The project's runs: restore one, save its model, or lay two over each other."""

from pathlib import Path

from PySide6.QtWidgets import QSizePolicy
from shiboken6 import isValid

from engine.base.language import tr
from engine.summaries.history import history_table, limit_note
from engine.summaries.overlay import Overlay, overlay
from engine.workspace.runs import Trained
from engine.workspace.workspace import Workspace
from gui.controllers.training import Training
from gui.dialogs import files as file_dialogs
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import across, button, card, down, label, panel
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing

# In pixels: the headings and two rows.
_LEAST_LIST_HEIGHT = 86


class HistoryPage(Page):
    title = tr("History")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.listing = Listing(tr("Earlier runs"), stretch=-2)
        self.listing.selectionModel().selectionChanged.connect(self._on_selected)
        # Sorting drops the selection without a word.
        self.listing.content.modelReset.connect(self._on_selected)
        self.note = label(look="muted", wrap=True)
        self.restore = button(
            tr("Restore"),
            lambda: training.restore(self._selected[0]),
            tip=tr("Use this run again, with its target, columns and settings."),
        )
        self.save = button(
            tr("Save its model…"), self._save_model, tip=tr("Save it without restoring the run.")
        )
        below = across((self.note, 1), self.save, self.restore, margin=4)
        runs = panel(down((self.listing, 1), below, margin=6, spacing=2), "card")

        self.verdict, self.changes = label(look="heading", wrap=True), label(wrap=True)
        self.scores = Listing(tr("Scores of the two runs"), sortable=False)
        self.plot = ChartPlot(tr("Curves of the two runs"))
        self.curve = Choice(self._draw, letters=12)
        self.curve.setAccessibleName(tr("Curve"))
        self._curves = card(across((self.plot.heading(), 1), self.curve), (self.plot, 1))
        words = card(self.verdict, self.changes, (self.scores, 1))
        self._both = panel(across((words, 3), (self._curves, 2)))
        self._both.hide()
        # Or each list would claim room for many rows, and leave the curves a strip.
        for listing in (self.listing, self.scores):
            listing.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
            listing.setMinimumHeight(_LEAST_LIST_HEIGHT)
        self._overlay: Overlay | None = None
        self._layout = down((runs, 2), (self._both, 3), spacing=8)
        self.setLayout(self._layout)

    @property
    def _workspace(self) -> Workspace:
        assert self.training.session.workspace is not None
        return self.training.session.workspace

    @property
    def _selected(self) -> list[int]:
        rows = self.listing.selectionModel().selectedRows()
        return sorted(int(self.listing.text_at(index.row(), 0)) for index in rows)

    def state(self, trained: Trained) -> object:
        return trained, self._workspace.problem, self.training.is_current

    def fill(self, trained: Trained) -> None:
        workspace = self._workspace
        table = history_table(self.training.history, workspace.runs.records, workspace.restorable)
        self.listing.show_table(table)

    def _on_selected(self) -> None:
        workspace, numbers = self._workspace, self._selected
        records, current = workspace.runs.records, workspace.runs.current_number
        is_one = len(numbers) == 1
        obstacle = workspace.why_not_restorable(numbers[0]) if is_one else None
        is_in_force = numbers == [current] and self.training.is_current
        self.restore.setEnabled(is_one and not obstacle and not is_in_force)
        self.save.setEnabled(is_one and numbers[0] in records)
        if gone := [number for number in numbers if number not in records]:
            obstacle = workspace.why_not_restorable(gone[0])
        advice = tr("Select a run to compare it with the one in use, or two with Ctrl.")
        self.note.setText(f"{obstacle or advice} {limit_note()}")
        pair = {*numbers, current} if is_one else set(numbers)
        wanted = {number: record for number, record in records.items() if number in pair}
        self._overlay = None
        runner = self.training.session.runner
        if len(wanted) == len(pair) == 2:
            runner.submit("overlay", lambda m: overlay(wanted, m), self._show, None, ("overlay",))
        else:
            runner.supersede("overlay")
            self._both.hide()

    def _show(self, found: Overlay) -> None:
        if not isValid(self):
            return
        self._overlay = found
        self.verdict.setText(found.verdict)
        self.changes.setText(found.change_sentence)
        self.scores.show_table(found.table())
        self.scores.setVisible(bool(found.measures))
        self.changes.setVisible(bool(found.measures))
        self._curves.setVisible(bool(found.charts))
        self._layout.setStretch(1, 3 if found.measures else 0)
        shown = self.curve.currentText()
        self.curve.offer((caption, caption) for caption in found.charts)
        if found.charts:
            self.curve.select(shown if shown in found.charts else next(iter(found.charts)))
            self._draw(self.curve.value)
        self._both.show()

    def _draw(self, caption: str) -> None:
        if self._overlay:
            self.plot.show_chart(self._overlay.charts[caption])

    def _save_model(self) -> None:
        (number,), workspace = self._selected, self._workspace
        if not file_dialogs.may_save(self, workspace.runs.require(number).record.result.model):
            return
        table = Path(workspace.problem.table.source.name).stem
        stem = tr("{table}, run {number}", table=table, number=number)
        if path := file_dialogs.ask_to_save(self, tr("Save model"), stem, file_dialogs.MODELS):
            self.training.session.save(path, workspace.save_kept_model(number, path).compute)
