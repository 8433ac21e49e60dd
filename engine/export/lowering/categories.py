"""The spellings that an export knows a category by. Discern's own reader gives each its code."""

import numpy as np
import pyarrow as pa

from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.export.graph import Input, Lookup
from engine.tables.column import Hints
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.labels import GAPS
from engine.tables.reading.values.categories import read_categories
from engine.training.model import Model


def category_codes(model: Model, encoder: ColumnEncoder, column: Input) -> Lookup:
    default = float(len(encoder.terms)) if encoder.has_other else np.nan
    keys = [*encoder.terms, *GAPS, *model.gaps]
    typed = [
        s for profile in model.profiles if profile.name == column.name for s in profile.spellings
    ]
    cased = [form for key in keys for form in (key, key.upper(), key.title(), key.capitalize())]
    codes = _codes(model, encoder, [*typed, *cased, "NaN"], default)
    caseless = {key: codes[key] for key in keys if key in codes and key != key.upper()}
    return Lookup(column, codes, default, {} if encoder.format.matches_case else caseless)


def _codes(
    model: Model, encoder: ColumnEncoder, spellings: list[str], default: float
) -> dict[str, float]:
    """Of the empty string, and of those spellings whose code is not the default."""
    spellings = sorted({"", *spellings})
    hints = Hints(trained=encoder.format, gaps=model.gaps, codebook=encoder.format.codebook)
    cells = pa.array(spellings, pa.string())
    read = read_categories(encoder.name, cells, Kind.CATEGORY, hints, Monitor())
    codes = encoder.lookup(read.keys)[read.values]
    is_default = np.isclose(codes, default, rtol=0, equal_nan=True)
    listed = zip(spellings, codes.tolist(), is_default, strict=True)
    return {spelling: code for spelling, code, is_usual in listed if not (is_usual and spelling)}
