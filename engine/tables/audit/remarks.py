"""What the audit has to say about the rows: their labels, their copies and how they are split."""

from collections.abc import Iterator, Sequence

from engine.base.arrays import Array
from engine.base.language import tr
from engine.tables.audit.copies import Copies
from engine.tables.audit.relatives.finder import Relatives
from engine.tables.cells import as_text, take
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic, counted, listed, quoted

RARE_CLASS_ROWS = 5
_EXAMPLES, _CELLS_SEEN = 3, 500


def row_numbers(rows: Array) -> str:
    """Such as “rows 4, 9, 17 and 2 more”. They count from 1, as in the grid."""
    shown = ", ".join(str(row + 1) for row in rows[:_EXAMPLES])
    if len(rows) > _EXAMPLES:
        shown = tr("{items} and {count} more", items=shown, count=f"{len(rows) - _EXAMPLES:,}")
    return tr("row {row}", row=shown) if len(rows) == 1 else tr("rows {rows}", rows=shown)


def cells_in_rows(column: Column, rows: Array) -> str:
    """The first few different cells of some ascending rows, each with a row that has it."""
    some, first = rows[:_CELLS_SEEN], dict[str, int]()
    cells = as_text(take(column.cells, some)).to_pylist()
    for row, cell in zip(column.in_source(some), cells, strict=True):
        first.setdefault(cell, row)
    examples = [
        tr("{cell} in row {row}", cell=quoted([cell]), row=row + 1)
        for cell, row in list(first.items())[:_EXAMPLES]
    ]
    shown, unshown = ", ".join(examples), len(rows) - len(examples)
    return tr("{items} and {count} more", items=shown, count=f"{unshown:,}") if unshown else shown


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


def on_copies(copies: Copies, are_kept: bool) -> Iterator[Notice]:
    if copies.duplicates:
        repeat = counted(copies.duplicates, "row repeats", "rows repeat")
        if copies.natural:
            text = tr(
                "{rows_repeat} the inputs of another; with so few possible combinations that is "
                "natural, so they count as separate cases.",
                rows_repeat=repeat,
            )
        elif not are_kept:
            text = tr(
                "{rows_repeat} the inputs of another; they count as separate cases, since keeping "
                "them together would chain the groups into one.",
                rows_repeat=repeat,
            )
        else:
            text = tr(
                "{rows_repeat} the inputs of another; copies stay on the same side of every split.",
                rows_repeat=repeat,
            )
        yield Notice(Topic.DUPLICATES, text)
    if copies.conflicting:
        count = f"{copies.conflicting:,}"
        text = tr("{count} rows share their inputs with a row of another class.", count=count)
        yield Notice(Topic.CONFLICTS, text)


def on_relatives(relatives: Relatives, are_kept: bool) -> Notice:
    if are_kept:
        text = tr(
            "{finding} Each set stays on one side of every split, so the score holds for new "
            "cases. Undo this if every row is a separate case (--independent-rows).",
            finding=_finding(relatives),
        )
    else:
        text = tr(
            "{finding} They are split as separate cases, so the score may be too high for new "
            "ones.",
            finding=_finding(relatives),
        )
    return Notice(Topic.RELATIVES, text, next(iter(relatives.codes), None))


def on_recurring(relatives: Relatives) -> Notice:
    text = tr(
        "{finding} Few sets are new in the later rows, so the score holds for later rows of known "
        "cases, and may be too high for new ones.",
        finding=_finding(relatives),
    )
    return Notice(Topic.SPLIT, text)


def on_categories(names: Sequence[str]) -> Iterator[Notice]:
    for name in names:
        text = tr(
            "“{name}” is taken for a category, so the score holds for new rows with the values "
            "seen here. If they will be of other people or things, make it the group (--group).",
            name=name,
        )
        yield Notice(Topic.SPLIT, text, name)


def _finding(relatives: Relatives) -> str:
    figures = {
        "rows": f"{relatives.sizes.sum():,}",
        "sets": f"{len(relatives.sizes):,}",
        "names": quoted(relatives.shared),
    }
    if not relatives.shared:
        return tr("{rows} rows fall into {sets} sets that are alike in their inputs.", **figures)
    if relatives.has_near_copies:
        return tr(
            "{rows} rows fall into {sets} sets that share {names} or are alike in their inputs.",
            **figures,
        )
    return tr("{rows} rows fall into {sets} related sets that share {names}.", **figures)


def on_groups(groups: Sequence[Column], chaining: Sequence[str]) -> Iterator[Notice]:
    kept = [column.name for column in groups if column.name not in chaining]
    for name in kept:
        text = tr("Rows with the same “{name}” stay on the same side of every split.", name=name)
        yield Notice(Topic.SPLIT, text)
    for name in chaining:
        text = tr(
            "Rows with the same “{name}” are not kept together: with {others}, that would chain "
            "them into one group too large to hold out. Make just one of these the group.",
            name=name,
            others=quoted(kept),
        )
        yield Notice(Topic.SPLIT, text, name)


def on_times(times: Sequence[Column], rows: Array) -> Iterator[Notice]:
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
