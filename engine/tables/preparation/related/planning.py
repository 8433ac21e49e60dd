"""From what the user asks of a related table to its plan."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.headings import is_named_as_id
from engine.tables.labels import locate
from engine.tables.notices import quoted
from engine.tables.preparation.further_files import in_file
from engine.tables.preparation.related import choosing
from engine.tables.preparation.related.choosing import Sample
from engine.tables.preparation.related.files import as_dates, not_a_day, parse_day, reread
from engine.tables.preparation.related.joining import differing_repeats
from engine.tables.preparation.related.keys import need_exact_match, read_keys
from engine.tables.preparation.related.matching import (
    MatchReport,
    Side,
    check_matched,
    counted_rows,
    main_side,
    match_report,
    related_side,
)
from engine.tables.preparation.related.plan import MAX_LOOKED_UP, MAX_SUMMARIES, Plan
from engine.tables.preparation.related.suggestions import (
    date_columns,
    own_name,
    subject_of,
    suggest_keys,
)
from engine.tables.preparation.related.times import DAY, HALF_SPAN, are_months, known_at
from engine.tables.reading.values.numbers import all_whole
from engine.tables.table import Table, unique_names

# As the as-of date or the date column: let every row count.
NONE = "none"
_SAMPLE_ROWS, _SAMPLE_KEYS = 200_000, 1000
# A lookup may have this share of its rows twice over.
_COPIED_SHARE = 0.05
_LONG_CODE = 1e8


@dataclass(frozen=True)
class Request:
    """What is None is worked out if it is plain, and otherwise asked for by an InputError."""

    key: str | None = None
    related_key: str | None = None
    # A column of the related table, or NONE.
    dated: str | None = None
    # A column of the main table, a date such as 2024-01-31, or NONE.
    as_of: str | None = None
    # What the new columns' names begin with; by default the file's name, or its sheet's.
    name: str | None = None
    # The related table's columns to take nothing from.
    ignored: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Planned:
    plan: Plan
    # With its columns read as the plan has them.
    related: Table
    report: MatchReport
    # What was left out, and why.
    remarks: tuple[str, ...]

    @property
    def sentences(self) -> list[str]:
        return [*self.report.sentences(self.plan, self.plan.file), *self.remarks]


def make_plan(main: Table, related: Table, request: Request, monitor: Monitor) -> Planned:
    file = related.source.name
    monitor.begin(tr("Matching {name}", name=file))
    ignored = [_column(related, name) for name in request.ignored]
    if not (wanted := tuple(column for column in related.columns if column not in ignored)):
        raise InputError(tr("Every column of “{file}” is left out, even its key.", file=file))
    plan, related, remarks = _linked(main, replace(related, columns=wanted), request, monitor)
    own, other = main_side(main, plan), related_side(related, plan)
    report, codes = match_report(own, other), counted_rows(own, other)
    check_matched(report, own, other, plan)
    monitor.check()
    sample = _sample(own, other, codes)
    columns = [column for column in related.columns if column.name != plan.related_key]
    is_lookup = _is_lookup(other.keys.codes if plan.dated is None else codes, columns)
    for column in (column for column in columns if column.doubt):
        # A date decides what is known in time, so it cannot merely be left out.
        if column.kind is Kind.DATE:
            raise in_file(file, column.doubt or "")
        text = tr(
            "“{name}” in “{file}” is left out, since its values can be read in two ways.",
            name=column.name,
            file=file,
        )
        remarks.append(text)
    columns = [column for column in columns if not column.doubt]
    columns = _known_in_time(columns, plan, own, sample, remarks)
    if is_lookup:
        summaries = choosing.looked_up(columns[:MAX_LOOKED_UP], plan.has_as_of, report.share == 1)
    else:
        dated = None if plan.dated is None else related.column(plan.dated)
        others = (c for c in columns if c is not dated)
        timeless = (c for c in others if not (dated and choosing.restates(c, dated, sample.rows)))
        useful = (_to_summarise(column, related, sample) for column in timeless)
        kept = [column for column in useful if column]
        related = _with_columns(related, kept)
        summaries, possible = choosing.summarised(kept, dated, plan.has_as_of, sample)
        if possible > MAX_SUMMARIES:
            text = tr(
                "Of {count} possible summaries of “{file}”, the {limit} most basic are made.",
                count=f"{possible:,}",
                file=file,
                limit=MAX_SUMMARIES,
            )
            remarks.append(text)
    used = {summary.column for summary in summaries} | {plan.dated}
    if unused := [column.name for column in columns if column.name not in used]:
        remarks.append(
            tr("Nothing is taken from {names} in “{file}”.", names=quoted(unused, 8), file=file)
        )
    formats = {c.name: c.format for c in related.columns if c.name in used}
    plan = replace(
        plan,
        is_lookup=is_lookup,
        summaries=choosing.named_for(plan.name, summaries),
        matched_share=round(report.share, 2),
        formats={**plan.formats, **formats},
    )
    return Planned(plan, related, report, tuple(remarks))


def _linked(
    main: Table, related: Table, request: Request, monitor: Monitor
) -> tuple[Plan, Table, list[str]]:
    """A plan with its keys and dates, but no summaries yet."""
    file, remarks = related.source.name, []
    key, related_key = _key_columns(main, related, request, monitor)
    if has_date_keys := key.kind is related_key.kind is Kind.DATE:
        key, related_key = as_dates(key, main), as_dates(related_key, related)
    keys = read_keys(key, main.source.name, has_date_keys)
    is_exact = need_exact_match(keys, read_keys(related_key, file, has_date_keys), file)
    if is_exact:
        text = tr(
            "Keys of “{file}” must match in case and leading zeros, since some differ in no more.",
            file=file,
        )
        remarks.append(text)
    dated, as_of, day = _dates(main, related, related_key.name, request)
    if dated is None and request.as_of is not None and not _is_none(request.as_of, main):
        text = tr(
            "Every row of “{file}” counts, since none is dated; make sure that it holds nothing "
            "from after the as-of date.",
            file=file,
        )
        remarks.append(text)
    is_monthly = dated is not None and are_months(dated.values)
    if is_monthly:
        text = tr("“{file}” is dated by month, so a row counts once its month is over.", file=file)
        remarks.append(text)
    related = _with_columns(related, [dated] if dated else [])
    if as_of and (zone := as_of.format.zone):
        # Clocks in two zones cannot be compared.
        dates = (c for c in related.columns if c.kind is Kind.DATE and c is not related_key)
        zoned = (c for c in dates if c.format.zone not in ("", zone))
        moved = [reread(c, Kind.DATE, related, replace(c.format, zone=zone)) for c in zoned]
        related = _with_columns(related, moved)
    taken = {name.rpartition(": ")[0] for name in main.names if ": " in name} | {*main.related}
    name = " ".join((request.name or subject_of(related)).split())
    main_dates = (key if has_date_keys else None), as_of
    plan = Plan(
        name=unique_names([name], taken)[0],
        file=file,
        key=key.name,
        related_key=related_key.name,
        has_exact_keys=is_exact,
        dated=dated.name if dated else None,
        is_monthly=is_monthly,
        as_of=as_of.name if as_of else None,
        as_of_day=day,
        is_lookup=False,
        summaries=(),
        matched_share=0.0,
        sheet=related.options.sheet,
        gaps=related.options.gaps,
        formats={related_key.name: related_key.format} if has_date_keys else {},
        main_formats={column.name: column.format for column in main_dates if column},
    )
    return plan, related, remarks


def _column(table: Table, name: str) -> Column:
    """One that a lookup brought may go by its name in that table."""
    (at,) = locate([name], table.names)
    brought = [c for c in table.columns if locate([name], [own_name(c.name)]) == [0]]
    if at is None and len(brought) == 1:
        return brought[0]
    try:
        return table.column(name)
    except InputError as error:
        raise in_file(table.source.name, str(error)) from None


def _key_columns(
    main: Table, related: Table, request: Request, monitor: Monitor
) -> tuple[Column, Column]:
    if request.key is not None:
        key = _column(main, request.key)
        return key, _column(related, request.related_key or own_name(key.name))
    found = suggest_keys(main, related, monitor)
    if found and found[0].is_plain:
        return main.column(found[0].key), related.column(found[0].related_key)
    if not found:
        raise InputError(
            tr(
                "No column of “{file}” is plainly its key; name it (--on COL, or --on "
                "COL=ITS_COL).",
                file=related.source.name,
            )
        )
    pairs = (s.key if s.key == s.related_key else f"{s.key}={s.related_key}" for s in found)
    raise InputError(
        tr(
            "Name the key of “{file}” (--on), which may be {keys}.",
            file=related.source.name,
            keys=quoted(pairs),
        )
    )


def _is_none(text: str | None, table: Table) -> bool:
    return text is not None and text.lower() == NONE and text not in table.names


def _dates(
    main: Table, related: Table, key: str, request: Request
) -> tuple[Column | None, Column | None, float | None]:
    """The related table's date column, and the as-of column or day, as far as they are needed."""
    file, names = related.source.name, date_columns(related, but=key)
    dated, is_undated = None, _is_none(request.dated, related)
    if request.dated is not None and not is_undated:
        dated = as_dates(_column(related, request.dated), related)
    if _is_none(request.as_of, main) or (request.as_of is None and is_undated):
        return None, None, None
    if request.as_of is None:
        if not (dated or names):
            return None, None, None
        raise InputError(
            tr(
                "“{file}” has dates in “{name}”, and later rows could give the answer away; say "
                "when each prediction is made (--as-of COL or --as-of 2024-01-31), or that every "
                "row counts (--as-of none).",
                file=file,
                name=dated.name if dated else names[0],
            )
        )
    as_of, day = None, None if request.as_of in main.names else parse_day(request.as_of)
    if day is None:
        if request.as_of[:1].isdigit() and locate([request.as_of], main.names) == [None]:
            raise not_a_day(request.as_of)
        as_of = as_dates(_column(main, request.as_of), main)
    if not (dated or names):
        return None, None, None
    if dated is None and not is_undated:
        if len(names) > 1:
            raise InputError(
                tr(
                    "“{file}” has dates in {names}; name the one from which a row is known "
                    "(--dated COL), or say that every row is (--dated none).",
                    file=file,
                    names=quoted(names, 6),
                )
            )
        dated = as_dates(related.column(names[0]), related)
    return dated, as_of, day


