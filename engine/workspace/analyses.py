"""Analyses of the table that need no trained model, each kept with what it was computed from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import TrainSettings
from engine.difficulty.diagnosis import Diagnosis
from engine.tables.audit.problem import Problem
from engine.workspace.job import WorkspaceJob

Value = TypeVar("Value")


@dataclass(frozen=True)
class Analysis(Generic[Value]):
    topic: str
    # The settings that the value depends on. A change to any other leaves it current.
    key: object
    compute: Callable[[Problem, Monitor], Value]


def reduction(settings: TrainSettings) -> Analysis[study.Reduced]:
    def compute(problem: Problem, monitor: Monitor) -> study.Reduced:
        return study.reduce(
            problem,
            settings.reduce,
            monitor,
            metric=settings.metric,
            seed=settings.seed,
            cores=settings.cores,
        )

    return Analysis("reduce", (settings.reduce, settings.metric, settings.seed), compute)


def diagnosis(settings: TrainSettings, with_reduct: bool) -> Analysis[Diagnosis]:
    reducing = settings.reduce if with_reduct else None
    compute = partial(
        study.diagnose,
        reducing=reducing,
        metric=settings.metric,
        seed=settings.seed,
        cores=settings.cores,
    )
    return Analysis("diagnose", (reducing, settings.metric, settings.seed), compute)


@dataclass(frozen=True, eq=False)
class AnalysisResult(Generic[Value]):
    value: Value
    problem: Problem
    key: object


class AnalysisCache:
    """By topic, the latest result and the latest attempt that failed or was stopped."""

    def __init__(self) -> None:
        self.results: dict[str, AnalysisResult[Any]] = {}
        self._failures: dict[str, tuple[Problem, object]] = {}

    def get(self, analysis: Analysis[Value], problem: Problem) -> Value | None:
        found: AnalysisResult[Value] | None = self.results.get(analysis.topic)
        is_match = found and found.problem is problem and found.key == analysis.key
        return found.value if found and is_match else None

    def job(self, analysis: Analysis[Value], problem: Problem) -> WorkspaceJob[Value] | None:
        """None if this very analysis failed or was stopped, so that it is not started unasked."""
        attempt = problem, analysis.key
        if self._failures.get(analysis.topic) == attempt:
            return None

        def commit(value: Value) -> None:
            self.results[analysis.topic] = AnalysisResult(value, *attempt)

        def rollback() -> None:
            self._failures[analysis.topic] = attempt

        return WorkspaceJob(partial(analysis.compute, problem), commit, rollback)

    def forget_failures(self) -> None:
        self._failures.clear()
