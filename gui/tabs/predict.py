"""Step 6: what about these new rows?"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from engine.base.language import tr
from engine.inference.row_list import RowList
from engine.inference.scoring import Scored
from engine.summaries.held_rows import about_held_rows
from engine.summaries.list_profit import about_list
from engine.summaries.profit import assumptions
from engine.tables.notices import Topic
from engine.tables.views.query import Query, as_positions
from gui.controllers.file_actions import FileActions
from gui.controllers.predicting import Predicting
from gui.controllers.session import Session
from gui.dialogs import files as file_dialogs
from gui.tabs.base import Tab
from gui.widgets.basics import across, button, disclosure, down, label, panel, tooltip
from gui.widgets.case import CaseView
from gui.widgets.import_settings import ImportSettings
from gui.widgets.list_controls import ListControls
from gui.widgets.messages import Banner, EmptyState
from gui.widgets.scored_grid import ScoredGrid

_RETRY_MS = 50


class PredictTab(Tab):
    def __init__(self, session: Session, predicting: Predicting, files: FileActions) -> None:
        super().__init__(session)
        self._predicting, self._files = predicting, files
        self._listed: RowList | None = None
        self.grid, self.warning = ScoredGrid(self._export), Banner("warning")
        self.grid.selectionModel().currentRowChanged.connect(self._show_case)
        self.grid.shown_changed.connect(self._show_case)
        self.case = CaseView(predicting)
        self.case.setFixedWidth(440)
        # It is hidden while no row matches, which must not move the search box.
        policy = self.case.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.case.setSizePolicy(policy)
        self.controls = ListControls(predicting.change_list, predicting.set_coverage, self.refresh)
        self.score, self.held = label(wrap=True), label(look="muted", wrap=True)
        self.held.setContentsMargins(4, 0, 4, 4)
        self.profit = label(wrap=True)
        self.use_best_cut = button(
            tr("Use the best cut"), self._use_best_cut, "link", tr("Set Top to that many rows.")
        )
        self._profit_line = panel(across((self.profit, 1), self.use_best_cut, margin=4), "clear")
        self.full_results = button(
            tr("See the full results"),
            predicting.show_full_results,
            "link",
            tr("Curves, gains and segments for this file's labelled rows."),
        )
        self._score_line = panel(across((self.score, 1), self.full_results))
        self.import_settings = ImportSettings(self._change_options)
        self._import_toggle = disclosure(tr("Import settings"), self.import_settings)
        self.related = button(
            tr("Related tables…"),
            self._change_related,
            tip=tr("Choose other related files, or another as-of date."),
        )
        self.export = button(
            tr("Export…"), self._export, "primary", tr("The rows that are shown, in this order.")
        )
        above = self.controls, self._profit_line, self.held
        listed = panel(down(*above, (self.grid, 1), spacing=0, margin=6), "card")
        self._rows = panel(across((listed, 1), self.case))
        self._unread = EmptyState()
        self._to_own, self._begin_with_own = (
            button(
                tr("Score the open table"),
                predicting.score_own_table,
                tip=tr(
                    "Labelled rows get their held-out predictions; the others are scored as new."
                ),
            )
            for _ in range(2)
        )
        another = button(tr("Score another file…"), files.choose_rows)
        self._choose = button(tr("Choose a file to score…"), files.choose_rows, "primary")
        self.arrange(
            down(
                self.top(self.related, self._import_toggle, self._to_own, another, self.export),
                self.import_settings,
                self._score_line,
                self.warning,
                (self._rows, 1),
                (self._unread, 1),
            ),
            self._choose,
            self._begin_with_own,
            button(tr("Open a saved model…"), files.choose_model),
        )

    def _change_options(self, **changes: Any) -> None:
        state = self._predicting.state
        options = replace(state.options, **changes)
        if state.path and options != state.options:
            self._predicting.score(state.path, options, state.related)

    def _change_related(self) -> None:
        state = self._predicting.state
        if state.path:
            self._files.score(state.path, state.options, state.related)

    def refresh(self) -> None:
        self._predicting.score_if_needed()
        state = self._predicting.state
        model, name, scored = state.model, state.rows_name, state.scored
        if scored is None:
            self._listed = None
        self._choose.setVisible(model is not None)
        self._begin_with_own.setVisible(state.own_table_name is not None)
        if model is None:
            self.show_empty(
                tr("No model yet"), tr("Press Run to train one, or open one that you saved.")
            )
            return
        if name is None:
            advice = tr(
                "Choose or drop a file with the same columns, and Discern predicts “{target}” for "
                "each row with {model}.",
                target=model.labelling.target,
                model=state.model_name,
            )
            self.show_empty(tr("Score new rows"), " ".join([advice, *about_held_rows(model)]))
            return
        self.show_content()
        is_scoring = self.session.is_doing("score")
        for part in (self._rows, self.export):
            part.setVisible(scored is not None)
        self._unread.setVisible(scored is None)
        self._score_line.setVisible(bool(scored and scored.summary.labelled))
        has_own = state.is_own_table and (scored is not None or is_scoring)
        self._to_own.setVisible(state.own_table_name is not None and not has_own)
        self.related.setVisible(bool(state.related.paths))
        self._import_toggle.setVisible(not state.is_own_table)
        if state.is_own_table:
            self._import_toggle.setChecked(False)
        self.import_settings.show_for(scored.table if scored else None, state.options)
        rows = name if state.path else tr("The open table")
        source = tr("{file}, with {model}.", file=rows, model=state.model_name)
        if state.listed is not None:
            self._show(state.listed, source)
            return
        self.headline.setText(name)
        self.detail.setText(source)
        self.warning.say(None)
        if is_scoring:
            self._unread.say(tr("Scoring…"), "")
        else:
            advice = tr("Change the import settings, or choose another file.")
            self._unread.say(tr("Not scored"), advice if state.path else "")

    def _show(self, listed: RowList, source: str) -> None:
        state, scored, controls = self._predicting.state, listed.scored, self.controls
        summary, is_stale = scored.summary, state.is_stale(self.session.workspace)
        if self.is_new("words", scored, is_stale):
            stale = tr(
                "The model is out of date: the table or a setting has changed since it was trained."
            )
            # The Data step has said what there is to say of how the open table was read.
            said = [each for each in scored.notices if each.topic is not Topic.ALL_MATCHED]
            notices = (notice.text for notice in said[:3] if state.path)
            cautions = *about_held_rows(scored.model), *summary.cautions
            self.warning.say(" ".join([*[stale] * is_stale, *cautions, *notices]))
            self.headline.setText(summary.headline)
            self.score.setText(summary.score)
            self.detail.setText(f"{summary.about_predictions} {source}".strip())
            self.full_results.setVisible(scored.scored_as is None)
            self.held.setText(_on_what_is_held(listed))
            self.held.setVisible(not scored.is_whole)
        if self.is_new("form", scored):
            self.case.prepare(scored)
            controls.offer_for(scored)
        wanted = state.list_options
        if self.is_new("options", scored, wanted):
            controls.show_options(wanted, wanted.ranked_output(scored.model))
        if self.is_new("rows", listed, only_review := self._is_only_review(scored)):
            self._listed = None
            self.grid.show_list(listed, only_review)
            self._listed = listed
            self._show_profit(listed)
            self._show_case()

    def _show_profit(self, listed: RowList) -> None:
        found = listed.profit
        self.profit.setText(about_list(found) if found else "")
        self._profit_line.setVisible(bool(self.profit.text()))
        if found:
            self.profit.setToolTip(tooltip(assumptions(listed.scored.model)))
            best = found.best
            self.use_best_cut.setVisible(bool(best and best.count and best != found.listed))

    def _use_best_cut(self) -> None:
        if self._listed and self._listed.profit and (best := self._listed.profit.best):
            self._predicting.change_list(top=best.count)

    def _is_only_review(self, scored: Scored) -> bool:
        return self.controls.only_review.isChecked() and bool(scored.summary.to_review)

    def _show_case(self) -> None:
        listed, row = self._listed, self.grid.current_row
        if listed and self.is_new("case", listed, row):
            self.case.setVisible(row is not None)
            if row is not None:
                self.case.show_row(listed.scored, row, listed.options.label)

    def _export(self) -> None:
        # A number that is still being typed counts.
        self.controls.top.interpretText()
        if scored := self._predicting.scored:
            stem = tr("{name} scored", name=Path(scored.table.source.name).stem)
            if path := file_dialogs.ask_to_save(
                self, tr("Export the scored rows"), stem, file_dialogs.EXPORTS
            ):
                self._save(path)

    def _save(self, path: Path) -> None:
        if self.session.is_doing("score") or self.grid.is_busy:
            QTimer.singleShot(_RETRY_MS, self, partial(self._save, path))
        elif listed := self._listed:
            scored, rows = listed.scored, as_positions(self.grid.rows)
            is_narrowed = listed.options.top or self._is_only_review(scored)
            if scored.is_whole or is_narrowed or self.grid.query != Query():
                self.session.save(path, lambda monitor: listed.save(path, monitor, rows))
            else:
                self.session.save(path, self._predicting.state.whole_file_saver(path))


def _on_what_is_held(listed: RowList) -> str:
    count = f"{listed.scored.table.rows:,}"
    held = (
        tr("This file is too large to hold, so only its first {count} rows are here.", count=count)
        if listed.ranks is None
        else tr(
            "This file is too large to hold, so only its best {count} rows are here.", count=count
        )
    )
    export = tr(
        "Export writes every row in the file's order, unless you cut, filter or sort the list."
    )
    return f"{held} {export}"
