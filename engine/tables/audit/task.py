"""Whether the target is predicted as classes or as a number, and on which rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Kind, ReadOptions, TargetSpec, TaskKind
from engine.tables.audit import number_target, remarks
from engine.tables.audit.number_target import as_numbers, left_out_numbers
from engine.tables.audit.suggest import suggest_target
from engine.tables.audit.target import (
    FEW_VALUES,
    Labelling,
    can_be_classes,
    class_labelling,
    class_obstacle,
    is_measurement,
    range_labelling,
    with_positive,
)
from engine.tables.column import Column
from engine.tables.labels import name_words, tidy
from engine.tables.notices import Notice, Topic, counted
from engine.tables.reading.values import numbers
from engine.tables.reading.values.amounts import looks_numeric
from engine.tables.table import Table

# Whole numbers with fewer values than a five-point rating are rather names.
_QUANTITY_VALUES = 5
_CLASS_WORDS = re.compile(
    r"class|label|type|kind|category|code|id|group|cluster|segment|digit|species|status|类别|标签"
)


@dataclass(frozen=True, eq=False)
class Target:
    # Not the table's own, if that was read as categories and is wanted as numbers.
    column: Column
    labelling: Labelling
    # The positions of the rows that count, and their labels; both of shape (n_rows,).
    rows: Array
    labels: Array
    # The table's, followed by those about the target.
    notices: tuple[Notice, ...]
    obstacle: str | None = None


def read_target(table: Table, target_spec: TargetSpec) -> Target:
    name = target_spec.target
    column = suggest_target(table) if name is None else table.column(name)
    task, notices = _task(column, target_spec), list(table.notices)
    try:
        _check_choices(column.name, task, target_spec)
        if task is TaskKind.NUMBER or target_spec.in_ranges:
            column = _numbers(column, table.options, task)
        if task is TaskKind.NUMBER:
            notices = _retold(table, column, target_spec)
            return _as_number(column, target_spec, notices)
        labelling = _classes(column, target_spec)
    except InputError as error:
        none, labelling = np.empty(0, dtype=np.int64), Labelling(column.name, (), task=task)
        found = Target(column, labelling, none, none, tuple(notices), str(error))
    else:
        found = _as_classes(column, labelling, target_spec, notices)
    is_left_open = not (target_spec.task or target_spec.in_ranges or target_spec.merge)
    if is_left_open and task is TaskKind.CLASSES:
        return _with_switch_pointed_out(found, table.options)
    return found


def _task(column: Column, target_spec: TargetSpec) -> TaskKind:
    if target_spec.task:
        return target_spec.task
    if target_spec.in_ranges or column.kind is not Kind.NUMBER:
        return TaskKind.CLASSES
    # Merging may yet make classes of a short table's values.
    if target_spec.merge and column.distinct <= FEW_VALUES:
        return TaskKind.CLASSES
    is_number = is_measurement(column, left_out_numbers(column, target_spec))
    return TaskKind.NUMBER if is_number else TaskKind.CLASSES


def _check_choices(name: str, task: TaskKind, target_spec: TargetSpec) -> None:
    if task is TaskKind.CLASSES:
        return
    if target_spec.in_ranges:
        text = tr(
            "“{name}” can be predicted as a number (--task number) or split into ranges "
            "(--ranges), but not both.",
            name=name,
        )
    elif target_spec.positive is not None:
        text = tr(
            "“{name}” is predicted as a number, so there is no class to look for (--positive).",
            name=name,
        )
    elif target_spec.merge:
        text = tr(
            "“{name}” is predicted as a number, so there are no classes to merge (--merge).",
            name=name,
        )
    else:
        return
    raise InputError(text)


def _numbers(column: Column, options: ReadOptions, task: TaskKind) -> Column:
    read = as_numbers(column, options)
    if read is not None and read.doubt:
        raise InputError(read.doubt)
    if read is not None:
        return read
    if task is TaskKind.CLASSES:
        text = tr("“{name}” is not a number, so it cannot be split into ranges.", name=column.name)
    elif column.kind is Kind.DATE:
        text = tr(
            "“{name}” holds dates, so it cannot be predicted as a number; add a column of the "
            "days until each date, and predict that.",
            name=column.name,
        )
    else:
        text = tr(
            "“{name}” holds words rather than numbers, so it can only be predicted as classes "
            "(--task classes).",
            name=column.name,
        )
    raise InputError(text)


def _retold(table: Table, column: Column, target_spec: TargetSpec) -> list[Notice]:
    """The reader's notices, with those on the target's odd cells replaced to name the rows."""
    notices, own = list(table.notices), table.column(column.name)
    if own is not column:
        notices = [*(each for each in notices if each not in own.notices), *column.notices]
    vague = Topic.UNREADABLE_CELLS, Topic.LIMITS
    return [
        *(each for each in notices if each.column != column.name or each.topic not in vague),
        *number_target.on_unused_rows(column, target_spec),
        *number_target.on_limits(column),
    ]


def _as_number(column: Column, target_spec: TargetSpec, notices: list[Notice]) -> Target:
    left_out = left_out_numbers(column, target_spec)
    labelling = Labelling(column.name, (), task=TaskKind.NUMBER, left_out=left_out)
    known = np.flatnonzero(labelling.is_known(labelling.labels(column)))
    rows, codes, on_wild = number_target.sift(column, known, target_spec.drops_wild_values)
    number_target.check_values(column, rows)
    said = (*notices, *on_wild, *number_target.on_sameness(column, rows))
    # A code means “no value” in a labelled file too. A typo is one row's, and stays out of a model.
    labelling = replace(labelling, left_out=(*left_out, *codes))
    return Target(column, labelling, rows, column.values[rows].astype(np.float64), said)


def _classes(column: Column, target_spec: TargetSpec) -> Labelling:
    if target_spec.in_ranges:
        return range_labelling(column, target_spec, left_out_numbers(column, target_spec))
    if not can_be_classes(column):
        raise InputError(
            tr(
                "“{name}” is a measurement with {count} different values, not a set of classes; "
                "split it into ranges (--ranges 3), or predict it as a number (--task number).",
                name=column.name,
                count=f"{column.distinct:,}",
            )
        )
    if column.kind is Kind.NUMBER and column.distinct == 1:
        number_target.check_values(column, np.flatnonzero(~column.gaps))
    return class_labelling(column, target_spec)


def _as_classes(
    column: Column, labelling: Labelling, target_spec: TargetSpec, notices: list[Notice]
) -> Target:
    all_labels = labelling.labels(column)
    rows = np.flatnonzero(labelling.is_known(all_labels))
    counts = np.bincount(all_labels[rows], minlength=len(labelling.classes))
    labelling = with_positive(labelling, counts, target_spec.positive)
    obstacle = class_obstacle(column.name, labelling.classes, counts)
    said = () if obstacle else remarks.on_labels(column, labelling.classes, counts)
    return Target(column, labelling, rows, all_labels[rows], (*notices, *said), obstacle)


def _with_switch_pointed_out(found: Target, options: ReadOptions) -> Target:
    """Where classes that nobody asked for look like a quantity."""
    column = found.column
    read = as_numbers(column, options) if may_be_number(column) else None
    if read is None or not _is_quantity(read):
        return found
    if not found.obstacle:
        return replace(found, notices=(*found.notices, *_on_quantity(found, read)))
    if read is column or not len(read.unreadable) or not is_measurement(read):
        return found
    obstacle = tr(
        "“{name}” is mostly numbers, but has text in {rows}: {cells}; correct those, or predict it "
        "as a number without them (--task number).",
        name=column.name,
        rows=counted(len(read.unreadable), "row"),
        cells=remarks.cells_in_rows(read, read.unreadable),
    )
    return replace(found, obstacle=obstacle)


def may_be_number(column: Column) -> bool:
    """By a sample, which spares reading a column of words again."""
    if not column.is_coded:
        return column.kind is Kind.NUMBER
    some = column.present[spread(len(column.present), 500)]
    if column.format.codebook or not len(some):
        return bool(len(some))
    return bool(looks_numeric(tidy(column.labels.take(some))).mean() > 0.5)


def _is_quantity(column: Column) -> bool:
    if column.distinct < (_QUANTITY_VALUES if numbers.all_whole(column.present) else 3):
        return False
    return not any(_CLASS_WORDS.fullmatch(word) for word in name_words(column.name)[-1:])


def _on_quantity(found: Target, read: Column) -> Iterator[Notice]:
    figures = {"name": read.name, "count": len(found.labelling.classes)}
    if read is found.column:
        text = tr(
            "“{name}” is predicted as {count} classes, so a near miss counts as wrong. If it is a "
            "count, a rating or an amount, predict it as a number (--task number).",
            **figures,
        )
        yield Notice(Topic.TASK, text, read.name)
    elif len(read.unreadable):
        text = tr(
            "“{name}” is predicted as {count} classes, since it has text among its numbers: "
            "{cells}. If it is an amount, predict it as a number without those rows "
            "(--task number).",
            cells=remarks.cells_in_rows(read, read.unreadable),
            **figures,
        )
        yield Notice(Topic.TASK, text, read.name)
