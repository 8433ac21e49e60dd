"""Notices without the cells that they quote, since a report goes to people who lack the table."""

import re

import numpy as np
import pyarrow.compute as pc

from engine.base.settings import Kind
from engine.tables.audit.problem import Problem
from engine.tables.cells import as_text, flags
from engine.tables.encoding.encoders import vocabulary
from engine.tables.encoding.rarity import People
from engine.tables.notices import Notice, Topic, quoted

# A quotation, which may hold quotation marks of its own.
_QUOTATION = re.compile(r"“((?:“[^“”]*”|.)*?)”(?![^“]*”)", re.DOTALL)


def redacted_notices(problem: Problem) -> list[str]:
    """A quotation stays only if it is a heading, a class, or a cell or word that many have."""
    table = problem.table
    people = People.of(table.columns, problem.rows, problem.groups)
    names = (*table.names, *problem.classes, table.source.name)
    public = {*(f"“{name}”" for name in names), *(quoted([name]) for name in names)}

    def is_common(cell: str, name: str | None) -> bool:
        if name not in table.names:
            return False
        column = table.column(name)
        if column.kind is Kind.TEXT and cell in vocabulary(column, problem.rows, people):
            return True
        found = np.flatnonzero(flags(pc.equal(as_text(column.shown), cell))[problem.rows])
        holders = people.seen_in(column, problem.rows) if column.is_coded else people
        return bool(holders.count(np.zeros_like(found), found, 1)[1][0])

    def redacted(notice: Notice) -> str:
        if notice.topic is Topic.OTHER_SHEETS:
            return notice.text
        return _QUOTATION.sub(
            lambda m: m[0] if m[0] in public or is_common(m[1], notice.column) else "“…”",
            notice.text,
        )

    return [redacted(notice) for notice in problem.notices]
