"""The terms of a linear, additive or multiplicative model, in the columns' own units."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.evaluation.links import AffineLink, Link, LogLink
from engine.evaluation.profiles import Profile
from engine.learners.additive import Basis, mean_model, weighted_bases
from engine.learners.features.transforms import (
    Indicators,
    PiecewiseLinear,
    Scaled,
    TargetEncoding,
)
from engine.learners.predictors.bag import Bag
from engine.learners.predictors.network import Network
from engine.tables.encoding.encoders import OTHER, ColumnEncoder, shown_term
from engine.training.model import Model

# `Scaled` bends a standard score z into z / sqrt(1 + (z / BEND)²).
BEND = 3
_DATE_SPANS = {"month": (1, 12), "day": (1, 31), "weekday": (0, 6), "hour": (0, 23)}


@dataclass(frozen=True, eq=False)
class Bend:
    centre: float
    width: float
    # (n_outputs,)
    weight: Array

    def at(self, values: Array) -> Array:
        scores = ((values - self.centre) / self.width).clip(-1e6, 1e6)
        return np.outer(scores / np.sqrt(1 + (scores / BEND) ** 2), self.weight)


@dataclass(frozen=True, eq=False)
class Term:
    """What one feature adds to the score. It adds nothing at its `reference`.

    A category's values are its codes. A term is level beyond its outer knots, but for its bends.
    """

    name: str
    encoder: ColumnEncoder
    # Its place among its column's features: above 0 for a date's part or a text's word.
    part: int
    reference: float
    # (n_knots,), ascending, and (n_knots, n_outputs), joined by straight lines.
    knots: Array
    heights: Array
    bends: tuple[Bend, ...]
    # (n_outputs,)
    missing: Array
    has_gaps: bool
    categories: tuple[str, ...]
    # The span of its usual values, and how far it moves a usual row's score, on average.
    low: float = 0.0
    high: float = 0.0
    importance: float = 0.0

    @property
    def kind(self) -> Kind:
        kind = self.encoder.format.kind
        return Kind.NUMBER if self.part or kind is Kind.TEXT else kind

    @property
    def is_word(self) -> bool:
        return self.part > 0 and self.encoder.format.kind is Kind.TEXT

    @property
    def is_curve(self) -> bool:
        """Whether it takes more than one coefficient to describe a quantity's effect."""
        return not self.categories and len(self.knots) > 2

    def at(self, values: Array) -> Array:
        """(n_values, n_outputs)"""
        lines = np.column_stack([np.interp(values, self.knots, each) for each in self.heights.T])
        effects = sum((bend.at(values) for bend in self.bends), lines)
        return np.where(np.isnan(values)[:, None], self.missing, effects)


@dataclass(frozen=True, eq=False)
class Terms:
    """A row's score is the intercept plus its terms.

    With two classes it is the log-odds of `labels[0]`; with more, each class has one, and softmax
    gives the probabilities. For a number it is the prediction or, under a `LogLink`, its logarithm.
    """

    model: Model
    link: Link
    # The class of each output. Empty for a number.
    labels: tuple[int, ...]
    intercept: Array
    # The most important first.
    terms: tuple[Term, ...]
    # Above 1 in files of earlier versions, whose model averages this many models' predictions.
    n_models: int

    @property
    def bounds(self) -> tuple[float | None, float | None]:
        """A floor and a cap on a predicted number."""
        link = self.link
        return (link.low, link.high) if isinstance(link, AffineLink | LogLink) else (None, None)


def terms_of(model: Model) -> Terms | None:
    """None for a model that is not a sum of terms, and for one that is too old to have profiles."""
    mean = mean_model(model.predictor)
    if mean is None or not model.profiles:
        return None
    network, bag = mean.predictor, model.predictor
    assert isinstance(network, Network) and isinstance(bag, Bag)
    labels, scale, level = _scale_of(model, network.link)
    columns: dict[int, list[tuple[Basis, int, Array]]] = defaultdict(list)
    for basis, weights in weighted_bases(mean) or ():
        features = np.broadcast_to(basis.features, len(weights)).tolist()
        for at, (feature, weight) in enumerate(zip(features, weights @ scale, strict=True)):
            columns[feature].append((basis, at, weight))
    intercept, terms = network.biases[0] @ scale + level, []
    for profile in model.profiles:
        encoder, place = model.places[profile.name]
        for part, name in enumerate(encoder.feature_names):
            if own := columns.get(place.start + part):
                term = _term(name, encoder, part, profile, own)
                shift = term.at(np.array([term.reference]))[0]
                intercept = intercept + shift
                term = replace(term, heights=term.heights - shift, missing=term.missing - shift)
                terms.append(_with_usual_values(term, profile))
    terms.sort(key=lambda term: (-term.importance, -np.ptp(term.heights)))
    return Terms(model, network.link, labels, intercept, tuple(terms), len(bag.models))


