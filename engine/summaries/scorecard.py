"""A scorecard in the user's columns, units and categories."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine.base.language import tr
from engine.base.settings import Kind
from engine.evaluation.links import AffineLink
from engine.inference.terms import category_names
from engine.scorecard.card import Characteristic, Scorecard
from engine.summaries.chart import Axis, Chart, Mark, Series
from engine.summaries.exact import bounds_sentences, exact_amount
from engine.summaries.palette import Colour, Ink
from engine.summaries.table import TextTable
from engine.tables.amount_text import amount
from engine.tables.column import Format
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.notices import listed, quoted
from engine.training.model import Model

_NAMED_CATEGORIES = 6


@dataclass(frozen=True, eq=False)
class CardColumn:
    characteristic: Characteristic
    encoder: ColumnEncoder
    # Its place among its column's features: above 0 for a date's part or a text's word.
    part: int
    # By code, less the one for other categories.
    categories: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.encoder.feature_names[self.part]

    @property
    def is_text(self) -> bool:
        return self.encoder.format.kind is Kind.TEXT

    @property
    def format(self) -> Format:
        return Format(Kind.NUMBER) if self.part or self.is_text else self.encoder.format

    @property
    def other_bin(self) -> int | None:
        """That of any category that the card does not name. None for a quantity."""
        bins = self.characteristic.bins
        if not bins.is_category:
            return None
        return int(bins.bin_of_code[-1]) if self.encoder.has_other else bins.gap_bin

    def members(self, at: int) -> list[str]:
        codes = self.characteristic.bins.bin_of_code.tolist()
        return [name for name, own in zip(self.categories, codes, strict=False) if own == at]

    @cached_property
    def edges(self) -> list[tuple[float | None, float | None]]:
        """Of each interval: the least value in it, and the least beyond it."""
        bins = self.characteristic.bins
        return [] if bins.is_category else list(pairwise([None, *bins.cuts.tolist(), None]))

    @cached_property
    def captions(self) -> list[str]:
        """Of each bin. A text has none for gaps, since an empty one counts as having no words."""
        return self._captions(len(self.categories))

    @cached_property
    def short_captions(self) -> list[str]:
        return self._captions(_NAMED_CATEGORIES)

    def _captions(self, most_named: int) -> list[str]:
        bins = self.characteristic.bins
        if self.is_text and self.part and len(bins.cuts) == 1 and 0 < bins.cuts[0] <= 1:
            return [tr("no"), tr("yes")]
        if not bins.is_category:
            gaps = [] if self.is_text else [tr("(missing)")]
            return [*(self._interval(*edges) for edges in self.edges), *gaps]
        captions = []
        for at in range(bins.n_bins):
            parts = [listed(self.members(at), most_named)]
            parts += [tr("(missing)")] * (at == bins.gap_bin)
            parts += [tr("(any other)")] * (at == self.other_bin)
            captions.append(", ".join(filter(None, parts)))
        return captions

    def _interval(self, low: float | None, high: float | None) -> str:
        ends = [
            f"{sign} {exact_amount(end, self.format)}"
            for sign, end in (("≥", low), ("<", high))
            if end is not None
        ]
        if len(ends) == 2:
            return tr("{low} and {high}", low=ends[0], high=ends[1])
        return ends[0] if ends else tr("any value")


@dataclass(frozen=True, eq=False)
class CardSummary:
    model: Model
    card: Scorecard
    # Which of the card's scores: with more than two classes, the class.
    score: int = 0

    @cached_property
    def columns(self) -> list[CardColumn]:
        owners = [(each, part) for each in self.model.encoders for part in range(len(each.levels))]
        profiles, columns = {profile.name: profile for profile in self.model.profiles}, []
        for each in self.card.characteristics:
            encoder, part = owners[each.bins.feature]
            names = category_names(encoder, profiles[encoder.name])[: len(encoder.terms)]
            columns.append(CardColumn(each, encoder, part, names))
        return columns

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        """The column and the bin of each line of the card."""
        sizes = (len(column.captions) for column in self.columns)
        return [(column, at) for column, size in enumerate(sizes) for at in range(size)]

    def line_of(self, feature: int, at: int) -> int:
        """That of a feature's bin or the nearest before it, or else the first."""
        features = self.card.features
        own = (n for n, (c, b) in enumerate(self.places) if features[c] == feature and b <= at)
        return max(own, default=0)

    @property
    def label(self) -> int | None:
        """The class that the rates are of."""
        return self.score if self.card.n_scores > 1 else self.model.labelling.positive

    @property
    def points_to_double(self) -> float:
        """Of classes."""
        slopes = self.card.slopes[0]
        return float(f"{math.log(2) / abs(slopes[0] - slopes[1]):.12g}")

    @property
    def base_odds(self) -> float:
        """Of two classes: the odds against the positive one at the base score."""
        raw = self.card.base_score * self.card.slopes[0] + self.card.intercepts
        assert self.label is not None
        return float(f"{math.exp(raw[1 - self.label] - raw[self.label]):.12g}")

    @property
    def scale(self) -> str:
        """How the points make a prediction."""
        model, card = self.model, self.card
        start = tr(
            "Start at {points} and add each column's points.",
            points=f"{card.base_points[self.score]:,}",
        )
        if not card.characteristics:
            start = f"{tr('No column is on the card.')} {start}"
        if isinstance(card.link, AffineLink):
            worth = tr(
                "Each point is {value} of {target}.",
                value=exact_amount(card.point_value, model.target_format),
                target=model.labelling.target,
            )
            bounds = bounds_sentences(card.link.low, card.link.high, model.target_format)
            return " ".join([start, worth, *bounds])
        doubling = f"{self.points_to_double:,g}"
        if card.n_scores > 1:
            return f"{start} " + tr(
                "Each class has its own score, and a lead of {points} points makes one twice as "
                "likely as another.",
                points=doubling,
            )
        return f"{start} " + tr(
            "At {score} the odds against {label} are {odds} to 1, and every {points} points "
            "more double them.",
            score=f"{card.base_score:,}",
            label=quoted([model.classes[self.label or 0]]),
            odds=f"{self.base_odds:,.12g}",
            points=doubling,
        )

    @property
    def headings(self) -> list[tuple[str, str]]:
        """Of a bin's figures, with what each means."""
        rows = tr("Rows"), tr("Training rows. Those of a bin with too few count in the largest.")
        if self.label is None:
            target = self.model.labelling.target
            return [
                rows,
                (tr("Average"), tr("Average {name}", name=target)),
                (tr("Against all"), tr("The bin's average less that of all rows.")),
                (tr("Explains"), tr("The share of the variance that the column explains alone.")),
            ]
        name = quoted([self.model.classes[self.label]])
        evidence = (
            tr("Weight of evidence: the bin's log-odds of {label}, less all rows'.", label=name)
            if self.card.n_scores > 1
            else tr(
                "Weight of evidence: the bin's log-odds against {label}, less all rows'.",
                label=name,
            )
        )
        return [
            rows,
            (tr("Rate"), tr("The share of the bin's rows that are {label}.", label=name)),
            (tr("WoE"), evidence),
            (tr("IV"), tr("Information value: under 0.1 is weak, and over 0.3 strong.")),
        ]

    def table(self) -> TextTable:
        lines = []
        for position, at in self.places:
            column = self.columns[position]
            own, name = column.characteristic, column.name
            if own.bins.is_by_hand:
                name = tr("{name} (by hand)", name=name)
            value = own.information_value
            strength = f"{value:.1%}" if self.label is None else f"{value:.3f}"
            lines.append(
                [
                    "" if at else name,
                    column.captions[at],
                    f"{own.points[at, self.score]:,}",
                    f"{own.counts[at]:,}",
                    *self._evidence(own, at),
                    "" if at else strength,
                ]
            )
        headings, tips = zip(*self.headings, strict=True)
        return TextTable.of(
            [tr("Column"), tr("Bin"), tr("Points"), *headings], lines, ["", "", "", *tips]
        )

    def _evidence(self, own: Characteristic, at: int) -> tuple[str, str]:
        rate, weight = own.rates[at, self.score], own.weights_of_evidence[at, self.score]
        if np.isnan(rate):
            return "", ""
        if self.label is None:
            unit = self.model.target_format
            return amount(rate, unit), amount(weight, replace(unit, sizes=None))
        return f"{rate:.1%}", f"{weight:z.3f}"

    def chart(self, position: int) -> Chart:
        column = self.columns[position]
        points = column.characteristic.points[: len(column.captions), self.score]
        colour: Colour = self.score if self.card.n_scores > 1 else Ink.ACCENT
        bars = Series(Mark.BARS, points, np.arange(len(points)), colour)
        x = Axis(tr("Points"), (min(0, points.min()), max(1, points.max())))
        return Chart(column.name, x, Axis(names=column.short_captions), [bars])
