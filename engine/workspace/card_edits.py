"""What the user asks of a scorecard's column, as the whole list of edits that follows."""

import math
import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.base.cut_text import parse_cuts
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import HandBins, Kind
from engine.scorecard import edits
from engine.scorecard.candidates import sources_of
from engine.scorecard.card import Bins
from engine.summaries.scorecard import CardColumn
from engine.tables.column import spell
from engine.tables.labels import find
from engine.tables.notices import quoted
from engine.training.model import Model

_DAY = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d)?"


def cuts_text(column: CardColumn) -> str:
    """As `ColumnEditor.with_typed_cuts` reads them."""
    is_date, cuts = column.format.kind is Kind.DATE, column.characteristic.bins.cuts.tolist()
    return ",  ".join(spell(cut, Kind.DATE) if is_date else f"{cut:.14g}" for cut in cuts)


def _parse_days(text: str) -> tuple[float, ...]:
    refusal = tr("{text} is not a list of dates, such as 2024-01-31.", text=quoted([text]))
    if not re.fullmatch(rf"\s*(?:{_DAY}[\s,;]*)+", text):
        raise InputError(refusal)
    try:
        minutes = np.array(re.findall(_DAY, text), "datetime64[m]").astype(np.int64)
    except ValueError:
        raise InputError(refusal) from None
    return tuple((minutes / 1440).tolist())


@dataclass(frozen=True, eq=False)
class ColumnEditor:
    model: Model
    feature: int
    # The edits that are in force.
    by_hand: tuple[HandBins, ...]

    @classmethod
    def named(cls, model: Model, name: str, by_hand: tuple[HandBins, ...]) -> Self:
        """By the name that the card gives it, such as “joined (month)”."""
        names = [each for encoder in model.encoders for each in encoder.feature_names]
        return cls(model, find(name, names, marked("input column")), by_hand)

    @property
    def _blank(self) -> HandBins:
        source = sources_of(self.model.encoders)[self.feature]
        return HandBins(self.model.labelling.target, source.encoder.name, source.part)

    def dropped(self) -> tuple[HandBins, ...]:
        return edits.with_edit(self.by_hand, self._blank)

    def automatic(self) -> tuple[HandBins, ...]:
        return self.dropped()[:-1]

    def with_cuts(self, cuts: tuple[float, ...]) -> tuple[HandBins, ...]:
        return edits.with_edit(self.by_hand, replace(self._blank, cuts=tuple(sorted(set(cuts)))))

    def with_dragged_cuts(self, cuts: tuple[float, ...]) -> tuple[HandBins, ...]:
        """Among whole numbers or days, 31.9 parts the rows as 32 does, which reads better."""
        encoder = sources_of(self.model.encoders)[self.feature].encoder
        if encoder.format.kind is Kind.DATE:
            steps = 1440 if "hour" in encoder.terms else 1
        elif (sizes := encoder.format.sizes) and not sizes.decimals:
            steps = 1
        else:
            return self.with_cuts(cuts)
        return self.with_cuts(tuple(math.ceil(round(cut * steps, 6)) / steps for cut in cuts))

    def with_typed_cuts(self, text: str) -> tuple[HandBins, ...]:
        source = sources_of(self.model.encoders)[self.feature]
        is_date = source.encoder.format.kind is Kind.DATE and not source.part
        return self.with_cuts(_parse_days(text) if is_date else parse_cuts(text))

    def with_groups(self, groups: tuple[tuple[str, ...], ...]) -> tuple[HandBins, ...]:
        return edits.with_edit(self.by_hand, replace(self._blank, groups=groups))

    def merged(self, bins: Bins, first: int, second: int) -> tuple[HandBins, ...]:
        edit = edits.merged(bins, self.model.encoders, self._blank.target, first, second)
        return edits.with_edit(self.by_hand, edit)

    def moved(self, bins: Bins, code: int, group: int) -> tuple[HandBins, ...]:
        """With a category in another group. The number of the bin for gaps makes a new one."""
        codes, encoders = bins.bin_of_code.copy(), self.model.encoders
        codes[code] = group
        regrouped = sources_of(encoders)[self.feature].groups(codes)
        edit = edits.hand_bins_of(regrouped, encoders, self._blank.target)
        return edits.with_edit(self.by_hand, edit)
