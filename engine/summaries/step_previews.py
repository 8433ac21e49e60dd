"""What a step would do, in words and in the rows that show it."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.summaries.columns import figures
from engine.tables.column import Column, spell
from engine.tables.notices import Topic, counted, quoted
from engine.tables.preparation.preview import StepPreview
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Filter, MarkGaps, Recode
from engine.tables.views.filters import MOST_LISTED, ValueCounts, value_counts

_FEW_CATEGORIES = 4


@dataclass(frozen=True, eq=False)
class StepOutcome:
    headline: str
    remarks: tuple[str, ...]
    # The columns that were read, and those that are new or changed.
    read: tuple[Column, ...]
    made: tuple[Column, ...]
    rows: Array | range
    # (n_rows,): the rows that would be left out of training.
    outside: Array | None = None
    # Of a related table: each new column's name and `contents`.
    listing: tuple[tuple[str, str], ...] = ()


def outcome_of(preview: StepPreview) -> StepOutcome:
    before, after, step = preview.before, preview.after, preview.after.steps[-1]
    read, made = tuple(preview.read), tuple(preview.made)
    remarks = tuple(notice.text for notice in preview.notices if notice.topic is not Topic.FILTER)
    usual = StepOutcome("", remarks, read, made, range(after.rows))
    if isinstance(step, Filter):
        text = tr(
            "Keeps {kept:,} of {rows} ({share:.1%}) for training.",
            kept=preview.rows_kept,
            rows=counted(after.rows, "row"),
            share=preview.rows_kept / after.rows,
        )
        others = (column for column in after.columns if column not in read)
        return replace(usual, headline=text, read=(*read, *others), outside=preview.outside)
    if isinstance(step, Stack):
        added = range(before.rows, after.rows)
        return StepOutcome(remarks[0], remarks[1:], after.columns, (), added)
    if isinstance(step, Relate):
        text = tr("Adds {columns}.", columns=counted(len(made), "column"))
        return replace(usual, headline=text, listing=tuple((c.name, contents(c)) for c in made))
    if isinstance(step, Recode):
        text = tr(
            "Categories: {before:,} before, and {after:,} after.",
            before=read[0].distinct,
            after=made[0].distinct,
        )
        return replace(usual, headline=text)
    if isinstance(step, MarkGaps):
        emptied = counted(made[0].missing - read[0].missing, "row")
        text = tr("Makes a gap in {rows}. {figures}.", rows=emptied, figures=figures(made[0]))
        return replace(usual, headline=text)
    return replace(usual, headline=contents(made[0]))


def contents(column: Column) -> str:
    """Its range or, if it has only a few categories, how many rows each has."""
    parts = [figures(column)]
    if column.is_coded and 0 < column.distinct <= _FEW_CATEGORIES:
        counts = np.bincount(column.present, minlength=column.distinct).tolist()
        parts = [
            tr("{value} in {rows}", value=quoted([label]), rows=counted(count, "row"))
            for label, count in zip(column.labels.to_pylist(), counts, strict=True)
        ]
    if column.missing:
        parts.append(tr("missing in {rows}", rows=counted(column.missing, "row")))
    return " · ".join(parts)


def common_values(column: Column, text: str, monitor: Monitor) -> ValueCounts:
    """Those that contain the text, spelled as a step reads them."""
    if column.is_coded:
        return value_counts(column, np.arange(len(column.values)), text, monitor)
    values, counts = np.unique(column.present, return_counts=True)
    # A code for a gap lies at one end, however rare it is.
    is_end = np.isin(np.arange(len(values)), [0, len(values) - 1])
    listed = np.lexsort((-counts, ~is_end))[:MOST_LISTED]
    found = {
        spell(value, Kind.DATE) if column.kind is Kind.DATE else f"{value:.15g}": count
        for value, count in zip(values[listed].tolist(), counts[listed].tolist(), strict=True)
    }
    return ValueCounts({v: n for v, n in found.items() if text in v}, len(values) - len(listed))
