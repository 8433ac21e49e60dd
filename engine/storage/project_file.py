"""The .discern file: a table, its settings and its result. docs/files.md describes the format."""

import io
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from engine import progress, settings
from engine.arrays import Array
from engine.ensemble.classifier import Entry
from engine.evaluation.scores import Scores
from engine.evolution.cases import Cases
from engine.evolution.classifier import Evolved, Option
from engine.evolution.state import Individual, SearchState
from engine.learners.training import Recipe
from engine.progress import Event, Monitor
from engine.roughset.wording import WordedRule
from engine.settings import Question, ReadOptions, Role, TrainSettings
from engine.storage import model_file
from engine.storage.container import FileFormat
from engine.study import Result
from engine.tables.audit import Problem, audit
from engine.tables.table import Source, read_table


@dataclass(frozen=True, eq=False)
class Project:
    name: str
    # The table's cells as they were typed, in the bytes of a Parquet file.
    cells: Array
    options: ReadOptions
    question: Question
    settings: TrainSettings
    result: Result | None
    # What the run reported, from which its plots are drawn again.
    curves: tuple[progress.CurvePoint, ...] = ()
    boards: tuple[progress.Leaderboard, ...] = ()
    generations: tuple[progress.Generation, ...] = ()

    @property
    def events(self) -> list[Event]:
        return [*self.curves, *self.boards, *self.generations]

    def problem(self, monitor: Monitor | None = None) -> Problem:
        table = read_table(Source(self.name, data=self.cells.tobytes()), self.options, monitor)
        return audit(table, self.question, monitor)


PROJECTS = FileFormat(
    "project",
    version=1,
    root=Project,
    # These tags and their classes' field names are the format: changing one needs a migration.
    tags={
        **model_file.MODELS.tags,
        "project": Project,
        "read_options": ReadOptions,
        "question": Question,
        "train_settings": TrainSettings,
        "reduce_settings": settings.ReduceSettings,
        "evolution_settings": settings.EvolutionSettings,
        "result": Result,
        "scores": Scores,
        "standing": progress.Standing,
        "entry": Entry,
        "recipe": Recipe,
        "worded_rule": WordedRule,
        "evolved": Evolved,
        "option": Option,
        "search_state": SearchState,
        "individual": Individual,
        "cases": Cases,
        "curve_point": progress.CurvePoint,
        "leaderboard": progress.Leaderboard,
        "generation": progress.Generation,
    },
)


def save_project(
    path: Path,
    problem: Problem,
    options: ReadOptions,
    question: Question,
    train_settings: TrainSettings,
    result: Result | None,
    events: list[Event],
) -> None:
    """Kinds and roles are saved as they stand, so that a later release's guesses change nothing."""
    table, cells = problem.table, io.BytesIO()
    pyarrow.parquet.write_table(pa.table([c.cells for c in table.columns], table.names), cells)
    kinds = {column.name: column.kind for column in table.columns}
    roles = {name: role for name, role in problem.roles.items() if role is not Role.TARGET}
    boards = [event for event in events if isinstance(event, progress.Leaderboard)]
    project = Project(
        table.source.name,
        np.frombuffer(cells.getbuffer(), dtype=np.uint8),
        ReadOptions(
            decimal=options.decimal, date_order=options.date_order, kinds=kinds, gaps=options.gaps
        ),
        replace(question, target=problem.target.name, roles=roles),
        train_settings,
        result,
        tuple(e for e in events if isinstance(e, progress.CurvePoint) and e.fold == 0),
        (*(replace(board, members=()) for board in boards[:-1]), *boards[-1:]),
        tuple(event for event in events if isinstance(event, progress.Generation)),
    )
    PROJECTS.save(project, path)


def load_project(path: Path) -> Project:
    return PROJECTS.load(path, _try_out)


def _try_out(project: Project) -> None:
    if project.result is not None:
        model = project.result.model
        model_file.try_out(model)
        for option in project.result.evolved.options if project.result.evolved else ():
            model_file.try_out(replace(model, predictor=option.model))
