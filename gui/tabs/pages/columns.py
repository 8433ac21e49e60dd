"""Which columns the model leans on, and whether it may."""

from functools import partial

from PySide6.QtCore import Signal

from engine.base.language import tr
from engine.inference.explanation import Effect, plotted_class
from engine.summaries import drivers
from engine.tables.notices import quoted
from engine.workspace.runs import Trained
from gui.controllers.training import Training
from gui.plots.chart import ChartPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import Line, across, button, card, clear, down, field, panel
from gui.widgets.inputs import Choice
from gui.widgets.messages import EmptyState


class ColumnsPage(Page):
    title = tr("Columns")
    rerun_started = Signal()

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.importance = ChartPlot(tr("Column importance"))
        self.effect = ChartPlot(tr("How the prediction moves"))
        self.importance.row_clicked.connect(self._select)
        self.column = Choice(self._select, letters=12)
        self.label = Choice(lambda _: self._draw(), letters=8)
        self._questions = down(spacing=0)
        self._label_field = field(tr("Class"), self.label)
        choices = across(field(tr("Column"), self.column), self._label_field, None)
        moves = card(tr(drivers.EFFECT_CAPTION), choices, (self.effect, 1))
        leaks = card(
            tr("A column that is not known before the outcome makes every score too good"),
            self._questions,
        )
        bars = card(self.importance.heading(), (self.importance, 1))
        self._found = panel(across((bars, 1), (down((moves, 1), leaks, spacing=8), 1)))
        self._again = button(tr("Work it out"), partial(training.find_effects, True), "primary")
        self._waiting = EmptyState(self._again)
        self.setLayout(down((self._found, 1), (self._waiting, 1)))

    def state(self, trained: Trained) -> object:
        self.training.find_effects()
        return trained, self.training.effects, self.training.is_busy

    def fill(self, trained: Trained) -> None:
        effects, is_busy = self.training.effects, self.training.is_busy
        self._found.setVisible(bool(effects))
        self._waiting.setVisible(not effects)
        self._again.setVisible(effects is None and not is_busy)
        if not effects:
            waiting = tr("Trying each column's values…") if is_busy else tr("Not worked out yet")
            self._waiting.say(waiting if effects is None else tr(drivers.NO_COLUMNS), "")
            return
        chosen = self.column.currentText()
        self._effects: tuple[Effect, ...] = effects
        self._result, names = trained.result, [effect.column for effect in effects]
        self.importance.show_chart(drivers.importance_chart(effects))
        self.column.offer((name, at) for at, name in enumerate(names))
        self.label.offer((name, at) for at, name in enumerate(trained.result.model.classes))
        self._label_field.setVisible(not trained.result.model.is_number)
        self._select(names.index(chosen) if chosen in names else 0)
        clear(self._questions)
        for name in drivers.possible_leaks(effects):
            question = Line(tr("Is {column} known before the outcome?", column=quoted([name])))
            exclude = button(
                tr("No: exclude it and run again"), partial(self._exclude, name), "link"
            )
            exclude.setEnabled(self.training.can_exclude(name))
            self._questions.addWidget(row := panel(across((question, 1), exclude)))
            # Qt would show it only on the next turn of the event loop.
            row.show()

    def _exclude(self, name: str) -> None:
        self.training.exclude_and_rerun(name)
        self.rerun_started.emit()

    def _select(self, position: int) -> None:
        self.column.select(position)
        self.label.select(plotted_class(self._effects[position], self._result.targets.positive))
        self._draw()

    def _draw(self) -> None:
        effect, classes = self._effects[self.column.value], self._result.model.classes
        self.effect.show_chart(drivers.effect_chart(effect, self.label.value or 0, classes))
