"""Notices without the cells that they quote, since a report goes to people who lack the table."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.inference.held_out import HeldOut
from engine.inference.labelled_file import LabelledFile
from engine.tables.audit.problem import Problem
from engine.tables.cells import as_text, flags
from engine.tables.encoding.encoders import vocabulary
from engine.tables.encoding.rarity import People
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Filter
from engine.tables.table import Table

# A quotation, which may hold quotation marks of its own.
_QUOTATION = re.compile(r"“((?:“[^“”]*”|.)*?)”(?![^“]*”)", re.DOTALL)


def redacted_notices(problem: Problem) -> list[str]:
    names = [*problem.classes, *([problem.holdout.table.source.name] if problem.holdout else [])]
    return _redacted(problem.notices, problem.table, problem.rows, problem.groups, names)


def redacted_file_notices(file: LabelledFile) -> list[str]:
    return _of_file(file.scored.notices, file.held_out)


def redacted_cautions(file: LabelledFile) -> list[str]:
    """They may quote labels that the model does not know."""
    return _of_file([Notice(Topic.UNLABELLED, text) for text in file.cautions], file.held_out)


def _of_file(notices: Sequence[Notice], held_out: HeldOut) -> list[str]:
    names = [*held_out.model.classes, *held_out.model.table_columns]
    return _redacted(notices, held_out.table, held_out.rows, None, names)


def _redacted(
    notices: Sequence[Notice], table: Table, rows: Array, groups: Array | None, known: Sequence[str]
) -> list[str]:
    """A quotation stays only if it is a heading, `known`, or a cell or word that many have."""
    if not notices:
        return []
    people = People.of(table.columns, rows, groups)
    # The report lists the steps anyway.
    steps = [each.step for each in table.applied]
    files = (step.name for step in steps if isinstance(step, Stack))
    conditions = (step.condition for step in steps if isinstance(step, Filter))
    names = (*table.names, *known, table.source.name, *files, *conditions)
    public = {*(f"“{name}”" for name in names), *(quoted([name]) for name in names)}

    def is_common(cell: str, name: str | None) -> bool:
        if name not in table.names:
            return False
        column = table.column(name)
        if column.kind is Kind.TEXT and cell in vocabulary(column, rows, people):
            return True
        found = np.flatnonzero(flags(pc.equal(as_text(column.shown), cell))[rows])
        holders = people.seen_in(column, rows) if column.is_coded else people
        return bool(holders.count(np.zeros_like(found), found, 1)[1][0])

    def redacted(notice: Notice) -> str:
        if notice.topic is Topic.OTHER_SHEETS:
            return notice.text
        return _QUOTATION.sub(
            lambda m: m[0] if m[0] in public or is_common(m[1], notice.column) else "“…”",
            notice.text,
        )

    return [redacted(notice) for notice in notices]
