"""Counting the rows that were skipped or padded, over all the pieces of a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.cells import Cells, Sheet, among
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.reading.layout.block import as_typed


@dataclass
class SkippedRows:
    skipped: int = 0
    first_skipped: list[str] = field(default_factory=list)
    short: int = 0
    first_short: list[str] = field(default_factory=list)

    def skip(self, columns: Sequence[Cells], rows: Array) -> None:
        self.skipped += len(rows)
        wanted = 3 - len(self.first_skipped)
        self.first_skipped += [as_typed(columns, int(row)) for row in rows[:wanted]]

    def keep(self, sheet: Sheet, body: Array) -> None:
        short = body[among(body, sheet.short_rows)]
        if sheet.ends_abruptly and not self.short and short.tolist() == [sheet.rows - 1]:
            raise InputError(tr("The file looks truncated: it ends in the middle of its last row."))
        self.short += len(short)
        if len(short) and not self.first_short:
            self.first_short = [as_typed(sheet.columns, int(short[0]))]

    def notices(self) -> Iterator[Notice]:
        if self.short:
            text = tr(
                "Found {rows} with too few cells, the first being {first}; the last cells count as "
                "missing.",
                rows=counted(self.short, "row"),
                first=quoted(self.first_short),
            )
            yield Notice(Topic.SHORT_ROWS, text)
        if self.skipped:
            text = tr(
                "Skipped {lines} of titles, notes or totals: {examples}.",
                lines=counted(self.skipped, "line"),
                examples=quoted(self.first_skipped),
            )
            yield Notice(Topic.SKIPPED_ROWS, text)
