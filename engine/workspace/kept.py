"""An earlier run in an open project, and the problem that it was trained on."""

from dataclasses import dataclass

import numpy as np

from engine.base.progress import Monitor
from engine.storage.project import ProjectState, audit_as_trained
from engine.storage.project_file import check_final_test, check_result
from engine.tables.audit.problem import Problem
from engine.tables.reading.reader import read_table
from engine.tables.table import Source, Table
from engine.training.history import RunRecord
from engine.workspace.choices import Choices


@dataclass(frozen=True, eq=False)
class TableMark:
    """Enough to know a table again, without keeping it in memory."""

    source: Source
    names: tuple[str, ...]
    rows: int

    @staticmethod
    def of(table: Table) -> "TableMark":
        return TableMark(table.source, tuple(table.raw.names), table.raw.rows)

    def fits(self, table: Table) -> bool:
        is_same_shape = (self.names, self.rows) == (tuple(table.raw.names), table.raw.rows)
        return self.source is table.source and is_same_shape


@dataclass(frozen=True, eq=False)
class Kept:
    record: RunRecord
    # As the user left them, where the record's are spelled out for a file.
    choices: Choices
    # None for a table that is gone.
    table: TableMark | None

    def has_cells_of(self, problem: Problem, choices: Choices) -> bool:
        is_same_table = self.table is not None and self.table.fits(problem.table)
        return is_same_table and self.choices.has_same_cells(choices)

    def problem_from(self, problem: Problem, choices: Choices, monitor: Monitor) -> Problem:
        """The run's own, made from one with the same cells and the choices that gave that.

        Raises ValueError if the run does not fit it after all, as when the file has changed.
        """
        own, result, table = self.choices, self.record.result, problem.table
        if not (own.has_same_problem(choices) and problem.time_order == result.time_order):
            if own.options != choices.options:
                table = read_table(table.source, own.options, monitor)
            problem = audit_as_trained(
                table, own.target_spec, self.record.relatives, result, monitor
            )
        check_result(state := ProjectState(problem, result=result))
        check_final_test(state)
        truth = problem.labelling.labels(problem.target)[result.scored_rows]
        if not (self.has_cells_of(problem, own) and np.array_equal(truth, result.targets.truth)):
            raise ValueError("the run is of other rows")
        return problem
