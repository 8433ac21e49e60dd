"""What a report is made of. `resources/report.html` lays each kind out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.base.language import tr
from engine.report import svg
from engine.summaries.chart import Chart
from engine.summaries.table import TextTable

LISTED = 30


@dataclass(frozen=True)
class Note:
    text: str
    # "lead", "strong", "caution" or "small".
    look: str


@dataclass(frozen=True)
class KeyFigures:
    # Each is a figure, and the words that follow it.
    figures: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Form:
    """Lines to fill in by hand."""

    fields: Sequence[str]
    # What is already written at the start of each line.
    lines: Sequence[Sequence[str]]


# Besides those: a paragraph, a list of points, a table, or charts side by side.
Block = str | Note | KeyFigures | Form | list[str] | TextTable | tuple[svg.Picture, ...]


@dataclass(frozen=True)
class Section:
    title: str
    # A section without blocks is left out, as is an empty block.
    blocks: Sequence[Block]
    # The rows that its figures are of, where a reader could mistake them.
    rows: str = ""


@dataclass(frozen=True)
class Part:
    """It starts on a new page."""

    title: str
    sections: Sequence[Section]


def wide(chart: Chart) -> Block:
    return (svg.draw(chart),) if chart.series else chart.title


def in_pairs(charts: Iterable[Chart]) -> list[Block]:
    pictures = [svg.draw(chart, svg.HALF_WIDTH) for chart in charts]
    return [tuple(pictures[at : at + 2]) for at in range(0, len(pictures), 2)]


def _more(count: int) -> str:
    return tr("and {count} more", count=f"{count - LISTED:,}")


def shortened(points: Sequence[str]) -> list[str]:
    return [*points[:LISTED], *[_more(len(points))] * (len(points) > LISTED)]


def first_rows(table: TextTable) -> list[Block]:
    if len(table.rows) <= LISTED:
        return [table] if table.rows else []
    return [TextTable(table.headings, table.rows[:LISTED]), Note(_more(len(table.rows)), "small")]
