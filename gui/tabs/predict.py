"""Step 6: what about these new rows?"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from engine.scoring import Scored
from engine.settings import ReadOptions
from gui import theme
from gui.session import Session
from gui.tabs.base import Tab
from gui.widgets.basics import button, disclosure, down, panel, tick
from gui.widgets.dialogs import EXPORTS, MODELS, TABLES, ask_to_open, ask_to_save
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.import_settings import ImportSettings
from gui.widgets.messages import Banner, EmptyState
from gui.widgets.view import Cell

_LEADING_CLASSES = 3


class PredictTab(Tab):
    title = "Predict"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._path: Path | None = None
        self._options = ReadOptions()
        self.grid, self.warning = Grid("Scored rows"), Banner("warning")
        self.only_review = tick("Only rows to review", lambda _: self.refresh())
        self.import_settings = ImportSettings(self._change_options)
        self.export = button("Export…", self._export, "primary")
        self._rows = panel(down(self.grid, margin=6), "card")
        self._unread = EmptyState()
        controls = (
            self.only_review,
            disclosure("Import settings", self.import_settings),
            button("Score another file…", self.choose_file),
            self.export,
        )
        self._choose = button("Choose a file to score…", self.choose_file, "primary")
        self.arrange(
            down(
                self.top(*controls),
                self.import_settings,
                self.warning,
                (self._rows, 1),
                (self._unread, 1),
            ),
            self._choose,
            button("Open a saved model…", self.choose_model),
        )

    def choose_file(self) -> None:
        if path := ask_to_open(self, "Choose a file to score", TABLES):
            self.score(path)

    def choose_model(self) -> None:
        if path := ask_to_open(self, "Open a saved model", MODELS):
            self.session.load_model(path)

    def score(self, path: Path) -> None:
        self.is_new("model", self.session.model)
        self._path, self._options = path, ReadOptions()
        self.session.score(path)

    def _change_options(self, **changes: Any) -> None:
        options = replace(self._options, **changes)
        if self._path and options != self._options:
            self._options = options
            self.session.score(self._path, options)

    def refresh(self) -> None:
        session, model, scored = self.session, self.session.model, self.session.scored
        self._choose.setVisible(model is not None)
        if self.is_new("model", model):
            self._path = scored.table.source.path if scored else None
        if model is None:
            self.show_empty("No model yet", "Press Run to train one, or open one that you saved.")
            return
        if self._path is None:
            self.show_empty(
                "Score new rows",
                f"Choose or drop a file with the same columns, and Discern predicts "
                f"“{model.labelling.target}” for each row with {session.model_name}.",
            )
            return
        self.show_content()
        is_scoring = session.is_doing("score")
        if is_scoring or (scored and scored.table.source.path != self._path):
            scored = None
        for part in (self._rows, self.only_review, self.export):
            part.setVisible(scored is not None)
        self._unread.setVisible(scored is None)
        self.import_settings.show_for(scored.table if scored else None, self._options)
        if scored is None:
            self.headline.setText(self._path.name)
            self.detail.setText(f"With {session.model_name}")
            self.warning.say(None)
            advice = "Change the import settings, or choose another file."
            self._unread.say(*(("Scoring…", "") if is_scoring else ("Not scored", advice)))
            return
        is_stale = (
            session.trained
            and session.trained.value.model is model
            and not session.result_is_current
        )
        stale = [
            "The model is out of date: the table or a setting has changed since it was trained."
        ]
        self.warning.say(
            " ".join([*stale * bool(is_stale), *(n.text for n in scored.table.notices[:3])])
        )
        self.headline.setText(scored.headline)
        self.detail.setText(
            f"{scored.table.source.name}, with {session.model_name}. {scored.detail}"
        )
        self.only_review.setEnabled(bool(scored.to_review))
        is_filtered = self.only_review.isChecked() and bool(scored.to_review)
        if self.is_new("rows", scored, is_filtered):
            rows = np.flatnonzero(scored.review != "") if is_filtered else range(scored.table.rows)
            self.grid.fill(_columns(scored), rows)

    def _export(self) -> None:
        if scored := self.session.scored:
            stem = f"{Path(scored.table.source.name).stem} scored"
            if path := ask_to_save(self, "Export the scored rows", stem, EXPORTS):
                self.session.save(path, partial(scored.save, path))


def _columns(scored: Scored) -> list[GridColumn]:
    def prediction(row: int) -> Cell:
        label = int(scored.predicted[row])
        return Cell(scored.classes[label], theme.series_colour(label))

    def share(label: int | None, row: int) -> Cell:
        return Cell(
            f"{scored.probabilities[row, scored.predicted[row] if label is None else label]:.1%}"
        )

    shares = [GridColumn(f"p_{n}", partial(share, at), True) for at, n in enumerate(scored.classes)]
    review = [GridColumn("review", lambda row: Cell(scored.review[row]))] * bool(scored.to_review)
    if (nearest := scored.prototypes) is not None:
        review.insert(0, GridColumn("nearest_prototype", lambda row: Cell(str(nearest[row])), True))
    inputs = [GridColumn.of(column) for column in scored.table.columns]
    first = GridColumn("prediction", prediction)
    if len(shares) <= _LEADING_CLASSES:
        return [first, *shares, *review, *inputs]
    return [first, GridColumn("probability", partial(share, None), True), *review, *inputs, *shares]
