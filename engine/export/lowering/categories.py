"""The spellings that an export knows a category by. Discern's own reader gives each its code."""

import re
from collections.abc import Iterable
from itertools import compress

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.export.graph import Lookup, Node
from engine.export.lowering.texts import Classifier, listed_codes
from engine.tables.cells import Codebook
from engine.tables.column import Column, Format, Hints
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.labels import GAPS
from engine.tables.reading.values.categories import read_categories
from engine.training.model import Model

# How programs write a flag, whichever way the training file had it.
_FLAGS = "true", "false", "1", "0"


def in_cases(keys: Iterable[str]) -> set[str]:
    return {form for key in keys for form in (key, key.upper(), key.title(), key.capitalize())}


def _known_spellings(model: Model, encoder: ColumnEncoder) -> list[str]:
    book = encoder.format.codebook or Codebook()
    keys = *encoder.terms, *GAPS, *model.gaps
    forms = in_cases((*keys, *_FLAGS, *book.gaps, *book.labels, *book.labels.values()))
    # A column of codes may be held as numbers, which drop a leading zero and may gain decimals.
    wholes = {int(form) for form in forms if re.fullmatch(r"-?[0-9]{1,15}", form)}
    forms |= {f"{whole}{decimals}" for whole in wholes for decimals in ("", ".0", ".00")}
    typed = [s for each in model.profiles if each.name == encoder.name for s in each.spellings]
    typed += encoder.typed or ()
    return sorted({*forms, *typed, *map(str.strip, typed), "NaN"})


def _unseen_code(encoder: ColumnEncoder) -> float:
    return float(len(encoder.terms)) if encoder.has_other else np.nan


def gap_words(model: Model, how: Format) -> list[str]:
    """What the reader takes for a gap in a column of text."""
    book = how.codebook or Codebook()
    words = [*GAPS, *model.gaps, *book.gaps, *book.labels, *book.labels.values()]
    column = _column(model, how, words, how.codebook)
    return list(compress(words, column.gaps))


def codes_after_steps(model: Model, encoder: ColumnEncoder) -> Classifier:
    return Classifier(
        frozenset(_known_spellings(model, encoder)),
        lambda keys: encoder.lookup(keys)[:-1],
        _unseen_code(encoder),
        encoder.format.matches_case,
    )


def category_codes(model: Model, encoder: ColumnEncoder, column: Node) -> Lookup:
    book, spellings = encoder.format.codebook or Codebook(), _known_spellings(model, encoder)
    found = _read(model, encoder, spellings, None)
    if encoder.format.codebook:
        # A value label may be a numeral too, and then counts before a code.
        found = np.where(found < len(encoder.terms), found, _read(model, encoder, spellings, book))
    default = _unseen_code(encoder)
    codes = listed_codes(spellings, found, default)
    caseless = {}
    if encoder.typed is None:
        keys = *encoder.terms, *GAPS, *model.gaps
        caseless = {key: codes[key] for key in keys if key in codes and key != key.upper()}
    return Lookup(column, codes, default, caseless, encoder.format.matches_case)


def _column(model: Model, how: Format, spellings: list[str], book: Codebook | None) -> Column:
    hints = Hints(trained=how, gaps=model.gaps, codebook=book)
    return read_categories("", pa.array(spellings, pa.string()), Kind.CATEGORY, hints, Monitor())


def _read(
    model: Model, encoder: ColumnEncoder, spellings: list[str], book: Codebook | None
) -> Array:
    column = _column(model, encoder.format, spellings, book)
    codes: Array = encoder.lookup(column.keys)[column.values]
    return codes
