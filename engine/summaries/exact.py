"""Figures that are part of a model, and so are not rounded."""

import re
from dataclasses import replace

from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.tables.amount_text import amount
from engine.tables.column import Format, spell


def exact_amount(value: float, column_format: Format) -> str:
    if column_format.kind is Kind.DATE:
        return spell(value, Kind.DATE)
    text = amount(value, replace(column_format, sizes=None), 14, is_exact=True)
    return re.sub(r"\.?0+(?=e[-+]\d)", "", text)


def bounds_sentences(floor: float | None, cap: float | None, target_format: Format) -> list[str]:
    texts = marked("No prediction is below {limit}."), marked("No prediction is above {limit}.")
    return [
        tr(text, limit=exact_amount(limit, target_format))
        for text, limit in zip(texts, (floor, cap), strict=True)
        if limit is not None
    ]
