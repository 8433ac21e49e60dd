"""What a step is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.steps import Step
from engine.tables.column import Column
from engine.tables.notices import Notice
from engine.tables.table import Source, Table


class MissingTable(InputError):
    """New rows came without a related table that a step reads."""


@dataclass(frozen=True, eq=False)
class StepContext:
    monitor: Monitor
    # New rows may hold anything, so what would be a mistake in training must not be refused.
    is_scoring: bool = False
    related: Mapping[str, Source] = field(default_factory=dict)
    # Lasts for all the pieces of one file, so that a related table is read once.
    cache: dict[Any, Any] = field(default_factory=dict)

    def related_table(self, name: str) -> Source:
        if name not in self.related:
            raise MissingTable(
                tr("The model also needs the related table “{name}” (--related).", name=name)
            )
        return self.related[name]


@dataclass(frozen=True, eq=False)
class StepEffect:
    # The columns that were read, under their own names.
    reads: tuple[str, ...] = ()
    # One that is named as in `reads` takes that column's place. Any other is added.
    columns: tuple[Column, ...] = ()
    # (n_rows,): the rows to leave out of training.
    outside: Array | None = None
    # The table with further rows below its own.
    longer: Table | None = None
    notices: tuple[Notice, ...] = ()
    # What a model keeps, if not the step itself: it has no cells, and has whatever was learned.
    for_model: Step | None = None
    # The related tables that the step holds, for scoring the open table and a final test's file.
    related: Mapping[str, Source] = field(default_factory=dict)
