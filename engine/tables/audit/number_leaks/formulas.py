"""A target that is the sum or the product of other columns, up to rounding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.tables.audit.number_leaks.exact_fit import deviation, exact_fit
from engine.tables.audit.number_leaks.sample import FEWEST_ROWS, Amounts
from engine.tables.column import Column
from engine.tables.notices import quoted

# The share of the rows in which a formula must hold.
_HOLDS = 0.9
# Whole numbers may be exact or rounded, so the terms' rounding may excuse only this share of the
# target's usual deviation, and the target's own only that.
_TERM_ROUNDING, _TARGET_ROUNDING = 0.1, 0.15
_PRECISION = 1e-6
_LARGEST = 1e100
_SPELLED_TERMS = 6
_MOST_RATES = 20


@dataclass(frozen=True)
class Term:
    column: Column
    # Its coefficient in a sum, or its power in a product.
    weight: float = 1
    # With 1 or -1, the column is a rate and the term is one plus or one minus it.
    rate_sign: int = 0

    def values(self, rows: Array) -> Array:
        values: Array = self.column.values[rows].clip(-_LARGEST, _LARGEST)
        return 1 + self.rate_sign * values if self.rate_sign else values

    @property
    def text(self) -> str:
        name = quoted([self.column.name])
        return f"(1 {'+' if self.rate_sign > 0 else '−'} {name})" if self.rate_sign else name


@dataclass(frozen=True, eq=False)
class Formula:
    terms: tuple[Term, ...]
    is_product: bool
    # Added to a sum, or to the logarithm of a product.
    constant: float = 0

    @property
    def is_plain(self) -> bool:
        """Whether it has no number in it but signs and powers."""
        return not self.constant and (
            self.is_product or all(abs(t.weight) == 1 for t in self.terms)
        )

    def errors(self, amounts: Amounts) -> Array:
        """In logarithms, of a product. A gap counts as nothing in a sum."""
        errors = self._scaled(amounts.values) - self.constant
        for term in self.terms:
            values = self._scaled(term.values(amounts.rows))
            errors -= term.weight * (values if self.is_product else np.nan_to_num(values))
        distances: Array = np.abs(errors)
        return distances

    def rounding(self, values: Array) -> Array:
        """How far rounding may have moved each of a column's values, on the scale of `errors`."""
        sizes = _sizes(values) if self.is_product else 1
        moves: Array = np.full(len(values), rounding_step(values) / 2) / sizes
        return moves

    def share_held(self, amounts: Amounts) -> float:
        """Of the rows in which it can be worked out."""
        target = self._scaled(amounts.values)
        usual = deviation(target[~np.isnan(target)])
        of_terms, sizes = np.zeros((2, len(target)))
        is_whole = ~np.isnan(target)
        for term in self.terms:
            values = term.values(amounts.rows)
            is_whole &= ~np.isnan(values)
            of_terms += abs(term.weight) * np.nan_to_num(self.rounding(values))
            sizes += 1 if self.is_product else np.abs(term.weight * np.nan_to_num(values))
        allowed = np.minimum(of_terms, _TERM_ROUNDING * usual) + _PRECISION * sizes
        allowed += np.minimum(self.rounding(amounts.values), _TARGET_ROUNDING * usual)
        holds = self.errors(amounts) <= allowed
        count = np.count_nonzero(holds | is_whole)
        return np.count_nonzero(holds) / count if count >= FEWEST_ROWS else 0.0

    def statement(self, amounts: Amounts) -> str:
        """Such as: “total” is “net” + “tax” in 98% of rows."""
        share = self.share_held(amounts)
        if self.is_plain and len(self.terms) <= _SPELLED_TERMS:
            text = tr("“{target}” is {formula}", target=amounts.target, formula=self._spelled)
        elif self.is_product:
            text = tr(
                "“{target}” is a fixed multiple of {formula}",
                target=amounts.target,
                formula=self._spelled,
            )
        else:
            text = tr(
                "“{target}” can be added up from {names}",
                target=amounts.target,
                names=quoted((term.column.name for term in self.terms), _SPELLED_TERMS),
            )
        if share == 1:
            return text
        return tr("{formula} in {share} of rows", formula=text, share=f"{min(share, 0.99):.0%}")

    @property
    def _spelled(self) -> str:
        plus, minus = "×÷" if self.is_product else "+−"
        parts = (
            f"{plus if term.weight > 0 else minus} {term.text}{'²' * (abs(term.weight) == 2)}"
            for term in sorted(self.terms, key=lambda term: term.weight < 0)
        )
        text = " ".join(parts)
        return f"1 {text}" if text.startswith("÷") else text.removeprefix(f"{plus} ")

    def _scaled(self, values: Array) -> Array:
        return _logs(values) if self.is_product else values.clip(-_LARGEST, _LARGEST)


