"""Changing the values of one column."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, factorise, in_one_piece, take
from engine.tables.column import Column, Convention, Format, Hints
from engine.tables.labels import cased_keys, is_among, keys_of, label_keys
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.preparation.computed import spellings_of
from engine.tables.reading.values.interpret import interpret


def typed_column(
    name: str, how: Format, texts: Sequence[str | None], gaps: Sequence[str] = ()
) -> Column:
    """Values that the user typed for a column: with a decimal point, whatever its file had."""
    hints = Hints(
        how,
        Convention(shown="."),
        Convention(trained=how.date_order),
        tuple(keys_of(gaps)),
        codebook=how.codebook,
        is_firm=True,
    )
    column = interpret(name, pa.array(texts, pa.string()), how.kind, hints)
    if column.doubt:
        raise InputError(column.doubt)
    return column


def _keys(column: Column, texts: Sequence[str]) -> Cells:
    keyed = cased_keys if column.format.matches_case else label_keys
    return keyed(pa.array(texts, pa.string())).cast(column.keys.type)


def _codes(column: Column, texts: Sequence[str]) -> Array:
    """-1 for a text that is none of the column's categories."""
    codes: Array = pc.index_in(_keys(column, texts), column.keys).fill_null(-1).to_numpy()
    return codes


def recoded(
    column: Column, new_names: Mapping[str, str], monitor: Monitor
) -> tuple[Column, list[str]]:
    """Also returns the categories that it does not have."""
    if not column.is_coded:
        raise InputError(
            tr(
                "“{name}” does not hold categories; read it as categories first "
                "(--kind COL=category).",
                name=column.name,
            )
        )
    olds, news = list(new_names), [name.strip() for name in new_names.values()]
    codes = _codes(column, olds)
    # New names come first, so that a group is labelled as it was typed.
    places = np.arange(len(column.keys)) + len(news)
    places[codes[codes >= 0]] = np.flatnonzero(codes >= 0)
    labels = pa.concat_arrays([pa.array(news, column.labels.type), in_one_piece(column.labels)])
    keys = pa.concat_arrays([_keys(column, news), in_one_piece(column.keys)])
    first = pc.index_in(keys, keys).to_numpy()[places]
    used, new_codes = np.unique(first, return_inverse=True)
    monitor.check()
    values = np.append(new_codes, -1).astype(np.int32)[column.values]
    renamed = pa.array(news, pa.string()).take(pa.array(places, mask=places >= len(news)))
    own = spellings_of(column).cast(pa.string())
    cells = pc.coalesce(renamed.take(pa.array(column.values, mask=column.gaps)), own)
    made = replace(
        column,
        format=replace(column.format, digits=0),
        cells=cells,
        values=values,
        labels=labels.take(used),
        keys=keys.take(used),
        labelled=None,
        original=None,
    )
    return made, [old for old, code in zip(olds, codes, strict=True) if code < 0]


def rows_holding(column: Column, texts: Sequence[str]) -> tuple[Array, list[str]]:
    """Which rows hold one of the values, and the values that none holds."""
    if column.is_coded:
        wanted = _codes(column, texts)
        is_found = wanted >= 0
        is_marked = np.isin(column.values, wanted[is_found])
    else:
        wanted = typed_column(column.name, column.format, texts).values
        is_marked = np.isin(column.values, wanted)
        is_found = np.isin(wanted, column.values[is_marked])
        # A word among numbers is a gap already, but once it is marked it is no cause for review.
        words = label_keys(in_one_piece(as_text(take(column.cells, column.unreadable))))
        is_marked[column.unreadable[is_among(words, keys_of(texts))]] = True
        is_found |= is_among(label_keys(pa.array(texts, pa.string())), words.to_pylist())
    return is_marked, [text for text, found in zip(texts, is_found, strict=True) if not found]


def with_gaps(column: Column, is_marked: Array) -> Column:
    def emptied(cells: Cells) -> Cells:
        return None if cells is None else pc.if_else(is_marked, pa.scalar(None, cells.type), cells)

    column = replace(
        column,
        cells=emptied(column.cells),
        labelled=emptied(column.labelled),
        unreadable=column.unreadable[~is_marked[column.unreadable]],
        unsure=column.unsure[~is_marked[column.unsure]],
        original=None,
    )
    if column.kind in (Kind.NUMBER, Kind.DATE):
        return replace(column, values=np.where(is_marked, np.nan, column.values))
    values, used = factorise(pa.array(column.values, mask=is_marked | column.gaps))
    return replace(
        column, values=values, labels=column.labels.take(used), keys=column.keys.take(used)
    )


def on_absent(column: Column, values: Sequence[str]) -> tuple[Notice, ...]:
    """No refusal, since a newer table need not have every value that the last one had."""
    if not values:
        return ()
    text = tr(
        "No row of “{name}” holds {values}, which a step names.",
        name=column.name,
        values=quoted(values),
    )
    return (Notice(Topic.PREPARATION, text, column.name),)
