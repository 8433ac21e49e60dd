"""The model that scores rows, the rows that it scores, and the list that is made of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.inference.own_rows import OwnRows
from engine.inference.ranking import ListOptions, keep_best
from engine.inference.reasons import looked_for
from engine.inference.row_list import RowList, list_rows
from engine.inference.scoring import Scored, score_table, with_coverage
from engine.inference.streaming import score_file, score_pieces
from engine.tables.table import Source
from engine.training.model import Model
from engine.workspace.job import WorkspaceJob
from engine.workspace.related_rows import RelatedRows, plans_to_score
from engine.workspace.runs import Trained
from engine.workspace.workspace import Workspace

# Of a file with more cells, predictions included, only the best rows are held.
_HELD_CELLS = 10_000_000


class PredictionState:
    """It outlives a workspace, since a model from a file needs no table."""

    def __init__(self) -> None:
        self.model: Model | None = None
        self.model_name = ""
        # What is scored: a file, the table that the model learned from, or nothing yet.
        self.path: Path | None = None
        self.is_own_table = False
        self.options, self.related = ReadOptions(), RelatedRows()
        # What has been asked for; `listed` has the options that it was made with.
        self.list_options = ListOptions()
        self.listed: RowList | None = None
        # Stands for the attempt at all of the above, whatever came of it. None before that.
        self._attempt: object | None = None
        # None for a model from a file.
        self._own: OwnRows | None = None

    @property
    def scored(self) -> Scored | None:
        return self.listed.scored if self.listed else None

    @property
    def own_table_name(self) -> str | None:
        return self._own.problem.table.source.name if self._own else None

    @property
    def rows_name(self) -> str | None:
        """Of what has been chosen to be scored."""
        return self.path.name if self.path else self.own_table_name if self.is_own_table else None

    def is_stale(self, workspace: Workspace | None) -> bool:
        return self._own is not None and not (workspace and workspace.is_result_current)

    def use_trained(self, trained: Trained | None) -> None:
        if trained:
            table = trained.problem.table.source.name
            name = tr("the model trained on {table}", table=table)
            self._use(trained.result.model, name, OwnRows(trained.problem, trained.result))
        elif self._own or self.model is None:
            self._use(None, "", None)

    def use_saved(self, model: Model, path: Path) -> None:
        self._use(model, path.name, None)

    def _use(self, model: Model | None, name: str, own: OwnRows | None) -> None:
        """The rows stay chosen only for a model of the same columns."""
        is_same = model and self.model and model.table_columns == self.model.table_columns
        was_own_table = self.is_own_table
        has_tables = model and self.related.covers(plans_to_score(model))
        self.choose_file(self.path if is_same and has_tables else None, self.options, self.related)
        self.is_own_table = bool(was_own_table and is_same and own)
        is_same_target = model and self.model and model.labelling == self.model.labelling
        if not is_same_target:
            self.list_options = ListOptions()
        # A list starts as the campaign has it, and follows a change of its class or its count.
        planned = _planned(model)
        if not is_same_target or planned != _planned(self.model):
            self.list_options = replace(self.list_options, label=None, top=planned[1])
        self.model, self.model_name, self._own = model, name, own

    def set_coverage(self, coverage: float) -> None:
        """Until another model is used. The rows have to be scored again."""
        if self.model:
            self._use(with_coverage(self.model, coverage), self.model_name, self._own)

    def choose_file(
        self,
        path: Path | None,
        options: ReadOptions | None = None,
        related: RelatedRows | None = None,
    ) -> None:
        self.related = related if path and related else RelatedRows()
        if path != self.path:
            self.list_options = replace(self.list_options, only_unlabelled=False)
        self.path, self.options, self.is_own_table = path, options or ReadOptions(), False
        self.listed = self._attempt = None

    def choose_own_table(self) -> None:
        self.choose_file(None)
        self.is_own_table = self._own is not None

    def change_list(self, **changes: Any) -> None:
        if (changed := replace(self.list_options, **changes)) != self.list_options:
            self.list_options, self._attempt = changed, None

    def score(self) -> WorkspaceJob[RowList] | None:
        """None if there is nothing to score, or it has been attempted already."""
        model, wanted, earlier = self.model, self.list_options, self.listed
        if model is None or self.rows_name is None or self._attempt:
            return None
        self._attempt = attempt = object()
        pieces = partial(
            score_pieces, self.related.dated(model), self._source, self.options, own=self._own
        )

        def compute(monitor: Monitor) -> RowList:
            if earlier and _holds_enough(earlier, wanted):
                return list_rows(earlier.scored, wanted, monitor)
            return list_rows(_held(pieces(monitor), wanted), wanted, monitor)

        def commit(listed: RowList) -> None:
            if self._attempt is attempt:
                self.listed = listed

        def rollback() -> None:
            if self._attempt is attempt:
                self.list_options = earlier.options if earlier else replace(wanted, reasons=0)

        return WorkspaceJob(compute, commit, rollback)

    def whole_file_saver(self, path: Path) -> Callable[[Monitor], object]:
        """What scores the rows again piece by piece, and writes them all in their order."""
        assert self.model is not None
        wanted = replace(self.list_options, top=None)
        save = partial(score_file, self.related.dated(self.model), self._source, self.options, path)
        return partial(save, list_options=wanted, own=self._own)

    def whole_file_scorer(self) -> Callable[[Monitor], Scored]:
        """What scores the chosen file again, and holds all of it."""
        assert self.model is not None and self._source is not None
        problem = self._own.problem if self._own else None
        model = self.related.dated(self.model)
        return partial(score_table, model, self._source, self.options, trained_on=problem)

    @property
    def _source(self) -> Source | None:
        return self.related.source(self.path) if self.path else None


def _planned(model: Model | None) -> tuple[int | None, int | None]:
    """The class that the model looks for, and its campaign's own count of rows."""
    plan = model.profit_plan if model else None
    return looked_for(model) if model else None, plan.campaign.top if plan else None


def _held(pieces: Iterator[Scored], wanted: ListOptions) -> Scored:
    first = next(pieces)
    room = _HELD_CELLS // (len(first.table.columns) + first.probabilities.shape[1])
    # To one significant figure, since the user is told it.
    unit = 10 ** (len(str(room)) - 1)
    return keep_best(chain([first], pieces), max(room // unit * unit, wanted.top or 0), wanted)


def _holds_enough(listed: RowList, wanted: ListOptions) -> bool:
    """Whether the rows that were kept for one list include those of another."""
    scored, before = listed.scored, listed.options
    is_same_order = (before.label, before.only_unlabelled) == (wanted.label, wanted.only_unlabelled)
    return scored.is_whole or (is_same_order and (wanted.top or 0) <= scored.table.rows)