def _scale_of(model: Model, link: Link) -> tuple[tuple[int, ...], Array, float]:
    """The labels of the scores, and the matrix and the level that make them from raw scores."""
    if isinstance(link, AffineLink):
        return (), np.array([[link.deviation]]), link.mean
    if isinstance(link, LogLink):
        return (), np.ones((1, 1)), float(np.log(link.mean))
    count, positive = len(model.classes), model.labelling.positive
    if positive is None:
        return tuple(range(count)), np.eye(count) - 1 / count, 0.0
    return (positive,), np.where(np.arange(2) == positive, 1.0, -1.0)[:, None], 0.0


def category_names(encoder: ColumnEncoder, profile: Profile) -> tuple[str, ...]:
    """By code: the commonest as they were typed, and the rest by their keys."""
    keys = (*encoder.words, OTHER)[len(profile.spellings) : encoder.levels[0]]
    return tuple(map(shown_term, (*profile.spellings, *keys)))


def _restored(encoder: ColumnEncoder, part: int, value: float) -> float:
    return float(str(np.float32(value))) if part else encoder.restore(value)


def _term(
    name: str,
    encoder: ColumnEncoder,
    part: int,
    profile: Profile,
    columns: list[tuple[Basis, int, Array]],
) -> Term:
    """From the feature's columns: each one's basis, its place there, and its weight."""
    levels, zero = encoder.levels[part], np.zeros_like(columns[0][2])
    by_code, missing = np.tile(zero, (levels, 1)), zero.copy()
    # Each ramp's two ends, and its heights there.
    ramps: list[tuple[list[float], Array]] = []
    bends, centres = [], []
    for basis, at, weight in columns:
        if isinstance(basis, TargetEncoding):
            by_code += np.outer(basis.table[:-1, at], weight)
            missing += basis.table[-1, at] * weight
        elif isinstance(basis, Indicators):
            code = basis.codes[at]
            (missing if np.isnan(code) else by_code[int(code)])[:] += weight
        elif isinstance(basis, Scaled):
            centres.append(_restored(encoder, part, basis.centres[at]))
            width = 1 / float(basis.scales[at]) / (1 if part else encoder.scale)
            bends.append(Bend(centres[-1], width, weight))
        else:
            ends = np.array([basis.lows[at], basis.highs[at]], dtype=np.float64)
            heights = np.array([-0.5, 0.5])
            if not isinstance(basis, PiecewiseLinear):
                centres.append(_restored(encoder, part, basis.centres[at]))
                heights = (ends - basis.centres[at]) * basis.scales[at]
            ramps.append(
                ([_restored(encoder, part, end) for end in ends], heights[:, None] * weight)
            )
    has_gaps = bool(profile.counts[-1]) and not (part and encoder.format.kind is Kind.TEXT)
    if levels:
        codes, shown = np.arange(levels, dtype=np.float64), category_names(encoder, profile)
        return Term(name, encoder, part, 0, codes, by_code, (), missing, has_gaps, shown)
    knots = np.unique([end for ends, _ in ramps for end in ends] or centres or [0.0])
    total = np.tile(zero, (len(knots), 1))
    for span, rise in ramps:
        total += np.column_stack([np.interp(knots, span, each) for each in rise.T])
    is_word = part and encoder.format.kind is Kind.TEXT
    reference = 0.0 if is_word else centres[0] if centres else float(knots[len(knots) // 2])
    return Term(name, encoder, part, reference, knots, total, tuple(bends), missing, has_gaps, ())


def _with_usual_values(term: Term, profile: Profile) -> Term:
    encoder, part = term.encoder, term.part
    values = np.array([_restored(encoder, part, v) for v in profile.typical_values[:, part]])
    effects = term.at(values)
    importance = float((profile.shares @ np.abs(effects - profile.shares @ effects)).max())
    low: float
    high: float
    if encoder.format.kind is Kind.DATE and part:
        low, high = _DATE_SPANS[encoder.terms[part - 1]]
    elif term.is_word:
        low, high = 0, 1
    elif encoder.format.kind is Kind.TEXT:
        low, high = 0, max(1, 2 * term.reference)
    elif len(known := np.unique(values[~np.isnan(values)])) > 1:
        low, high = known[0], known[-1]
    else:
        low, high = encoder.low, encoder.high
    return replace(term, low=float(low), high=float(high), importance=importance)
