"""A table as data, for the window, the report and the commands to lay out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.summaries.palette import Colour, Ink

_FIGURE = re.compile(
    r"(?:<(?=0))?([-+]?)[$£¥\u20a0-\u20bf]?(\d[\d,]*(?:\.\d+(?:e[-+]\d+)?)?)"
    r"(?=$|[%–]| ?[s秒]$| of | ?/ ?\d)"
)


@dataclass(frozen=True)
class TableCell:
    text: str
    # A small square before the text.
    swatch: Colour | None = None
    background: Colour | None = None
    opacity: float = 1


@dataclass(frozen=True)
class TextTable:
    headings: Sequence[str]
    rows: Sequence[Sequence[TableCell]]
    # What each column means.
    tips: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        headings: Sequence[str],
        rows: Iterable[Sequence[str | TableCell]],
        tips: Sequence[str] = (),
        highlighted: int | None = None,
    ) -> Self:
        cells = [[TableCell(c) if isinstance(c, str) else c for c in row] for row in rows]
        if highlighted is not None and cells:
            cells[highlighted] = [replace(c, background=Ink.SELECTION) for c in cells[highlighted]]
        return cls(headings, cells, tips)

    @property
    def texts(self) -> list[list[str]]:
        return [[cell.text for cell in row] for row in self.rows]

    @property
    def figure_columns(self) -> list[int]:
        """The first column names the rows, even where the names are numbers."""
        columns = enumerate(zip(*self.texts, strict=True))
        return [at for at, texts in columns if at and are_figures(texts)]


def figure_in(text: str) -> float | None:
    """The number that a cell starts with, if the cell is a figure such as 12.5% or $1,200."""
    found = _FIGURE.match(text)
    return float(found[1] + found[2].replace(",", "")) if found else None


def are_figures(texts: Sequence[str]) -> bool:
    """Whether a column of these texts is aligned to the right."""
    return any(texts) and all(figure_in(text) is not None for text in texts if text)
