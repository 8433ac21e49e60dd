"""A scorecard's scale and size."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.base.language import tr
from engine.base.settings import SCORECARD_PARAMETERS, TrainSettings
from gui.controllers.session import Session
from gui.widgets.basics import Line, across, down, field
from gui.widgets.inputs import Number

_CAPTIONS = {
    "base_score": tr("Base score"),
    "base_odds": tr("Base odds"),
    "double_odds": tr("Points to double the odds"),
    "card_columns": tr("Most columns"),
}
_OF_NUMBER = tr("The points are in the units of the number, and add up to its prediction.")
_OF_MANY = tr("Each class gets a score, and the highest is the likeliest.")


class ScorecardParameters(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.numbers, fields = {}, []
        for name, (low, high, about) in SCORECARD_PARAMETERS.items():
            number = Number(partial(self._change, name), low, high, 2 * isinstance(low, float))
            self.numbers[name] = number
            meaning = tr(about)
            tip = tr("{sentence}.", sentence=meaning[0].upper() + meaning[1:])
            fields.append(field(_CAPTIONS[name], number, tip))
        self.about = Line(look="muted")
        self.setLayout(down(across(*fields, None, spacing=16), self.about))

    def _change(self, name: str, value: float) -> None:
        typed = type(SCORECARD_PARAMETERS[name][0])(value)
        changed = replace(self._session.settings.scorecard, **{name: typed})  # type: ignore[arg-type]
        self._session.change_settings(scorecard=changed)

    def show_for(self, settings: TrainSettings) -> None:
        problem = self._session.problem
        labelling = problem.labelling if problem and not problem.obstacle else None
        unused: tuple[str, ...] = ()
        if labelling is None:
            self.about.setText("")
        elif labelling.is_number:
            self.about.setText(_OF_NUMBER)
            unused = "base_score", "base_odds", "double_odds"
        elif labelling.positive is None:
            self.about.setText(_OF_MANY)
            unused = ("base_odds",)
        else:
            name = labelling.classes[labelling.positive]
            self.about.setText(tr("A high score means that “{name}” is unlikely.", name=name))
        for name, number in self.numbers.items():
            number.put(getattr(settings.scorecard, name))
            number.setEnabled(name not in unused)
