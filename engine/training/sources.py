"""What a model keeps of the columns that its steps read."""

import numpy as np

from engine.base.settings import Kind
from engine.tables.audit.number_target import format_with_sizes
from engine.tables.audit.problem import Problem
from engine.tables.column import Format
from engine.tables.encoding.encoders import labelling_only
from engine.tables.encoding.rarity import People
from engine.tables.preparation.lineage import columns_read
from engine.tables.preparation.repeat import as_read
from engine.tables.subset import column_subset


def source_formats(problem: Problem) -> dict[str, Format]:
    table, rows = as_read(problem.table), problem.rows
    formats = {}
    for column in map(table.column, columns_read(problem.table.applied)):
        how = column.format
        if column.kind is Kind.NUMBER:
            how = format_with_sizes(column_subset(column, rows))
        elif column.is_coded and how.codebook:
            # The label of a rare value is kept only if a step spells it out anyway.
            typed = repr([each.step for each in problem.table.applied]).lower()
            is_named = np.array([key.lower() in typed for key in column.keys.to_pylist()], bool)
            people = People.of(table.columns, rows, problem.groups)
            how = labelling_only(column, is_named | people.count_values(column, rows)[1])
        formats[column.name] = how
    return formats
