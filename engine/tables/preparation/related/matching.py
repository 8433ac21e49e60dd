"""Which rows of a related table belong to which of the main table's, and how many do."""

from dataclasses import astuple, dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.column import Column, spell
from engine.tables.labels import locate
from engine.tables.notices import counted
from engine.tables.preparation.related.files import as_dates
from engine.tables.preparation.related.keys import Keys, mismatch, read_keys
from engine.tables.preparation.related.plan import Plan
from engine.tables.preparation.related.times import HALF_SPAN, NEVER, known_at, seconds
from engine.tables.table import Table

# New rows that match less than this part of the share in training are worth a warning.
_FEW_MATCHES = 0.5


@dataclass(frozen=True, eq=False)
class Side:
    """One table's keys, and each row's moment: its as-of date, or when it was known."""

    keys: Keys
    moments: Array | None

    @property
    def is_usable(self) -> Array:
        has_key: Array = self.keys.codes >= 0
        return has_key if self.moments is None else has_key & (self.moments != NEVER)


def main_column(main: Table, plan: Plan, name: str) -> Column:
    (place,) = locate([name], main.names)
    if place is None and name == plan.key:
        text = tr("The table lacks “{name}”, its key to “{file}”.", name=name, file=plan.file)
        raise InputError(text)
    if place is None:
        raise InputError(
            tr(
                "The table lacks “{name}”, the date before which rows of “{file}” count; add it, "
                "or give one date for all rows (--as-of).",
                name=name,
                file=plan.file,
            )
        )
    column, how = main.columns[place], plan.main_formats.get(name)
    return column if how is None else as_dates(column, main, how)


def main_side(main: Table, plan: Plan) -> Side:
    keys = read_keys(main_column(main, plan, plan.key), main.source.name, plan.has_date_keys)
    moments = None
    if plan.as_of is not None:
        moments = seconds(main_column(main, plan, plan.as_of).values)
    elif plan.as_of_day is not None:
        moments = seconds(np.full(main.rows, plan.as_of_day))
    return Side(keys.spelled(plan.has_exact_keys), moments)


def related_side(related: Table, plan: Plan) -> Side:
    keys = read_keys(related.column(plan.related_key), related.source.name, plan.has_date_keys)
    moments = None
    if plan.dated is not None:
        moments = known_at(related.column(plan.dated).values, plan.is_monthly)
    return Side(keys.spelled(plan.has_exact_keys), moments)


def counted_rows(main: Side, related: Side) -> Array:
    """For each related row, the main table's code of its key if it counts for a row; or -1."""
    codes = related.keys.places_in(main.keys)
    if related.moments is None or main.moments is None:
        return codes
    latest, usable = np.full(len(main.keys.distinct) + 1, -HALF_SPAN), main.is_usable
    np.maximum.at(latest, main.keys.codes[usable], main.moments[usable])
    return np.where(related.moments < latest[codes], codes, -1)


@dataclass(frozen=True)
class MatchReport:
    # The main table's rows: all, those with a related row that counts, and those with gaps.
    rows: int = 0
    matched: int = 0
    without_key: int = 0
    without_date: int = 0

    def __add__(self, other: "MatchReport") -> "MatchReport":
        return MatchReport(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def share(self) -> float:
        return self.matched / max(1, self.rows)

    def sentences(self, plan: Plan, file: str) -> list[str]:
        values = {
            "matched": f"{self.matched:,}",
            "rows": counted(self.rows, "row"),
            "file": file,
            "key": plan.key,
        }
        if plan.dated is None:
            said = [tr("{matched} of {rows} have a match in “{file}” by “{key}”.", **values)]
        else:
            text = tr(
                "{matched} of {rows} have a match in “{file}” by “{key}” whose “{dated}” is "
                "before {as_of}.",
                dated=plan.dated,
                as_of=as_of_text(plan),
                **values,
            )
            said = [text]
        for count, name in ((self.without_key, plan.key), (self.without_date, plan.as_of)):
            if count:
                text = tr(
                    "“{name}” is missing in {rows}, so all that “{file}” adds is missing there.",
                    name=name,
                    rows=counted(count, "row"),
                    file=file,
                )
                said.append(text)
        if self.share < _FEW_MATCHES * plan.matched_share:
            text = tr(
                "In training {share} of the rows had a match; check that “{file}” covers these.",
                share=f"{plan.matched_share:.0%}",
                file=file,
            )
            said.append(text)
        return said


def as_of_text(plan: Plan) -> str:
    return f"“{plan.as_of}”" if plan.as_of_day is None else spell(plan.as_of_day, Kind.DATE)


def match_report(main: Side, related: Side) -> MatchReport:
    has_key, usable = main.keys.codes >= 0, main.is_usable
    codes = main.keys.places_in(related.keys)
    is_matched = usable & (codes >= 0)
    if related.moments is not None and main.moments is not None:
        first = np.full(len(related.keys.distinct) + 1, NEVER)
        np.minimum.at(first, related.keys.codes, related.moments)
        is_matched &= first[codes] < main.moments
    counts = (int(rows.sum()) for rows in (is_matched, ~has_key, has_key & ~usable))
    return MatchReport(len(codes), *counts)


def check_matched(report: MatchReport, main: Side, related: Side, plan: Plan) -> None:
    """There is nothing to learn from a table that has no row for any of the main table's."""
    if report.matched:
        return
    if not (main.keys.places_in(related.keys) >= 0).any():
        raise mismatch(main.keys, related.keys, plan.file)
    raise InputError(
        tr(
            "No matching row of “{file}” has its “{dated}” before {as_of}.",
            file=plan.file,
            dated=plan.dated or plan.related_key,
            as_of=as_of_text(plan),
        )
    )
