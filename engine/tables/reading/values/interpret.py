"""Turning a column's cells into values of a kind."""

from dataclasses import replace

import pyarrow.compute as pc

from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, in_one_piece, is_text, take
from engine.tables.column import Column, Hints
from engine.tables.labels import FEW_NUMBERS, is_among, plain
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.reading.values import numbers
from engine.tables.reading.values.categories import read_categories
from engine.tables.reading.values.date_column import read_dates
from engine.tables.reading.values.number_column import read_numbers
from engine.tables.reading.values.survey import READABLE_SHARE, are_placeholders

STRAYS_SEEN = 500
_UNREADABLE = {
    Kind.NUMBER: marked(
        "“{name}” has {cells} that cannot be read as a number ({examples}), taken as missing."
    ),
    Kind.DATE: marked(
        "“{name}” has {cells} that cannot be read as a date ({examples}), taken as missing."
    ),
}


def interpret(
    name: str, cells: Cells, kind: Kind, hints: Hints, monitor: Monitor | None = None
) -> Column:
    """Read cells as `kind`. Unless that is firm, they may yet turn out to be categories."""
    column, monitor = None, monitor or Monitor()
    if kind is Kind.NUMBER:
        column = read_numbers(name, cells, hints, monitor)
    elif kind is Kind.DATE:
        column = read_dates(name, cells, hints, monitor)
    if column is None or (not hints.is_firm and _is_rather_categories(column)):
        kind = Kind.TEXT if kind is Kind.TEXT else Kind.CATEGORY
        column = read_categories(name, cells, kind, hints, monitor)
    elif len(column.unreadable):
        notice = unreadable_notice(name, kind, len(column.unreadable), strays(column))
        column = replace(column, notices=(*column.notices, notice))
    if hints.codebook:
        column = replace(column, format=replace(column.format, codebook=hints.codebook))
    return column


def strays(column: Column, most: int = STRAYS_SEEN) -> list[str]:
    """The first cells that could not be read."""
    cells: list[str] = as_text(take(column.cells, column.unreadable[:most])).to_pylist()
    return cells


def unreadable_notice(name: str, kind: Kind, count: int, first: list[str]) -> Notice:
    examples = quoted(dict.fromkeys(first))
    text = tr(_UNREADABLE[kind], name=name, cells=counted(count, "cell"), examples=examples)
    return Notice(Topic.UNREADABLE_CELLS, text, name)


def _is_rather_categories(column: Column) -> bool:
    if column.doubt or not is_text(column.cells) or column.missing == column.cells.null_count:
        return False
    failed, readable = len(column.unreadable), len(column.values) - column.missing
    if not failed:
        return _counts_from_none(column)
    others = pc.unique(take(column.cells, column.unreadable))
    if are_placeholders(others, column.distinct):
        return False
    is_slip = failed <= 2 and readable >= 20 * failed
    return readable < READABLE_SHARE * (readable + failed) or (
        column.kind is Kind.NUMBER and not is_slip and column.distinct <= FEW_NUMBERS
    )


def _counts_from_none(column: Column) -> bool:
    """Beside 1, 2 and 3, “None” is an answer. Beside a 0 it is a program's word for a gap."""
    start = column.values[:200]
    if column.kind is not Kind.NUMBER or (start <= 0).any() or not numbers.all_whole(start):
        return False
    words = plain(in_one_piece(pc.unique(column.cells.filter(column.gaps))))
    return bool(is_among(words, ["none", "nil"]).any()) and (
        0 < column.distinct <= FEW_NUMBERS and column.present.min() == 1
    )
