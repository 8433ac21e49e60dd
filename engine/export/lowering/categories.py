"""The spellings that an export knows a category by. Discern's own reader gives each its code."""

import re

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.export.graph import Input, Lookup
from engine.tables.cells import Codebook
from engine.tables.column import Hints
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.labels import GAPS
from engine.tables.reading.values.categories import read_categories
from engine.training.model import Model

# How programs write a flag, whichever way the training file had it.
_FLAGS = "true", "false", "1", "0"


def category_codes(model: Model, encoder: ColumnEncoder, column: Input) -> Lookup:
    book = encoder.format.codebook or Codebook()
    keys = [*encoder.terms, *GAPS, *model.gaps]
    forms = {
        form
        for key in (*keys, *_FLAGS, *book.gaps, *book.labels, *book.labels.values())
        for form in (key, key.upper(), key.title(), key.capitalize())
    }
    # A column of codes may be held as numbers, which drop a leading zero and may gain decimals.
    wholes = {int(form) for form in forms if re.fullmatch(r"-?[0-9]{1,15}", form)}
    forms |= {f"{whole}{decimals}" for whole in wholes for decimals in ("", ".0", ".00")}
    typed = [s for each in model.profiles if each.name == column.name for s in each.spellings]
    typed += encoder.typed or ()
    spellings = sorted({*forms, *typed, *map(str.strip, typed), "NaN"})
    found = _read(model, encoder, spellings, None)
    if encoder.format.codebook:
        # A value label may be a numeral too, and then counts before a code.
        found = np.where(found < len(encoder.terms), found, _read(model, encoder, spellings, book))
    default = float(len(encoder.terms)) if encoder.has_other else np.nan
    is_news = ~np.isclose(found, default, rtol=0, equal_nan=True)
    listed = zip(spellings, found.tolist(), is_news, strict=True)
    codes = {spelling: code for spelling, code, is_new in listed if is_new or not spelling}
    caseless = {}
    if encoder.typed is None:
        caseless = {key: codes[key] for key in keys if key in codes and key != key.upper()}
    return Lookup(column, codes, default, caseless)


def _read(
    model: Model, encoder: ColumnEncoder, spellings: list[str], book: Codebook | None
) -> Array:
    hints = Hints(trained=encoder.format, gaps=model.gaps, codebook=book)
    cells = pa.array(spellings, pa.string())
    column = read_categories(encoder.name, cells, Kind.CATEGORY, hints, Monitor())
    codes: Array = encoder.lookup(column.keys)[column.values]
    return codes
