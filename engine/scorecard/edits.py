"""Bins that the user has set by hand. They name columns and values, and so outlive a table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import HandBins
from engine.scorecard.candidates import Source, sources_of
from engine.scorecard.card import Bins
from engine.scorecard.merging import Term
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.labels import keys_of

# The prior deviation of the raw scores of a column that the search did not choose.
_ADDED_DEVIATION = 0.5


def hand_bins_of(bins: Bins, encoders: Sequence[ColumnEncoder], target: str) -> HandBins:
    """A card's column as it stands."""
    source = sources_of(encoders)[bins.feature]
    encoder, groups = source.encoder, []
    if bins.is_category:
        # The group of the pooled categories is the one that need not be listed.
        rest = bins.bin_of_code[-1] if encoder.has_other else None
        for group in range(bins.gap_bin):
            if group != rest:
                codes = np.flatnonzero(bins.bin_of_code == group)
                groups.append(tuple(encoder.terms[code] for code in codes))
    return HandBins(target, encoder.name, source.part, tuple(bins.cuts.tolist()), tuple(groups))


def merged(
    bins: Bins, encoders: Sequence[ColumnEncoder], target: str, first: int, second: int
) -> HandBins:
    """With two groups made one, or two intervals and all between them."""
    first, second = sorted((first, second))
    if not 0 <= first < second < bins.gap_bin:
        raise InputError(tr("Choose two bins to merge; the bin for gaps stays apart."))
    if bins.is_category:
        codes = np.where(bins.bin_of_code == second, first, bins.bin_of_code)
        bins = sources_of(encoders)[bins.feature].groups(codes)
    else:
        bins = replace(bins, cuts=np.delete(bins.cuts, range(first, second)))
    return hand_bins_of(bins, encoders, target)


def with_edit(by_hand: Iterable[HandBins], edit: HandBins) -> tuple[HandBins, ...]:
    """`edit` replaces any earlier one of its column."""
    place = edit.target, edit.column, edit.part
    return *(each for each in by_hand if (each.target, each.column, each.part) != place), edit


def resolve(
    by_hand: Iterable[HandBins], sources: Sequence[Source], target: str
) -> dict[int, Bins | None]:
    """By feature, with None for one that is left out.

    An edit does not apply if its column is no longer an input, or is now of another kind.
    """
    named = {(target, source.encoder.name, source.part): source for source in sources}
    found: dict[int, Bins | None] = {}
    for edit in by_hand:
        source = named.get((edit.target, edit.column, edit.part))
        if source is None or (edit.cuts if source.levels else edit.groups):
            continue
        bins = _groups(source, edit) if edit.groups else source.intervals(np.sort(edit.cuts))
        found[source.feature] = replace(bins, is_by_hand=True) if edit.cuts or edit.groups else None
    return found


def code_of(encoder: ColumnEncoder, category: str) -> int | None:
    """By its key or its spelling. None for one that is rare or unseen."""
    if category in encoder.terms:
        return encoder.terms.index(category)
    code = encoder.lookup(pa.array(keys_of([category]), pa.string()))[0]
    return int(code) if code < len(encoder.terms) else None


def _groups(source: Source, edit: HandBins) -> Bins:
    bin_of_code = np.full(source.levels, len(edit.groups))
    for number, group in enumerate(edit.groups):
        codes = (code_of(source.encoder, category) for category in group)
        bin_of_code[[code for code in codes if code is not None]] = number
    return source.groups(bin_of_code)


def edited_terms(
    terms: Iterable[Term], edits: dict[int, Bins | None], directions: Sequence[int]
) -> list[Term]:
    """The points of the user's bins may turn freely, unless their column has a direction."""
    edited = {term.bins.feature: term for term in terms}
    for feature, bins in sorted(edits.items()):
        if bins is None:
            edited.pop(feature, None)
        else:
            deviation = edited[feature].deviation if feature in edited else _ADDED_DEVIATION
            edited[feature] = Term(bins, np.full(len(bins.cuts), directions[feature]), deviation)
    return list(edited.values())
