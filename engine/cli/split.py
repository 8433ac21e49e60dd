"""How a table's rows are split, for a command's JSON."""

from typing import Any

import numpy as np

from engine.base.settings import Role
from engine.evaluation.folds import scheme_of
from engine.tables.audit.problem import Problem


def split_facts(problem: Problem) -> dict[str, Any]:
    groups, found = problem.groups, problem.relatives
    timed, found_order = [c.name for c in problem.with_role(Role.TIME)], problem.time_order
    relatives = None
    if found and found.sets is not None:
        relatives = {
            "kept_together": problem.keeps_relatives,
            "rows": int(found.sizes.sum()),
            "sets": len(found.sizes),
            "columns": found.shared,
            "near_copies": found.has_near_copies,
        }
    return {
        "scheme": scheme_of(groups, problem.times),
        "groups": None if groups is None else int(np.count_nonzero(np.bincount(groups))),
        "group_columns": [column.name for column in problem.with_role(Role.GROUP)],
        "time_column": found_order.column if found_order else next(iter(timed), None),
        "relatives": relatives,
    }
