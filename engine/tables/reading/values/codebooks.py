"""Applying an SPSS or Stata file's value labels and its codes for “no value”."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, Codebook, as_text, factorise, is_text
from engine.tables.labels import GAPS, is_among, keys_of, label_keys
from engine.tables.reading.values import numbers


def combined(trained: Codebook | None, declared: Codebook | None) -> Codebook | None:
    """A model's codebook holds for a new file, but for what that file itself declares."""
    if not (trained and declared):
        return trained or declared
    return Codebook(
        {**trained.labels, **declared.labels},
        tuple(dict.fromkeys([*trained.gaps, *declared.gaps])),
        declared.gap_range or trained.gap_range,
    )


def labels_most(cells: Cells, codebook: Codebook | None) -> bool:
    """A scale with labels only at its ends, or a count with one for “refused”, stays a number."""
    if not (codebook and codebook.labels):
        return False
    keys = label_keys(as_text(pc.unique(cells).drop_null()))
    keys = keys.filter(~are_gap_codes(keys, codebook))
    return bool(2 * is_among(keys, keys_of(codebook.labels)).sum() > len(keys))


def as_labels(cells: Cells, codebook: Codebook | None) -> Cells:
    """None if there are no labels to put in."""
    return _translated(cells, codebook.labels) if codebook and codebook.labels else None


def as_codes(cells: Cells, codebook: Codebook | None) -> Cells:
    if not (codebook and codebook.labels and is_text(cells)):
        return cells
    codes = _translated(cells, {label: code for code, label in codebook.labels.items()})
    return cells if codes is None else codes


def _translated(cells: Cells, words: Mapping[str, str]) -> Cells:
    positions, spellings = factorise(as_text(cells))
    keys = label_keys(spellings)
    # Labels can be numerals too, as when the codes 1, 2 and 3 stand for 0, 1 and “2 or more”.
    if is_text(cells) and is_among(keys, (*keys_of(words.values()), *GAPS)).all():
        return None
    found = pc.index_in(keys, pa.array(keys_of(words), keys.type))
    translations = pc.coalesce(pa.array(list(words.values()), keys.type).take(found), spellings)
    return translations.take(pa.array(positions, mask=positions < 0))


def are_gap_codes(keys: Cells, codebook: Codebook | None) -> Array:
    """Of keys that may be codes or their labels."""
    if not codebook:
        return np.zeros(len(keys), dtype=bool)
    codes = pa.array(keys_of(codebook.labels), keys.type)
    labels = np.array(keys_of(codebook.labels.values()), dtype=object)
    result: Array = _are_gaps(keys, codebook) | is_among(keys, labels[_are_gaps(codes, codebook)])
    return result


def _are_gaps(codes: Cells, codebook: Codebook) -> Array:
    found = is_among(codes, keys_of(codebook.gaps))
    if codebook.gap_range:
        values = numbers.Numerals.of(codes).values(".", is_strict=True)
        found = found | _within(values, codebook.gap_range)
    return found


def _within(values: Array, ends: tuple[float, ...]) -> Array:
    return (values >= min(ends)) & (values <= max(ends))


def without_gap_codes(values: Array, codebook: Codebook) -> Array:
    codes = numbers.Numerals.of(pa.array(codebook.gaps, pa.string())).values(".", is_strict=True)
    is_gap = np.isin(values, codes)
    if codebook.gap_range:
        is_gap |= _within(values, codebook.gap_range)
    return np.where(is_gap, np.nan, values)
