"""What is fixed about a related table at training. It holds none of that table's rows or keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.base.schema import stored
from engine.base.settings import Kind, ReadOptions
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


@stored("related_table")
@dataclass(frozen=True)
class RelatedTable:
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
    # The main table's column or, in days since 1970, one date for all its rows.
    as_of: str | None
    as_of_day: float | None
    is_lookup: bool
    summaries: tuple[Summary, ...]
    # The share of the training rows that had a related row.
    matched_share: float
    # How the related file was read, and the main table's dates.
    options: ReadOptions = field(default_factory=ReadOptions)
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

    def check(self) -> None:
        """For one that comes from a file."""
        is_cut = self.dated is not None and self.has_as_of
        if not (
            len(self.summaries) <= max(MAX_SUMMARIES, MAX_LOOKED_UP)
            and len(set(self.outputs)) == len(self.outputs)
            and set(self.related_columns) - {self.related_key} <= self.formats.keys()
            and (self.dated is None or self.formats[self.dated].kind is Kind.DATE)
            and (self.as_of is None or self.as_of in self.main_formats)
            and all(how.kind is Kind.DATE for how in self.main_formats.values())
            and all(self._kind(each) in _KINDS[each.statistic] for each in self.summaries)
            and all(
                is_cut and 0 < each.days <= MAX_WINDOW_DAYS
                if each.days is not None
                else each.statistic not in (Statistic.COUNT_TREND, Statistic.TOTAL_TREND)
                for each in self.summaries
            )
        ):
            raise ValueError("the summaries do not fit the related table")

    def _kind(self, summary: Summary) -> Kind | None:
        how = self.formats.get(summary.column or "")
        return how.kind if how else None


_KINDS: Mapping[Statistic, tuple[Kind | None, ...]] = {
    Statistic.COUNT: (None, Kind.DATE),
    Statistic.COUNT_TREND: (None,),
    Statistic.TOTAL: (Kind.NUMBER,),
    Statistic.TOTAL_TREND: (Kind.NUMBER,),
    Statistic.MEAN: (Kind.NUMBER,),
    Statistic.SPREAD: (Kind.NUMBER,),
    Statistic.HIGHEST: (Kind.NUMBER, Kind.DATE),
    Statistic.LOWEST: (Kind.NUMBER, Kind.DATE),
    Statistic.DISTINCT: (Kind.NUMBER, Kind.CATEGORY),
    Statistic.COMMONEST: (Kind.CATEGORY,),
    Statistic.SHARE: (Kind.CATEGORY,),
    Statistic.LATEST: tuple(Kind),
    Statistic.DAYS_SINCE_FIRST: (Kind.DATE,),
    Statistic.DAYS_SINCE_LAST: (Kind.DATE,),
}
