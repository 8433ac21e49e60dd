"""Which columns of a formula to set aside."""

import numpy as np

from engine.base.arrays import Array
from engine.tables.audit.leak_headings import are_namesakes, is_named_as_ratio
from engine.tables.audit.number_leaks.formulas import Formula, Term, rounding_step
from engine.tables.audit.number_leaks.sample import Amounts, is_known_earlier
from engine.tables.column import Column

_SMALL_COUNT = 50


def culprits(formula: Formula, amounts: Amounts, sample: Amounts) -> list[Column]:
    """Every part of a total, since each is counted with it. Of a product, one factor: the others,
    such as an area, are mostly what the target is to be predicted from.

    Other weighted sums, such as a tariff, may be just what the model is meant to learn.
    """
    # A single term with too many exceptions for a recoding may be a value that seldom changes.
    if len(formula.terms) == 1:
        return []
    terms = [term for term in formula.terms if not is_known_earlier(term.column, amounts)]
    if formula.is_product and terms:
        return [max(terms, key=lambda term: _suspicion(term, formula, sample)).column]
    changes = [term for term in terms if _has_both_signs(term.values(sample.rows))]
    if len(formula.terms) == 2 and len(changes) == 1:
        # The other is where the target stood before it rose or fell.
        terms = changes
    weights = np.array([term.weight for term in formula.terms])
    is_total = np.ptp(np.abs(weights)) < 0.02 * np.abs(weights).max()
    is_average = weights.min() > 0 and abs(weights.sum() - 1) < 0.005
    return [term.column for term in terms] if is_total or is_average else []


def _has_both_signs(values: Array) -> bool:
    return bool(min(np.mean(values < 0), np.mean(values > 0)) > 0.1)


def _suspicion(term: Term, formula: Formula, sample: Amounts) -> tuple[int, ...]:
    """The signs that a factor comes from the target or with it, the surest first."""
    name, values = term.column.name, term.values(sample.rows)
    n_values = len(np.unique(values))
    return (
        not term.rate_sign,
        are_namesakes(name, sample.target),
        _is_worked_out(term, formula, sample),
        is_named_as_ratio(name),
        term.weight > 0,
        # A price list is there before the order, and the quantity is not.
        rounding_step(values) == 1 and n_values <= _SMALL_COUNT,
        n_values,
    )


def _is_worked_out(term: Term, formula: Formula, sample: Amounts) -> bool:
    """Whether it alone is not rounded, or its rounding is just what the formula is off by."""
    rounding = abs(term.weight) * formula.rounding(term.values(sample.rows))
    if not np.nansum(rounding):
        return rounding_step(sample.values) > 0
    shares = formula.errors(sample) / rounding
    return bool(0.3 < np.nanmedian(shares) < 0.7 and np.nanquantile(shares, 0.85) <= 1)
