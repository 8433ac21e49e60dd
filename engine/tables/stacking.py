"""The pieces of one file as one table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain

import numpy as np
import pyarrow as pa

from engine.base.arrays import first_positions
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, chunks_of, factorise
from engine.tables.column import Column, Hints
from engine.tables.reading.values.categories import read_categories
from engine.tables.table import Table


def stack_tables(pieces: Sequence[Table]) -> Table:
    """One below another, with the last one's options and notices."""
    starts = list(accumulate((piece.rows for piece in pieces[:-1]), initial=0))
    columns = zip(*(piece.columns for piece in pieces), strict=True)
    placed = zip(starts, pieces, strict=True)
    outside = [piece.outside for piece in pieces if piece.outside is not None]
    return replace(
        pieces[-1],
        columns=tuple(_stacked(parts, starts) for parts in columns),
        note_rows=frozenset(start + row for start, piece in placed for row in piece.note_rows),
        previous=None,
        outside=np.concatenate(outside) if outside else None,
    )


def _stacked(parts: Sequence[Column], starts: Sequence[int]) -> Column:
    last, placed = replace(parts[-1], source_rows=None), list(zip(starts, parts, strict=True))
    cells = _chained([part.cells for part in parts])
    original = None if last.original is None else _chained([part.original for part in parts])
    if len({part.kind for part in parts}) > 1:
        # A column that no model reads may be numbers in one piece and words in another.
        hints = Hints(codebook=last.format.codebook)
        column = read_categories(last.name, cells, Kind.CATEGORY, hints, Monitor())
        return replace(column, original=original, has_types=last.has_types)
    column = replace(
        last,
        cells=cells,
        original=original,
        labelled=None if last.labelled is None else _chained([part.shown for part in parts]),
        values=np.concatenate([part.values for part in parts]),
        unreadable=np.concatenate([start + part.unreadable for start, part in placed]),
        unsure=np.concatenate([start + part.unsure for start, part in placed]),
        units=tuple(dict.fromkeys(chain(*(part.units for part in parts)))),
        doubt=next((part.doubt for part in parts if part.doubt), None),
        notices=tuple({n.topic: n for part in parts for n in part.notices}.values()),
    )
    if not column.is_coded:
        return column
    # Each piece has numbered its values in its own way.
    code_of_key, keys = factorise(_chained([part.keys for part in parts]))
    ends = np.cumsum([len(part.keys) for part in parts])
    codes = [
        np.append(own, np.int32(-1))[part.values]
        for own, part in zip(np.split(code_of_key, ends[:-1]), parts, strict=True)
    ]
    labels = _chained([part.labels for part in parts]).combine_chunks()
    firsts = first_positions(code_of_key, len(keys))
    return replace(column, values=np.concatenate(codes), labels=labels.take(firsts), keys=keys)


def _chained(parts: Sequence[Cells]) -> Cells:
    return pa.chunked_array([c for part in parts for c in chunks_of(part)], parts[0].type)
