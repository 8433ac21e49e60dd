"""Which held-out rows the results describe, and their figures."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.base.progress import Monitor
from engine.inference.held_out import HeldOut, Origin
from engine.inference.labelled_file import LabelledFile
from engine.inference.performance import Performance, evaluate
from engine.inference.scoring import Scored, new_summary, score_rows
from engine.summaries import residuals
from engine.summaries.chart import Chart
from engine.tables.preparation.repeat import lacking
from engine.training.model import Model
from engine.workspace.job import WorkspaceJob
from engine.workspace.related_rows import dated_like, plans_to_test
from engine.workspace.runs import Trained


@dataclass(frozen=True, eq=False)
class Figures:
    """All that takes time to work out from the rows."""

    performance: Performance
    # Of a number: `residuals.overview_charts`.
    error_charts: tuple[Chart, ...]

    @staticmethod
    def of(held_out: HeldOut, monitor: Monitor) -> "Figures":
        performance = evaluate(held_out, monitor)
        charts = residuals.overview_charts(held_out) if held_out.model.is_number else ()
        return Figures(performance, charts)


class ValidationState:
    """It outlives a workspace, since a model from a file needs no table."""

    def __init__(self) -> None:
        self.file: LabelledFile | None = None
        # Whether the file was scored by a saved model, and not by the last run's.
        self.is_of_saved_model = False
        self._chosen: Origin | None = None
        # By origin, the rows that were last measured. Their figures are None if that was stopped.
        self._measured: dict[Origin, tuple[HeldOut, Figures | None]] = {}

    def offered(self, trained: Trained | None) -> list[HeldOut]:
        """The default comes first."""
        own = [trained.final_test, trained.held_out] if trained else []
        return [each for each in (*own, self.file and self.file.held_out) if each]

    def held_out(self, trained: Trained | None) -> HeldOut | None:
        offered = self.offered(trained)
        return next((e for e in offered if e.origin is self._chosen), next(iter(offered), None))

    def choose(self, origin: Origin) -> None:
        self._chosen = origin
        self._measured = {key: own for key, own in self._measured.items() if own[1]}

    def figures(self, held_out: HeldOut) -> Figures | None:
        rows, figures = self._measured.get(held_out.origin, (None, None))
        return figures if rows is held_out else None

    def has_attempted(self, held_out: HeldOut) -> bool:
        return self._measured.get(held_out.origin, (None,))[0] is held_out

    def measure(self, held_out: HeldOut) -> WorkspaceJob[Figures] | None:
        """None if it has been attempted already."""
        if self.has_attempted(held_out):
            return None

        def commit(figures: Figures | None) -> None:
            self._measured[held_out.origin] = held_out, figures

        return WorkspaceJob(lambda m: Figures.of(held_out, m), commit, lambda: commit(None))

    def test(
        self, score: Callable[[Monitor], Scored], trained: Trained | None, is_chosen: bool = True
    ) -> WorkspaceJob[tuple[LabelledFile, Figures]]:
        def compute(monitor: Monitor) -> tuple[LabelledFile, Figures]:
            file = LabelledFile.of(score(monitor))
            return file, Figures.of(file.held_out, monitor)

        def commit(found: tuple[LabelledFile, Figures]) -> None:
            self.file, figures = found
            self.is_of_saved_model = not _is_of(self.file.scored.model, trained)
            self._measured[Origin.FILE] = self.file.held_out, figures
            if is_chosen:
                self._chosen = Origin.FILE

        return WorkspaceJob(compute, commit)

    def follow(self, trained: Trained | None) -> WorkspaceJob[tuple[LabelledFile, Figures]] | None:
        """After a change of the delivered model. The file is scored again, if it is read alike."""
        if self.file is None or (trained and self.file.scored.model is trained.result.model):
            return None
        scored = self.file.scored
        if self.is_of_saved_model or not trained or not _suits(scored, trained.result.model):
            self.forget_file()
            return None

        def score(monitor: Monitor) -> Scored:
            model = dated_like(trained.result.model, scored.model)
            found = score_rows(model, scored.table, new_summary(model, trained.problem), monitor)
            found.summary.conclude()
            return found

        return replace(self.test(score, trained, is_chosen=False), rollback=self.forget_file)

    def forget_file(self) -> None:
        self.file, self.is_of_saved_model = None, False
        self._measured.pop(Origin.FILE, None)

    def reset(self) -> None:
        self.forget_file()
        self._chosen, self._measured = None, {}


def _is_of(model: Model, trained: Trained | None) -> bool:
    return trained is not None and model.predictor is trained.result.model.predictor


def _suits(scored: Scored, model: Model) -> bool:
    """Whether a table that was read for another model is read as this one would read it."""
    before, model = scored.model, dated_like(model, scored.model)
    has_columns = not lacking(model.steps, model.columns_used, scored.table.raw)
    has_tables = all(plan.name in scored.table.related for plan in plans_to_test(model))
    is_alike = (model.expected, model.labelling) == (before.expected, before.labelling)
    return has_columns and has_tables and is_alike
