"""Queues the jobs that export a model to run without Discern."""

from collections.abc import Callable, Sequence
from pathlib import Path

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Role
from engine.deployment.formats import ExportFormat
from engine.workspace.exporting import Exportable, Offer
from gui.controllers.predicting import Predicting
from gui.controllers.training import Training


class Exporting:
    def __init__(self, training: Training, predicting: Predicting, run: Callable[[], None]) -> None:
        self._session, self._training = training.session, training
        self._predicting, self._run = predicting, run

    @property
    def is_possible(self) -> bool:
        is_changing = self._session.is_doing("train", "open", "load", "amend")
        return self._predicting.model is not None and not is_changing

    def source(self, prefers_saved: bool) -> Exportable | None:
        """A saved model can be open beside a run, and the one that is on show is meant."""
        state, trained = self._predicting.state, self._training.trained
        is_saved = state.model is not None and state.own_table_name is None
        if trained and not (is_saved and (prefers_saved or self._training.shows_saved_model)):
            return Exportable.of_run(trained.problem, trained.result)
        return Exportable(state.model, state.model_name) if state.model else None

    def is_out_of_date(self, source: Exportable) -> bool:
        return source.result is not None and not self._training.is_current

    def find_identifier(self, source: Exportable, found: Callable[[str | None], object]) -> None:
        self._session.runner.submit("key", lambda _: source.identifier(), found)

    def find_offer(
        self, source: Exportable, wanted: ExportFormat, found: Callable[[Offer], object]
    ) -> None:
        runner = self._session.runner
        runner.submit("offer", lambda _: source.offer(wanted), found, supersedes=("offer",))

    def save(
        self,
        source: Exportable,
        wanted: ExportFormat,
        path: Path,
        name: str,
        ended: Callable[[list[Path] | str], object],
    ) -> None:
        """`ended` gets the files or, to show beside the choices, why there are none."""
        job = source.save(wanted, path, name, list(self._session.inputs))

        def work(monitor: Monitor) -> list[Path] | str:
            try:
                return job.compute(monitor)
            except InputError as error:
                return str(error)

        def done(outcome: list[Path] | str) -> None:
            if not isinstance(outcome, str):
                self._session.said.emit(tr("Saved {path}", path=path))
            ended(outcome)

        def failed(_: BaseException) -> None:
            ended(tr("Nothing was exported."))

        self._session.runner.submit("export", work, done, failed)

    def cancel(self) -> None:
        self._session.runner.supersede("key", "offer", "export")

    def can_train_without(self, source: Exportable, columns: Sequence[str]) -> bool:
        problem = self._session.problem
        if source.result is None or problem is None or not self._session.can_run:
            return False
        return set(columns) <= set(problem.table.names) and any(
            each.name not in columns for each in problem.inputs
        )

    def train_without(self, columns: Sequence[str]) -> None:
        for name in columns:
            self._session.choose_role(name, Role.IGNORED)
        self._run()
