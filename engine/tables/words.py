"""Splitting texts into words."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, factorise, replace
from engine.tables.column import Column
from engine.tables.reading.values.survey import UNSPACED_SCRIPT


def split_words(texts: Cells) -> tuple[Cells, Array]:
    """Every word of the texts, and the text it stands in. A Chinese character is a word."""
    if pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
        # The same words, by a pattern that compiles and runs far more quickly.
        spaced = replace(texts, "[^A-Za-z0-9 ]+", " ")
    else:
        spaced = replace(replace(texts, r"[^\pL\pN]+", " "), f"({UNSPACED_SCRIPT})", r" \1 ")
    lists = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(spaced))
    return pc.list_flatten(lists), pc.list_parent_indices(lists).to_numpy()


def word_uses(column: Column, rows: Array) -> tuple[Cells, Array, Array]:
    """The different words, then for each word of each row: the row's place, and the word's."""
    codes = column.values[rows]
    filled = np.flatnonzero(codes >= 0)
    words, owners = split_words(column.keys.take(codes[filled]))
    numbers, distinct = factorise(words)
    positions, numbers = np.divmod(
        pd.unique(filled[owners] * len(distinct) + numbers), len(distinct)
    )
    return distinct, positions, numbers
