"""A model on its way out: what a format can hold of it, and the job that writes the files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, Role
from engine.deployment.alternatives import Alternative, alternatives
from engine.deployment.files import build_files, check_paths, write_files
from engine.deployment.formats import ExportFormat, common_refusal
from engine.training.model import Model
from engine.workspace.job import WorkspaceJob

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem
    from engine.training.result import Result


@dataclass(frozen=True)
class Offer:
    # Why the format cannot hold the model, in one sentence; None if it can.
    obstacle: str | None
    # The run's other models that it can hold, best first.
    alternatives: Sequence[Alternative] = ()
    # Whether only another run can help, and the columns that it must do without.
    needs_training: bool = False
    unwanted: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Exportable:
    """Nothing here changes a project: another model is delivered in a copy of the result."""

    model: Model
    # Of the table, or of the saved model's file.
    file_name: str
    # None for a model from a file, or from a run whose table is gone.
    problem: "Problem | None" = None
    result: "Result | None" = None

    @staticmethod
    def of_run(problem: "Problem", result: "Result") -> "Exportable":
        return Exportable(result.model, problem.table.source.name, problem, result)

    @property
    def stem(self) -> str:
        return Path(self.file_name).stem

    @property
    def usual_table(self) -> str:
        return "_".join(re.findall(r"[^\W_]+", self.stem.lower()))[:30] or "data"

    @property
    def possible_keys(self) -> list[str]:
        target = self.model.labelling.target
        return [name for name in self.model.table_columns if name != target]

    def offer(self, wanted: ExportFormat) -> Offer:
        if refusal := common_refusal(self.model):
            kinds = {encoder.name: encoder.format.kind for encoder in self.model.encoders}
            texts = tuple(name for name in refusal.columns if kinds[name] is Kind.TEXT)
            return Offer(str(refusal), needs_training=True, unwanted=texts)
        if (refusal := wanted.refusal(self.model)) is None:
            return Offer(None)
        if refusal.columns:
            return Offer(str(refusal), needs_training=True, unwanted=refusal.columns)
        return Offer(str(refusal), alternatives(self.result, wanted) if self.result else ())

    def identifier(self) -> str | None:
        """The first column that was set aside and tells every row from every other."""
        if (problem := self.problem) is None:
            return None
        for column in problem.table.columns:
            is_aside = problem.roles[column.name] is Role.IGNORED and column.kind is not Kind.DATE
            if is_aside and not column.missing and column.distinct == problem.table.rows:
                return column.name
        return None

    def using(self, name: str) -> "Exportable":
        """With another of the run's models, under the same threshold, costs or coverage."""
        if name == self.model.method:
            return self
        assert self.problem is not None and self.result is not None
        # It needs the learners, which exporting a model from a file does not.
        from engine.training import delivery

        result = delivery.choose(self.problem, self.result, name)
        return replace(self, model=result.model, result=result)

    def save(
        self, wanted: ExportFormat, path: Path, name: str, inputs: Sequence[Path]
    ) -> WorkspaceJob[list[Path]]:
        def compute(monitor: Monitor) -> list[Path]:
            check_paths(wanted, path, inputs)
            monitor.begin(tr("Exporting the model"))
            files = build_files(self.using(name).model, wanted, path, monitor)
            write_files(files)
            return list(files)

        return WorkspaceJob(compute, lambda _: None)
