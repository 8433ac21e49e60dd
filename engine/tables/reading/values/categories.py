"""Reading a column as categories or text: which spellings are one value."""

import re
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, by_slices, factorise
from engine.tables.column import Column, Format, Hints
from engine.tables.labels import (
    GAPS,
    cased_keys,
    commonest,
    is_among,
    padded_digits,
    unwrapped,
    with_zeros,
)
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.values import codebooks

_ANSWERS = {"y", "n", "t", "f", "m", "x", "no", "ok"}
_JUDGED_VALUES = 200
# A spelling that fewer rows have is a slip.
_FEWEST_ROWS, _LEAST_SHARE = 3, 0.1


def read_categories(name: str, cells: Cells, kind: Kind, hints: Hints, monitor: Monitor) -> Column:
    labelled = codebooks.as_labels(cells, hints.codebook)
    codes, spellings = factorise(as_text(cells if labelled is None else labelled))
    digits = hints.trained.digits if hints.trained else 0
    spellings = with_zeros(spellings, digits)
    uses = np.bincount(codes + 1, minlength=len(spellings) + 1)[1:]
    cased = by_slices(cased_keys, spellings, monitor)
    keys = pc.utf8_lower(cased)
    is_gap = is_among(keys, (*GAPS, *hints.gaps)) | codebooks.are_gap_codes(keys, hints.codebook)

    def grouped(by: Cells) -> tuple[Array, Cells]:
        return factorise(pc.if_else(is_gap, pa.scalar(None, by.type), by))

    groups, distinct_keys = grouped(keys)
    notices = []
    matches_case = hints.trained.matches_case if hints.trained else hints.matches_case
    has_variants = kind is Kind.CATEGORY and len(distinct_keys) < np.count_nonzero(~is_gap)
    if matches_case is None and has_variants and (telling := _told_by_case(cased, groups, uses)):
        matches_case = True
        text = tr(
            "In “{name}”, {values} count as different values; you can ignore case "
            "(--case COL=ignore).",
            name=name,
            values=quoted(telling),
        )
        notices.append(Notice(Topic.SPELLINGS, text, name))
    if matches_case and kind is Kind.CATEGORY:
        groups, distinct_keys = grouped(cased)
    chosen = commonest(groups, uses)
    labels = unwrapped(pc.utf8_trim_whitespace(spellings.take(chosen)))
    if kind is Kind.CATEGORY and len(chosen) < np.count_nonzero(groups >= 0):
        other = int(np.setdiff1d(np.flatnonzero(groups >= 0), chosen)[0])
        rare, usual = spellings[other].as_py()[:40], quoted([labels[groups[other]].as_py()])
        if cased[other] == cased[int(chosen[groups[other]])] or hints.trained:
            text = tr(
                "In “{name}”, spellings that differ only slightly count as one, such as “{rare}” "
                "and {usual}.",
                name=name,
                rare=rare,
                usual=usual,
            )
        else:
            text = tr(
                "In “{name}”, spellings such as “{rare}” and {usual} count as one; you can match "
                "case (--case COL=match).",
                name=name,
                rare=rare,
                usual=usual,
            )
        notices.append(Notice(Topic.SPELLINGS, text, name))
    values = np.append(groups, np.int32(-1))[codes]
    if kind is Kind.CATEGORY and not hints.trained:
        digits = padded_digits(distinct_keys)
    how = Format(kind, matches_case=bool(matches_case), digits=digits)
    return Column(
        name, how, cells, values, labels, distinct_keys, notices=tuple(notices), labelled=labelled
    )


def _told_by_case(cased: Cells, groups: Array, uses: Array) -> list[str]:
    """Spellings whose case carries meaning, unless the column's words show careless typing."""
    sizes = np.bincount(groups + 1, uses)[1:]
    varied = np.flatnonzero(np.bincount(groups + 1)[1:] > 1)
    judged = np.flatnonzero(np.isin(groups, varied[np.argsort(-sizes[varied])[:_JUDGED_VALUES]]))
    variants: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for at, key in zip(judged, cased.take(judged).to_pylist(), strict=True):
        variants[groups[at]][key] += uses[at]
    telling: list[str] = []
    for group, counts in variants.items():
        usual = [
            key
            for key, count in counts.items()
            if count >= _FEWEST_ROWS and (count >= _LEAST_SHARE * sizes[group] or _is_pair(key))
        ]
        if len(usual) > 1 and _is_typing(usual):
            return []
        telling = telling or (sorted(usual) if len(usual) > 1 else [])
    return telling


def _is_pair(key: str) -> bool:
    """Aa, or AaBb: nobody types that for AA by mistake."""
    return bool(re.fullmatch(r"(?:(\w)\1)+", key.lower())) and key not in (key.lower(), key.upper())


def _is_typing(spellings: list[str]) -> bool:
    """People type a word in lower case, in capitals or with capital initials."""
    key = spellings[0].lower()
    odd = set(spellings) - {key, key.upper(), key.title(), key.capitalize()}
    letters = len({letter for letter in key if letter.isalpha()})
    # Co and CO are two substances, but ca and CA one state.
    is_word = letters > 2 or (letters == 2 and key in spellings and not odd)
    return key in _ANSWERS or (is_word and len(odd) < 2 and not any(map(_is_pair, spellings)))
