"""What the audit has to say about the rows: their labels, their copies and how they are split."""

from collections.abc import Iterator, Sequence

from engine.base.arrays import Array
from engine.base.language import tr
from engine.tables.audit.copies import Copies
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic, counted, listed

RARE_CLASS_ROWS = 5


def on_labels(target: Column, classes: Sequence[str], counts: Array) -> Iterator[Notice]:
    if target.missing:
        rows = counted(target.missing, "row")
        text = tr("Not used for training: {rows} with no “{name}”.", rows=rows, name=target.name)
        yield Notice(Topic.UNLABELLED, text)
    if left_out := len(target.values) - int(counts.sum()) - target.missing:
        text = tr("Not used for training: {rows} that you left out.", rows=counted(left_out, "row"))
        yield Notice(Topic.LEFT_OUT, text)
    rare = [
        f"“{name}” ({counted(int(count), 'row')})"
        for name, count in zip(classes, counts, strict=True)
        if count < RARE_CLASS_ROWS
    ]
    if rare:
        text = tr("Kept, but too rare to learn or score well: {classes}.", classes=listed(rare, 8))
        yield Notice(Topic.RARE_CLASSES, text)


def on_copies(copies: Copies | None) -> Iterator[Notice]:
    if copies and copies.duplicates:
        repeat = counted(copies.duplicates, "row repeats", "rows repeat")
        if copies.natural:
            text = tr(
                "{rows_repeat} the inputs of another; with so few possible combinations that is "
                "natural, so they count as separate cases.",
                rows_repeat=repeat,
            )
        else:
            text = tr(
                "{rows_repeat} the inputs of another; copies stay on the same side of every split.",
                rows_repeat=repeat,
            )
        yield Notice(Topic.DUPLICATES, text)
    if copies and copies.conflicting:
        count = f"{copies.conflicting:,}"
        text = tr("{count} rows share their inputs with a row of another class.", count=count)
        yield Notice(Topic.CONFLICTS, text)


def on_splits(groups: Sequence[Column], times: Sequence[Column], rows: Array) -> Iterator[Notice]:
    for column in groups:
        text = tr(
            "Rows with the same “{name}” stay on the same side of every split.", name=column.name
        )
        yield Notice(Topic.SPLIT, text)
    for column in times:
        if undated := int(column.gaps[rows].sum()):
            text = tr(
                "Models are scored on rows later in “{name}” than they saw; {rows} without it will "
                "not be scored.",
                name=column.name,
                rows=counted(undated, "row"),
            )
        else:
            text = tr(
                "Models are scored on rows later in “{name}” than they saw.", name=column.name
            )
        yield Notice(Topic.SPLIT, text)
