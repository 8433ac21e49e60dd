"""The evolution's parameters."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.base.language import tr
from engine.base.settings import EVOLUTION_PARAMETERS, TrainSettings
from gui.controllers.session import Session
from gui.widgets.basics import Line, across, down, field
from gui.widgets.inputs import Number

_CAPTIONS = {
    "clusters": tr("Clusters"),
    "runs": tr("Runs"),
    "population": tr("Population"),
    "generations": tr("Generations"),
    "crossover": tr("Crossover"),
    "mutation": tr("Mutation"),
}
_BY_DEFAULT = tr("Two or three searches vote. Each starts with all the columns, and weighs them.")
_AS_PUBLISHED = tr(
    "One search for each of the article's groups of columns. Clusters of too few people are merged "
    "afterwards, so that the model gives no one away."
)


class EvolutionParameters(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.numbers, fields = {}, []
        for name, (low, high, about) in EVOLUTION_PARAMETERS.items():
            least = 1 if name == "clusters" else low
            number = Number(partial(self._change, name), least, high, 2 * isinstance(low, float))
            number.setSingleStep(0.05 if isinstance(low, float) else 1)
            self.numbers[name] = number
            meaning = tr(about)
            tip = tr("{sentence}.", sentence=meaning[0].upper() + meaning[1:])
            fields.append(field(_CAPTIONS[name], number, tip))
        self.numbers["clusters"].setSpecialValueText(tr("estimate"))
        self.about = Line(look="muted")
        self.setLayout(down(across(*fields, None, spacing=16), self.about))

    def _change(self, name: str, value: float) -> None:
        typed = (
            None if (name, value) == ("clusters", 1) else type(EVOLUTION_PARAMETERS[name][0])(value)
        )
        changed = replace(self._session.settings.evolution, **{name: typed})  # type: ignore[arg-type]
        self._session.change_settings(evolution=changed)

    def show_for(self, settings: TrainSettings) -> None:
        self.about.setText(_AS_PUBLISHED if settings.published else _BY_DEFAULT)
        for name, number in self.numbers.items():
            value = getattr(settings.evolution, name)
            number.put(1 if value is None else value)
            number.setEnabled(settings.published or name == "generations")
