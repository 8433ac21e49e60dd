"""Step 6: what about these new rows?"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from PySide6.QtCore import QModelIndex

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Metric
from engine.inference.precision import shown, shown_share
from engine.inference.scoring import Scored
from engine.tables.cells import Cells
from engine.tables.notices import quoted
from engine.training.model import Model
from gui.controllers.file_actions import FileActions
from gui.controllers.predicting import Predicting
from gui.controllers.session import Session
from gui.dialogs import files as file_dialogs
from gui.tabs.base import Tab
from gui.widgets.basics import (
    across,
    button,
    disclosure,
    down,
    field,
    label,
    panel,
    tick,
    without_mnemonics,
)
from gui.widgets.case import CaseView
from gui.widgets.grid import Grid, GridColumn
from gui.widgets.import_settings import ImportSettings
from gui.widgets.inputs import Choice
from gui.widgets.messages import Banner, EmptyState
from gui.widgets.view import Cell

_LEADING_CLASSES = 3
_COVERAGES = 0.5, 0.8, 0.9, 0.95, 0.99


class PredictTab(Tab):
    def __init__(self, session: Session, predicting: Predicting, files: FileActions) -> None:
        super().__init__(session)
        self._predicting = predicting
        self.grid, self.warning = Grid(tr("Scored rows")), Banner("warning")
        self.score = label("", wrap=True)
        self.grid.selectionModel().currentRowChanged.connect(self._show_case)
        self.case = CaseView(predicting)
        self.case.setFixedWidth(440)
        self.only_review = tick(
            tr("Only rows to review"),
            lambda _: self.refresh(),
            tr("Those that a person should look at."),
        )
        self.ranked = tick("", lambda _: self.refresh(), tr("An export keeps the file's order."))
        self.coverage = Choice(predicting.set_coverage)
        self._coverage_field = field(
            tr("Ranges hold"),
            self.coverage,
            tr("The share of rows whose true value should lie between low and high."),
        )
        self.import_settings = ImportSettings(self._change_options)
        self.export = button(
            tr("Export…"), self._export, "primary", tr("Every row, with its prediction.")
        )
        views = across(
            self.ranked, self.only_review, None, self._coverage_field, spacing=20, margin=4
        )
        listed = panel(down(views, (self.grid, 1), spacing=0, margin=6), "card")
        self._rows = panel(across((listed, 1), self.case))
        self._unread = EmptyState()
        controls = (
            disclosure(tr("Import settings"), self.import_settings),
            button(tr("Score another file…"), files.choose_rows),
            self.export,
        )
        self._choose = button(tr("Choose a file to score…"), files.choose_rows, "primary")
        self.arrange(
            down(
                self.top(*controls),
                self.import_settings,
                self.score,
                self.warning,
                (self._rows, 1),
                (self._unread, 1),
            ),
            self._choose,
            button(tr("Open a saved model…"), files.choose_model),
        )

    def _change_options(self, **changes: Any) -> None:
        state = self._predicting.state
        options = replace(state.options, **changes)
        if state.path and options != state.options:
            self._predicting.score(state.path, options)

    def refresh(self) -> None:
        self._predicting.score_if_needed()
        state = self._predicting.state
        model, path, scored = state.model, state.path, state.scored
        self._choose.setVisible(model is not None)
        if model is None:
            self.show_empty(
                tr("No model yet"), tr("Press Run to train one, or open one that you saved.")
            )
            return
        if path is None:
            advice = tr(
                "Choose or drop a file with the same columns, and Discern predicts “{target}” for "
                "each row with {model}.",
                target=model.labelling.target,
                model=state.model_name,
            )
            self.show_empty(tr("Score new rows"), advice)
            return
        self.show_content()
        for part in (self._rows, self.export):
            part.setVisible(scored is not None)
        self._unread.setVisible(scored is None)
        self.score.setVisible(bool(scored and scored.summary.labelled))
        self.import_settings.show_for(scored.table if scored else None, state.options)
        source = tr("{file}, with {model}.", file=path.name, model=state.model_name)
        if scored is not None:
            self._show(scored, source)
            return
        self.headline.setText(path.name)
        self.detail.setText(source)
        self.warning.say(None)
        if self.session.is_doing("score"):
            self._unread.say(tr("Scoring…"), "")
        else:
            self._unread.say(
                tr("Not scored"), tr("Change the import settings, or choose another file.")
            )

    def _show(self, scored: Scored, source: str) -> None:
        summary, is_stale = scored.summary, self._predicting.state.is_stale(self.session.workspace)
        if self.is_new("words", scored, is_stale):
            stale = tr(
                "The model is out of date: the table or a setting has changed since it was trained."
            )
            notices = (notice.text for notice in scored.notices[:3])
            self.warning.say(" ".join([*[stale] * is_stale, *summary.cautions, *notices]))
            self.headline.setText(summary.headline)
            self.score.setText(summary.score)
            self.detail.setText(f"{summary.about_predictions} {source}".strip())
            self.only_review.setEnabled(bool(summary.to_review))
        if self.is_new("form", scored):
            self.case.prepare(scored)
            self._offer_coverage(scored.model)
        self._offer_ranking(scored.model)
        is_filtered = self.only_review.isChecked() and bool(summary.to_review)
        if self.is_new("rows", scored, is_filtered, self.ranked.isChecked()):
            self.grid.fill(_columns(scored), _rows(scored, is_filtered, self.ranked.isChecked()))
            self.grid.setCurrentIndex(self.grid.content.index(0, 0))

    def _offer_coverage(self, model: Model) -> None:
        self._coverage_field.setVisible(model.is_number)
        own = model.policy.coverage
        self.coverage.offer((shown_share(share), share) for share in sorted({*_COVERAGES, own}))
        self.coverage.select(own)

    def _offer_ranking(self, model: Model) -> None:
        """Ticked for a model that is judged by its ranking, until the user says otherwise."""
        positive = model.labelling.positive
        is_ranker = model.expectation is not None and model.expectation.lead.metric is Metric.AUC
        if not self.is_new("ranking", model.classes, positive, is_ranker):
            return
        self.ranked.setVisible(positive is not None or model.is_number)
        self.ranked.setChecked(positive is not None and is_ranker)
        if model.is_number:
            self.ranked.setText(tr("Largest first"))
        elif positive is not None:
            text = tr("Likeliest to be {label} first", label=quoted([model.classes[positive]]))
            self.ranked.setText(without_mnemonics(text))

    def _show_case(self, current: QModelIndex) -> None:
        if current.isValid() and (scored := self._predicting.scored):
            self.case.show_row(scored, int(self.grid.rows[current.row()]))

    def _export(self) -> None:
        if scored := self._predicting.scored:
            stem = tr("{name} scored", name=Path(scored.table.source.name).stem)
            if path := file_dialogs.ask_to_save(
                self, tr("Export the scored rows"), stem, file_dialogs.EXPORTS
            ):
                self.session.save(path, partial(scored.save, path))


def _rows(scored: Scored, only_review: bool, is_ranked: bool) -> Array | range:
    rows = np.flatnonzero(scored.review != "") if only_review else range(scored.table.rows)
    if not is_ranked:
        return rows
    order = np.argsort(
        -scored.probabilities[:, scored.model.labelling.positive or 0], kind="stable"
    )
    return order[np.isin(order, rows)] if only_review else order


def _columns(scored: Scored) -> list[GridColumn]:
    notes = [
        GridColumn.of_cells(name, pa.array(cells), True)
        for name, cells in scored.extra_columns.items()
    ]
    if scored.summary.to_review:
        notes.append(GridColumn.of_cells("review", pa.array(scored.review, pa.string())))
    inputs = [GridColumn.of(column) for column in scored.table.columns]
    if scored.model.is_number:
        answers = (_amounts(name, cells, scored.model) for name, cells in scored.answers.items())
        return [*answers, *notes, *inputs]
    classes, probabilities = scored.model.classes, scored.probabilities
    first = GridColumn.of_classes("prediction", scored.predicted, classes)
    shares = [
        GridColumn.of_shares(f"p_{name}", probabilities[:, at]) for at, name in enumerate(classes)
    ]
    if len(shares) <= _LEADING_CLASSES:
        return [first, *shares, *notes, *inputs]
    own = GridColumn.of_shares(
        "probability", probabilities[np.arange(len(probabilities)), scored.predicted]
    )
    return [first, own, *notes, *inputs, *shares]


def _amounts(name: str, cells: Cells, model: Model) -> GridColumn:
    def cell(row: int) -> Cell:
        value = cells[row].as_py()
        return Cell(shown(value, model), exact=f"{value:.15g}")

    return GridColumn(name, cell, True, cells)
