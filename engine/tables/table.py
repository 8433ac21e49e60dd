"""A table that has been read, where it came from, and what was expected of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.settings import ReadOptions, Role
from engine.base.steps import AppliedStep, Step
from engine.tables.column import Column, Format
from engine.tables.labels import find
from engine.tables.notices import Notice


@dataclass(frozen=True)
class Source:
    """Where a table comes from: a file, its bytes, pasted text, or a data frame."""

    name: str
    path: Path | None = None
    data: bytes | None = field(default=None, repr=False)
    text: str | None = None
    frame: Any = field(default=None, compare=False)
    # For new rows, the further tables that a model's steps ask for by name.
    related: Mapping[str, "Source"] = field(default_factory=dict, compare=False)

    @staticmethod
    def file(path: Path) -> "Source":
        return Source(path.name, path=path)


@dataclass(frozen=True)
class Expected:
    """What is known of a table before it is read: its target, or what a model was trained on."""

    names: tuple[str, ...] = ()
    target: str = ""
    formats: Mapping[str, Format] = field(default_factory=dict)
    gaps: tuple[str, ...] = ()
    # Every row below the header is wanted, as when scoring.
    keeps_rows: bool = False
    encoding: str | None = None

    @property
    def sought(self) -> Sequence[str]:
        """The names by which to choose among a workbook's sheets."""
        return self.names or [self.target]


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    columns: tuple[Column, ...]
    # The options as given, with every one that was left open filled in by what was found.
    options: ReadOptions
    sheets: tuple[str, ...]
    declared_roles: Mapping[str, Role]
    notices: tuple[Notice, ...]
    # Rows that look like totals or remarks, where all rows are wanted.
    note_rows: frozenset[int] = frozenset()
    # Of a prepared table: itself before the last step, the steps as given, and what each did.
    previous: "Table | None" = None
    steps: tuple[Step, ...] = ()
    applied: tuple[AppliedStep, ...] = ()
    # (n_rows,): the rows that a filter leaves out of training. None without a filter.
    outside: Array | None = None
    # The related tables that its steps hold, by name.
    related: Mapping[str, Source] = field(default_factory=dict)

    @property
    def raw(self) -> "Table":
        """As it was read, before any step."""
        return self.previous.raw if self.previous else self

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def shares(self) -> set[int]:
        return {at for at, column in enumerate(self.columns) if column.is_share}

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        return self._by_name.get(name) or self.columns[find(name, self.names, marked("column"))]


def unique_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Empty names become column_N and repeats get _2, _3, …, without displacing a given name."""
    used, given, result = set(taken), set(names), []
    repeats: Counter[str] = Counter()
    for position, name in enumerate(names, 1):
        candidate = stem = name or f"column_{position}"
        while candidate in used or (candidate != name and candidate in given):
            repeats[stem] += 1
            candidate = f"{stem}_{repeats[stem] + 1}"
        used.add(candidate)
        result.append(candidate)
    return result
