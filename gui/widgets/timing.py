"""A run's time limit, and the note on how long a published run needs."""

import math

from PySide6.QtWidgets import QWidget

from engine.base.errors import without_flags
from engine.base.language import tr
from engine.base.settings import MAX_SECONDS, PRESET_SECONDS, TrainSettings
from engine.training import timing
from engine.workspace.outlook import outlook
from gui.controllers.session import Session
from gui.controllers.training import Training
from gui.widgets.basics import across, down, field, label
from gui.widgets.inputs import Choice, Number
from gui.widgets.messages import Banner

_PRESETS = {"quick": tr("Quick"), "standard": tr("Standard"), "thorough": tr("Thorough")}


class TimeLimit(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.preset = Choice(self._change)
        self.preset.setPlaceholderText(tr("Custom"))
        self.preset.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.seconds = Number(self._change, 0.1, MAX_SECONDS, 1)
        self.seconds.setSuffix(" s")
        self.seconds.setAccessibleName(tr("Seconds"))
        tip = tr("The most that a run may take.")
        self.setLayout(across(field(tr("Time"), self.preset, tip), self.seconds))

    def _change(self, budget: float) -> None:
        """The budget that a run would have anyway is no limit of the user's."""
        usual = TrainSettings(published=self._session.settings.published).budget
        self._session.change_settings(seconds=None if budget == usual else budget)

    def show_for(self, settings: TrainSettings) -> None:
        options = [(_PRESETS[name], seconds) for name, seconds in PRESET_SECONDS.items()]
        if settings.published:
            options.append((tr("No limit"), math.inf))
        if self.preset.count() != len(options):
            self.preset.offer(options)
        self.preset.select(settings.budget)
        self.seconds.setVisible(is_limited := math.isfinite(settings.budget))
        if is_limited:
            self.seconds.put(settings.budget)


class PublishedNote(QWidget):
    """What a published run needs, before and while it runs; afterwards, what was cut short."""

    def __init__(self, training: Training) -> None:
        super().__init__()
        self._training = training
        self.outlook, self.cut_short = label(wrap=True), Banner("warning")
        self.setLayout(down(self.outlook, self.cut_short))
        self.hide()

    def refresh(self) -> None:
        training, session = self._training, self._training.session
        expected = cut = ""
        if session.is_doing("train"):
            if (live := training.live) and math.isfinite(needed := live.needed):
                expected = timing.outlook(needed, live.settings.budget)
        elif training.trained and training.is_current:
            cut = timing.cut_short(training.trained.result.cut_short)
        elif session.settings.published:
            expected = session.analyse(outlook(session.settings)) or ""
            if not expected and session.is_doing("outlook"):
                expected = f"{tr('Estimating the time')}…"
        self.outlook.setText(without_flags(expected))
        self.outlook.setVisible(bool(expected))
        self.cut_short.say(cut)
        self.setVisible(bool(expected or cut))