def rounding_step(values: Array) -> float:
    """The largest power of ten of which nearly all are multiples, or 0 if they are not rounded."""
    some = values[:500]
    some = some[(np.abs(some) < _LARGEST) & (some != 0)]
    for step in 10.0 ** np.arange(4, -7, -1) if len(some) else ():
        counts = some / step
        if np.mean(np.abs(counts - counts.round()) < np.minimum(1e-4, 1e-6 * np.abs(counts))) > 0.9:
            return float(step)
    return 0.0


def _sizes(values: Array) -> Array:
    """NaN for zero, which has no logarithm."""
    return np.where(values == 0, np.nan, np.abs(values))


def _logs(values: Array) -> Array:
    logs: Array = np.log(_sizes(values))
    return logs


def find_sum(columns: Sequence[Column], sample: Amounts) -> Formula | None:
    terms = [Term(column) for column in columns]
    inputs = np.nan_to_num(np.array([term.values(sample.rows) for term in terms]).T, copy=False)
    if not (fit := exact_fit(inputs, sample.values.clip(-_LARGEST, _LARGEST))):
        return None
    plain = _weighted(terms, fit.columns, np.sign(fit.weights))
    fitted = Formula(_weighted(terms, fit.columns, fit.weights), False, fit.intercept)
    return _first_that_holds((Formula(plain, False), fitted), sample)


def find_product(columns: Sequence[Column], sample: Amounts) -> Formula | None:
    sample = sample.take(sample.values != 0)
    if len(sample.rows) < FEWEST_ROWS:
        return None
    terms = [Term(column) for column in columns]
    rates = [term for term in terms if _may_be_rate(term.values(sample.rows))][:_MOST_RATES]
    terms += [replace(term, rate_sign=sign) for term in rates for sign in (-1, 1)]
    inputs = _logs(np.array([term.values(sample.rows) for term in terms]).T)
    gaps = np.isnan(inputs)
    means = np.nansum(inputs, axis=0) / np.maximum((~gaps).sum(axis=0), 1)
    if not (fit := exact_fit(np.where(gaps, means, inputs), _logs(sample.values))):
        return None
    # Rounding leaves small powers on bystanders.
    is_factor = np.abs(fit.weights) > 0.5
    places, powers = fit.columns[is_factor], fit.weights[is_factor].round()
    offsets = _logs(sample.values) - inputs[:, places] @ powers
    if (np.abs(powers) > 2).any() or np.isnan(offsets).all():
        return None
    plain = Formula(_weighted(terms, places, powers), True)
    return _first_that_holds((plain, replace(plain, constant=np.nanmedian(offsets))), sample)


def _may_be_rate(values: Array) -> bool:
    return not ((values < 0) | (values >= 1)).any()


def _weighted(terms: Sequence[Term], places: Array, weights: Array) -> tuple[Term, ...]:
    """In the table's order."""
    pairs = sorted(zip(places.tolist(), weights.tolist(), strict=True))
    return tuple(replace(terms[at], weight=weight) for at, weight in pairs)


def _first_that_holds(formulas: Sequence[Formula], sample: Amounts) -> Formula | None:
    return next((f for f in formulas if f.terms and f.share_held(sample) >= _HOLDS), None)
