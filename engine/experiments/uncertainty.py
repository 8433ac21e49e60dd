"""The uncertainty article's study: six measures against four classifiers' accuracy."""

import math
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engine import study
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor, Stopped
from engine.difficulty import correlation_study
from engine.difficulty.correlation_study import DRAWS, MAX_ROWS, CorrelationStudy
from engine.learners import costs
from engine.learners.data import TrainingData
from engine.learners.method import Shortfall
from engine.parallel.threads import one_thread_per_task, usable_cores
from engine.tables.audit.problem import audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

_TABLES = marked("tables")
# A larger file is not read just to forecast the time; it is taken to have a typical shape.
_PEEKED_BYTES = 3_000_000
_TYPICAL_COLUMNS = 30
# Much of the work on such small tables is Python's, so a further core adds only this much.
_FURTHER_CORE = 0.4


@dataclass(frozen=True)
class Correlations:
    study: CorrelationStudy
    cut_short: tuple[Shortfall, ...]


def seconds_needed(
    folder: Path | None,
    noise: bool = False,
    draws: int = DRAWS,
    monitor: Monitor | None = None,
    cores: int | None = None,
) -> float:
    def studying(n_rows: int, n_columns: int) -> float:
        rows = min(MAX_ROWS, n_rows * (4 / 3 if noise else 1))
        return costs.correlation_study(rows, n_columns)

    def reading_and_studying(path: Path) -> float:
        try:
            if (size := path.stat().st_size) > _PEEKED_BYTES:
                return costs.reading(size) + studying(MAX_ROWS, _TYPICAL_COLUMNS)
            table = read_table(Source.file(path), monitor=monitor)
        except (InputError, OSError):
            return 0
        return costs.reading(size) + studying(table.rows, len(table.columns))

    if folder is None:
        seconds = len(list(correlation_study.generated_tables(draws))) * studying(500, 2)
    else:
        seconds = sum(map(reading_and_studying, correlation_study.table_paths(folder)))
    return seconds / (1 + _FURTHER_CORE * (min(4, usable_cores(cores)) - 1))


def correlate_measures(
    folder: Path | None,
    noise: bool = False,
    draws: int = DRAWS,
    monitor: Monitor | None = None,
    cores: int | None = None,
    limit: float | None = None,
) -> Correlations:
    """On the article's generated tables with its own ε, or on a folder's with the scaled one."""

    def data_of(path: Path) -> TrainingData:
        return study.prepare(audit(read_table(Source.file(path))), cores=1)[1]

    if folder is None:
        generated = list(correlation_study.generated_tables(draws))
        # One draw of every setting comes first, so that a study that is cut short has all kinds.
        makers = [maker for draw in range(draws) for maker in generated[draw::draws]]
    else:
        makers = [
            (path.name, partial(data_of, path)) for path in correlation_study.table_paths(folder)
        ]
    monitor = monitor or Monitor()
    step = monitor.for_step(seconds=limit or math.inf)
    try:
        with one_thread_per_task():
            found = correlation_study.run_survey(makers, step, noise, folder is None, cores)
    except Stopped:
        monitor.check()
        raise InputError(
            tr("A correlation needs three tables; allow more time for them (--seconds).")
        ) from None
    done, planned = len(found.tables), len(makers) - len(found.skipped)
    return Correlations(found, (Shortfall(_TABLES, done, planned),) if done < planned else ())
