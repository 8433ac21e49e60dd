"""A table as data, for the window, the report and the commands to lay out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from engine.summaries.palette import Colour, Ink
from engine.tables.cells import Cells
from engine.tables.views.order import natural_ranks
from engine.tables.writing.writer import write_table

_FIGURE = re.compile(
    r"(?:<(?=0))?([-+]?)[$£¥\u20a0-\u20bf]?(\d[\d,]*(?:\.\d+(?:e[-+]\d+)?)?)"
    r"(?=$|[%–]| ?[s秒]$| of | ?/ ?\d)"
)
_LEADING = re.compile(
    r"[<>≤≥≈±]? ?([-+−]?)[$£¥\u20a0-\u20bf]?(\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?)"
)
_PLAIN = re.compile(r"([-+]?(?:0|[1-9]\d{0,2}(?:,\d{3}){0,4}|[1-9]\d{0,14})(?:\.\d{1,9})?)(%?)")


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


def leading_number(text: str) -> float | None:
    """As `figure_in`, whatever follows the number: 3.2 kg, or 12 rows."""
    found = _LEADING.match(text)
    return float(found[1].replace("−", "-") + found[2].replace(",", "")) if found else None


def sorted_positions(texts: Sequence[str], is_descending: bool) -> list[int]:
    """Figures by their value, then words in natural order, then blanks. Ties keep their order."""
    figures = np.array([leading_number(text) for text in texts], float)
    is_blank = np.array([not any(map(str.isalnum, text)) for text in texts], bool)
    ranks, sign = natural_ranks(pa.array(texts, pa.string())), -1 if is_descending else 1
    positions: list[int] = np.lexsort((sign * ranks, sign * figures, is_blank)).tolist()
    return positions


def save_texts(path: Path, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Where the format has types, plain figures are numbers. The first column names the rows."""
    has_types = path.suffix.lower() in (".xlsx", ".parquet")
    columns: list[Cells] = []
    shares = set()
    for at in range(len(headings)):
        texts = [row[at] for row in rows]
        found = [_PLAIN.fullmatch(text) for text in texts if text]
        signs = {each and each[2] for each in found}
        if has_types and at and signs in ({""}, {"%"}):
            scale = -2 if signs == {"%"} else 0
            values = [
                Decimal(text.rstrip("%").replace(",", "")).scaleb(scale) if text else None
                for text in texts
            ]
            columns.append(pa.array([None if v is None else float(v) for v in values]))
            shares |= {at} if scale else set()
        else:
            columns.append(pa.array(texts, pa.string()))
    write_table(path, headings, columns, shares=shares)
