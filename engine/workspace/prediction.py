"""The model that scores new rows, and the file that it scores."""

from pathlib import Path

from engine.base.language import tr
from engine.base.settings import ReadOptions
from engine.inference.scoring import Scored, score_table, with_coverage
from engine.tables.audit.problem import Problem
from engine.tables.table import Source
from engine.training.model import Model
from engine.workspace.job import WorkspaceJob
from engine.workspace.runs import Trained
from engine.workspace.workspace import Workspace


class PredictionState:
    """It outlives a workspace, since a model from a file needs no table."""

    def __init__(self) -> None:
        self.model: Model | None = None
        self.model_name = ""
        self.path: Path | None = None
        self.options = ReadOptions()
        self.scored: Scored | None = None
        # Whether this model has been set to score this file, whatever came of it.
        self._is_attempted = False
        # The table that the model learned from; None for a model from a file.
        self._trained_on: Problem | None = None

    def is_stale(self, workspace: Workspace | None) -> bool:
        is_trained_here = self._trained_on is not None
        return is_trained_here and not (workspace and workspace.is_result_current)

    def use_trained(self, trained: Trained | None) -> None:
        if trained:
            table = trained.problem.table.source.name
            name = tr("the model trained on {table}", table=table)
            self._use(trained.result.model, name, trained.problem)
        elif self._trained_on or self.model is None:
            self._use(None, "", None)

    def use_saved(self, model: Model, path: Path) -> None:
        self._use(model, path.name, None)

    def _use(self, model: Model | None, name: str, trained_on: Problem | None) -> None:
        """The file stays chosen only for a model of the same columns."""
        is_same = model and self.model and model.table_columns == self.model.table_columns
        self.choose_file(self.path if is_same else None, self.options)
        self.model, self.model_name, self._trained_on = model, name, trained_on

    def set_coverage(self, coverage: float) -> None:
        """Until another model is used. The file has to be scored again."""
        if self.model:
            self._use(with_coverage(self.model, coverage), self.model_name, self._trained_on)

    def choose_file(self, path: Path | None, options: ReadOptions | None = None) -> None:
        self.path, self.options = path, options or ReadOptions()
        self.scored, self._is_attempted = None, False

    def score(self) -> WorkspaceJob[Scored] | None:
        """None if there is nothing to score, or it has been attempted already."""
        model, path, options = self.model, self.path, self.options
        if model is None or path is None or self._is_attempted:
            return None
        self._is_attempted, trained_on = True, self._trained_on

        def commit(scored: Scored) -> None:
            if self.model is model and (self.path, self.options) == (path, options):
                self.scored = scored

        return WorkspaceJob(
            lambda monitor: score_table(model, Source.file(path), options, monitor, trained_on),
            commit,
        )
