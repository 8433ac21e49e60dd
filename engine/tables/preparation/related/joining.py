"""Making a plan's columns for the rows of a main table. Each row's depend on that row alone."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from engine.base.arrays import Array, first_positions
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.parallel.threads import in_parallel
from engine.tables.cells import as_text, in_one_piece
from engine.tables.column import Column, Format
from engine.tables.labels import with_zeros
from engine.tables.limits import check_shape
from engine.tables.notices import quoted
from engine.tables.preparation.computed import column_from, quantity_column, values_of
from engine.tables.preparation.related.history import Block, History
from engine.tables.preparation.related.keys import are_of_other_kinds, mismatch
from engine.tables.preparation.related.matching import (
    MatchReport,
    check_matched,
    main_side,
    match_report,
    related_side,
)
from engine.tables.preparation.related.plan import Plan, Statistic, Summary
from engine.tables.preparation.related.statistics import LaterDates, Statistics
from engine.tables.preparation.related.times import NEVER
from engine.tables.table import Table


def differing_repeats(codes: Array, columns: Sequence[Column]) -> Array:
    """The rows that have the key of an earlier row, but not all of its values."""
    keyed = np.flatnonzero(codes >= 0)
    firsts = keyed[first_positions(codes[keyed], int(codes.max(initial=-1)) + 1)[codes[keyed]]]
    repeats, firsts = keyed[firsts != keyed], firsts[firsts != keyed]
    differs = np.zeros(len(repeats), dtype=bool)
    for column in columns:
        are_gaps = column.gaps[repeats] & column.gaps[firsts]
        differs |= (column.values[repeats] != column.values[firsts]) & ~are_gaps
    rows: Array = repeats[differs]
    return rows


class Joiner:
    """Sorts the related table once, for all the pieces of a main file."""

    def __init__(self, plan: Plan, related: Table) -> None:
        self.plan, self.related = plan, related
        self.side = related_side(related, plan)
        # Of all the pieces so far.
        self.report = MatchReport()
        self._history = History(self.side.keys.codes, self.side.moments)
        self._by_column: dict[str | None, list[Summary]] = defaultdict(list)
        for summary in plan.summaries:
            self._by_column[summary.column].append(summary)
        self._unclear = np.empty(0, dtype=np.int64)
        if plan.is_lookup and plan.dated is None:
            used = [related.column(name) for name in self._by_column if name is not None]
            self._unclear = differing_repeats(self.side.keys.codes, used)

    def columns(self, main: Table, monitor: Monitor, must_match: bool = False) -> list[Column]:
        plan, own = self.plan, main_side(main, self.plan)
        check_shape(main.rows, len(main.columns) + len(plan.summaries))
        if not self.report.matched and are_of_other_kinds(own.keys, self.side.keys):
            raise mismatch(own.keys, self.side.keys, self.related.source.name)
        report = match_report(own, self.side)
        if must_match:
            check_matched(report, own, self.side, plan)
        rows = np.flatnonzero(own.is_usable)
        codes = own.keys.places_in(self.side.keys)[rows]
        self._check_clear(codes)
        as_of = np.full(len(rows), NEVER) if own.moments is None else own.moments[rows]
        found = {summary.name: np.full(main.rows, np.nan) for summary in plan.summaries}

        def fill(block: Block) -> None:
            for name, summaries in self._by_column.items():
                monitor.check()
                statistics = self._statistics(block, name)
                # A sum past the range of floats becomes a gap.
                with np.errstate(over="ignore", invalid="ignore"):
                    for summary in summaries:
                        found[summary.name][block.main_rows] = statistics.of(summary)

        in_parallel(lambda make: fill(make()), self._history.blocks(rows, codes, as_of))
        self.report += report
        return [_as_kind(self._column(s, found[s.name]), s.kind) for s in plan.summaries]

    def _check_clear(self, codes: Array) -> None:
        rows = self._unclear[np.isin(self.side.keys.codes[self._unclear], codes)]
        if len(rows):
            cells = self.related.column(self.plan.related_key).cells
            raise InputError(
                tr(
                    "“{file}” has different rows for the key {cell}, but had one row a key in "
                    "training; keep one of them.",
                    file=self.related.source.name,
                    cell=quoted(as_text(cells.take(rows[:1])).to_pylist()),
                )
            )

    def _statistics(self, block: Block, name: str | None) -> Statistics | LaterDates:
        plan, column = self.plan, None if name is None else self.related.column(name)
        if column and column.kind is Kind.DATE and plan.has_as_of and name != plan.dated:
            return LaterDates(block, column)
        return Statistics(block, column)

    def _column(self, summary: Summary, values: Array) -> Column:
        name, statistic = summary.name, summary.statistic
        if statistic is Statistic.COUNT and self.plan.is_lookup:
            values = np.minimum(values, 1)
        if summary.column is None:
            return quantity_column(name, values)
        source = self.related.column(summary.column)
        if statistic in (Statistic.LATEST, Statistic.COMMONEST):
            return _picked(name, source, values, are_rows=statistic is Statistic.LATEST)
        keeps_kind = statistic in (Statistic.HIGHEST, Statistic.LOWEST)
        return quantity_column(name, values, source.kind if keeps_kind else Kind.NUMBER)


def _as_kind(column: Column, kind: Kind | None) -> Column:
    if kind in (None, column.kind):
        return column
    if kind in (Kind.NUMBER, Kind.DATE):
        text = tr("To make “{name}” numbers or dates, derive a column from it.", name=column.name)
        raise InputError(text)
    return column_from(column.name, values_of(column), kind)


def _picked(name: str, source: Column, places: Array, are_rows: bool) -> Column:
    """`places` are rows of `source` or else its codes, with NaN for none."""
    at = np.nan_to_num(places, nan=-1).astype(np.int64)
    if not source.is_coded:
        return quantity_column(name, np.append(source.values, np.nan)[at], source.kind)
    codes = (np.append(source.values, -1)[at] if are_rows else at).astype(np.int32)
    is_gap = codes < 0
    # A row's own spelling, since a later step may take it as a key.
    cells = (source.shown if are_rows else source.labels).take(pa.array(at, mask=is_gap))
    codes[~is_gap], used = pd.factorize(codes[~is_gap])
    how = Format(source.kind, matches_case=source.format.matches_case)
    text = with_zeros(in_one_piece(as_text(cells)), source.format.digits)
    return Column(name, how, text, codes, source.labels.take(used), source.keys.take(used))
