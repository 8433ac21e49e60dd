"""The evolution's parameters, and its prototypes beside the front that they were picked from."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.evolution.cases import Cases
from engine.language import tr
from engine.settings import EVOLUTION_PARAMETERS, TrainSettings
from engine.study import Result
from engine.tables.notices import counted
from gui import theme
from gui.plots.evolution import FrontPlot
from gui.session import Session
from gui.widgets.basics import Line, Number, across, button, card, field
from gui.widgets.dialogs import EXPORTS, ask_to_save
from gui.widgets.listing import Listing
from gui.widgets.view import Cell

_LISTED = 300
_CAPTIONS = {
    "clusters": tr("Clusters"),
    "runs": tr("Runs"),
    "population": tr("Population"),
    "generations": tr("Generations"),
    "crossover": tr("Crossover"),
    "mutation": tr("Mutation"),
}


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
        self.setLayout(across(*fields, None, spacing=16))

    def _change(self, name: str, value: float) -> None:
        typed = (
            None if (name, value) == ("clusters", 1) else type(EVOLUTION_PARAMETERS[name][0])(value)
        )
        changed = replace(self._session.settings.evolution, **{name: typed})  # type: ignore[arg-type]
        self._session.change_settings(evolution=changed)

    def show_for(self, settings: TrainSettings) -> None:
        for name, number in self.numbers.items():
            value = getattr(settings.evolution, name)
            number.put(1 if value is None else value)
            number.setEnabled(settings.published or name == "generations")


class PrototypesView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._cases: Cases | None = None
        self.front, self.listing = FrontPlot(), Listing(tr("Typical cases"), stretch=1)
        self.front.picked.connect(session.pick)
        self._heading = Line(look="heading")
        export = button(tr("Export…"), self._save, "link", tr("Save every prototype to a file."))
        front = card(tr("Click a point to use that model"), (self.front, 1))
        cases = card(across((self._heading, 1), export), (self.listing, 1))
        self.setLayout(across((front, 1), (cases, 2)))

    def fill(self, result: Result) -> None:
        self._cases = cases = result.cases
        if result.evolved is None or cases is None:
            return
        self.front.restart(result.settings.published)
        self.front.draw([option.place for option in result.evolved.options], result.evolved.chosen)
        prototypes = counted(len(cases.rows), "prototype")
        self._heading.setText(
            tr(
                "{prototypes}, as typical cases; the {count} most used are shown",
                prototypes=prototypes,
                count=_LISTED,
            )
            if len(cases.rows) > _LISTED
            else tr("{prototypes}, as typical cases", prototypes=prototypes)
        )
        colours = {name: theme.series_colour(at) for at, name in enumerate(result.model.classes)}
        rows = [
            (number, Cell(label, colours[label]), *rest)
            for number, label, *rest in cases.rows[:_LISTED]
        ]
        self.listing.fill(cases.shown_headings, rows)

    def _save(self) -> None:
        cases = self._cases
        if cases and (
            path := ask_to_save(self, tr("Export the prototypes"), tr("prototypes"), EXPORTS)
        ):
            self._session.save(path, lambda _: cases.save(path))
