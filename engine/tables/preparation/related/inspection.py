"""What a form needs to know of a file before it is added as a related table."""

from dataclasses import dataclass

from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.preparation.related.files import holds_dates, read_related
from engine.tables.preparation.related.planning import Request
from engine.tables.preparation.related.suggestions import KeySuggestion, date_columns, suggest_keys
from engine.tables.table import Source, Table


@dataclass(frozen=True, eq=False)
class Inspection:
    related: Table
    # The likeliest come first.
    keys: tuple[KeySuggestion, ...]
    dates: tuple[str, ...]
    # The main table's columns that could be the as-of date.
    as_of_columns: tuple[str, ...]

    @property
    def needs_as_of(self) -> bool:
        return bool(self.dates)

    @property
    def request(self) -> Request:
        """With the suggestions filled in. The as-of date is never guessed."""
        dated = self.dates[0] if self.dates else None
        if not self.keys:
            return Request(dated=dated)
        return Request(self.keys[0].key, self.keys[0].related_key, dated)


def inspect_related(
    source: Source, main: Table, monitor: Monitor, sheet: str | None = None
) -> Inspection:
    related = read_related(source, main, monitor, sheet)
    as_of = (c.name for c in main.columns if c.kind is Kind.DATE or holds_dates(c))
    keys = suggest_keys(main, related, monitor)
    return Inspection(related, tuple(keys), tuple(date_columns(related)), tuple(as_of))