def _with_columns(table: Table, columns: Sequence[Column]) -> Table:
    changed = {column.name: column for column in columns}
    return replace(table, columns=tuple(changed.get(c.name, c) for c in table.columns))


def _sample(main: Side, related: Side, codes: Array) -> Sample:
    """All the rows that count of some of the keys."""
    rows = np.flatnonzero(codes >= 0)
    keys = np.flatnonzero(np.bincount(codes[rows]))
    is_chosen = np.zeros(len(main.keys.distinct), dtype=bool)
    is_chosen[keys[:: max(1, min(len(rows) // _SAMPLE_ROWS, len(keys) // _SAMPLE_KEYS))]] = True
    rows = rows[is_chosen[codes[rows]]]
    if main.moments is None or related.moments is None:
        return Sample(rows, codes[rows], None)
    latest = _as_of_by_key(main, np.maximum, -HALF_SPAN)
    return Sample(rows, codes[rows], (latest[codes[rows]] - related.moments[rows]) / DAY)


def _as_of_by_key(main: Side, pick: np.ufunc, start: int) -> Array:
    assert main.moments is not None
    moments, usable = np.full(len(main.keys.distinct), start), main.is_usable
    pick.at(moments, main.keys.codes[usable], main.moments[usable])
    return moments


def _is_lookup(codes: Array, columns: Sequence[Column]) -> bool:
    counts = np.bincount(codes + 1)[1:]
    repeats = counts.sum() - np.count_nonzero(counts)
    if not repeats:
        return True
    is_slip = bool(columns) and repeats <= _COPIED_SHARE * counts.sum()
    return bool(is_slip) and not len(differing_repeats(codes, columns))


def _known_in_time(
    columns: list[Column], plan: Plan, main: Side, sample: Sample, remarks: list[str]
) -> list[Column]:
    """Without those that are filled in along with a second date, which may come too late."""
    if main.moments is None:
        return columns
    as_of = _as_of_by_key(main, np.minimum, HALF_SPAN)[sample.keys]
    for date in [c for c in columns if c.kind is Kind.DATE and c.name != plan.dated]:
        if not ((known_at(date.values[sample.rows]) >= as_of) & ~date.gaps[sample.rows]).any():
            continue
        text = tr(
            "In “{file}”, “{name}” counts only once it has passed; make sure that the other "
            "columns were not changed after the as-of date.",
            file=plan.file,
            name=date.name,
        )
        remarks.append(text)
        others = (column for column in columns if column.kind is not Kind.DATE)
        if late := [c.name for c in others if choosing.goes_with(c, date, sample.rows)]:
            text = tr(
                "Left out of “{file}”, as known only with “{name}”: {names}.",
                file=plan.file,
                name=date.name,
                names=quoted(late, 8),
            )
            remarks.append(text)
            columns = [column for column in columns if column.name not in late]
    return columns


def _to_summarise(column: Column, related: Table, sample: Sample) -> Column | None:
    """Numbers that are codes become categories. A constant or a row's own id says nothing."""
    values = column.values[sample.rows]
    n_values, filled = len(pd.unique(values)), values[~column.gaps[sample.rows]]
    if column.kind is Kind.DATE:
        return column if len(filled) else None
    # One price for all still makes a total, but no more than the count does.
    if n_values == 1 or column.kind is Kind.TEXT:
        return None
    is_code = column.is_coded or (
        all_whole(filled) and (is_named_as_id(column.name) or _are_long_codes(filled))
    )
    if not is_code:
        return column
    if len(filled) > choosing.MIN_KEYS and len(pd.unique(filled)) == len(filled):
        return None
    return column if column.is_coded else reread(column, Kind.CATEGORY, related)


def _are_long_codes(values: Array) -> bool:
    """As telephone numbers are: long, and all of one length."""
    return bool(values.min() >= _LONG_CODE and np.ptp(np.floor(np.log10(values))) == 0)
