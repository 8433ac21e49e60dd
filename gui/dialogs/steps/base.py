"""What the forms of all steps share: a preview as the user types, and errors shown in place."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from engine.base.errors import InputError, without_flags
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.steps import Step
from engine.summaries.step_previews import StepOutcome
from engine.tables.audit.problem import Problem
from gui.controllers.preparing import Preparing
from gui.widgets.basics import Item, across, button, down, label, panel, tooltip
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.messages import Banner

Maker = Callable[[Monitor], Step]
# An error waits for a pause in the typing, since a formula is wrong until it is finished.
_PAUSE_MS, _ERROR_PAUSE_MS = 60, 500
_MOST_REMARKS = 3


class StepDialog(QDialog):
    """Adds a step or, given `at`, edits that one. The project changes only if all goes well."""

    title: ClassVar[str]
    # The names of the columns that the step has made or changed.
    kept = Signal(list)

    def __init__(
        self, parent: QWidget, preparing: Preparing, problem: Problem, at: int | None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.preparing, self.session, self.problem = preparing, preparing.session, problem
        self._at, self.old = at, None if at is None else problem.table.steps[at]
        # As the step meets it.
        self.table = problem.table
        while at is not None and self.table.previous and len(self.table.steps) > at:
            self.table = self.table.previous
        # The step that the form describes, once its preview has come.
        self.step: Step | None = None
        self.outcome: StepOutcome | None = None
        self.is_waiting = self._is_accepted = self._is_keeping = self._is_cancelled = False

        self.headline = label(look="heading", wrap=True)
        self.remarks, self.mistake = label(look="muted", wrap=True), Banner("warning")
        self._body = QWidget()
        self.grid = Grid(tr("Preview"))
        self.sample = panel(down(self.grid, margin=4), "card")
        self.ok = button(
            tr("Add step") if at is None else tr("Change step"), self.accept, "primary"
        )
        self.ok.setDefault(True)
        self.cancel = button(tr("Cancel"), self.reject)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self._error_pause = QTimer(self, singleShot=True, interval=_ERROR_PAUSE_MS)
        self._error_pause.timeout.connect(self._on_error_pause)
        self._error: InputError | None = None
        self.session.changed.connect(self._close_if_outdated)

    @property
    def report(self) -> QWidget:
        """What the step would do, or why it cannot be done."""
        frame = panel(down(self.mistake, self.headline, self.remarks, None, spacing=4))
        frame.setMinimumHeight(46)
        return frame

    def arrange(self, *items: Item, extra: Item = None, size: tuple[int, int]) -> None:
        buttons = across(extra, None, self.cancel, self.ok)
        self._body.setLayout(down(*items))
        self.setLayout(down((self._body, 1), buttons, margin=16))
        self.resize(*size)
        # Columns are fitted to their text in the theme's font.
        self.ensurePolished()
        self.changed()

    def maker(self) -> Maker | str:
        """What makes the step on the engine thread or, until the form is filled in, a hint."""
        raise NotImplementedError

    @property
    def target(self) -> str | None:
        """A column to predict from now on."""
        return None

    def changed(self) -> None:
        self.preparing.cancel("preview")
        self._error_pause.stop()
        self.step, self._is_accepted = None, False
        made = self.maker()
        self.is_waiting = not isinstance(made, str)
        self.ok.setEnabled(self.is_waiting)
        if isinstance(made, str):
            self._pause.stop()
            self._say(hint=made)
            self.show_outcome(None)
        else:
            self._pause.start()

    def _preview(self) -> None:
        if not isinstance(make := self.maker(), str):
            if self.session.is_doing("train"):
                self._say(hint=tr("Waiting for training to end"))
            elif self.outcome is None:
                self._say(hint=tr("Working…"))
            self.preparing.preview(make, self._at, self._on_previewed, self._on_refused)

    def _on_previewed(self, step: Step, outcome: StepOutcome) -> None:
        self.step, self.is_waiting = step, False
        self._say(outcome.headline, " ".join(outcome.remarks[:_MOST_REMARKS]))
        self.remarks.setToolTip(tooltip(without_flags(" ".join(outcome.remarks))))
        self.show_outcome(outcome)
        if self._is_accepted:
            self.accept()

    def _on_refused(self, error: InputError) -> None:
        self._error, self.is_waiting = error, False
        if self._is_accepted:
            self._show_error()
        else:
            self._say()
            self._error_pause.start()

    def _on_error_pause(self) -> None:
        if QApplication.activePopupWidget():
            # The user is choosing from a list, such as the completions of a name.
            self._error_pause.start()
        else:
            self._show_error()

    def _show_error(self) -> None:
        if self._error:
            self.refuse(self._error)

    def refuse(self, error: InputError) -> None:
        self._error_pause.stop()
        self._is_accepted = False
        self.ok.setEnabled(False)
        self._say(mistake=str(error))
        self.show_outcome(None)

    def _say(self, headline: str = "", hint: str = "", mistake: str = "") -> None:
        self.mistake.say(mistake)
        for line, text in ((self.headline, headline), (self.remarks, hint)):
            line.setText(without_flags(text))
            line.setVisible(bool(text))

    def show_outcome(self, outcome: StepOutcome | None) -> None:
        """Without one, the table's own rows show what there is to work with."""
        self.outcome = outcome
        if outcome is None:
            self.grid.fill([*map(GridColumn.of, self.table.columns)], range(self.table.rows))
        else:
            columns = map(GridColumn.of, (*outcome.made, *outcome.read))
            self.grid.fill([each.muted_in(outcome.outside) for each in columns], outcome.rows)

    def accept(self) -> None:
        if self._is_keeping:
            return
        if self.is_waiting:
            self._is_accepted = True
        elif self.step is None:
            if self._error_pause.isActive():
                self._show_error()
        else:
            self._hold(True)
            self.preparing.keep(self.step, self._at, self.target, self._on_kept, self._on_not_kept)

    def _hold(self, is_keeping: bool) -> None:
        self._is_keeping = is_keeping
        for part in (self._body, self.ok):
            part.setEnabled(not is_keeping)

    def _on_kept(self) -> None:
        self._hold(False)
        made = self.outcome.made if self.outcome else ()
        super().accept()
        self.kept.emit([column.name for column in made])

    def _on_not_kept(self, error: InputError) -> None:
        self._hold(False)
        # The preview has passed, so any place in a formula is that of a later step.
        is_last = self._at in (None, len(self.problem.table.steps) - 1)
        text = str(error) if is_last else tr("A later step would fail: {cause}", cause=error)
        self.refuse(InputError(text))

    def _close_if_outdated(self) -> None:
        if self._is_keeping and not self.session.is_doing("revise"):
            # The change was stopped.
            self._hold(False)
        is_outdated = self.session.problem is not self.problem or self.session.is_doing("open")
        if self.isVisible() and (is_outdated or (self._is_cancelled and not self._is_keeping)):
            self._is_keeping = False
            self.reject()

    def done(self, result: int) -> None:
        if self._is_keeping:
            # The form closes once the change has been stopped, or has ended after all.
            self._is_cancelled = True
            self.session.runner.stop("revise")
            return
        self._pause.stop()
        self._error_pause.stop()
        self.preparing.cancel("preview", "inspect")
        super().done(result)
