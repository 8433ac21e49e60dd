"""The articles' own experiments."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from engine import study
from engine.base.language import marked, tr
from engine.base.model_names import lineage
from engine.base.progress import CurvePoint, Event, LeaderboardRow, Monitor
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.correction.alternatives import AlternativeScore, compare_alternatives
from engine.correction.feature_split import feature_split_for
from engine.difficulty import correlation_study
from engine.ensemble.builder import GUESSING
from engine.learners.data import TrainingData
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.problem import Problem, audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source


@dataclass(frozen=True)
class TuningCondition:
    """One of the three ways in which the ensemble article trains its models."""

    name: str
    columns: int
    # The ensemble, then each kind of model: its best try, with the weight and time of all tries.
    standings: tuple[LeaderboardRow, ...]
    # Per kind of model, its best try's rounds and held-out losses on the first fold.
    curves: dict[str, list[tuple[int, float]]]


def compare_conditions(
    problem: Problem, settings: TrainSettings, monitor: Monitor | None = None
) -> list[TuningCondition]:
    """Untuned, tuned, and tuned on the reduct; the three share the budget and the folds."""
    monitor = monitor or Monitor()
    published = replace(
        settings, method=MethodName.ENSEMBLE, published=True, seconds=settings.budget / 3
    )
    conditions = (
        (marked("Untuned"), ColumnChoice.ALL, False),
        (marked("Tuned"), ColumnChoice.ALL, True),
        (marked("Tuned on the reduct"), ColumnChoice.REDUCT, True),
    )
    results = []
    for done, (name, columns, tune) in enumerate(conditions):
        monitor.begin(tr(name), done / len(conditions))
        results.append(_run(name, problem, replace(published, columns=columns), tune, monitor))
    monitor.check()
    return results


def _run(
    name: str, problem: Problem, settings: TrainSettings, tune: bool, monitor: Monitor
) -> TuningCondition:
    curves: dict[str, list[tuple[int, float]]] = defaultdict(list)

    def listen(event: Event) -> None:
        if isinstance(event, CurvePoint) and event.fold == 0:
            curves[event.model].append((event.rounds, event.loss))

    result = study.train(problem, settings, monitor.for_step(listen), tune=tune)
    ensemble, *members = result.leaderboard
    tries: dict[str, list[LeaderboardRow]] = defaultdict(list)
    for member in members:
        if member.name != GUESSING:
            tries[lineage(member.name)].append(member)
    best = {kind: min(found, key=lambda s: s.log_loss) for kind, found in tries.items()}
    standings = [
        replace(
            best[kind],
            name=kind,
            weight=sum(s.weight for s in found),
            seconds=sum(s.seconds for s in found),
        )
        for kind, found in tries.items()
    ]
    best_curves = {kind: curves[row.name] for kind, row in best.items()}
    return TuningCondition(
        name, len(result.model.columns_used), (ensemble, *standings), best_curves
    )


def condition_table(
    conditions: list[TuningCondition],
) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    headings = (
        tr("Condition"),
        tr("Columns"),
        tr("Model"),
        tr("Accuracy"),
        tr("Weight"),
        tr("Seconds"),
    )
    return headings, [
        (
            tr(c.name),
            str(c.columns),
            tr(s.name),
            f"{s.accuracy:.2%}",
            f"{s.weight:.2f}",
            f"{s.seconds:.1f}",
        )
        for c in conditions
        for s in c.standings
    ]


def compare_correction(
    problem: Problem, settings: TrainSettings, monitor: Monitor | None = None
) -> list[AlternativeScore]:
    with one_thread_per_task():
        encoders, data = study.prepare(problem, settings.seed, settings.metric, settings.cores)
        feature_split = feature_split_for(settings.correction, encoders, data.features)
        return compare_alternatives(data, feature_split, settings, monitor or Monitor())


def correlate_measures(
    folder: Path | None,
    noise: bool = False,
    draws: int = correlation_study.DRAWS,
    monitor: Monitor | None = None,
    cores: int | None = None,
) -> correlation_study.CorrelationStudy:
    """On the article's generated tables with its own ε, or on a folder's with the scaled one."""

    def data_of(path: Path) -> TrainingData:
        return study.prepare(audit(read_table(Source.file(path))), cores=1)[1]

    if folder is None:
        makers = list(correlation_study.generated_tables(draws))
    else:
        makers = [
            (path.name, partial(data_of, path)) for path in correlation_study.table_paths(folder)
        ]
    with one_thread_per_task():
        return correlation_study.run_survey(
            makers, monitor or Monitor(), noise, folder is None, cores
        )
