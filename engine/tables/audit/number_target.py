"""Taking the target as a number: which rows count, and what makes it unfit to predict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Kind, ReadOptions, TargetSpec
from engine.tables.audit.remarks import RARE_CLASS_ROWS, cells_in_rows, row_numbers
from engine.tables.audit.wild_values import find_wild_values
from engine.tables.cells import as_text, matches
from engine.tables.column import Column, Convention, Format, Hints, spell
from engine.tables.labels import keys_of, tidy
from engine.tables.limits import MAX_TARGET_SIZE, MIN_ROWS
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.reading.values.conversion import sizes_of
from engine.tables.reading.values.interpret import interpret, strays

# Values that agree to so many digits differ only by rounding, as 0.1 + 0.2 and 0.3 do.
_PRECISION = 1e-13
_LIMIT = r"^[<>≤≥~≈]|\d\+|\+$"


def as_numbers(column: Column, options: ReadOptions) -> Column | None:
    """The column, read again if it was taken for categories. None unless it is mostly numbers."""
    if column.kind is Kind.NUMBER:
        return column
    if not column.is_coded or pa.types.is_boolean(column.cells.type):
        return None
    hints = Hints(
        decimal=Convention(shown=options.decimal),
        gaps=tuple(keys_of(options.gaps)),
        codebook=column.format.codebook,
        is_share=column.is_share,
        is_firm=True,
    )
    read = interpret(column.name, column.cells, Kind.NUMBER, hints)
    read = replace(read, source_rows=column.source_rows)
    return read if len(read.present) > len(read.unreadable) else None


def format_with_sizes(column: Column) -> Format:
    """For a model to keep: the sizes settle what 0.135 or 1.2m means in a labelled file."""
    return replace(column.format, sizes=sizes_of(column.present))


def numbers_of(texts: Sequence[str], column: Column) -> Array:
    """What each text would mean as a cell of the column; NaN for no number."""
    if not texts:
        return np.empty(0)
    hints = Hints(column.format, Convention(trained=column.format.decimal), is_firm=True)
    return interpret(column.name, pa.array(list(texts), pa.string()), Kind.NUMBER, hints).values


def left_out_numbers(column: Column, target_spec: TargetSpec) -> tuple[float, ...]:
    found = numbers_of(target_spec.leave_out, column)
    return tuple(np.unique(found[np.isfinite(found)]).tolist())


def on_unused_rows(column: Column, target_spec: TargetSpec) -> Iterator[Notice]:
    """Of a target that is read as numbers: the rows that give none, and those left out."""
    name, is_empty = column.name, column.gaps.copy()
    is_empty[column.unreadable] = False
    if len(column.unreadable):
        text = tr(
            "Not used for training: {rows} whose “{name}” is not a finite number: {cells}.",
            rows=counted(len(column.unreadable), "row"),
            name=name,
            cells=cells_in_rows(column, column.unreadable),
        )
        yield Notice(Topic.UNREADABLE_CELLS, text, name)
    if is_empty.any():
        text = tr(
            "Not used for training: {rows} with no “{name}” ({which}).",
            rows=counted(int(is_empty.sum()), "row"),
            name=name,
            which=row_numbers(column.in_source(np.flatnonzero(is_empty))),
        )
        yield Notice(Topic.UNLABELLED, text)
    wanted = numbers_of(target_spec.leave_out, column)
    if count := int(np.isin(column.present, wanted).sum()):
        text = tr("Not used for training: {rows} that you left out.", rows=counted(count, "row"))
        yield Notice(Topic.LEFT_OUT, text)
    words = strays(column) if target_spec.leave_out else []
    pairs = zip(target_spec.leave_out, np.isin(wanted, column.present), strict=True)
    if absent := [value for value, is_found in pairs if not (is_found or value in words)]:
        text = tr("“{name}” has no number {values} to leave out.", name=name, values=quoted(absent))
        yield Notice(Topic.LEFT_OUT, text, name)


def on_limits(column: Column) -> Iterator[Notice]:
    if any(notice.topic is Topic.LIMITS for notice in column.notices):
        rows = np.flatnonzero(matches(tidy(as_text(column.cells)), _LIMIT) & ~column.gaps)
        text = tr(
            "In {rows}, “{name}” is a limit, which is taken as the value: {cells}.",
            rows=counted(len(rows), "row"),
            name=column.name,
            cells=cells_in_rows(column, rows),
        )
        yield Notice(Topic.LIMITS, text, column.name)


def sift(
    column: Column, rows: Array, drops_wild: bool
) -> tuple[Array, tuple[float, ...], list[Notice]]:
    """The rows to learn from, the codes for “no value” that were dropped, and notices."""
    if len(rows) < MIN_ROWS:
        return rows, (), []
    name, found, notices = column.name, find_wild_values(column.values[rows]), []
    suspect = np.union1d(found.codes, found.wild)
    if len(suspect):
        others = np.delete(column.values[rows], suspect)
        figures = {
            "name": name,
            "rows": counted(len(suspect), "row"),
            "cells": cells_in_rows(column, rows[suspect]),
            "low": quoted([spell(others.min(), Kind.NUMBER)]),
            "high": quoted([spell(others.max(), Kind.NUMBER)]),
        }
        if drops_wild:
            text = tr(
                "Not used for training: {rows} whose “{name}” looks like a typo or a code: "
                "{cells}. The others run from {low} to {high}. Undo this if such values are true "
                "(--keep-extremes).",
                **figures,
            )
        else:
            text = tr(
                "Kept, though they may distort the model and its score: {rows} whose “{name}” "
                "looks like a typo or a code: {cells}. The others run from {low} to {high}.",
                **figures,
            )
        notices.append(Notice(Topic.WILD_VALUES, text, name))
    if len(found.odd):
        text = tr(
            "“{name}” has extreme values, which weigh heavily on the model and its score: {cells}. "
            "They are kept; leave out any that is a mistake (--leave-out).",
            name=name,
            cells=cells_in_rows(column, rows[found.odd]),
        )
        notices.append(Notice(Topic.EXTREME_VALUES, text, name))
    if not drops_wild:
        return rows, (), notices
    codes = tuple(np.unique(column.values[rows[found.codes]]).tolist())
    return np.delete(rows, suspect), codes, notices


def check_values(column: Column, rows: Array) -> None:
    name, values = column.name, column.values[rows]
    if not len(rows):
        raise InputError(tr("“{target}” has no values to learn from.", target=name))
    size = np.abs(values).max()
    if size > MAX_TARGET_SIZE:
        raise InputError(
            tr(
                "“{name}” has values too large to work with: {cells}; correct them, or give the "
                "column in a larger unit, so that none is over {limit}.",
                name=name,
                cells=cells_in_rows(column, rows[np.abs(values) > MAX_TARGET_SIZE]),
                limit=f"{MAX_TARGET_SIZE:g}",
            )
        )
    if len(rows) > 1 and np.ptp(values) <= _PRECISION * size:
        raise InputError(
            tr(
                "“{name}” is constant: it has the same value, {value}, in all {rows} that count, "
                "so there is nothing to predict.",
                name=name,
                value=spell(values[0], Kind.NUMBER),
                rows=counted(len(rows), "row"),
            )
        )
    if len(rows) < MIN_ROWS:
        raise InputError(
            tr(
                "There are too few rows: {count} have a number for “{name}”, and {needed} are "
                "needed.",
                count=len(rows),
                name=name,
                needed=MIN_ROWS,
            )
        )
    if size < 1 / MAX_TARGET_SIZE:
        raise InputError(
            tr(
                "“{name}” has values too small to work with; give the column in a smaller unit.",
                name=name,
            )
        )


def on_sameness(column: Column, rows: Array) -> Iterator[Notice]:
    values = column.values[rows]
    usual = np.median(values)
    if len(others := rows[values != usual]) < RARE_CLASS_ROWS:
        text = tr(
            "“{name}” is {value} in all but {rows}, too few to learn or score well: {cells}.",
            name=column.name,
            value=spell(float(usual), Kind.NUMBER),
            rows=counted(len(others), "row"),
            cells=cells_in_rows(column, others),
        )
        yield Notice(Topic.EXTREME_VALUES, text, column.name)
