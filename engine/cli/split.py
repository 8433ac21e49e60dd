"""How a table's rows are split, for a command's JSON."""

from typing import Any

import numpy as np

from engine.base.settings import Role
from engine.evaluation.folds import scheme_of
from engine.tables.audit.holdout.parts import HoldoutDesign
from engine.tables.audit.problem import Problem


def holdout_facts(design: HoldoutDesign, n_rows: int) -> dict[str, Any]:
    by_file, by_date = design.file is not None, design.after is not None
    return {
        "rows": n_rows,
        "chosen_by": "file" if by_file else "date" if by_date else "share",
        "share": design.share,
        "after": design.after,
        "time_column": design.column,
        "file": design.file,
        "overlap_rows": design.copies,
        "related_rows": design.related,
        "unknown_class_rows": design.unknown,
    }


def split_facts(problem: Problem) -> dict[str, Any]:
    groups, found = problem.groups, problem.relatives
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
        "time_column": problem.time_column,
        "relatives": relatives,
    }
