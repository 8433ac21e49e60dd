"""What is fixed about a related table at training. It holds none of that table's rows or keys."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.base.schema import stored
from engine.base.settings import Kind
from engine.tables.column import Format

MAX_SUMMARIES = 60
MAX_LOOKED_UP = 200
MAX_WINDOW_DAYS = 1825


class Statistic(StrEnum):
    COUNT = auto()
    TOTAL = auto()
    MEAN = auto()
    HIGHEST = auto()
    LOWEST = auto()
    SPREAD = auto()
    # The last window's count or total, less that of the window before it.
    COUNT_TREND = auto()
    TOTAL_TREND = auto()
    DISTINCT = auto()
    COMMONEST = auto()
    SHARE = auto()
    # The cell of the latest row, which is also what a lookup brings.
    LATEST = auto()
    DAYS_SINCE_FIRST = auto()
    DAYS_SINCE_LAST = auto()


@stored("related_summary")
@dataclass(frozen=True)
class Summary:
    """One column that a related table adds."""

    name: str
    statistic: Statistic
    # The related table's column; None to count rows.
    column: str | None = None
    # Only the rows of so many days before the as-of date.
    days: int | None = None
    # The key of the category whose share is taken.
    value: str | None = None
    # What the user would have it read as, such as categories for a looked-up code.
    kind: Kind | None = None


@stored("related_plan")
@dataclass(frozen=True)
class Plan:
    # What its columns' names begin with, and the file that it was first read from.
    name: str
    file: str
    # The main table's column, and the related table's.
    key: str
    related_key: str
    # Whether case and leading zeros tell keys apart.
    has_exact_keys: bool
    # The related table's column that says when each row came to be.
    dated: str | None
    # Whether each of those dates stands for a whole month.
    is_monthly: bool
    # The main table's column or, in days since 1970, one date for all its rows.
    as_of: str | None
    as_of_day: float | None
    is_lookup: bool
    summaries: tuple[Summary, ...]
    # The share of the training rows that had a related row.
    matched_share: float
    # How the related file was read, and those of the main table's `inputs` that are dates.
    sheet: str | None = None
    gaps: tuple[str, ...] = ()
    formats: Mapping[str, Format] = field(default_factory=dict)
    main_formats: Mapping[str, Format] = field(default_factory=dict)

    @property
    def has_as_of(self) -> bool:
        return self.as_of is not None or self.as_of_day is not None

    @property
    def inputs(self) -> tuple[str, ...]:
        """The main table's columns that it reads."""
        return (self.key,) if self.as_of is None else (self.key, self.as_of)

    @property
    def outputs(self) -> tuple[str, ...]:
        return tuple(summary.name for summary in self.summaries)

    @property
    def related_columns(self) -> list[str]:
        used = self.related_key, self.dated, *(summary.column for summary in self.summaries)
        return [name for name in dict.fromkeys(used) if name is not None]

    @property
    def has_date_keys(self) -> bool:
        return self.related_key in self.formats

    def check(self) -> None:
        """For one that comes from a file."""
        dates = self.dated, self.related_key if self.has_date_keys else None
        if not (
            0 < len(set(self.outputs)) == len(self.outputs) <= MAX_LOOKED_UP + 1
            and set(self.related_columns) - {self.related_key} <= self.formats.keys()
            and all(self.formats[name].kind is Kind.DATE for name in dates if name is not None)
            and (self.as_of is None or self.as_of in self.main_formats)
            and (self.as_of_day is None or math.isfinite(self.as_of_day))
            and (self.dated is None or self.has_as_of)
            and (self.key in self.main_formats or not self.has_date_keys)
            and all(how.kind is Kind.DATE for how in self.main_formats.values())
            and all(map(self._can_make, self.summaries))
        ):
            raise ValueError("the summaries do not fit the related table")

    def _can_make(self, summary: Summary) -> bool:
        statistic, days = summary.statistic, summary.days
        if days is not None and not (self.dated and 0 < days <= MAX_WINDOW_DAYS):
            return False
        if summary.column is None:
            return statistic in (Statistic.COUNT, Statistic.COUNT_TREND)
        if summary.column not in self.formats:
            return False
        kind = self.formats[summary.column].kind
        if kind is Kind.DATE and self.has_as_of:
            is_own = statistic is Statistic.DAYS_SINCE_FIRST and summary.column == self.dated
            return is_own or statistic in (Statistic.COUNT, Statistic.DAYS_SINCE_LAST)
        return statistic is Statistic.LATEST or statistic in _OF_KIND[kind]


_EXTREMES = Statistic.HIGHEST, Statistic.LOWEST
_OF_KIND = {
    Kind.NUMBER: (
        Statistic.TOTAL,
        Statistic.TOTAL_TREND,
        Statistic.MEAN,
        Statistic.SPREAD,
        *_EXTREMES,
    ),
    Kind.DATE: (Statistic.COUNT, *_EXTREMES),
    Kind.CATEGORY: (Statistic.DISTINCT, Statistic.COMMONEST, Statistic.SHARE),
    Kind.TEXT: (),
}
